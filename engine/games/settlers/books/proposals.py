"""A trade between two seats takes a tap from each."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

from engine.books.actions import Decision, Offer, PlayerAction, refuse_if
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.core.names import listing
from engine.games.settlers.books import hands, trading, turns
from engine.games.settlers.books.events import Declined, Proposed
from engine.games.settlers.books.state import Proposal, SettlersState

PROPOSE, ANSWER = "propose", "answer"
"""Groups of offers."""
Proposer = Annotated[str, Ask("Proposed by", refers="players")]


def _counted(cards: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{count} {goods}" for goods, count in sorted(hands.open_cards(cards).items()))


def _partners(state: SettlersState, player: str) -> list[str]:
    """One side of a trade is the player in turn."""
    return [name for name in state.seats if name != player and state.acting in ("", name, player)]


def _made_to(state: SettlersState, player: str, proposer: str) -> Proposal:
    for proposal in state.this_turn.proposals:
        if proposal.player == proposer and player in proposal.partners:
            return proposal
    raise Impossible(f"No proposal of {proposer}’s is open to {player}.")


@dataclass(frozen=True)
class Propose(PlayerAction, do="propose", label="Propose a trade"):
    give: trading.Given
    get: trading.Got
    to: Annotated[tuple[str, ...], Ask("Only to", refers="players")] = ()

    def decide(self, state: SettlersState) -> Decision:
        player, give, get = self.by(state), _counted(self.give), _counted(self.get)
        partners = [name for name in _partners(state, player) if name in self.to or not self.to]
        if not state.keeps_hands or not partners:
            raise Impossible("A trade is between the player in turn and another, with hands kept.")
        if not give or not get:
            raise Impossible("A trade has cards on both sides. Name some to give and some to get.")
        given, wanted = hands.open_cards(give), hands.open_cards(get)
        refusals = turns.untimely(state, state.acting or player) + trading.too_late(state)
        reason = "No resource may be on both sides of a trade."
        refusals += refuse_if(given.keys() & wanted.keys(), "like-for-like", reason)
        refusals += hands.shortage(state, player, given, "That trade")
        return Decision([Proposed(player, partners, give, get)], refusals)


@dataclass(frozen=True)
class Accept(PlayerAction, do="accept", label="Accept a trade"):
    """With the cards named, it holds only for those terms."""

    from_: Proposer
    give: trading.Given = ()
    get: trading.Got = ()

    def decide(self, state: SettlersState) -> Decision:
        player = self.by(state)
        _, _, get, give = _made_to(state, player, self.from_)
        if (self.give or self.get) and (_counted(self.give), _counted(self.get)) != (give, get):
            raise Impossible(f"{self.from_} has changed the proposal. Look at it again.")
        trade = trading.Trade(give, get, self.from_, player=player).decide(state)
        return replace(trade, settled=replace(self, give=give, get=get))


@dataclass(frozen=True)
class Decline(PlayerAction, do="decline", label="Decline a trade"):
    """One's own is withdrawn."""

    from_: Proposer

    def decide(self, state: SettlersState) -> Decision:
        player = self.by(state)
        if player == self.from_ and any(p.player == player for p in state.this_turn.proposals):
            return Decision([Proposed(player, (), (), ())])
        return Decision([Declined(player, _made_to(state, player, self.from_).player)])


def answers(state: SettlersState, player: str) -> Iterator[Offer]:
    for proposer, partners, give, get in state.this_turn.proposals:
        decline = Decline(proposer, player=player)
        if player in partners:
            label = f"Take {listing(give, 5)} from {proposer} for {listing(get, 5)}"
            yield Offer(label, Accept(proposer, get, give, player=player), group=ANSWER)
            yield Offer(f"No, thanks, {proposer}", decline, group=ANSWER)
        elif player == proposer:
            yield Offer("Withdraw your proposal", decline, group=ANSWER)


def offers(state: SettlersState, player: str) -> Iterator[Offer]:
    yield from answers(state, player)
    refusals = turns.untimely(state, state.acting or player) + trading.too_late(state)
    if state.keeps_hands and not refusals and (partners := _partners(state, player)):
        asks = ("give", "get", "to") if len(partners) > 1 else ("give", "get")
        propose = Propose((), (), player=player)
        yield Offer(propose.label, propose, asks=asks, choices={"to": partners}, group=PROPOSE)


ACTIONS = (Propose, Accept, Decline)
