"""What a crayon game needs on the table beside its board and deck."""

from collections.abc import Iterator

from engine.board.grid import NOT_LAND
from engine.board.model import Map
from engine.board.shapes import Circle, Pen, around
from engine.books.state import PLAYER_COLORS
from engine.components import common_pieces
from engine.components.common_pieces import money_text
from engine.core.fields import Values
from engine.core.names import counted, fold, plain
from engine.editing.references import known_names, supplies
from engine.games.crayon.board_rules import CITY_COSTS, CROSSING_COSTS
from engine.games.crayon.loads import LOADS
from engine.plugin.options import resolve_options
from engine.plugin.pieces import Cut, Engraving, Icon, Part, Piece, PieceSet, PieceSide, Words
from engine.plugin.registry import game_named

PLAYERS = 6
CHIP = Cut("round", 18.0, 18.0)
TRAIN_CARD = Cut("card", 63.5, 44.0)
_NOTES = {1: 32, 5: 24, 10: 16, 20: 24, 50: 16, 100: 8}
_TRAINS = (
    ("Goods train", "slow_speed", "small_hold", "cards.slate", PLAYERS),
    ("Fast train", "fast_speed", "small_hold", "cards.red", PLAYERS),
    ("Heavy train", "slow_speed", "large_hold", "cards.green", PLAYERS),
    ("Express", "fast_speed", "large_hold", "cards.heading", PLAYERS),
)


def _chips(board: Map, rules: Values) -> PieceSet:
    counts = {fold(name): count for name, count in board.table(LOADS.key).items()}
    pieces = [
        Piece(
            f"the chip of {load}",
            common_pieces.token(CHIP, load, load),
            count=counts.get(fold(load), int(rules["chips"])),
            keys=("", load),
        )
        for load in known_names(board, LOADS.key)
    ]
    colors = list(PLAYER_COLORS.items())[:PLAYERS]
    pieces += [
        Piece(
            f"the {name} train",
            common_pieces.token(CHIP, "", "train-front", color),
            keys=("", name),
        )
        for name, color in colors
    ]
    return PieceSet("chips", "Load chips and trains", CHIP, pieces, "tiles")


def _train_card(name: str, speed: int, hold: int, color: str) -> PieceSide:
    width, height = TRAIN_CARD[1:]
    pitch = min(CHIP.width + 1, (width - 8) / max(hold, 1))
    parts: list[Part] = [
        *common_pieces.banner((3, 3, width - 3, 19), color),
        Engraving("locomotive", (4.6, 6, 22.6, 16)),
        Words(name, (24, 4.5, width - 14.5, 12), 4, "title", align="left"),
        Words(counted(hold, "load"), (24, 11.5, width - 14.5, 17), 3.2, align="left"),
        Words(str(speed), (width - 14.5, 3.5, width - 4, 14), 8.5, "title"),
        Words("speed", (width - 14.5, 13.5, width - 4, 17.5), 2.5),
    ]
    for index in range(hold):
        centre = width / 2 + (index - (hold - 1) / 2) * pitch, (height + 17) / 2
        parts += [
            Circle(centre, pitch / 2 - 0.5, "white", Pen(color, 0.3, dash=(2.5, 2.5))),
            Icon("package", around(centre, pitch / 6, pitch / 6), "cards.rule"),
        ]
    return PieceSide(parts)


def _trains(rules: Values) -> PieceSet:
    pieces = [
        Piece(
            name, _train_card(name, rules[speed], rules[hold], color), count=count, keys=("", name)
        )
        for name, speed, hold, color, count in _TRAINS
    ]
    return PieceSet("trains", "Train cards", TRAIN_CARD, pieces)


def _prices(board: Map) -> Iterator[tuple[str, str]]:
    game, rules = game_named(board.game), board.table("rules")
    letters = set().union(*board.grid.rows) if board.grid else set()
    for terrain in game.terrains_of(board).values():
        if terrain.letter in letters and terrain.letter not in NOT_LAND:
            yield terrain.name, money_text(board, terrain.cost or 0)
    for kind, cost in CITY_COSTS.items():
        if any(place.kind == kind for place in board.places):
            yield game.place_kind(kind).label, money_text(board, cost.of(rules))
    for kind, cost in CROSSING_COSTS.items():
        if any(course.kind == kind for course in board.edges):
            yield game.edge_kind(kind).label, "+" + money_text(board, cost.of(rules))
    if any(link.kind == "ferry" for link in board.links):
        yield "Ferry", "as marked"


def _aid(board: Map, rules: Values) -> PieceSet:
    def cash(key: str) -> str:
        return money_text(board, rules[key])

    majors = sum(place.kind == "major" for place in board.places)
    needed = max(majors - rules["majors_spared"], min(majors, 1))
    turn = [
        (
            "1  Move",
            f"Up to your speed; load, drop and deliver on the way. A rival’s track costs "
            f"{cash('track_fee')} a turn. Reverse only in a city or a port.",
        ),
        (
            "2  Build",
            f"Spend up to {cash('build_limit')} on track, or {cash('upgrade_cost')} on an "
            f"upgrade: speed {rules['fast_speed']} or {counted(rules['large_hold'], 'load')}.",
        ),
        ("Or", "Replace your whole hand."),
    ]
    limits = [
        (
            "Track",
            "Build from your own track, or from major cities up to "
            f"{counted(rules['major_starts'], 'time')} a turn.",
        ),
        (
            "Cities",
            f"{counted(rules['small_city_players'], 'player')} in a small one, "
            f"{rules['medium_city_players']} in a medium one. Leave rivals a way in.",
        ),
    ]
    if any(link.kind == "ferry" for link in board.links):
        text = f"{counted(rules['ferry_players'], 'player')}. Stop at the port; then half speed."
        limits.append(("Ferries", text))
    if rules["loans"]:
        text = f"Up to {cash('loan_limit')}, repaid {rules['loan_factor']} times over from payoffs."
        limits.append(("Loans", text))
    game = [
        (
            "Start",
            f"{cash('start_cash')}, {counted(rules['hand_size'], 'card')}, and "
            f"{counted(rules['opening_rounds'], 'round')} of building only.",
        ),
        (
            "Win",
            f"Declare with {cash('win_cash')} and {needed} of the {majors} major cities joined. "
            "Finish the round; the most cash wins.",
        ),
    ]
    topics = [
        ("Your turn", turn),
        ("Building into", list(_prices(board))),
        ("Limits", limits),
        ("The game", game),
    ]
    piece = Piece("the player aid", common_pieces.aid(board.title, topics), count=4)
    return PieceSet("aids", "Player aids", common_pieces.AID, [piece], is_optional=True)


def _supply_list(board: Map) -> PieceSet:
    cities: dict[str, list[str]] = {fold(load): [] for load in known_names(board, LOADS.key)}
    for place, load in supplies(board, LOADS.key):
        cities[fold(load)].append(getattr(place, "name", ""))
    by_load = [
        (load, ", ".join(sorted(cities[fold(load)], key=plain)) or "nowhere")
        for load in sorted(known_names(board, LOADS.key), key=plain)
    ]
    by_city = [
        (place.name, ", ".join(loads))
        for place in sorted(board.places, key=lambda place: plain(place.name))
        if (loads := place.fields.get("loads"))
    ]
    lists = [("Where to find a load", by_load, True), ("What a city supplies", by_city, False)]
    pages = common_pieces.listing(board.title, lists) if by_city else []
    return PieceSet("supplies", "Supply list", common_pieces.PAGE, pages, is_optional=True)


def pieces(board: Map) -> list[PieceSet]:
    rules = resolve_options(game_named(board.game), board, {})
    return [
        _chips(board, rules),
        _trains(rules),
        common_pieces.money(board, _NOTES, "locomotive"),
        _aid(board, rules),
        _supply_list(board),
    ]
