"""Development cards, and the plants that two of them buy."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from engine.board.hexes import Cell
from engine.books.actions import (
    BANKER,
    Decision,
    PlayerAction,
    Refusal,
)
from engine.books.events import Event
from engine.books.ledger import BANK
from engine.books.state import DISCARDS
from engine.core import fields
from engine.core.declared import Ask
from engine.core.errors import Impossible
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
from engine.games.settlers.books.options import DECK, FACE_DOWN
from engine.games.settlers.books.state import SettlersState

Resource = Annotated[str, Ask("Resource", choices=options.GOODS)]
_SPENT_FIRST = (FACE_DOWN, "knight", "road_building", "plenty", "monopoly", "point")


def cards_left(state: SettlersState) -> int:
    given_out = -sum(state.ledger.balance(BANK, card) for card in (*DECK, FACE_DOWN))
    return sum(DECK.values()) - given_out


@dataclass(frozen=True)
class BuyCard(PlayerAction, do="buy_card", label="Buy a development card"):
    card: Annotated[str, Ask("Card", choices=(*DECK, FACE_DOWN))] = ""

    def actor(self, state: SettlersState) -> str:
        """To name the card is to choose it, and to ask what the deck still holds."""
        return BANKER if self.card in DECK else super().actor(state)

    def decide(self, state: SettlersState) -> Decision:
        player, card = self.by(state), self.card
        if cards_left(state) <= 0:
            raise Impossible(f"All {sum(DECK.values())} development cards are sold.")
        stock = Counter({kind: DECK[kind] + state.ledger.balance(BANK, kind) for kind in DECK})
        cost, by_app = options.COSTS["development card"], not card and state.keeps_hands
        refusals = turns.untimely(state, player)
        refusals = refusals or hands.shortage(state, player, cost, "A development card")
        if by_app:
            card = state.draw_from(DEVELOPMENT, list(stock.elements()))
        elif card in DECK and stock[card] <= 0:
            refusals.append(Refusal("card-gone", "The deck has no such card left."))
        events = [
            CardBought(player, card or FACE_DOWN, by_app),
            Handed(BANK, player, 1, "a purchase", card or FACE_DOWN),
            *hands.move(state, player, BANK, cost, "a development card"),
        ]
        return Decision(events, refusals)


@dataclass(frozen=True)
class Loot:
    player: Annotated[str, Ask("Player")]
    count: Annotated[int, Ask("Cards", high=100)]


def _effect(state: SettlersState, player: str, play: "PlayCard") -> Decision:
    card, named = play.card, hands.open_cards(play.take)
    has_board = state.has_board
    if card in ("knight", "point"):
        thing = "knight" if card == "knight" else "point_card"
        played = CardPlayed(player, card, moves_robber=card == "knight" and has_board)
        return Decision(
            [played, scoring.one_more(state, player, thing)],
            scoring.over_supply(state, player, thing, 1),
        )
    if card == "road_building":
        left = options.PIECES["road"] - state.counts[player, "road"]
        return Decision(
            [CardPlayed(player, card, free_roads=max(0, min(2, left)) if has_board else 0)]
        )
    if not state.keeps_hands:
        return Decision([CardPlayed(player, card)])
    if card == "plenty":
        if named.total() != 2:
            raise Impossible("Name exactly two resource cards to take.")
        events = hands.move(state, BANK, player, named, "plenty")
        refusals = hands.shortage(state, BANK, named, "That")
        return Decision([CardPlayed(player, card, taken=2), *events], refusals)
    if len(named) != 1:
        raise Impossible('Name the one resource to "take".')
    (goods,) = named
    loot = {name: hands.hand(state, name)[goods] for name in state.seats if name != player}
    for row in play.loot:
        if not (rival := find(row.player, loot)):
            raise Impossible(f'No rival is called "{shorten(row.player)}".')
        loot[rival] = max(loot[rival], row.count)
    moves, refusals = list[Event](), list[Refusal]()
    for rival, count in loot.items():
        moves += hands.move(state, rival, player, {goods: count}, "a monopoly")
        refusals += hands.shortage(state, rival, {goods: count}, "That monopoly")
    return Decision([CardPlayed(player, card, taken=sum(loot.values())), *moves], refusals)


@dataclass(frozen=True)
class PlayCard(PlayerAction, do="play_card", label="Play a development card"):
    card: Annotated[str, Ask("Card", choices=tuple(DECK))]
    take: Annotated[tuple[str, ...], Ask("Take")] = ()
    loot: Annotated[tuple[Loot, ...], Ask("Handed over to a monopoly", refers="holders")] = ()
    """For rivals with cards of unknown kind, of whom the books cannot tell."""

    def actor(self, state: SettlersState) -> str:
        return BANKER if self.loot else super().actor(state)

    def decide(self, state: SettlersState) -> Decision:
        player, card, turn = self.by(state), self.card, state.this_turn
        held = hands.development_cards(state, player)
        is_limited = state.follows_turns and card != "point"
        ripe = held - Counter(turn.new_cards) if is_limited else held
        source = next((k for pile in (ripe, held) for k in (card, FACE_DOWN) if pile[k]), "")
        refusals = turns.untimely(state, player, needs_roll=False)
        if not ripe[source] and (source or state.has_board):
            # One answer for both, or it would tell the table which card was just bought.
            reason = f"{player} holds no such development card"
            too_new = is_limited and turn.new_cards
            reason += ", or bought it in this turn." if too_new else "."
            refusals.append(Refusal("card-not-held", reason))
        if is_limited and turn.has_played:
            refusals.append(Refusal("one-card", "Only one development card is played in a turn."))
        effect = _effect(state, player, self)
        spent = [Handed(player, DISCARDS, 1, "playing it", source)] if source else []
        return Decision([*effect.events, *spent], [*refusals, *effect.refusals])


def plant_cells(state: SettlersState, player: str) -> list[Cell]:
    island = state.island
    beside = {cell for corner in state.corners_of(player) for cell in corner}
    return [cell for cell in sorted(beside) if island.resource(cell) not in (None, *state.plants)]


def _pay_for_plant(state: SettlersState, player: str, named: Sequence[str]) -> Decision:
    held = hands.development_cards(state, player)
    cards = [fields.choice("cards", card, _SPENT_FIRST) for card in named]
    cards = cards or sorted(held.elements(), key=_SPENT_FIRST.index)[: options.PLANT_CARDS]
    paid = Counter(cards) & held
    paid[FACE_DOWN] = min(held[FACE_DOWN], paid[FACE_DOWN] + len(cards) - paid.total())
    paid = +paid
    events = [Handed(player, DISCARDS, n, "a plant", card) for card, n in paid.items()]
    if paid.total() == len(cards) == options.PLANT_CARDS or not state.has_board:
        return Decision(events)
    reason = f"A plant costs {options.PLANT_CARDS} unplayed development cards of {player}’s."
    return Decision(events, [Refusal("cards-short", reason)])


def _plants_off(state: SettlersState) -> list[Refusal]:
    return [] if state.rules.plants else [Refusal("option-off", "This game has no plants.")]


@dataclass(frozen=True)
class BuildPlant(PlayerAction, do="build_plant", label="Build a plant"):
    at: Annotated[Cell | None, Ask("At")] = None
    resource: Resource = ""
    cards: hands.Listed = ()

    def decide(self, state: SettlersState) -> Decision:
        player, cell = self.by(state), self.at
        refusals = _plants_off(state) + turns.untimely(state, player)
        if state.has_board:
            if not cell or not (goods := state.island.resource(cell)):
                raise Impossible('A plant goes on a hex that gives a resource. Give one as "at".')
            if not any(cell in corner for corner in state.corners_of(player)):
                reason = f"A plant goes on a hex beside a settlement or city of {player}’s."
                refusals.append(Refusal("plant-unjoined", reason))
        elif not (goods := self.resource):
            raise Impossible('Name the plant’s "resource".')
        if goods in state.plants:
            raise Impossible(f"There is one {goods} plant, and {state.plants[goods].owner} has it.")
        payment = _pay_for_plant(state, player, self.cards)
        events = [PlantBuilt(player, goods, cell if state.has_board else None), *payment.events]
        return Decision(events, [*refusals, *payment.refusals])


@dataclass(frozen=True)
class UsePlant(PlayerAction, do="use_plant", label="Use a plant"):
    resource: Resource = ""

    def decide(self, state: SettlersState) -> Decision:
        player, turn = self.by(state), state.this_turn
        own = state.plants_of(player)
        goods = self.resource or (own[0] if len(own) == 1 else "")
        if goods not in own:
            choice = f'Name its "resource": {" or ".join(own)}.' if own else "Build one first."
            raise Impossible(f"That is no plant of {player}’s. {choice}")
        refusals = _plants_off(state) + turns.untimely(state, player)
        if state.follows_turns and goods in turn.new_plants:
            refusals.append(
                Refusal("plant-too-new", "A plant is not used on the turn it was built.")
            )
        if state.follows_turns and turn.has_used_plant:
            refusals.append(Refusal("one-plant", "A player uses one plant, once, in a turn."))
        if state.robber and state.robber == state.plants[goods].at:
            refusals.append(Refusal("plant-robbed", f"The robber is on the {goods} plant’s hex."))
        cost = {goods: options.PLANT_INPUT}
        refusals += scoring.over_supply(state, player, "point_chit", 1)
        events: list[Event] = [PlantUsed(player, goods)]
        events += hands.move(state, player, BANK, cost, "a point")
        return Decision(events, refusals or hands.shortage(state, player, cost, "A point"))
