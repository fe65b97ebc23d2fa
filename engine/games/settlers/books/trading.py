"""Trades between players and with the bank."""

from engine.books.ledger import BANK
from engine.books.ruleset import Decision, Refusal
from engine.books.state import Table
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.games.settlers import land
from engine.games.settlers.books import hands, turns
from engine.games.settlers.books.events import Traded
from engine.games.settlers.books.island import island_of
from engine.games.settlers.books.options import GOODS, UNKNOWN, keeps_hands
from engine.games.settlers.books.state import state_of, turn_of


def rates(table: Table, player: str) -> dict[str, int]:
    """How many of each resource the bank wants from the player for one card."""
    island, corners = island_of(table), state_of(table).corners_of(player)
    harbors = {goods for corner in corners for goods in island.harbors.get(corner, ())}
    usual = 3 if land.ANY in harbors or any(map(island.on_river, corners)) else 4
    return {goods: 2 if goods in harbors else usual for goods in GOODS}


def _against_rates(table: Table, player: str, give: hands.Cards, wanted: int) -> list[Refusal]:
    rate = rates(table, player)
    if sum(count // rate[goods] for goods, count in give.items()) == wanted and not any(
        count % rate[goods] for goods, count in give.items()
    ):
        return []
    terms = ", ".join(f"{goods} at {rate[goods]}:1" for goods in give)
    reason = f"The bank takes {player}’s {terms}, so {sum(give.values())} for {wanted} is no deal."
    return [Refusal("bank-rate", reason)]


def too_late(table: Table) -> list[Refusal]:
    if turn_of(table).has_built and table.follows_turns and not table.is_on("any_order"):
        return [Refusal("trade-first", "Trading comes before building in a turn.")]
    return []


def trade(table: Table, action: Values) -> Decision:
    player, partner = turns.actor(table, action), action["with"]
    give, get = hands.open_cards(action["give"]), hands.open_cards(action["get"])
    if player == partner:
        raise Impossible("A trade takes two. Name another player, or the bank.")
    if not give or not get:
        raise Impossible("A trade has cards on both sides. Name some to give and some to get.")
    refusals = turns.untimely(table, partner if partner == table.turn else player)
    if give.keys() & get.keys():
        refusals.append(Refusal("like-for-like", "No resource may be on both sides of a trade."))
    refusals += too_late(table)
    if partner == BANK:
        refusals += _against_rates(table, player, give, get.total())
    refusals += hands.shortage(table, player, give, "That trade")
    refusals += hands.shortage(table, partner, get, "That trade")
    events = [
        Traded(player, partner, give.total(), get.total()),
        *hands.move(table, player, partner, give, "a trade"),
        *hands.move(table, partner, player, get, "a trade"),
    ]
    return Decision(events, refusals)


def give_cards(table: Table, action: Values) -> Decision:
    """At any time, to make the books agree with the cards on the table."""
    source, target, cards = action["from"], action["to"], hands.read_cards(action["cards"])
    if not keeps_hands(table):
        raise Impossible('Hands are not tracked. On a map, switch on the option "hands".')
    if source == BANK and cards[UNKNOWN]:
        raise Impossible("Name the resources that come from the bank.")
    if source == target or not cards:
        raise Impossible("Name the cards that go from one holder to another.")
    events = hands.move(table, source, target, cards, "a correction")
    return Decision(
        [Traded(source, target, cards.total(), 0), *events],
        hands.shortage(table, source, cards, "That"),
    )
