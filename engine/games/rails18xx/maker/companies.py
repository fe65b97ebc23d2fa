"""Companies, and the kinds that their shares make."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from engine.core import names
from engine.core.fields import Values
from engine.games.rails18xx.maker.colors import hex_digits
from engine.games.rails18xx.maker.coordinates import COORDINATE
from engine.games.rails18xx.maker.source import JsonObject, figure, words

_USUAL = 10, 2


class Company(NamedTuple):
    row: Values
    home: str
    """The name of a hex, if its charter has one."""
    kind: Values | None


def unique(rows: Sequence[JsonObject], *keys: str) -> dict[str, JsonObject]:
    """By the first of the keys that each has. The books know things by name."""
    found: dict[str, JsonObject] = {}
    folded = set()
    for row in rows:
        name = next(filter(None, map(row.text, keys)), "") or f"No. {len(found) + 1}"
        row.owners = (name,)
        if names.fold(name) in folded:
            row.ignore(*row.data)
            row.skip(f"{row.kind} with the name of an earlier one")
        else:
            found[name] = row
        folded.add(names.fold(name))
    return found


def _typed(company: JsonObject, key: str, types: JsonObject) -> list[Any] | None:
    """Its own list, or the one that it names in `tokenTypes` or `shareTypes`."""
    given = company.raw(key)
    if given is None:
        given = "minor" if company.raw("minor") and "minor" in types.data else "default"
    elif not isinstance(given, str):
        return company.items(key, 100)
    elif given not in types.data:
        company.skip(f"{key} of a type that the game does not define")
    return types.items(given, 100) if given in types.data else None


def _tokens(company: JsonObject, tokens: list[object]) -> Values:
    prices, per = [], ""
    for token in tokens:
        given = token.get("cost", token.get("label", "")) if isinstance(token, dict) else token
        written = words(company.at("tokens"), "" if given is None else given)
        price = None if COORDINATE.fullmatch(written) else figure(written)
        if unit := re.fullmatch(r"\D?[0-9]+\D? ?/ ?(hex|province)", written):
            per = unit[1]
        elif price and not re.fullmatch(r"\D?[0-9]+\D?", written):
            company.skip("all but the figure of token prices such as $20/city")
        prices.append(price or 0)
    return {"tokens": prices, "token_price_per": per}


def _division(company: JsonObject, shares: list[object]) -> tuple[int, int]:
    """Its shares, and how many of them the first certificate holds."""
    rows = [row for row in shares if isinstance(row, dict)]
    if any("cost" in row or "revenue" in row for row in rows):
        company.skip("the fixed prices and incomes of shares and bonds")
    rows = [row for row in rows if "percent" in row or not ("cost" in row or "revenue" in row)]
    counts, percents, sizes = (
        [figure(str(row.get(key, usual))[:20]) or 0 for row in rows]
        for key, usual in (("quantity", 1), ("percent", 0), ("shares", 0))
    )
    unit = min(filter(None, percents), default=0)
    sizes = [size or (p // unit if p else 1) for size, p in zip(sizes, percents, strict=True)]
    total = sum(count * size for count, size in zip(counts, sizes, strict=True))
    if not total:
        return 0, 0
    if percents[0]:  # the certificates that are printed may be only some of them
        total = max(total, 100 * sizes[0] // percents[0])
    return min(total, 100), min(sizes[0], total, 100)


def _kind(company: JsonObject, shares: list[object] | None) -> Values | None:
    is_minor = bool(company.raw("minor"))
    total, first = _USUAL if shares is None and not is_minor else _division(company, shares or [])
    if not total and not is_minor:
        return {"name": "no shares", "shares": 0, "minor": True}
    if is_minor and total in (0, first):  # its owner holds the one certificate
        whole = {"float_percent": 100, "hold_percent": 100, "capital": "as sold"}
        return {"name": "minor", "shares": 2, **whole, "minor": True}
    if (total, first) == _USUAL and not is_minor:
        return None
    name = f"{'minor of ' * is_minor}{total} shares" + (f", president {first}" * (first != 2))
    kind = {"name": name, "shares": total, "presidents_shares": first}
    return kind | ({"minor": True} if is_minor else {})


def companies(game: JsonObject) -> Iterator[Company]:
    token_types, share_types = (game.child(key, key) for key in ("tokenTypes", "shareTypes"))
    for types in (token_types, share_types):
        types.ignore(*types.data)
    game.styling("shareTypes")
    for name, company in unique(game.children("companies", "companies"), "abbrev", "name").items():
        company.styling("tokenType", "shareType", "trains", "extraStationTokens")
        tokens = _typed(company, "tokens", token_types)
        kind = _kind(company, _typed(company, "shares", share_types))
        color = hex_digits(company.text("color"), game)
        if company.text("color") and not color:
            company.skip("colours that we do not know, of the companies")
        title, subtext = company.text("name"), company.text("subtext")
        row = {
            "name": name,
            "title": names.shorten(f"{title} ({subtext})", 200) if subtext else title,
            "color": color,
            "kind": kind and kind["name"],
            **_tokens(company, tokens or []),
        }
        first = tokens[0] if tokens and isinstance(tokens[0], str) else ""
        home = next(iter(company.texts("home")), first)
        yield Company({key: value for key, value in row.items() if value}, home, kind)
