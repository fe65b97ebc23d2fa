import json
import random
import re
from pathlib import Path

import pytest

from boardwright import check_map, import_map, load_map, print_map, save_map
from engine.core.errors import BoardwrightError
from engine.games.rails18xx.books.option_rules import opening_cash
from engine.games.rails18xx.commands import COMMANDS
from engine.games.rails18xx.laying.upgrades import upgrades_of
from engine.games.rails18xx.position import cell_name, position_of
from engine.games.rails18xx.tiles import bundled_set, standard, supply
from engine.plugin.options import resolve_options
from engine.plugin.registry import game_named
from tests.engine.games.rails18xx.maker_game import moor
from tests.helpers import pdf_text


def imported(game, **options):
    Path("game.json").write_text(json.dumps(game))
    return import_map("game.json", **options)


def cells(board):
    grid = board.grid
    return {cell_name(board, cell): cell for cell in grid.cells() if grid.terrain(cell) != "-"}


def rows(board, key):
    return {record.fields["name"]: dict(record.fields) for record in board.listed(key)}


def with_hexes(*hexes, orientation="horizontal", **more):
    return {"info": {"title": "T", "orientation": orientation}, "map": {"hexes": hexes, **more}}


def test_the_map_comes_in_sound_and_can_be_routed():
    board = imported(moor()).board
    at, position = cells(board), position_of(board)
    assert len(at) == 11 and [p for p in check_map(board) if p.severity == "error"] == []
    assert {place.name: place.at for place in board.places}["Dun"] == at["D4"]
    assert position.at(at["D4"]).track.cost == 60
    (west,), (east,) = (position.at(at[name]).track.nodes for name in ("B8", "C9"))
    assert west.groups == east.groups == ("Coast",) and west.hidden and not east.hidden
    assert west.revenues == east.revenues == (("yellow", 30), ("brown", 50), ("diesel", 90))
    edges = {(c.kind, c.fields.get("cost")): set(*c.edges) for c in board.edges}
    assert edges == {
        ("impassable", None): {at["C3"], at["C5"]},
        ("river", 25): {at["C5"], at["C7"]},
    }
    save_map(board, "moor.toml")
    text = Path("moor.toml").read_text("utf-8")
    Path("moor.toml").write_text(
        text.replace('"yellow"\ntrack', '"yellow"\ntokens = [["AR"]]\ntrack'), "utf-8"
    )
    routes = next(command for command in COMMANDS if command.name == "routes")
    blank = {argument.name.lstrip("-").replace("-", "_"): None for argument in routes.arguments}
    asked = blank | {"company": "AR", "trains": "D", "phase": "brown"}
    assert routes.run(load_map("moor.toml"), asked, lambda *_: None).data["revenue"] == 120


def test_the_tables_and_the_money():
    board = imported(moor()).board
    at, companies = cells(board), rows(board, "companies")
    assert [(c["home"], c["tokens"]) for c in companies.values()] == [
        (at["B2"], [0, 40]),
        (at["D4"], [0, 50, 90]),
        (at["C3"], [0, 60]),
    ]
    assert list(rows(board, "trains").values()) == [
        {"name": "2", "price": 80, "count": 3, "rusts_on": "4E"},
        {"name": "4E", "stops": 4, "skip": "any", "price": 300, "count": 2},
        {"name": "D", "price": 900, "available_on": "4E"},
    ]
    late = {"name": "Late", "train": "4E", "color": "brown", "train_limit": 0, "rounds": 2}
    assert rows(board, "phases")["Late"] == late
    assert rows(board, "privates")["Tramway"]["closes_on"] == "4E"
    options = resolve_options(game_named("18xx"), board, {})
    assert list(options["market"]) == ["60 70p 80p", "- 50y"]
    assert [opening_cash(options, count) for count in (2, 3, 4, 5)] == [400, 400, 350, 350]
    assert list(options["certificate_limits"]) == [12, 12, 10]
    assert (options["bank"], options["currency"], options["float_percent"]) == (5000, "£", 50)
    assert options["one_tile_a_turn"] and not options["loan_track"]


@pytest.mark.parametrize("kind", ["1D", "1Diag"])
def test_a_market_in_one_line(kind):
    market = ["Closed", 40, {"value": 50, "legend": 0}, {"value": 60, "legend": 1}]
    legend = [{"description": "Par values"}, {"description": "The game ends"}]
    done = imported(moor() | {"stock": {"type": kind, "market": market, "legend": legend}})
    assert done.board.table("rules")["market"] == ["0c 40 50p 60e"]
    assert any("zigzag" in line for line in done.skipped) == (kind == "1Diag")


def test_an_older_file_gives_its_currency_rusting_par_range_and_tunnels():
    tunnel = {"hexes": ["A1"], "tunnels": [{"cost": 40, "percent": 1}]}
    game = with_hexes(tunnel, {"hexes": ["A3"]}) | {
        "trains": [{"name": name} for name in ("2", "3/5", "4")],
        "phases": [{"phase": "Early", "train": "2"}, {"train": "3/5 or 4", "rust": "2"}],
        "stock": {
            "market": [30, 40, 50, 60, {"label": "Notes"}],
            "limits": [{"description": "Par values", "min": 40, "max": 50}],
        },
    }
    game["info"]["currency"] = "GBP"
    board = imported(game).board
    rules = board.table("rules")
    assert (rules["currency"], rules["market"]) == ("£", ["30 40p 50p 60"])
    assert rows(board, "trains")["2"]["rusts_on"] == "3/5" and "Early" in rows(board, "phases")
    assert position_of(board).at(cells(board)["A1"]).track.borders == ((0, "mountain", 40),)


def test_operating_rounds_may_have_the_colours_of_trains():
    game = moor() | {
        "trains": [{"name": name, "color": f"tint{name}"} for name in "2345"],
        "phases": [{"train": name, "tiles": "yellow"} for name in "2345"],
        "rounds": [{"name": f"OR{n}", "color": f"tint{name}"} for n, name in enumerate("245", 1)],
    }
    phases = rows(imported(game).board, "phases")
    assert [phase["rounds"] for phase in phases.values()] == [1, 1, 2, 3]


def test_tiles_by_number_by_alias_and_by_drawing():
    tiles = supply(imported(moor()).board)
    assert {name: tile.count for name, tile in tiles.items()} == {"9": 4, "57|2": 2, "S": 3, "T": 1}
    assert tiles["57|2"].track == standard()["57"].track
    assert tiles["S"].track == standard()["8"].track
    twin = tiles["T"].track
    facts = [(n.revenue("green"), n.slots, twin.sides_of(i)) for i, n in enumerate(twin.nodes)]
    assert facts == [(40, 1, [0, 1]), (60, 2, [3, 4])]


def test_every_tile_of_the_library_comes_with_its_track():
    library = bundled_set("library")
    done = imported({"info": {"title": "T"}, "tiles": dict.fromkeys(library, 1)})
    tiles = supply(done.board)
    assert len(tiles) == 793 and not done.skipped
    assert not any(tile.track.unsupported for tile in tiles.values())
    assert all(tiles[name] == tile for name, tile in standard().items() if name in library)
    tiles = {name: tiles[name] for name in ("438", "439", "492", "440", "466")}
    for earlier, later in (("438", "439"), ("439", "492"), ("440", "466")):
        assert [tile.name for tile in upgrades_of(tiles[earlier], tiles)] == [later]


def test_a_supply_with_no_yellow_tile_is_remarked_on():
    assert any("no yellow tiles" in r for r in imported(moor() | {"tiles": {"14": 1}}).remarks)


def test_the_description_of_a_private_is_printed_on_its_card():
    privates = [{"name": "Ferry", "price": 30, "revenue": 5, "description": "Lays a port."}]
    print_map(imported(moor() | {"privates": privates}).board, "moor.pdf", what="all")
    assert "Lays a port." in pdf_text("moor.pdf") and "Income £5" in pdf_text("moor.pdf")


@pytest.mark.parametrize("orientation", ["horizontal", "vertical"])
def test_a_town_placed_by_the_middle_of_its_track_is_on_that_track(orientation):
    curves = [("sharp", 1), ("gentle", 3)]
    middle = {
        "hexes": ["C3"],
        "color": "gray",
        "track": [{"type": shape, "side": side} for shape, side in curves],
        "towns": [{"mid": shape, "side": side} for shape, side in reversed(curves)],
    }
    around = {"hexes": ["B2", "B4", "C1", "C5", "D2", "D4"]}
    board = imported(with_hexes(around, middle, orientation=orientation)).board
    held, first = position_of(board).at(cells(board)["C3"]).track, orientation == "vertical"
    assert [held.sides_of(n) for n in (0, 1)] == [[first + 2, first + 4], [first, first + 1]]


@pytest.mark.parametrize(
    ("drawn", "wanted"),
    [
        ({"track": [{"side": 1}, {"side": 3}]}, "path=a:0,b:2"),
        ({"track": [{"type": "gentle", "side": 2, "rotation": 60}]}, "path=a:2,b:4"),
        (
            {"track": [{"side": 1}, {"side": 3}, {"side": 5}]},
            "junction;path=a:0,b:_0;path=a:2,b:_0;path=a:4,b:_0",
        ),
        (
            {"cities": [{}], "track": [{"type": "straight"}, {"type": "bent"}]},
            "city=revenue:0;path=a:0,b:_0;path=a:3,b:_0;path=a:0,b:3",
        ),
        (
            {"cities": [{}], "track": [{"type": "offboard", "gauge": "narrow"}]},
            "city=revenue:0;path=a:0,b:_0,terminal:1,track:narrow",
        ),
    ],
)
def test_what_joins_what_follows_from_the_drawing(drawn, wanted):
    board = imported(moor() | {"tiles": {"X": {"color": "green", **drawn}}}).board
    assert str(supply(board)["X"].track) == wanted


@pytest.mark.parametrize("number", [2, 3, 4, 5])
@pytest.mark.parametrize("orientation", ["horizontal", "vertical"])
def test_hexes_keep_their_names_and_sides_lead_to_the_right_neighbours(orientation, number):
    steps = [("C", 2), ("B", 1), ("B", -1), ("C", -2), ("D", -1), ("D", 1)]
    if orientation == "vertical":
        steps = [("C", -2), ("B", -1), ("B", 1), ("C", 2), ("D", 1), ("D", -1)]
    around, centre = [f"{letter}{number + step}" for letter, step in steps], f"C{number}"
    for side, name in enumerate(around, 1):
        middle = {"hexes": [centre], "color": "gray", "cities": [{}], "track": [{"side": side}]}
        toll = [{"coord": f"{centre}s{side}", "cost": 5}]
        game = with_hexes({"hexes": around}, middle, orientation=orientation, borderTexts=toll)
        board = imported(game).board
        at = cells(board)
        (exit_side,) = position_of(board).at(at[centre]).track.exits
        assert set(at) == {centre, *around} and board.grid.sides(at[centre])[exit_side] == at[name]
        assert set(*board.edges[0].edges) == {at[centre], at[name]}


def test_a_variation_copies_removes_and_adds():
    first, second = (set(cells(imported(moor(), variation=v).board)) for v in ("1", "dale"))
    assert second == first - {"A5"} | {"D6", "D8"}
    with pytest.raises(BoardwrightError, match=r'no variation "Dael".*Dale'):
        imported(moor(), variation="Dael")


def test_all_that_is_left_out_is_listed_with_its_place():
    game = moor() | {"weather": "wet"}
    game["map"][0]["hexes"] += [{"hexes": ["A4"]}, {"hexes": ["A3"], "industries": [{}]}]
    skipped = imported(game).skipped
    wanted = ("do not know.*Q9", "variations.*Dale", "weather", "halfway.*A4")
    for sign in (*wanted, "industries.*A3", "earlier of two.*A3"):
        assert sum(bool(re.search(sign, line)) for line in skipped) == 1, sign


USUAL_SHARES = [{"quantity": 1, "percent": 20, "cost": 200}, {"quantity": 8, "percent": 10}]


@pytest.mark.parametrize(
    ("more", "wanted"),
    [
        ({"floatPercent": 0}, "float below 10%"),
        ({"players": [{"number": 1, "capital": 900}]}, "one player"),
        ({"privates": [{"name": "P", "maxPlayers": 3}]}, "most players.*: P"),
        ({"companies": [{"abbrev": "A", "shares": USUAL_SHARES}]}, "prices.*shares: A"),
        ({"trains": [{"name": "2", "obsolete": "3"}]}, "obsolete that name no train.*: 2"),
        ({"stock": {"movement": {"up": ["Full moon"]}}}, "moves of the market.*: full moon"),
        ({"map": {"hexes": [], "borderTexts": [{"cost": 5}]}}, "texts on borders"),
        ({"map": {"hexes": [], "market": {"x": 5}}}, "styling"),
    ],
)
def test_one_thing_left_out_makes_one_line(more, wanted):
    (line,) = imported({"info": {"title": "T"}} | more).skipped
    assert re.search(wanted, line)


def dense(count):
    crowd = {"track": [{}] * 24, "towns": [{}] * 24}
    return [{"hexes": [f"A{2 * n + 1}"], **crowd} for n in range(count)]


@pytest.mark.parametrize(
    ("game", "wanted"),
    [
        (with_hexes({"hexes": ["A1"], "track": [{"side": 9}]}), r"map.hexes\[0\].track\[0\].side"),
        (with_hexes({"hexes": ["A1", "7B"]}), r"map.hexes\[0\].hexes\[1\] must be a hex"),
        (with_hexes({"hexes": ["A1"], "copy": "A1"}), "circle"),
        (with_hexes({"hexes": ["A1"], "copy": "B2"}), "copy must be a hex of the map"),
        (with_hexes(*[{"hexes": ["A1"] * 2000}] * 2), "limit of 3,000 hexes"),
        (moor() | {"map": [{"copy": 0, "hexes": []}]}, "circle"),
        (moor() | {"trains": [{"name": "2", "price": -1}]}, r"trains\[0\].price"),
        (with_hexes(*[{"track": [{}] * 20}] * 500), "limit of 10,000 objects"),
        (with_hexes(borders=[{"coords": ["A1p1"] * 2000}] * 5), "limit of 10,000 objects"),
        (
            with_hexes(*dense(1), *[{"copy": "A1", "hexes": [f"B{n}"]} for n in range(250)]),
            "10,000 objects",
        ),
        (with_hexes(*dense(40)), r"by map.hexes\[34\], the map is past the limit of 20,000 pairs"),
        (moor() | {"info": {}}, "info.title is missing"),
        ({"info": {"title": "An API", "version": "1"}}, "not a Tiled map or a game of 18xx-maker"),
    ],
)
def test_a_fault_is_refused_with_its_place(game, wanted):
    with pytest.raises(BoardwrightError, match=wanted):
        imported(game)


def test_figures_in_quotes_and_joined_letters_are_read_as_written():
    shares = [{"quantity": "1", "percent": "20"}, {"quantity": "8", "percent": "10"}]
    title = "18\u0631\u0627\u0647\u200c\u0622\u0647\u0646"
    done = imported({"info": {"title": title}, "companies": [{"abbrev": "A", "shares": shares}]})
    assert done.board.title == title and not done.skipped


def test_a_comment_is_named_as_the_fault():
    Path("game.json").write_text("// draft\n" + json.dumps(moor()))
    with pytest.raises(BoardwrightError, match=r"not valid JSON.*line 1, column 1"):
        import_map("game.json")


ODD_VALUES = (None, True, -1, 0, 2.5, 7, 10**40, float("nan"), "", "∞", "A1", "a;b=:|", "\ud800")


def mutated(game, chance):
    def slots(value):
        keys = value if isinstance(value, dict) else range(len(value))
        for key in keys:
            yield value, key
            if isinstance(value[key], dict | list):
                yield from slots(value[key])

    for _ in range(chance.randint(1, 3)):
        (holder, key), (other, other_key) = chance.choices(list(slots(game)), k=2)
        moved = json.loads(json.dumps(other[other_key]))
        holder[key] = chance.choice([*ODD_VALUES, [], {}, [[]], [{}], *[moved] * 5])
        if chance.random() < 0.15:
            del holder[key]
    return game


def test_a_damaged_game_is_refused_or_gives_a_map_that_saves():
    refused = 0
    for seed in range(120):
        try:
            board = imported(mutated(moor(), random.Random(seed))).board
        except BoardwrightError as error:
            assert str(error).startswith("Cannot import game.json: "), seed
            refused += 1
        else:
            save_map(board, "moor.toml")
            check_map(board)
    assert 20 < refused < 100
