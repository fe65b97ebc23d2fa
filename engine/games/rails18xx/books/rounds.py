"""Stock rounds, operating rounds and turns, and the end of the game."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, cast

from engine.books.actions import (
    Decision,
    PlayerName,
    Refusal,
)
from engine.books.draft import Draft
from engine.books.events import Event, OptionSet, Transfer, TurnBegan
from engine.books.ledger import BANK
from engine.books.state import Replay, TurnId
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.core.fields import MAX_AMOUNT
from engine.core.names import listing
from engine.games.rails18xx.books import companies, loans, prices, revenue, shares, trains
from engine.games.rails18xx.books.actions import (
    CompanyName,
    InPlay,
)
from engine.games.rails18xx.books.events import (
    BankBroke,
    CompanyBegan,
    Passed,
    RoundBegan,
)
from engine.games.rails18xx.books.state import (
    OPERATING,
    OVER,
    PILES,
    STOCK,
    Company,
    RailsState,
    bank_cash,
    by_price,
    company_named,
    operating_order,
    seats_after,
    square_of,
)


def aftermath(state: RailsState, events: Sequence[Event]) -> list[Event]:
    """Whatever the entry, the bank may break. A larger bank can mend it."""
    left, added = bank_cash(state), list[Event]()
    for event in events:
        if isinstance(event, Transfer):
            left += event.amount * ((event.target == BANK) - (event.source == BANK))
        elif isinstance(event, OptionSet) and event.option == "bank":
            left += cast(int, event.value) - state.rules.bank
        elif isinstance(event, OptionSet) and event.option == "companies":
            draft = Draft(state)
            event.apply(draft.state)
            companies.charter_listed(draft)
            added += draft.events
    corrects = any(isinstance(event, OptionSet) for event in events)
    if not state.bank_broken:
        return [*added, BankBroke()] if left <= 0 and left < bank_cash(state) else added
    return [*added, BankBroke(False)] if corrects and left > max(0, bank_cash(state)) else added


def next_company(state: RailsState) -> str:
    done = state.stage.operated
    return next((name for name in operating_order(state) if name not in done), "")


def _place_in_game(round_name: str) -> tuple[int, ...]:
    """For putting "SR 2" and "OR 2.1" in order. The end comes after all."""
    return tuple(map(int, re.findall(r"\d+", round_name))) or (MAX_AMOUNT,)


def _played_next(state: RailsState) -> TurnId | None:
    """In a correction, the order stays as the table played it, whatever the prices now say."""
    return state.replay.next_turn if state.replay else None


def _stays_in_round(state: RailsState) -> bool:
    played = _played_next(state)
    return played is not None and played.round == state.stage.short


def _due_to_operate(state: RailsState) -> str:
    played = _played_next(state)
    if played and _place_in_game(played.round) > _place_in_game(state.stage.short):
        return ""
    company = state.companies.get(played.who) if played and _stays_in_round(state) else None
    if company and company.floated and company.name not in state.stage.operated:
        return company.name
    return next_company(state)


def resume(state: RailsState, turn: TurnId) -> Sequence[Event]:
    draft = Draft(state)
    draft.state.replay = Replay((), {}, Counter(), turn, set(), is_replaced=False)
    state = draft.state
    if turn.who not in ("", *state.seats):
        company = state.companies.get(turn.who)
        if company is None or not company.floated:
            raise Impossible(f"{turn.who} would not be operating.")
    while _place_in_game(state.stage.short) < _place_in_game(turn.round):
        if (
            state.stage.kind == OPERATING
            and state.company_turn.company
            and not state.company_turn.ran
        ):
            draft.add(
                *revenue.enter_revenue(
                    draft.state, state.company_turn.company, 0, revenue.IDLE
                ).events
            )
        _close_round(draft)
    if state.stage.short != turn.round:
        raise Impossible(f"It was made in {turn.round}, which would be over by then.")
    if state.turn_id != turn:
        if turn.who in state.companies or state.company_turn.company:
            draft.add(CompanyBegan(turn.who if turn.who in state.companies else ""))
        if turn.who in state.seats:
            draft.add(TurnBegan(turn.who, state.stage.number))
    return draft.events


def priority(state: RailsState) -> str:
    """Who starts the next stock round."""
    if state.stage.kind == STOCK and state.stage.last_trader:
        return seats_after(state, state.stage.last_trader)[0]
    return state.priority if state.priority in state.seats else state.seats[0]


@dataclass(frozen=True)
class StartTurn(
    InPlay, do="start_turn", label="Start a company’s turn", any_time=True, passes_turn=True
):
    """Outside an operating round the table keeps the order itself."""

    company: CompanyName

    def rule(self, state: RailsState) -> Decision:
        company, refusals = company_named(state, self.company), []
        if not company.floated:
            refusals.append(Refusal("floated", f"{company.name} has not floated."))
        elif state.stage.kind == OPERATING and company.name != next_company(state):
            due = (
                f"{next_company(state)} operates next"
                if next_company(state)
                else "All have operated"
            )
            refusals.append(Refusal("order", f"{due} in this round."))
        return Decision([CompanyBegan(company.name)], refusals)


def _begin(draft: Draft[RailsState], kind: str, number: int, part: int = 0, parts: int = 0) -> None:
    first = priority(draft.state)
    draft.add(RoundBegan(kind, number, part, parts, first))
    if kind == STOCK:
        draft.add(TurnBegan(first, number))
    else:
        draft.add(*companies.private_income(draft.state))
        _hand_on(draft)


def _end(draft: Draft[RailsState], why: str) -> None:
    now = draft.state.stage
    draft.add(RoundBegan(OVER, now.number, 0, 0, priority(draft.state), why))


def _hand_on(draft: Draft[RailsState]) -> None:
    """Interest is charged at once, unless it takes cash that the company lacks."""
    if not (name := _due_to_operate(draft.state)):
        _close_round(draft)
        return
    draft.add(CompanyBegan(name))
    company = draft.state.companies[name]
    if company.debt and not (charge := loans.Interest().rule(draft.state)).refusals:
        draft.add(*charge.events)


def _close_round(draft: Draft[RailsState]) -> None:
    state = draft.state
    now = state.stage
    if now.kind == STOCK:
        for company in by_price(state):
            if not any(company.held(pile) for pile in PILES):
                draft.add(*prices.moved(state, company, "up"))
        phase = state.phase
        _begin(draft, OPERATING, now.number, 1, phase.rounds if phase else 1)
    elif top := [c.name for c in by_price(state) if square_of(state, c).has_any("e")]:
        _end(draft, f"{top[0]} reached the end of the market")
    elif now.part < now.parts:
        _begin(draft, OPERATING, now.number, now.part + 1, now.parts)
    elif state.bank_broken:
        _end(draft, "the bank is broken")
    else:
        _begin(draft, STOCK, now.number + 1)


def _unfinished(state: RailsState, company: Company, has_route: bool) -> list[Refusal]:
    turn, name, refusals = state.company_turn, company.name, []
    if loans.interest_is_due(state, company):
        refusals.append(Refusal("interest", f"{name}’s interest is still due."))
    if turn.had_trains and not turn.ran:
        refusals.append(Refusal("revenue", f"{name}’s revenue has not been entered."))
    if has_route and not company.trains and trains.on_sale(state):
        reason = f"{name} must own a train, unless it has no route."
        refusals.append(Refusal("must-own-train", reason))
    if over := [other.name for other in trains.over_limit(state)]:
        reason = (
            f"{listing(over, 8)} must discard down to the limit of {trains.train_limit(state)}."
        )
        refusals.append(Refusal("train-limit", reason))
    return refusals


@dataclass(frozen=True)
class EndTurn(InPlay, do="end_turn", label="End turn", passes_turn=True):
    """A player passes, or is done selling; or a company has finished."""

    no_route: Annotated[bool, Ask("It has no route, so needs no train")] = False

    def actor(self, state: RailsState) -> str:
        return state.acting

    def rule(self, state: RailsState) -> Decision:
        draft = Draft(state)
        if company := state.operating:
            if not state.company_turn.ran:
                draft.add(*revenue.enter_revenue(state, company.name, 0, revenue.IDLE).events)
            if state.stage.kind == OPERATING:
                _hand_on(draft)
            else:
                draft.add(CompanyBegan(""))
            return Decision(draft.events, _unfinished(state, company, not self.no_route))
        if not state.follows_turns:
            raise Impossible("Turns are not followed in this game. End the round with next_round.")
        if not has_traded(state):
            draft.add(Passed(state.turn))
        if draft.state.stage.passes >= len(state.seats) and not _stays_in_round(state):
            _close_round(draft)
        else:
            draft.add(TurnBegan(seats_after(state, state.turn)[0], state.stage.number))
        return Decision(draft.events)


class Pass(EndTurn, do="pass", label="Pass"):
    def rule(self, state: RailsState) -> Decision:
        if company := state.company_turn.company:
            raise Impossible(f"{company} is operating. End its turn instead.")
        return super().rule(state)


def has_traded(state: RailsState) -> bool:
    """Whether the player in turn has, so that ending it is no pass."""
    now = state.stage
    return now.last_trader == state.turn and now.traded_at > state.turn_began


@dataclass(frozen=True)
class NextRound(InPlay, do="next_round", label="End the round", passes_turn=True):
    def rule(self, state: RailsState) -> Decision:
        draft, refusals = Draft(state), []
        if state.stage.kind == OPERATING:
            if not next_company(state):
                return EndTurn().rule(state)
            refusals.append(Refusal("order", f"{next_company(state)} has yet to operate."))
        _close_round(draft)
        return Decision(draft.events, refusals)


@dataclass(frozen=True)
class Bankrupt(InPlay, do="bankrupt", label="Declare bankruptcy"):
    player: PlayerName

    def actor(self, state: RailsState) -> str:
        return self.player

    def rule(self, state: RailsState) -> Decision:
        company, draft = state.operating, Draft(state)
        player = self.player
        owed = trains.shortfall(state, company) if company and company.president == player else 0
        means = state.cash(player) + shares.could_raise(state, player)
        refusals = []
        if owed <= state.cash(player):
            reason = f"{player} is not short of money for a forced train."
            refusals.append(Refusal("solvent", reason))
        elif owed <= means:
            reason = f"{player} can raise {state.money(means)}, and needs {state.money(owed)}."
            refusals.append(Refusal("solvent", reason))
        if state.cash(player) > 0:
            draft.add(Transfer(player, BANK, state.cash(player), "bankruptcy"))
        _end(draft, f"{player} is bankrupt")
        return Decision(draft.events, refusals)


@dataclass(frozen=True)
class EndGame(InPlay, do="end_game", label="End the game", any_time=True):
    def rule(self, state: RailsState) -> Decision:
        draft = Draft(state)
        _end(draft, "the table agreed to stop")
        return Decision(draft.events)


ACTIONS = (StartTurn, EndTurn, Pass, NextRound, Bankrupt, EndGame)
