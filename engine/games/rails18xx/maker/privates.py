"""Private companies and their powers."""

from collections.abc import Collection, Iterator, Mapping

from engine.board.hexes import Cell
from engine.core import names
from engine.core.fields import MAX_TEXT, Values
from engine.games.rails18xx.maker.companies import unique
from engine.games.rails18xx.maker.source import JsonObject, figure
from engine.games.rails18xx.maker.train_list import TrainList

_ON_THE_MAP = {
    "blocks_hexes": "blocks",
    "blocks_partition": "blocks partitions",
    "tile_lay": "tile",
    "ignore_terrain": "terrain",
    "token": "token",
}
_NEEDS = {"blocks": ("hexes",), "tile": ("hexes", "tiles"), "terrain": ("terrains",)}
"""What the companion must know in order to apply each."""
_OWNERS = {"player": "a player", "corporation": "a company"}
_SHOWN = {"hex": "Hex", "tile": "Tile", "company": "Company", "debt": "Debt"}


def _on_the_map(ability: JsonObject, does: str, cells: Mapping[str, Cell]) -> Values:
    hexes = (name.upper() for name in ability.texts("hexes"))
    if (owner := ability.text("owner_type").lower()) and owner not in _OWNERS:
        ability.remark("The powers of these privates name an unknown owner, and now serve any")
    found = {
        "hexes": [cells[name] for name in hexes if name in cells],
        "tiles": ability.texts("tiles"),
        "terrains": ability.texts("terrain"),
        "owner": _OWNERS.get(owner) if does in ("tile", "terrain") else "",
    }
    if does == "token" or not all(found[key] for key in _NEEDS.get(does, ())):
        ability.remark("The players must apply the powers that these privates have on the map")
    return {"does": does, **{key: value for key, value in found.items() if value}}


def _powers(
    private: JsonObject, companies: Collection[str], cells: Mapping[str, Cell]
) -> Iterator[Values]:
    abilities = private.children("abilities", "the powers of privates", 24)
    kinds = {ability.text("type"): ability for ability in abilities}
    for ability in abilities:
        kind = ability.text("type")
        ability.ignore(*ability.data)
        if kind == "exchange" and (company := ability.text("corporation")) in companies:
            yield {"does": "exchange", "companies": [company]}
        elif kind == "never_closes":
            later, owner = kinds.get("revenue_change"), ability.text("owner_type")
            if owner != "corporation":
                yield {
                    "does": "stays with a player",
                    "amount": later.amount("revenue") if later else 0,
                }
            if owner != "player":
                yield {"does": "stays with a company"}
        elif kind in _ON_THE_MAP:
            yield _on_the_map(ability, _ON_THE_MAP[kind], cells)
        elif not (kind == "revenue_change" and "never_closes" in kinds):
            private.skip("powers of private companies that the books do not know")


def _text(private: JsonObject) -> str:
    """What its card shows beside the figures."""
    number = private.text("id") or private.text("sym")
    private.ignore("sym")
    told = [f"{number}." if number else "", private.text("note"), private.text("description")]
    for key, word in _SHOWN.items():
        if isinstance(private.data.get(key), str | int) and private.text(key):
            told.append(f"{word}: {private.text(key)}.")
    return names.shorten(" ".join(filter(None, told)), MAX_TEXT)


def _incomes(private: JsonObject, timetable: TrainList) -> Values:
    """Of two, the second is taken to begin with the green tiles, unless a power tells when."""
    if len(private.items("revenue")) != 2:
        return {"income": private.amount("revenue")}
    first, second = (figure(text) or 0 for text in private.texts("revenue"))
    if private.data.get("abilities"):
        return {"income": first}
    later = next((row["name"] for row in timetable.phases if row["color"] != "yellow"), "")
    if not later:
        return {"income": private.amount("revenue")}
    private.remark(f"The second income of these privates was taken to begin in phase {later}")
    return {"income": first, "later_income": second, "later_phase": later}


def privates(
    game: JsonObject, timetable: TrainList, companies: Collection[str], cells: Mapping[str, Cell]
) -> tuple[list[Values], list[Values]]:
    """Their rows, and those of their powers."""
    rows, powers = list[Values](), list[Values]()
    for name, private in unique(game.children("privates", "privates"), "name").items():
        has_debt = isinstance(private.data.get("debt"), int)
        price = (figure(private.text("price")) or 0) if has_debt else private.amount("price")
        more = {
            "closes_on": timetable.closing_train(),
            "text": _text(private),
            "opening_price": price + private.amount("debt") if has_debt else private.amount("bid"),
            "min_players": private.whole("minPlayers", 0, 0, 8),
        }
        given = {key: value for key, value in more.items() if value}
        rows.append({"name": name, "price": price, **_incomes(private, timetable), **given})
        powers += [{"private": name, **power} for power in _powers(private, companies, cells)]
    return rows, powers
