"""A workbook's numbers and dates as its sheet shows them. openpyxl gives only the format's code."""

import datetime
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*\]|general|am/pm|y+|m+|d+|h+|s+|.', re.I | re.S)
_FIGURE = re.compile(r"general|[#0?.][#0?,.]*(?:e[+-]0+| +[#0?]+/[#?\d]+|/[#?\d]+)?", re.I)
_LONGEST_CODE = 255
_SYSTEM_DATES = ("mm-dd-yy", "m/d/yy h:mm")
"""Each system shows these in its own way, so they are given as 2026-01-31."""
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_EXACT = Context(prec=700, rounding=ROUND_HALF_UP)

Moment = datetime.date | datetime.time | datetime.timedelta


@lru_cache(maxsize=256)
def _sections(code: str) -> list[list[str]]:
    """The tokens for a number above nought, below it, and for nought."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:_LONGEST_CODE]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _literal(token: str) -> str:
    if token.startswith("[$"):  # a currency and its country, as in [$€-407]
        return token[2:-1].partition("-")[0]
    if token[0] in "[_*":  # a colour or padding
        return ""
    return token[1:] if token[0] == "\\" else token.strip('"')


def _fraction(value: float, pattern: str) -> str:
    below = pattern.rpartition("/")[2]
    whole, rest = divmod(Fraction(value), 1) if " " in pattern else (0, Fraction(value))
    fixed = int(below) if below.isdigit() else 0
    over = fixed or rest.limit_denominator(10 ** min(len(below), 9) - 1).denominator
    above = round(rest * over)
    if " " in pattern and above in (0, over):
        return str(whole + above // over)
    return f"{whole or ''} {above}/{over}".strip()


def _digits(value: float, pattern: str) -> str:
    if pattern.lower() == "general":
        return f"{value:.10g}"
    if "/" in pattern:
        return _fraction(value, pattern)
    before, _, after = re.split("[eE]", pattern)[0].rstrip(",").partition(".")
    if "e" in pattern.lower():
        return f"{value:.{len(after)}E}"
    thousands = len(pattern) - len(pattern.rstrip(","))
    exact = Decimal(f"{value:.15g}").scaleb(-3 * thousands)
    rounded = exact.quantize(Decimal(1).scaleb(-len(after)), context=_EXACT)
    whole, _, decimals = format(rounded, ",f" if "," in before else "f").partition(".")
    decimals = decimals.rstrip("0").ljust(after.count("0"), "0")
    return whole.lstrip("0").zfill(before.count("0")) + (f".{decimals}" if decimals else "")


def shown_number(value: float, code: str) -> str:
    """Empty where the format adds nothing, hides the number, or has a condition."""
    if code.lower() in ("", "general", "@") or re.search(r"\[[<>=]", code):
        return ""
    sections = _sections(code)
    index = 2 if value == 0 and sections[2:] else 1 if value < 0 and sections[1:] else 0
    tokens = sections[index]
    # Quoted text is blanked, so that a digit or a point in it is not taken for the figure.
    masked = [t if len(t) == 1 or t.lower() == "general" else "\0" * len(t) for t in tokens]
    whole = "".join(tokens)
    found = _FIGURE.search("".join(masked))
    start, end = found.span() if found else (len(whole), len(whole))
    if re.search("[0#]", "".join(masked)[end:]):  # digits spread out, as in 000-000
        return ""
    before, after = (
        "".join(map(_literal, _TOKEN.findall(t))) for t in (whole[:start], whole[end:])
    )
    figure = _digits(abs(value) * 100 ** min(1, tokens.count("%")), found[0]) if found else ""
    sign = "-" if value < 0 and index == 0 and figure.strip("0.,") else ""
    return f"{sign}{before}{figure}{after}".strip()


def _clock_part(moment: datetime.datetime, tokens: list[str], index: int) -> str:
    token, lowered = tokens[index].lower(), [token.lower() for token in tokens]
    earlier = [t[0] for t in lowered[:index] if t[0] in "ymdhs"][-1:]
    later = [t[0] for t in lowered[index + 1 :] if t[0] in "ymdhs"][:1]
    if token == "am/pm":
        return "AM" if moment.hour < 12 else "PM"
    if token[0] == "y":
        return str(moment.year)[-2 if len(token) < 3 else 0 :]
    if token[0] in "md" and len(token) > 2:
        names, place = (_MONTHS, moment.month - 1) if token[0] == "m" else (_DAYS, moment.weekday())
        return names.split()[place][: 3 if len(token) == 3 else None]
    figures = {
        "m": moment.minute if earlier == ["h"] or later == ["s"] else moment.month,
        "d": moment.day,
        "h": (moment.hour % 12 or 12) if "am/pm" in lowered else moment.hour,
        "s": moment.second,
    }
    if token[0] in figures:
        return str(figures[token[0]]).zfill(len(token))
    return _literal(tokens[index])


def shown_moment(value: Moment, code: str) -> str:
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if "s" in code else "")
    if isinstance(value, datetime.time):
        moment = datetime.datetime.combine(datetime.date(1900, 1, 1), value)
    elif isinstance(value, datetime.datetime):
        moment = value
    else:
        moment = datetime.datetime.combine(value, datetime.time())
    if code.lower() in (*_SYSTEM_DATES, "", "general", "yyyy-mm-dd h:mm:ss"):
        return moment.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    tokens = _sections(code)[0]
    return "".join(_clock_part(moment, tokens, index) for index in range(len(tokens))).strip()
