"""What happens in Settlers. No sentence here gives away what a tracked hand holds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from engine.board.hexes import Cell, Corner
from engine.books.events import Event, Transfer, the
from engine.books.ledger import BANK
from engine.books.state import Draw, GameState
from engine.core.names import counted, listing
from engine.games.settlers.books.island import Lane
from engine.games.settlers.books.options import DECK, FACE_DOWN, UNKNOWN
from engine.games.settlers.books.state import Building, Plant, Proposal, SettlersState

DEVELOPMENT, STOLEN = "development", "stolen"
"""What the app draws from."""
RESORTED = "what the books know"
"""The purpose of turning an unknown card into a known one, or back."""
_UNSEEN = ("theft", "a discard", "a bribe", "a correction")
THINGS = {
    "settlement": ("settlement", "settlements"),
    "city": ("city", "cities"),
    "longest_road": ("road in a row", "roads in a row"),
    "knight": ("knight", "knights"),
    "point_card": ("point card", "point cards"),
    "king_chit": ("king chit", "king chits"),
    "point_chit": ("point chit", "point chits"),
}


def _cell(pair: Sequence[int] | None) -> Cell | None:
    return (pair[0], pair[1]) if pair else None


def _corner(cells: Sequence[Sequence[int]]) -> Corner:
    a, b, c = ((cell[0], cell[1]) for cell in cells)
    return a, b, c


def _note(state: SettlersState, **changes: Any) -> None:
    state.last_turn = state.this_turn._replace(**changes)


def _without_proposal(state: SettlersState, player: str) -> None:
    _note(state, proposals=tuple(p for p in state.this_turn.proposals if p.player != player))


def _rows(takes: Iterable[Sequence[Any]]) -> tuple[tuple[str, str, int], ...]:
    return tuple((player, goods, count) for player, goods, count in takes)


def who_takes(takes: Iterable[Sequence[Any]]) -> dict[str, str]:
    shares: dict[str, list[str]] = {}
    for player, goods, count in takes:
        shares.setdefault(player, []).append(f"{count} {goods}")
    return {player: listing(words) for player, words in shares.items()}


@dataclass(frozen=True)
class Handed(Transfer, stored_as="settlers.handed"):
    """Cards change hands, face down."""

    def apply(self, state: SettlersState) -> None:
        super().apply(state)
        if state.this_turn.proposals:
            _without_proposal(state, self.source)
        state.has_unknown_cards |= self.asset == UNKNOWN
        if self.purpose != RESORTED:
            card = UNKNOWN if self.purpose in _UNSEEN else self.asset
            card = FACE_DOWN if card in DECK else card
            seen = state.seen_to_get
            seen[self.source, card] -= self.amount
            seen[self.target, card] += self.amount

    def tell(self, state: GameState) -> str:
        return ""


@dataclass(frozen=True)
class Built(Event, stored_as="settlers.built"):
    player: str
    piece: str
    at: Sequence[Cell]
    bank: Cell | None
    how: str
    """`set-up`, `bought`, `card` or `free`."""

    def apply(self, state: SettlersState) -> None:
        state.counts[self.player, self.piece] += 1
        if self.piece == "road":
            one, other = ((cell[0], cell[1]) for cell in self.at)
            state.roads[Lane((one, other), _cell(self.bank))] = self.player
        else:
            corner = _corner(self.at)
            if corner in state.buildings:
                state.counts[self.player, "settlement"] -= 1
            state.buildings[corner] = Building(self.player, self.piece)
            if self.how == "set-up":
                state.awaits_road[self.player] = corner
        if self.how == "bought" and (self.player == state.turn or not state.follows_turns):
            _note(state, has_built=True)
        elif self.how == "card":
            _note(state, free_roads=state.this_turn.free_roads - 1)

    def tell(self, state: SettlersState) -> str:
        verb = "built" if self.how == "bought" else "placed"
        return f"{self.player} {verb} a {self.piece}{' on a river bank' if self.bank else ''}."


@dataclass(frozen=True)
class Lifted(Event, stored_as="settlers.lifted"):
    """A piece comes off the board. A city leaves the settlement that it was."""

    player: str
    piece: str
    at: Sequence[Cell]
    bank: Cell | None

    def apply(self, state: SettlersState) -> None:
        state.counts[self.player, self.piece] -= 1
        if self.piece == "road":
            one, other = ((cell[0], cell[1]) for cell in self.at)
            del state.roads[Lane((one, other), _cell(self.bank))]
        elif self.piece == "city":
            state.counts[self.player, "settlement"] += 1
            state.buildings[_corner(self.at)] = Building(self.player, "settlement")
        else:
            del state.buildings[_corner(self.at)]

    def tell(self, state: SettlersState) -> str:
        return f"A {self.piece} of {self.player}’s was taken back."


@dataclass(frozen=True)
class Opened(Event, stored_as="settlers.opened"):
    """A player's round of the set-up is over."""

    player: str

    def apply(self, state: SettlersState) -> None:
        state.opened[self.player] += 1
        state.awaits_road.pop(self.player, None)


@dataclass(frozen=True)
class Begun(Event, stored_as="settlers.begun"):
    def apply(self, state: SettlersState) -> None:
        state.has_begun = True

    def tell(self, state: SettlersState) -> str:
        return "The set-up is over."


@dataclass(frozen=True)
class Counted(Event, stored_as="settlers.counted"):
    player: str
    thing: str
    count: int
    is_news: bool = True

    def apply(self, state: SettlersState) -> None:
        state.counts[self.player, self.thing] = self.count

    def tell(self, state: SettlersState) -> str:
        news = f"{self.player} has {counted(self.count, *THINGS[self.thing])}."
        return news if self.is_news else ""


@dataclass(frozen=True)
class Awarded(Event, stored_as="settlers.awarded"):
    card: str
    player: str

    def apply(self, state: SettlersState) -> None:
        state.awards[self.card] = self.player

    def tell(self, state: SettlersState) -> str:
        return f"{self.player or 'Nobody'} now holds the {self.card} card."


@dataclass(frozen=True)
class Won(Event, stored_as="settlers.won"):
    player: str
    points: int

    def apply(self, state: SettlersState) -> None:
        state.winner = self.player

    def tell(self, state: SettlersState) -> str:
        return f"{self.player} won with {self.points} points!" if self.player else "Play goes on."


@dataclass(frozen=True)
class Thrown(Event, stored_as="settlers.thrown", who="takes discards"):
    total: int
    takes: Sequence[tuple[str, str, int]] = ()
    discards: Sequence[tuple[str, int]] = ()
    robber_due: bool = False

    def apply(self, state: SettlersState) -> None:
        takes = _rows(self.takes)
        state.rolls[self.total] += 1
        state.last_roll = state.entry
        if not state.rules.hands:
            for player, goods, count in takes:
                state.seen_to_get[player, goods] += count
        _note(
            state,
            rolled=self.total,
            takes=takes,
            discards=tuple(map(tuple, self.discards)),
            robber_due=self.robber_due,
        )

    def tell(self, state: SettlersState) -> str:
        """Production is handed out in front of everyone, so its cards are named."""
        shares = [f"{name} took {cards}" for name, cards in who_takes(self.takes).items()]
        owed = [f"{name} must discard {count}" for name, count in self.discards]
        is_barren = state.has_board and self.total != 7
        result = "; ".join(shares) or ("it paid nobody" if is_barren else listing(owed, 8))
        return f"The roll was {self.total}{': ' if result else ''}{result}."


@dataclass(frozen=True)
class RollCorrected(Event, stored_as="settlers.roll_corrected", who="takes changes discards"):
    """How format 1 corrected a roll."""

    roll: int
    """The number of its entry."""
    was: int
    total: int
    takes: Sequence[tuple[str, str, int]] = ()
    changes: Sequence[tuple[str, str, int]] = ()
    """The right roll's takings less the wrong one's."""
    discards: Sequence[tuple[str, int]] = ()
    robber_due: bool = False

    def apply(self, state: SettlersState) -> None:
        takes = _rows(self.takes)
        state.rolls += Counter({self.was: -1, self.total: 1})
        if self.roll == state.last_roll and self.roll >= state.turn_began:
            _note(
                state,
                rolled=self.total,
                takes=takes,
                discards=tuple(map(tuple, self.discards)),
                robber_due=self.robber_due or (state.this_turn.robber_due and self.was != 7),
            )

    @property
    def corrects(self) -> int:
        return self.roll

    def tell(self, state: SettlersState) -> str:
        back = who_takes((name, goods, -n) for name, goods, n in self.changes if n < 0)
        more = who_takes(change for change in self.changes if change[2] > 0)
        return " ".join(
            [
                f"The roll of entry {self.roll} was {self.total}, not {self.was}.",
                *(f"{name} gives back {cards}." for name, cards in back.items()),
                *(f"{name} takes {cards}." for name, cards in more.items()),
            ]
        )


@dataclass(frozen=True)
class Discarded(Event, stored_as="settlers.discarded"):
    player: str
    count: int

    def apply(self, state: SettlersState) -> None:
        owed = state.this_turn.discards
        _note(state, discards=tuple(debt for debt in owed if debt[0] != self.player))

    def tell(self, state: SettlersState) -> str:
        return f"{self.player} discarded {counted(self.count, 'card')}."


@dataclass(frozen=True)
class RobberMoved(Event, stored_as="settlers.robber_moved"):
    player: str
    at: Cell | None
    bribed: bool = False

    def apply(self, state: SettlersState) -> None:
        state.robber = _cell(self.at)
        if self.player:
            _note(state, robber_due=False)

    def tell(self, state: SettlersState) -> str:
        what = "sent the robber away" if self.bribed else "moved the robber"
        return f"{self.player} {what}." if self.player else "The robber was put on another hex."


@dataclass(frozen=True)
class Robbed(Event, stored_as="settlers.robbed", who="victim"):
    player: str
    victim: str
    by_app: bool
    card: str = ""

    def apply(self, state: SettlersState) -> None:
        state.chances_used += int(self.by_app)

    def draws(self) -> Sequence[Draw]:
        return [Draw(STOLEN, self.card)] if self.by_app else ()

    def tell(self, state: SettlersState) -> str:
        return f"{self.player} stole a card from {self.victim}."


@dataclass(frozen=True)
class Traded(Event, stored_as="settlers.traded", who="partner"):
    player: str
    partner: str
    gave: int
    got: int

    def tell(self, state: SettlersState) -> str:
        giver = "The bank" if self.player == BANK else self.player
        in_return = f" for {self.got}" if self.got else ""
        return f"{giver} gave {the(self.partner)} {counted(self.gave, 'card')}{in_return}."


@dataclass(frozen=True)
class Proposed(Event, stored_as="settlers.proposed", who="partners"):
    """With no partners, it is withdrawn."""

    player: str
    partners: Sequence[str]
    give: Sequence[str]
    get: Sequence[str]

    def apply(self, state: SettlersState) -> None:
        _without_proposal(state, self.player)
        if self.partners:
            made = Proposal(self.player, tuple(self.partners), tuple(self.give), tuple(self.get))
            _note(state, proposals=(*state.this_turn.proposals, made))

    def tell(self, state: SettlersState) -> str:
        if not self.partners:
            return f"{self.player} withdrew a proposal."
        terms = f"{listing(self.give, 5)} for {listing(self.get, 5)}"
        return f"{self.player} offered {listing(self.partners, 8)} {terms}."


@dataclass(frozen=True)
class Declined(Event, stored_as="settlers.declined", who="proposer"):
    player: str
    proposer: str

    def apply(self, state: SettlersState) -> None:
        left = (
            each._replace(partners=tuple(name for name in each.partners if name != self.player))
            if each.player == self.proposer
            else each
            for each in state.this_turn.proposals
        )
        _note(state, proposals=tuple(each for each in left if each.partners))

    def tell(self, state: SettlersState) -> str:
        return f"{self.player} declined {self.proposer}’s proposal."


@dataclass(frozen=True)
class CardBought(Event, stored_as="settlers.card_bought"):
    player: str
    card: str
    by_app: bool

    def apply(self, state: SettlersState) -> None:
        state.chances_used += int(self.by_app)
        _note(state, has_built=True, new_cards=(*state.this_turn.new_cards, self.card))

    def draws(self) -> Sequence[Draw]:
        return [Draw(DEVELOPMENT, self.card)] if self.by_app else ()

    def tell(self, state: SettlersState) -> str:
        return f"{self.player} bought a development card."


@dataclass(frozen=True)
class CardPlayed(Event, stored_as="settlers.card_played"):
    player: str
    card: str
    moves_robber: bool = False
    free_roads: int = 0
    taken: int = 0

    def apply(self, state: SettlersState) -> None:
        turn = state.this_turn
        _note(
            state,
            has_played=turn.has_played or self.card != "point",
            robber_due=turn.robber_due or self.moves_robber,
            free_roads=turn.free_roads + self.free_roads,
        )

    def tell(self, state: SettlersState) -> str:
        gain = f", and took {counted(self.taken, 'card')}" if self.taken else ""
        return f"{self.player} played a {self.card.replace('_', ' ')} card{gain}."


@dataclass(frozen=True)
class PlantBuilt(Event, stored_as="settlers.plant_built"):
    player: str
    resource: str
    at: Cell | None

    def apply(self, state: SettlersState) -> None:
        state.plants[self.resource] = Plant(self.player, _cell(self.at))
        _note(state, has_built=True, new_plants=(*state.this_turn.new_plants, self.resource))

    def tell(self, state: SettlersState) -> str:
        return f"{self.player} built the {self.resource} plant."


@dataclass(frozen=True)
class PlantUsed(Event, stored_as="settlers.plant_used"):
    player: str
    resource: str

    def apply(self, state: SettlersState) -> None:
        state.counts[self.player, "point_chit"] += 1
        _note(state, has_used_plant=True)

    def tell(self, state: SettlersState) -> str:
        return f"{self.player} used the {self.resource} plant for a point."
