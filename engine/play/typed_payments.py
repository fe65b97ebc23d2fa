"""A typed payment: `ann +23`, `ann bo 4`, `ann -4 to bo for coal`.

What is left after the amount and the names is a memo. One that holds a name or a figure could
change the payment, so the line is refused with its readings, unless the memo is in quotes.
"""

import re
from typing import Any, NamedTuple, NoReturn

from engine.books.ledger import BANK
from engine.books.state import GameState
from engine.core import names
from engine.core.errors import Impossible

EXAMPLES = "Type ann +23, ann -17, or ann bo 4 for Ann paying Bo."
_TO, _FROM = ("to", ">", "->", "→"), ("from", "<", "<-", "←")
_SIGN_OF = {"pays": "-", "pay": "-", "paid": "-", "gives": "-", "gets": "+", "got": "+"}
_UNITS = ("$", "€", "£", "¥", "m", "mio", "million", "millions")
"""Crayon games count in millions, so that is no multiplier."""
_NUMBER_WORDS = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "twenty", "fifty"),
    *("hundred", "thousand", "k", "each", "twice", "double", "half", "times", "%"),
)
_QUOTED = re.compile(r'\s+(?:for\s+)?["“„](.*)["”“]\Z')


class _Amount(NamedTuple):
    sign: str
    value: int
    written: str


def whole_number(written: str) -> int:
    if len(written) > 20:
        raise Impossible("That amount is too large. The limit is 1,000,000,000.")
    if not re.fullmatch(r"\d+|\d{1,3}([,.']\d{3})+", written, re.ASCII):
        raise Impossible(f"Amounts are whole numbers, and {written} is not one.")
    return int(re.sub(r"\D", "", written))


def _units(state: GameState) -> str:
    own = names.fold(str(state.options.get("currency") or "$"))
    return "|".join(map(re.escape, sorted({own, *_UNITS}, key=len, reverse=True)))


def amount_of(word: str, state: GameState) -> int:
    """A figure, with or without its currency."""
    units = _units(state)
    return whole_number(re.sub(rf"\A({units})\s*|\s*({units})\Z", "", word, flags=re.IGNORECASE))


def _starting_with(word: str, state: GameState) -> list[str]:
    known = [*state.seats, *state.company_colors]
    found = [name for name in known if names.plain(name).startswith(names.plain(word))]
    return found or ([BANK] if BANK.startswith(word.lower()) else [])


def _whole_name(words: list[str], state: GameState) -> tuple[str, int]:
    """The account that the words start with, and how many of them its name takes."""
    for count in range(min(len(words), 8), 0, -1):
        if found := names.find(" ".join(words[:count]), state.accounts):
            return found, count
    return "", 0


def take_account(words: list[str], state: GameState) -> tuple[str, list[str]]:
    """The account that the words start with, by whole name or first letters, and the rest."""
    name, count = _whole_name(words, state)
    if name:
        return name, words[count:]
    word, starting = words[0], _starting_with(words[0], state)
    if len(starting) > 1:
        raise Impossible(f'"{word}" could be {" or ".join(starting)}. Type more of the name.')
    if not starting:
        advice = names.hint(word, state.accounts)
        raise Impossible(f'There is no player called "{names.shorten(word)}". {advice}')
    return starting[0], words[1:]


def words_of(text: str, state: GameState) -> list[str]:
    """An amount may be typed against a name, as in "ann+23"."""
    words: list[str] = []
    for word in text.split():
        stuck = re.fullmatch(r"(.*[^\W\d_].*?)([+-][$€£]?\d.*)", word)
        is_name = not stuck or any(word.casefold() in a.casefold().split() for a in state.accounts)
        words += stuck.groups() if stuck and not is_name and not _has_figure(words) else [word]
    return words


def _has_figure(words: list[str]) -> bool:
    return any(re.match(r"[+-]?[$€£]?\d", word) for word in words)


class _Payment:
    """The parts of a line, read from left to right."""

    def __init__(self, words: list[str], state: GameState) -> None:
        self._state, self._words = state, words
        self.named: list[str] = []
        """Those with no `to` or `from` before them."""
        self.payer = self.payee = self.sign = ""
        self.amount: _Amount | None = None
        while self._words and self._take_next():
            pass
        self.memo = self._words

    def _take_next(self) -> bool:
        word, rest = self._words[0].lower(), self._words[1:]
        name, count = _whole_name(self._words, self._state)
        if self.amount is None and name and count < len(self._words):
            self._take_name()
        elif self.amount is None and self._take_amount():
            pass
        elif word in _TO and rest and not self.payee:
            self.payee, self._words = take_account(rest, self._state)
        elif word in _FROM and rest and not self.payer:
            self.payer, self._words = take_account(rest, self._state)
        elif self.amount is not None:
            return False
        elif word in _SIGN_OF and self.named and not self.sign:
            self.sign, self._words = _SIGN_OF[word], rest
        else:
            self._take_name()
        return True

    def _take_name(self) -> None:
        if len(self.named) == 2:
            raise Impossible(f"The amount is missing. {EXAMPLES}")
        name, self._words = take_account(self._words, self._state)
        self.named.append(name)

    def _take_amount(self) -> bool:
        units, text = _units(self._state), " ".join(self._words)
        pattern = rf"([+-]?) ?(?:(?:{units}) ?)?([+-]?)([0-9][0-9.,']*)(?:{units})?(?: |\Z)"
        if not (found := re.match(pattern, text, re.IGNORECASE)):
            if re.match(r"[+-]?[$€£]?[0-9]", text) and not _starting_with(
                self._words[0], self._state
            ):
                whole_number(self._words[0].lstrip("+-$€£"))
            return False
        sign = found[1] or found[2]
        self.amount = _Amount(sign, whole_number(found[3]), found[3])
        self._words = text[found.end() :].split()
        unit = self._words[0] if self._words else ""
        if re.fullmatch(units, unit, re.IGNORECASE) and not _starting_with(unit, self._state):
            self._words = self._words[1:]
        return True


def _refuse(question: str, *readings: str) -> NoReturn:
    raise Impossible(f"{question} Type {' or '.join(dict.fromkeys(readings))}.")


def _as_typed(payer: str, payee: str, amount: int) -> str:
    if BANK not in (payer, payee):
        return f"{payer} {payee} {amount}"
    return f"{payee} +{amount}" if payer == BANK else f"{payer} -{amount}"


def _parties(line: _Payment, amount: _Amount, state: GameState) -> tuple[str, str]:
    named, payer, payee, value = line.named, line.payer, line.payee, amount.value
    sign = amount.sign or line.sign
    if line.sign and sign != line.sign:
        raise Impossible("The words and the sign disagree. Leave the sign out.")
    if len(named) + bool(payer) + bool(payee) > 2:
        raise Impossible(f"A payment has two sides, and this names more. {EXAMPLES}")
    if payer and payee:
        return payer, payee
    if len(named) == 2:
        if amount.sign or sign == "+":
            raise Impossible("With two names the first pays the second. Leave the sign out.")
        return named[0], named[1]
    own = named[0] if named else state.turn if state.follows_turns and sign else ""
    if payer or payee:
        is_against = sign == ("-" if payer else "+")
        if is_against and not named:  # "+23 to bo", "-4 from bo"
            return payer or BANK, payee or BANK
        other = payer or payee
        if own and not is_against:
            return payer or own, payee or own
        one = own or BANK
        _refuse("Who pays whom?", _as_typed(one, other, value), _as_typed(other, one, value))
    if own and sign:
        return (BANK, own) if sign == "+" else (own, BANK)
    if own:
        raise Impossible(f"Does {own} get it or pay it? Type +{value} or -{value}.")
    raise Impossible(f"Whose money is it? {EXAMPLES}")


def _names_in(memo: list[str], state: GameState) -> list[str]:
    """By first letters too, where a name is likely: straight after the amount, `to` or `from`."""
    words = [re.sub(r"['’]s\Z|\A\W+|\W+\Z", "", word) or word for word in memo]
    found = []
    for index, word in enumerate(words):
        if name := _whole_name(words[index:], state)[0]:
            found.append(name)
        elif (
            len(words) == 1
            or (index == 0 and len(word) > 1)
            or (index and words[index - 1].lower() in (*_TO, *_FROM) and len(word) > 1)
        ):
            found += _starting_with(word, state)
    return found


def _is_figure(word: str) -> bool:
    """A word such as "2-train" is none."""
    is_compound = re.fullmatch(r"\w+-[^\W\d_]{3,}\W?", word)
    has_digit = any(letter.isdigit() for letter in word)
    return word.lower() in _NUMBER_WORDS or (has_digit and not is_compound)


def _check_memo(line: _Payment, amount: _Amount, payer: str, payee: str, state: GameState) -> None:
    memo, value = line.memo, amount.value
    text = " ".join(memo).removeprefix("for ")
    as_memo = f'{_as_typed(payer, payee, value)} "{names.shorten(text, 30)}"'
    if memo and memo[0].isdecimal():
        raise Impossible(
            f"Is the amount {amount.written} or {amount.written}{memo[0]}? Type it with no space, "
            f"or put the memo in quotes: {as_memo}."
        )
    if other := next((n for n in _names_in(memo, state) if n not in (payer, payee)), ""):
        if BANK not in (payer, payee):
            _refuse(f"What has {other} to do with it?", "each payment on its own line", as_memo)
        own = payee if payer == BANK else payer
        swaps = ({BANK: other}, {own: other}) if other != BANK else ()
        readings = [_as_typed(s.get(payer, payer), s.get(payee, payee), value) for s in swaps]
        _refuse(f"Is {other} part of the payment?", *readings, as_memo)
    if any(map(_is_figure, memo)):
        times = re.search(r"(?:\A|\s)[x×*]\s*([0-9]{1,9})\b", text)
        readings = [_as_typed(payer, payee, value * int(times[1]))] if times else ["the total"]
        _refuse(f"Is the amount {value}, or does the rest change it?", *readings, as_memo)


def read_payment(text: str, state: GameState) -> dict[str, Any]:
    quoted = _QUOTED.search(text)
    line = _Payment(words_of(text[: quoted.start()] if quoted else text, state), state)
    if line.amount is None:
        raise Impossible(f"The amount is missing. {EXAMPLES}")
    if line.memo and not line.named and not state.follows_turns:
        for name in _names_in(line.memo, state)[:1]:
            _refuse("Whose money is it?", f"{name} {line.amount.sign or '+'}{line.amount.value}")
    payer, payee = _parties(line, line.amount, state)
    _check_memo(line, line.amount, payer, payee, state)
    memo = " ".join([*line.memo, quoted[1]] if quoted else line.memo).removeprefix("for ")
    action = {"do": "transfer", "from": payer, "to": payee, "amount": line.amount.value}
    return action | ({"for": memo} if memo else {})
