"""A company's run, found or given, entered as its revenue."""

from collections import Counter

from engine.board.hexes import Cell
from engine.board.model import Map
from engine.books.ruleset import Decision, Refusal
from engine.books.state import Table
from engine.core.errors import Impossible
from engine.core.fields import Field, Values
from engine.core.names import find, listing
from engine.games.rails18xx.board_rules import ONE_STOP_PER_HEX
from engine.games.rails18xx.books.revenue import enter_revenue
from engine.games.rails18xx.books.state import Company, company_named, phase_color, phase_of
from engine.games.rails18xx.laying import figures, in_play
from engine.games.rails18xx.laying.events import TrainRan
from engine.games.rails18xx.laying.layout import short_name, tokens_at
from engine.games.rails18xx.laying.reach import Reach
from engine.games.rails18xx.position import position_of
from engine.games.rails18xx.routes import RouteError, Run, Stop, best_run, check_run
from engine.games.rails18xx.track import NODE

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
AMOUNT = Field("amount", "Revenue, if not what the routes earn", "whole", 0)
_CHECK_SECONDS = 3.0


def revenue_color(table: Table) -> str:
    """Empty in a game with no phases, where the latest tile on the board tells."""
    return phase_color(table) if phase_of(table) else ""


def has_route(table: Table, company: str) -> bool:
    """Whether track leads from one of its tokens to another stop."""
    board = in_play.board_of(table, company)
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


def _found_runs(board: Map) -> dict[tuple[object, ...], Run]:
    return {}


def _best(board: Map, company: Company, phase: str, seconds: float) -> Run:
    """Kept with the board, since a window finds it in the background and then enters it."""
    found, key = board.derived(_found_runs), (company.name, company.trains, phase, seconds)
    if key not in found:
        found[key] = best_run(board, company.name, company.trains, phase, seconds)
    return found[key]


def above_the_best(table: Table, company: Company, revenue: int) -> list[Refusal]:
    """Against a typed revenue. Later entries of a correction were checked when they were made."""
    is_checked = table.replay and not table.replay.is_replaced
    if not revenue or not company.trains or is_checked or not in_play.is_followed(table):
        return []
    board = in_play.board_of(table, company.name)
    try:
        best = _best(board, company, revenue_color(table), _CHECK_SECONDS)
    except RouteError:
        return []  # track that cannot be read proves nothing
    if not best.exact or revenue <= best.revenue:
        return []
    reason = f"No run on the board earns {company.name} {table.money(revenue)}."
    if figures.BEST_RUN.of(table.options):  # else the table likes to find it themselves
        reason += f" The best earns {table.money(best.revenue)}."
    return [Refusal("best-run", reason)]


def run(table: Table, action: Values) -> Decision:
    company = company_named(table, action["company"])
    name, refusals = company.name, []
    board, phase = in_play.board_of(table, name), revenue_color(table)
    if amount := action["amount"]:
        typed = enter_revenue(table, name, amount, action["how"])
        return typed.also(above_the_best(table, company, amount))
    try:
        if (given := action["routes"]) or (table.replay and not table.replay.is_replaced):
            wishes = [(route["train"], _stops(board, name, route)) for route in given]
            found = check_run(board, name, wishes, phase)
        elif not figures.BEST_RUN.of(table.options):
            raise Impossible('This table finds its own runs. Give the "routes", or a revenue.')
        else:
            found = _best(board, company, phase, action["seconds"])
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
    return Decision([*told, *paid.events], [*refusals, *paid.refusals], {"routes": as_given(found)})
