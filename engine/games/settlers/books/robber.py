"""Discards, the robber and the bribe."""

from engine.board.hexes import Cell
from engine.books.events import Event
from engine.books.ledger import BANK
from engine.books.ruleset import Decision, Refusal
from engine.books.state import Table
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.core.names import counted
from engine.games.settlers.books import hands, turns
from engine.games.settlers.books.events import STOLEN, Discarded, Robbed, RobberMoved
from engine.games.settlers.books.island import island_of
from engine.games.settlers.books.options import BRIBE, UNKNOWN, keeps_hands
from engine.games.settlers.books.state import state_of, turn_of


def discard(table: Table, action: Values) -> Decision:
    player, cards = turns.actor(table, action), hands.read_cards(action["cards"])
    owed = dict(turns.discards_due(table)).get(player, 0)
    refusals = hands.shortage(table, player, cards, "That discard")
    if cards.total() != owed or not owed:
        reason = f"{player} has {counted(owed, 'card')} to discard, not {cards.total()}."
        refusals.append(Refusal("discard-count", reason if owed else f"{player} owes no discard."))
    events = hands.move(table, player, BANK, cards, "a discard")
    return Decision([Discarded(player, cards.total()), *events], refusals)


def legal_cells(table: Table) -> list[Cell]:
    return [cell for cell in island_of(table).cells() if cell != state_of(table).robber]


def victims(table: Table, player: str, cell: Cell) -> list[str]:
    beside = {built.owner for at, built in state_of(table).buildings.items() if cell in at}
    return [
        name
        for name in table.seats
        if name in beside - {player} and (hands.hand(table, name) or not keeps_hands(table))
    ]


def _steal(table: Table, player: str, victim: str, named: str) -> Decision:
    held = list(hands.hand(table, victim).elements())
    if not keeps_hands(table):
        return Decision([Robbed(player, victim, by_app=False)])
    if not held:
        return Decision([])
    before = table.drawn_before()
    if named:
        card = hands.resource_named(named)
    elif before and before.source == STOLEN and (before.value in held or not _is_replaced(table)):
        card = before.value
    else:
        card = held[table.chance(len(held))]
    refusals = hands.shortage(table, victim, {card: 1}, "That theft")
    card = UNKNOWN if refusals else card  # overruled, some card changed hands all the same
    moved = hands.move(table, victim, player, {card: 1}, "theft")
    return Decision([Robbed(player, victim, not named, card), *moved], refusals)


def _is_replaced(table: Table) -> bool:
    return bool(table.replay and table.replay.is_replaced)


def must_be_land(table: Table, cell: Cell) -> None:
    if not island_of(table).grid.is_land(cell):
        raise Impossible(f"{list(cell)} is not land. The robber stays on the island.")


def move_robber(table: Table, action: Values) -> Decision:
    player, cell, victim = turns.actor(table, action), action["at"], action["victim"]
    must_be_land(table, cell)
    if victim == player:
        raise Impossible("Nobody steals from their own hand. Name a rival.")
    refusals = turns.out_of_turn(table, player) or turns.discards_first(table)
    if not turn_of(table).robber_due:
        refusals.append(Refusal("robber-rests", "The robber moves on a 7 or for a knight."))
    if cell == state_of(table).robber:
        refusals.append(Refusal("robber-stays", "The robber must move to another hex."))
    beside = victims(table, player, cell)
    if victim and victim not in beside:
        reason = f"{victim} has no building on that hex, or no card to steal."
        refusals.append(Refusal("no-victim", reason))
    elif not victim and len(beside) == 1:
        victim = beside[0]
    elif not victim and beside and keeps_hands(table):
        refusals.append(Refusal("which-victim", f"Name the victim: {' or '.join(beside)}."))
    theft = _steal(table, player, victim, action["card"]) if victim else Decision([])
    events = [RobberMoved(player, cell), *theft.events]
    return Decision(events, [*refusals, *theft.refusals], {"victim": victim} if victim else None)


def bribe(table: Table, action: Values) -> Decision:
    player, cards = turns.actor(table, action), hands.read_cards(action["cards"])
    island, robber = island_of(table), state_of(table).robber
    if robber is None or robber == island.desert():
        raise Impossible("The robber is away already.")
    refusals = turns.untimely(table, player, needs_roll=False)
    if not table.is_on("bribe_robber"):
        refusals.append(Refusal("option-off", "The robber takes no bribe in this game."))
    if keeps_hands(table) and cards.total() != BRIBE:
        refusals.append(Refusal("bribe-count", f"A bribe is {BRIBE} cards, not {cards.total()}."))
    events: list[Event] = [RobberMoved(player, island.desert(), bribed=True)]
    events += hands.move(table, player, BANK, cards, "a bribe")
    return Decision(events, refusals + hands.shortage(table, player, cards, "That bribe"))
