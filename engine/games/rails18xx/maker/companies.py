"""Companies and private companies."""

import colorsys
import re
from collections.abc import Iterator, Sequence
from typing import Any

from engine.core import names
from engine.core.fields import MAX_TEXT, Values
from engine.games.rails18xx.maker.coordinates import COORDINATE
from engine.games.rails18xx.maker.source import JsonObject, figure, words

# fmt: off
_PALETTE = {
    "black": "#2b2b2b", "blue": "#2472c4", "brown": "#84532d", "cyan": "#35b8d8", "gold": "#d4a72c",
    "gray": "#94979b", "grey": "#94979b", "green": "#2c8a45", "inky": "#33336b", "lime": "#a2cc3a",
    "lavender": "#b3a0d6", "natural": "#e6d3ae", "navy": "#1c3570", "navyblue": "#1c3570",
    "orange": "#ee8a24", "pink": "#ec8fb5", "purple": "#7a3f9d", "red": "#cf2e2e", "tan": "#c9a273",
    "turquoise": "#1fa99c", "violet": "#8d4bbb", "white": "#ffffff", "yellow": "#f4d530",
}
# fmt: on
_SHADES = {"dark": 0.68, "light": 1.45, "bright": 1.2}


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


def _color(company: JsonObject, own: Values) -> str:
    written = company.text("color")
    word = (own[written] if isinstance(own.get(written), str) else written).lower()
    if re.fullmatch(r"#([0-9a-f]{3}){1,2}", word):
        return str(word)
    shade = next((shade for shade in _SHADES if word.startswith(shade)), "")
    if not (base := _PALETTE.get(word.removeprefix(shade))):
        if word:
            company.skip("colours that we do not know, of the companies")
        return ""
    hue, light, strength = colorsys.rgb_to_hls(*(byte / 255 for byte in bytes.fromhex(base[1:])))
    shaded = colorsys.hls_to_rgb(hue, min(1, light * _SHADES.get(shade, 1)), strength)
    return "#" + bytes(round(part * 255) for part in shaded).hex()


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


def _token_prices(company: JsonObject, tokens: list[object]) -> Iterator[int]:
    for token in tokens:
        given = token.get("cost", token.get("label", "")) if isinstance(token, dict) else token
        written = words(company.at("tokens"), "" if given is None else given)
        price = None if COORDINATE.fullmatch(written) else figure(written)
        if price and not re.fullmatch(r"\D?[0-9]+\D?", written):
            company.skip("all but the figure of token prices such as $20/hex")
        yield price or 0


def _has_usual_shares(shares: list[object]) -> bool:
    rows = (share if isinstance(share, dict) else {} for share in shares)
    return [f"{row.get('quantity')}x{row.get('percent')}" for row in rows] == ["1x20", "8x10"]


def companies(game: JsonObject) -> Iterator[tuple[Values, str]]:
    """Each with the name of its home hex, if its charter has one."""
    kinds = [game.child(key, key) for key in ("tokenTypes", "shareTypes", "colors")]
    for kind in kinds:
        kind.ignore(*kind.data)
    game.styling("shareTypes")
    for name, company in unique(game.children("companies", "companies"), "abbrev", "name").items():
        tokens, shares = _typed(company, "tokens", kinds[0]), _typed(company, "shares", kinds[1])
        if company.raw("minor") or (shares is not None and not _has_usual_shares(shares)):
            company.skip("other divisions than ten shares, and the rules of minor companies")
        elif any("cost" in share or "revenue" in share for share in shares or ()):
            company.skip("the fixed prices and incomes of shares")
        row = {
            "name": name,
            "title": company.text("name"),
            "color": _color(company, kinds[2].data),
            "tokens": list(_token_prices(company, tokens or [])),
        }
        first = tokens[0] if tokens and isinstance(tokens[0], str) else ""
        home = next(iter(company.texts("home")), first)
        yield {key: value for key, value in row.items() if value}, home


def privates(game: JsonObject, closing_train: str) -> Iterator[Values]:
    for name, private in unique(game.children("privates", "privates"), "name").items():
        row: dict[str, object] = {"name": name, "price": private.amount("price")}
        row["income"] = private.amount("revenue")
        if text := " ".join(filter(None, map(private.text, ("note", "description")))):
            row["text"] = names.shorten(text, MAX_TEXT)
        powers = private.data.get("abilities")
        stays = isinstance(powers, list) and any(
            isinstance(power, dict) and power.get("type") == "never_closes" for power in powers
        )
        for key in ("minPlayers", "maxPlayers"):
            if private.raw(key):
                private.skip("the numbers of players that private companies are for")
        for key in ("hex", "tile", "company"):
            if private.raw(key):
                private.skip("the hexes, tiles and companies shown on private companies")
        yield row | ({"closes_on": closing_train} if closing_train and not stays else {})
