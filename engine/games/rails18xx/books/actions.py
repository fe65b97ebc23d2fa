"""What the actions of 18xx have in common."""

from dataclasses import dataclass, replace
from typing import Annotated

from engine.books.actions import BANKER, Action, Decision, PlayerAction, Refusal
from engine.books.state import GameState
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.games.rails18xx.books.state import (
    OFFERING,
    OVER,
    POOL,
    STOCK,
    TREASURY,
    Company,
    RailsState,
    company_named,
)

CompanyName = Annotated[str, Ask("Company", refers="companies")]
ShareCount = Annotated[int, Ask("Shares", low=1, high=100)]
PILE_NAMED = {"offering": OFFERING, "treasury": TREASURY, "pool": POOL}
Pile = Annotated[str, Ask("From", choices=tuple(PILE_NAMED))]
Price = Annotated[int | None, Ask("Price")]
"""None for the usual one."""


class InPlay(Action):
    """Refused once the game is over. It is the banker's, unless a subclass says otherwise."""

    def actor(self, state: RailsState) -> str:
        return BANKER

    def rule(self, state: RailsState) -> Decision:
        raise NotImplementedError

    def decide(self, state: RailsState) -> Decision:
        decision = self.rule(state)
        if state.stage.kind != OVER:
            return decision
        return replace(decision, refusals=[Refusal("over", f"The game ended: {state.ending}.")])


@dataclass(frozen=True, kw_only=True)
class CompanyAction(InPlay):
    """By the company that is operating, unless it names another. It is its president's."""

    company: CompanyName = ""

    def actor(self, state: RailsState) -> str:
        return state.manager_of(self.company or state.company_turn.company)

    def of(self, state: RailsState) -> Company:
        return company_named(state, self.company)


class Trade(InPlay, PlayerAction):
    def actor(self, state: RailsState) -> str:
        return self.player or state.acting

    def by(self, state: GameState) -> str:
        assert isinstance(state, RailsState)
        if not self.player and not (state.follows_turns and state.stage.kind == STOCK):
            raise Impossible('It is no player’s turn to trade. Name the "player".')
        return self.player or state.turn
