"""A company's run, found or given, entered as its revenue."""

from collections import Counter

from engine.board.hexes import Cell
from engine.board.model import Map
from engine.books.ruleset import Decision, Impossible, Refusal
from engine.books.table import Table
from engine.fields import Field, Values
from engine.games.rails18xx.books.revenue import enter_revenue
from engine.games.rails18xx.books.state import company_named, phase_color, phase_of
from engine.games.rails18xx.figures import ONE_STOP_PER_HEX
from engine.games.rails18xx.laying import figures, game
from engine.games.rails18xx.laying.events import TrainRan
from engine.games.rails18xx.laying.layout import short_name, tokens_at
from engine.games.rails18xx.laying.reach import Reach
from engine.games.rails18xx.position import position_of
from engine.games.rails18xx.routes import RouteError, Run, Stop, best_run, check_run
from engine.games.rails18xx.track import NODE
from engine.names import find, listing

ROUTES = Field(
    "routes",
    "Routes",
    "records",
    (),
    parts=(
        Field("train", "Train", "text"),
        Field("stops", "Stops", "cells"),
        Field("centres", "The centre in each stop’s hex", "wholes", ()),
    ),
)
SECONDS = Field("seconds", "Time limit", "number", 10.0, high=3600)


def revenue_color(table: Table) -> str:
    """Empty in a game with no phases, where the latest tile on the board tells."""
    return phase_color(table) if phase_of(table) else ""


def has_route(table: Table, company: str) -> bool:
    """Whether track leads from one of its tokens to another stop."""
    board = game.board_of(table, company)
    at = position_of(board).at

    def is_stop(cell: Cell, start: int, end: int) -> bool:
        return end >= NODE and at(cell).track.nodes[end - NODE].kind != "junction"

    one_stop = ONE_STOP_PER_HEX.of(table.options)
    return Reach(board, company, one_stop_per_hex=one_stop, abroad=True).leads_to(is_stop)


def as_given(run: Run) -> list[Values]:
    return [
        {
            "train": route.train,
            "stops": [list(stop.cell) for stop in route.stops],
            "centres": [stop.node for stop in route.stops],
        }
        for route in run.routes
    ]


def _usual_centre(board: Map, company: str, cell: Cell) -> int:
    held = position_of(board).at(cell)
    centres = [n for n, node in enumerate(held.track.nodes) if node.kind != "junction"]
    return max(centres, key=lambda node: company in tokens_at(held, node), default=0)


def _stops(board: Map, company: str, route: Values) -> list[Stop]:
    cells = route["stops"]
    nodes = route.get("centres") or [_usual_centre(board, company, cell) for cell in cells]
    if len(nodes) != len(cells):
        raise Impossible("Give as many centres as stops, or leave the centres out.")
    return list(map(Stop, cells, nodes))


def run(table: Table, action: Values) -> Decision:
    company = company_named(table, action["company"])
    name, refusals = company.name, []
    board, phase = game.board_of(table, name), revenue_color(table)
    try:
        if given := action["routes"]:
            wishes = [(route["train"], _stops(board, name, route)) for route in given]
            found = check_run(board, name, wishes, phase)
        elif not figures.BEST_RUN.of(table.options):
            raise Impossible('This table finds its own runs. Give the "routes", or a revenue.')
        else:
            found = best_run(board, name, company.trains, phase, action["seconds"])
    except RouteError as error:
        raise Impossible(str(error)) from None
    used = Counter(find(route.train, company.trains) or route.train for route in found.routes)
    if used - Counter(company.trains):
        owned = listing(company.trains) if company.trains else "no train"
        reason = f"{name} has {owned}, and cannot run {listing(list(used.elements()))}."
        refusals.append(Refusal("trains", reason))
    if not given and not found.exact:
        reason = (
            f"The best run in {action['seconds']:g} s earns {table.money(found.revenue)}, but is "
            'not proven. Allow more "seconds".'
        )
        refusals.append(Refusal("not-proven", reason))
    told = [
        TrainRan(
            route.train,
            route.revenue,
            [short_name(board, stop.cell) for stop in route.stops],
            [f"{table.money(pays)} for {bonus or 'a bonus'}" for bonus, pays in route.bonuses],
        )
        for route in found.routes
    ]
    paid = enter_revenue(table, name, found.revenue, action["how"])
    return Decision([*told, *paid.events], [*refusals, *paid.refusals])
