"""Games written for 18xx-maker."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from engine.board.model import Map, Record
from engine.core import fields, names
from engine.core.errors import BoardwrightError
from engine.core.fields import FieldError, Values
from engine.editing.records import with_added
from engine.games.rails18xx import lists
from engine.games.rails18xx.board_rules import FIRST_NUMBER
from engine.games.rails18xx.maker import companies, coordinates, money, reminders, supply
from engine.games.rails18xx.maker.ground import Ground
from engine.games.rails18xx.maker.market import StockMarket
from engine.games.rails18xx.maker.privates import privates
from engine.games.rails18xx.maker.share_rules import share_rules
from engine.games.rails18xx.maker.source import JsonObject, SkippedReport, refuse_too_many
from engine.games.rails18xx.maker.train_list import TrainList
from engine.games.rails18xx.tiles import tile_of
from engine.plugin.imported import Imported

_ORDINARY_RULES = {"one_tile_a_turn": True, "terrain_in_cash": True, "loan_track": []}
_SIGNS = {"map", "tiles", "companies", "trains", "stock", "phases"}


def read(data: Values, path: Path, variation: int = 0) -> Imported | None:
    info = data.get("info")
    is_titled = isinstance(info, dict) and "title" in info and "version" not in info
    if not is_titled and len(_SIGNS & data.keys()) < (1 if "info" in data else 3):
        return None
    try:
        refuse_too_many(data)
        return _game(JsonObject(data, "", "the game", SkippedReport()), path, variation)
    except FieldError as error:
        advice = "Correct it and import the file again."
        raise BoardwrightError(f"Cannot import {path}: {error} {advice}") from None
    except RecursionError:
        raise BoardwrightError(
            f"Cannot import {path}: its brackets are nested too deeply."
        ) from None


def _lists(
    game: JsonObject, ground: Ground, timetable: TrainList, market: StockMarket
) -> dict[str, Sequence[Values]]:
    charters = {company.row["name"]: company for company in companies.companies(game)}
    named = {name: company.home for name, company in charters.items()}
    homes, cells = ground.homes(named), {name: cell for cell, name in ground.names.items()}
    kinds = {company.kind["name"]: company.kind for company in charters.values() if company.kind}
    private_rows, powers = privates(game, timetable, charters, cells)
    private_rows += [bond for company in charters.values() for bond in company.bonds]
    return {
        lists.COMPANIES.name: [{**c.row, **homes.get(name, {})} for name, c in charters.items()],
        lists.KINDS.name: list(kinds.values()),
        lists.TRAINS.name: list(timetable.trains()),
        lists.PHASES.name: timetable.phases,
        lists.PRIVATES.name: private_rows,
        lists.POWERS.name: powers,
        lists.BONUSES.name: ground.bonuses(),
        lists.TILES.name: list(supply.tiles(game)),
        lists.MARKERS.name: list(reminders.markers(game)),
        lists.MARKET_NOTES.name: list(market.notes()),
        lists.REMINDERS.name: list(reminders.reminders(game, timetable, market)),
    }


def _has_no_revenues(tiles: Sequence[Values]) -> bool:
    """As where markers on the board give them."""
    yellow = (tile.track for tile in map(tile_of, tiles) if tile.color == "yellow")
    cities = [track.nodes[city] for track in yellow for city in track.cities]
    return bool(cities) and not any(pays for city in cities for _, pays in city.revenues)


def _game(game: JsonObject, path: Path, variation: int) -> Imported:
    info, report = game.child("info", "the game"), game.report
    title = short_title = info.name("title")
    if subtitle := info.text("subtitle"):
        title = names.shorten(f"{title}: {subtitle}", 200)
    lie = fields.choice(
        info.at("orientation"), info.text("orientation", "vertical"), ("horizontal", "vertical")
    )
    maps = game.children("map", "the map", 50) or [game.inner({}, "map", "the map")]
    titles: list[str] = []
    for number, each in enumerate(maps, 1):
        name = each.text("name") or str(number)
        titles.append(f"{name} ({number})" if names.find_exactly(name, titles) else name)
    line = coordinates.lineage(maps, variation)
    for each in maps:
        each.styling("title", "market", "players")
        each.ignore(*(() if each in line else each.data))
    if others := titles[:variation] + titles[variation + 1 :]:
        report.skip("the other variations of the map, which can be imported in its place", *others)
    timetable = TrainList(game, short_title)
    ground = Ground(
        game, line, lie == "horizontal", timetable.colors_of_trains(), info.text("currency")
    )
    if not ground.faces:
        report.remark("The game has no map, so the board is empty")
    market = StockMarket(game)
    rows = _lists(game, ground, timetable, market)
    if ground.faces and not any(tile_of(row).color == "yellow" for row in rows[lists.TILES.name]):
        report.remark(
            "The game lists no yellow tiles, so no line can be begun. Add them in the Tiles panel"
        )
    rules = money.rules(game, info) | share_rules(game, info) | _ORDINARY_RULES
    if squares := market.rows():
        rules["market"] = squares
    if _has_no_revenues(rows[lists.TILES.name]):
        report.remark(
            "The cities of its yellow tiles have no revenue, so the file does not tell what a run "
            "earns. The companion keeps the books alone, and you type each revenue"
        )
        rules |= {"board": False, "best_run": False}
    if phase := timetable.buying_phase():
        rules["privates_from_phase"] = phase
    if any("trade_ins" in row for row in rows[lists.TRAINS.name]):
        rules["any_trade_in"] = False
    if ground.frame.first_number != FIRST_NUMBER.default:
        rules[FIRST_NUMBER.key] = ground.frame.first_number
    records = (Record(kind, fields=row) for kind, listed in rows.items() for row in listed)
    board = ground.laid_on(with_added(Map(title, "18xx", ground.grid), *records))
    variations = {name: partial(read, game.data, path, n) for n, name in enumerate(titles)}
    board = board.with_table("rules", rules)
    return Imported(board, report.lines(), report.remarks(), variations=variations)
