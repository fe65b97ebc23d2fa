"""Companies, and the kinds that their shares make."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from engine.core import names
from engine.core.fields import FieldError, Values
from engine.games.rails18xx.maker.colors import hex_digits
from engine.games.rails18xx.maker.coordinates import COORDINATE
from engine.games.rails18xx.maker.source import JsonObject, figure, words

_USUAL = 10, 2
_MOST_BONDS = 50


class Company(NamedTuple):
    row: Values
    home: str
    """The name of a hex, if its charter has one."""
    kind: Values | None
    bonds: list[Values]
    """As rows of private companies, which also have a fixed price and income."""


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


def _is_bond(share: Values) -> bool:
    return "percent" not in share and ("cost" in share or "revenue" in share)


def _bonds(company: JsonObject, name: str, shares: list[object]) -> Iterator[Values]:
    count = 0
    for index, given in enumerate(shares):
        if not isinstance(given, dict) or not _is_bond(given):
            continue
        bond = company.inner(given, f"{company.at('shares')}[{index}]", "bonds")
        bond.styling(*bond.data)
        bond.remark("The bonds of these companies are kept as privates, which the bank sells")
        label, text = bond.text("label") or "Bond", bond.text("subtext")
        row = {"price": bond.amount("cost"), "income": bond.amount("revenue"), "sold_later": True}
        for _ in range(bond.whole("quantity", 1, 0, _MOST_BONDS)):
            if (count := count + 1) > _MOST_BONDS:
                place = company.at("shares")
                raise FieldError(place, f"{place} has more than the limit of {_MOST_BONDS} bonds.")
            title = f"{names.shorten(f'{name} {label}', 70)} {count}"
            yield {"name": title, **row, **({"text": text} if text else {})}


def _division(company: JsonObject, shares: list[object]) -> tuple[int, int]:
    """Its shares, and how many of them the first certificate holds."""
    rows = [row for row in shares if isinstance(row, dict) and not _is_bond(row)]
    if any("cost" in row or "revenue" in row for row in rows):
        company.skip("the fixed prices and incomes of shares")
    counts, percents, sizes = (
        [figure(str(row.get(key, usual))[:20]) or 0 for row in rows]
        for key, usual in (("quantity", 1), ("percent", 0), ("shares", 0))
    )
    unit = min(filter(None, percents), default=0)
    sizes = [size or (p // unit if p else 1) for size, p in zip(sizes, percents, strict=True)]
    total = sum(count * size for count, size in zip(counts, sizes, strict=True))
    if not total:
        return 0, 0
    is_plain = all(isinstance(row.get("percent"), int) for row in rows)
    if is_plain and sum(n * percent for n, percent in zip(counts, percents, strict=True)) > 100:
        company.remark("The certificates of these companies pass 100%, and were scaled down to it")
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
        shares = _typed(company, "shares", share_types)
        kind, bonds = _kind(company, shares), list(_bonds(company, name, shares or []))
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
        yield Company({key: value for key, value in row.items() if value}, home, kind, bonds)
