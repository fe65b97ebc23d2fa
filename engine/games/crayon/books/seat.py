"""A crayon player's own screen: their cards, and plans for them on the board."""

import math
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from engine.board.goods import Bundled
from engine.board.hexes import Cell, Point
from engine.board.shapes import Circle, Line, Pen, Shape
from engine.books.actions import CASH, KEYPAD, Offer
from engine.books.seat import LIT, Card, Row, Seat, Sketch
from engine.components import symbols
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.core.names import find, fold
from engine.editing.references import known_names
from engine.games.crayon.books import offers
from engine.games.crayon.books.hauling import Deliver
from engine.games.crayon.books.on_the_board import Build, Move, PlaceTrain
from engine.games.crayon.books.state import CrayonState, Demand
from engine.games.crayon.prices import prices_of
from engine.games.crayon.rails.building import Quote, affordable_part
from engine.games.crayon.rails.network import Network
from engine.games.crayon.remembered_cards import remember_card, remember_discards, typed_cards

_SUPPLIER = "#1971c2"


def _call(state: CrayonState, player: str) -> str:
    return "Your turn" if state.acting == player and not state.winner else ""


def _offers(state: CrayonState, player: str, usual: list[Offer]) -> Iterator[Offer]:
    """Cities in reach are tapped, not typed. A price alone would draw no track on the board."""
    for offer in usual:
        if isinstance(offer.action, Move) and offer.asks == ("to",):
            yield from offers.moves(state, player)
        elif offer.group == KEYPAD and state.uses_track:
            yield replace(offer, label="Pay for track, but draw none", group=offers.RARE)
        else:
            yield offer


def _board_link(state: CrayonState, player: str) -> str:
    if state.winner or state.acting not in (player, ""):
        return ""
    may_move = state.uses_moves and not (state.is_opening or state.has_built)
    if state.uses_track:
        return "Move or build on the board" if may_move else "Build on the board"
    return "Move on the board" if may_move else ""


def _picture(state: CrayonState, load: str) -> str:
    found = symbols.of_goods(state.board if state.has_board else None, load)
    return found.name if isinstance(found, Bundled) and found.is_colored else ""


def _hand(state: CrayonState, player: str) -> Iterator[Card]:
    aboard = state.train(player).loads
    for card in state.hand(player):
        rows = [
            Row(
                f"{load} → {city}",
                state.money(pay),
                Offer(f"Deliver {load} to {city}", Deliver(load, city, card, player=player), -pay),
                bool(find(load, aboard)),
                _picture(state, load),
            )
            for _, city, load, pay in state.demands.get(card, ())
        ]
        yield Card(f"Card {card}", rows)


def known_to(state: CrayonState, refers: str) -> Collection[str]:
    """From the map, or else from all cards typed for this box."""
    if known := state.known(refers):
        return known
    if state.has_board:
        return known_names(state.board, refers)
    demands = [demand for card in typed_cards(state)[0].values() for demand in card]
    names = {
        "places": [d["city"] for d in demands],
        "loads": [*state.known_loads(), *(d["load"] for d in demands)],
    }
    return sorted(set(names.get(refers, ())))


def _recall(state: CrayonState, action: Values) -> Values:
    """A card's number is enough the second time."""
    if action["do"] != "draw" or action.get("demands") or state.has_board:
        return action
    cards = typed_cards(state)[0]
    card = find(action.get("card", ""), cards)
    return {**action, "demands": cards[card]} if card else action


def _remember(state: CrayonState, action: Values) -> None:
    if state.rules.secret_hands:
        remember_discards(state)
    elif action["do"] == "draw" and action.get("card") and action.get("demands"):
        remember_card(state.rules.edition, action["card"], action["demands"])


def _rings(
    state: CrayonState, cells: Iterable[Cell | None], color: str, size: int = 8
) -> list[Shape]:
    centre, unit = prices_of(state.board).grid.centre, state.board.unit
    return [Circle(centre(cell), size * unit, pen=Pen(color, 2 * unit)) for cell in cells if cell]


def _lit(state: CrayonState, demand: Demand) -> list[Shape]:
    suppliers = prices_of(state.board).suppliers.get(fold(demand.load), ())
    city = state.board.place(demand.city)
    return [
        *_rings(state, (place.at for place in suppliers), _SUPPLIER),
        # Wider than a supplier's ring and than a major city, or they would hide each other.
        *_rings(state, [city.at if city else None], LIT, 13),
    ]


def _track(state: CrayonState, sections: Iterable[tuple[Cell, Cell]]) -> list[Shape]:
    centre, pen = prices_of(state.board).grid.centre, Pen(LIT, 2 * state.board.unit)
    return [Line((centre(one), centre(other)), pen) for one, other in sections]


def _building(state: CrayonState, player: str, line: list[Cell]) -> list[Offer]:
    """As much of it as this turn allows."""
    if not state.uses_track or not (path := affordable_part(state, player, line)):
        return []
    cost = Quote(state, player, path).cost
    label = "Build it" if cost == Quote(state, player, line).cost else "Build the first part"
    return [Offer(label, Build(path=tuple(path), player=player), cost)]


def _sketches(state: CrayonState, player: str) -> Iterator[Sketch]:
    from engine.games.crayon.rails.rival_track import plans_for_hand  # numpy and scipy

    demands = state.demands_of(player)
    if not demands:
        return
    everything = [shape for demand in demands for shape in _lit(state, demand)]
    hint = " Tap where to build or move." if _board_link(state, player) else ""
    yield Sketch("All", f"Blue rings supply your loads, and orange want them.{hint}", everything)
    plans = plans_for_hand(state, player) if state.uses_planner else {}
    for demand in demands:
        title = f"{demand.load} → {demand.city} {state.money(demand.pay)}"
        shapes = _lit(state, demand)
        if plan := plans.get(demand):
            building = [] if plan.fees else _building(state, player, plan.route)
            yield Sketch(
                title, plan.in_words(state), shapes + _track(state, plan.to_build), building
            )
        else:
            yield Sketch(title, "", shapes)


def _sketch_at(state: CrayonState, player: str, point: Point, reach: float) -> Sketch | None:
    """The cheapest track to there, and the train's way."""
    from engine.games.crayon.rails.planner import Planner

    prices = prices_of(state.board)
    near = {p.at: math.dist(point, prices.grid.centre(p.at)) for p in prices.places if p.at}
    cell = min(near, key=near.__getitem__, default=None)
    cell = cell if cell and near[cell] <= reach else prices.grid.cell_at(point)
    if not prices.grid.is_land(cell):
        return None
    place, found = prices.place_at.get(cell), list[Offer]()
    if place and state.uses_moves:
        if not state.train(player).at:
            found.append(Offer("Place the train here", PlaceTrain(place.name, player=player)))
        elif place.name in offers.places_in_reach(state, player):
            found.append(Offer("Move here", Move(to=place.name)))
        else:
            found.append(Offer("Move this way", Move(towards=place.name)))
    starts = (Network(state).cells_of(player) or prices.major_at.keys()) - {cell}
    line = Planner(state, player).cheapest_line(starts, [cell]) if starts else []
    title, shapes = place.name if place else "This milepost", _rings(state, [cell], LIT)
    supplies = ", ".join(place.fields.get("loads", ())) if place else ""
    try:
        quote = Quote(state, player, line) if line else None
    except Impossible:
        quote = None
    if not quote or not quote.cost:
        return Sketch(title, supplies, shapes, found)
    detail = " · ".join(filter(None, (supplies, f"track {state.money(quote.cost)}")))
    shapes += _track(state, quote.sections)
    return Sketch(title, detail, shapes, found + _building(state, player, line))


SEAT = Seat(
    dict.fromkeys((offers.USUAL, KEYPAD, offers.BOARD, offers.HAND), "Now")
    | {offers.TAKE: "Take a load", offers.FEES: "Fees", CASH: "Cash"},
    _call,
    _hand,
    _offers,
    _board_link,
    names=known_to,
    sketches=_sketches,
    sketch_at=_sketch_at,
    recall=_recall,
    remember=_remember,
)
