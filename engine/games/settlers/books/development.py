"""Development cards, and the plants that two of them buy."""

from collections import Counter

from engine.board.hexes import Cell
from engine.books.events import Event
from engine.books.ledger import BANK
from engine.books.ruleset import Decision, Refusal
from engine.books.state import DISCARDS, Table
from engine.core import fields
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.core.names import find, shorten
from engine.games.settlers.books import hands, options, scoring, turns
from engine.games.settlers.books.events import (
    DEVELOPMENT,
    CardBought,
    CardPlayed,
    Handed,
    PlantBuilt,
    PlantUsed,
)
from engine.games.settlers.books.island import island_of
from engine.games.settlers.books.options import DECK, FACE_DOWN, keeps_hands
from engine.games.settlers.books.state import state_of, turn_of

_SPENT_FIRST = (FACE_DOWN, "knight", "road_building", "plenty", "monopoly", "point")


def cards_left(table: Table) -> int:
    given_out = -sum(table.ledger.balance(BANK, card) for card in (*DECK, FACE_DOWN))
    return sum(DECK.values()) - given_out


def buy_card(table: Table, action: Values) -> Decision:
    player, card = turns.actor(table, action), action["card"]
    if cards_left(table) <= 0:
        raise Impossible(f"All {sum(DECK.values())} development cards are sold.")
    stock = Counter({kind: DECK[kind] + table.ledger.balance(BANK, kind) for kind in DECK})
    cost, by_app = options.COSTS["development card"], not card and keeps_hands(table)
    refusals = turns.untimely(table, player)
    refusals = refusals or hands.shortage(table, player, cost, "A development card")
    if by_app:
        card = table.draw_from(DEVELOPMENT, list(stock.elements()))
    elif card in DECK and stock[card] <= 0:
        refusals.append(Refusal("card-gone", "The deck has no such card left."))
    events = [
        CardBought(player, card or FACE_DOWN, by_app),
        Handed(BANK, player, 1, "a purchase", card or FACE_DOWN),
        *hands.move(table, player, BANK, cost, "a development card"),
    ]
    return Decision(events, refusals)


def _effect(table: Table, player: str, action: Values) -> Decision:
    card, named = action["card"], hands.open_cards(action["take"])
    has_board = table.board() is not None
    if card in ("knight", "point"):
        thing = "knight" if card == "knight" else "point_card"
        played = CardPlayed(player, card, moves_robber=card == "knight" and has_board)
        return Decision(
            [played, scoring.one_more(table, player, thing)],
            scoring.over_supply(table, player, thing, 1),
        )
    if card == "road_building":
        left = options.PIECES["road"] - state_of(table).counts[player, "road"]
        return Decision([CardPlayed(player, card, free_roads=max(0, min(2, left)) * has_board)])
    if not keeps_hands(table):
        return Decision([CardPlayed(player, card)])
    if card == "plenty":
        if named.total() != 2:
            raise Impossible("Name exactly two resource cards to take.")
        events = hands.move(table, BANK, player, named, "plenty")
        refusals = hands.shortage(table, BANK, named, "That")
        return Decision([CardPlayed(player, card, taken=2), *events], refusals)
    if len(named) != 1:
        raise Impossible('Name the one resource to "take".')
    (goods,) = named
    loot = {name: hands.hand(table, name)[goods] for name in table.seats if name != player}
    for row in action["loot"]:
        if not (rival := find(row["player"], loot)):
            raise Impossible(f'No rival is called "{shorten(row["player"])}".')
        loot[rival] = max(loot[rival], row["count"])
    moves, refusals = list[Event](), list[Refusal]()
    for rival, count in loot.items():
        moves += hands.move(table, rival, player, {goods: count}, "a monopoly")
        refusals += hands.shortage(table, rival, {goods: count}, "That monopoly")
    return Decision([CardPlayed(player, card, taken=sum(loot.values())), *moves], refusals)


def play_card(table: Table, action: Values) -> Decision:
    player, card, turn = turns.actor(table, action), action["card"], turn_of(table)
    held = hands.development_cards(table, player)
    is_limited = table.follows_turns and card != "point"
    ripe = held - Counter(turn.new_cards) if is_limited else held
    source = next((k for pile in (ripe, held) for k in (card, FACE_DOWN) if pile[k]), "")
    refusals = turns.untimely(table, player, needs_roll=False)
    if not ripe[source] and (source or table.board()):
        # One answer for both, or it would tell the table which card was just bought.
        reason = f"{player} holds no such development card"
        too_new = is_limited and turn.new_cards
        reason += ", or bought it in this turn." if too_new else "."
        refusals.append(Refusal("card-not-held", reason))
    if is_limited and turn.has_played:
        refusals.append(Refusal("one-card", "Only one development card is played in a turn."))
    effect = _effect(table, player, action)
    spent = [Handed(player, DISCARDS, 1, "playing it", source)] if source else []
    return Decision([*effect.events, *spent], [*refusals, *effect.refusals])


def plant_cells(table: Table, player: str) -> list[Cell]:
    island, state = island_of(table), state_of(table)
    beside = {cell for corner in state.corners_of(player) for cell in corner}
    return [cell for cell in sorted(beside) if island.resource(cell) not in (None, *state.plants)]


def _pay_for_plant(table: Table, player: str, named: list[str]) -> Decision:
    held = hands.development_cards(table, player)
    cards = [fields.choice("cards", card, _SPENT_FIRST) for card in named]
    cards = cards or sorted(held.elements(), key=_SPENT_FIRST.index)[: options.PLANT_CARDS]
    paid = Counter(cards) & held
    paid[FACE_DOWN] = min(held[FACE_DOWN], paid[FACE_DOWN] + len(cards) - paid.total())
    paid = +paid
    events = [Handed(player, DISCARDS, n, "a plant", card) for card, n in paid.items()]
    if paid.total() == len(cards) == options.PLANT_CARDS or not table.board():
        return Decision(events)
    reason = f"A plant costs {options.PLANT_CARDS} unplayed development cards of {player}’s."
    return Decision(events, [Refusal("cards-short", reason)])


def _plants_off(table: Table) -> list[Refusal]:
    return [] if table.is_on("plants") else [Refusal("option-off", "This game has no plants.")]


def build_plant(table: Table, action: Values) -> Decision:
    player, state, cell = turns.actor(table, action), state_of(table), action["at"] or None
    refusals = _plants_off(table) + turns.untimely(table, player)
    if table.board():
        if not cell or not (goods := island_of(table).resource(cell)):
            raise Impossible('A plant goes on a hex that gives a resource. Give one as "at".')
        if not any(cell in corner for corner in state.corners_of(player)):
            reason = f"A plant goes on a hex beside a settlement or city of {player}’s."
            refusals.append(Refusal("plant-unjoined", reason))
    elif not (goods := action["resource"]):
        raise Impossible('Name the plant’s "resource".')
    if goods in state.plants:
        raise Impossible(f"There is one {goods} plant, and {state.plants[goods].owner} has it.")
    payment = _pay_for_plant(table, player, action["cards"])
    events = [PlantBuilt(player, goods, cell if table.board() else None), *payment.events]
    return Decision(events, [*refusals, *payment.refusals])


def use_plant(table: Table, action: Values) -> Decision:
    player, state, turn = turns.actor(table, action), state_of(table), turn_of(table)
    own = state.plants_of(player)
    goods = action["resource"] or (own[0] if len(own) == 1 else "")
    if goods not in own:
        choice = f'Name its "resource": {" or ".join(own)}.' if own else "Build one first."
        raise Impossible(f"That is no plant of {player}’s. {choice}")
    refusals = _plants_off(table) + turns.untimely(table, player)
    if table.follows_turns and goods in turn.new_plants:
        refusals.append(Refusal("plant-too-new", "A plant is not used on the turn it was built."))
    if table.follows_turns and turn.has_used_plant:
        refusals.append(Refusal("one-plant", "A player uses one plant, once, in a turn."))
    if state.robber and state.robber == state.plants[goods].at:
        refusals.append(Refusal("plant-robbed", f"The robber is on the {goods} plant’s hex."))
    cost = {goods: options.PLANT_INPUT}
    refusals += scoring.over_supply(table, player, "point_chit", 1)
    events: list[Event] = [PlantUsed(player, goods)]
    events += hands.move(table, player, BANK, cost, "a point")
    return Decision(events, refusals or hands.shortage(table, player, cost, "A point"))
