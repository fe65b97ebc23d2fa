"""Beginning and ending a turn or a round, and bankruptcy."""

from dataclasses import dataclass
from typing import Annotated

from engine.books.actions import Decision, PlayerName, Refusal, refuse_if
from engine.books.draft import Draft
from engine.books.events import Left, Transfer, TurnBegan
from engine.books.ledger import BANK
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.core.names import listing
from engine.games.rails18xx.books import (
    holdings,
    loans,
    mergers,
    privates,
    revenue,
    rounds,
    selling,
    supply,
)
from engine.games.rails18xx.books.actions import CompanyName, InPlay
from engine.games.rails18xx.books.events import CompanyBegan, Passed
from engine.games.rails18xx.books.state import (
    MERGER,
    OPERATING,
    POOL,
    Company,
    RailsState,
    by_price,
    company_named,
    privates_of,
    seats_after,
)
from engine.games.rails18xx.books.trains import BuyTrain


def has_traded(state: RailsState) -> bool:
    """Whether the player in turn has, so that ending it is no pass."""
    now = state.stage
    return now.last_trader == state.turn and now.traded_at > state.turn_began


def _over_the_limit(state: RailsState) -> list[Refusal]:
    over = supply.over_limit(state)
    limit = over and supply.train_limit(state, over[0])
    reason = (
        f"{listing([each.name for each in over], 8)} must discard down to the limit of {limit}."
    )
    return refuse_if(over, "train-limit", reason)


def _must_buy(state: RailsState, company: Company, has_route: bool) -> list[Refusal]:
    rule, name = state.rules.must_own_train, company.name
    if company.trains or not supply.buys_trains(state, company) or not supply.on_sale(state):
        return []
    if rule == "or is nationalised":
        can_pay = selling.shortfall(state, company) <= loans.could_borrow(state, company)
        return refuse_if(
            can_pay, "must-own-train", f"{name} can pay for a train, so it must buy one."
        )
    if rule == "always":
        is_exempt = holdings.is_in_receivership(state, company)
        return refuse_if(not is_exempt, "must-own-train", f"{name} must own a train.")
    return refuse_if(
        has_route, "must-own-train", f"{name} must own a train, unless it has no route."
    )


def _finish(draft: Draft[RailsState], company: Company, has_route: bool) -> list[Refusal]:
    state, name, turn = draft.state, company.name, draft.state.company_turn
    is_due = not state.rules.loan_size and loans.interest_is_due(state, company)
    refusals = refuse_if(is_due, "interest", f"{name}’s interest is still due.")
    reason = f"{name}’s revenue has not been entered."
    refusals += refuse_if(turn.had_trains and not turn.ran, "revenue", reason)
    revenue.skip_run(draft)
    revenue.go_on_to_trains(draft)
    if not (now := state.operating) or not now.floated:
        return refusals
    if (
        holdings.is_in_receivership(state, now)
        and not now.trains
        and not selling.shortfall(state, now)
    ):
        for lot in sorted(supply.on_sale(state), key=lambda lot: lot.price)[:1]:
            draft.add(*BuyTrain(lot.train, lot.source.strip("<>")).rule(state).events)
    refusals += _must_buy(state, now := state.companies[name], has_route) + _over_the_limit(state)
    if not now.trains and state.rules.must_own_train == "or is nationalised":
        mergers.nationalise(draft, name)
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
            refusals = _finish(draft, company, has_route=not self.no_route)
            rounds.hand_on(draft)
            return Decision(draft.events, refusals)
        if state.stage.kind == MERGER:
            return NextRound().rule(state)
        if not state.follows_turns:
            raise Impossible("Turns are not followed in this game. End the round with next_round.")
        if not has_traded(state):
            draft.add(Passed(state.turn))
        if draft.state.stage.passes >= len(state.seats) and not rounds.stays_in_round(state):
            rounds.close_round(draft)
        else:
            draft.add(TurnBegan(seats_after(state, state.turn)[0], state.stage.number))
        return Decision(draft.events)


class Operate(revenue.Revenue, do="operate", label="Enter a revenue and end the turn"):
    def rule(self, state: RailsState) -> Decision:
        run, draft = super().rule(state), Draft(state)
        if self.of(state) != state.operating:
            raise Impossible(f"{self.company} is not operating. Start its turn first.")
        draft.add(*run.events)
        end = EndTurn().rule(draft.state)
        return Decision([*run.events, *end.events], [*run.refusals, *end.refusals])


class Pass(EndTurn, do="pass", label="Pass"):
    def rule(self, state: RailsState) -> Decision:
        if company := state.company_turn.company:
            raise Impossible(f"{company} is operating. End its turn instead.")
        return super().rule(state)


@dataclass(frozen=True)
class StartTurn(
    InPlay, do="start_turn", label="Start a company’s turn", any_time=True, passes_turn=True
):
    """Outside an operating round the table keeps the order itself."""

    company: CompanyName

    def rule(self, state: RailsState) -> Decision:
        company, due = company_named(state, self.company), rounds.next_company(state)
        refusals = refuse_if(not company.floated, "floated", f"{company.name} has not floated.")
        if not refusals and state.stage.kind == OPERATING and company.name != due:
            order = f"{due} operates next" if due else "All have operated"
            refusals.append(Refusal("order", f"{order} in this round."))
        return Decision([CompanyBegan(company.name)], refusals)


@dataclass(frozen=True)
class NextRound(InPlay, do="next_round", label="End the round", passes_turn=True):
    def rule(self, state: RailsState) -> Decision:
        draft, refusals = Draft(state), []
        if state.stage.kind == OPERATING:
            if not (due := rounds.next_company(state)):
                return EndTurn().rule(state)
            refusals = [Refusal("order", f"{due} has yet to operate.")]
        elif state.stage.kind == MERGER:
            refusals = _over_the_limit(state) + mergers.without_a_president(state)
        rounds.close_round(draft)
        return Decision(draft.events, refusals)


@dataclass(frozen=True)
class EndGame(InPlay, do="end_game", label="End the game", any_time=True):
    def rule(self, state: RailsState) -> Decision:
        rounds.end(draft := Draft(state), "the table agreed to stop")
        return Decision(draft.events)


def _raise_all(draft: Draft[RailsState], name: str) -> None:
    state = draft.state
    revenue.go_on_to_trains(draft)
    for count in selling.emergency_counts(state, company_named(state, name))[-1:]:
        draft.add(*selling.Issue(count, emergency=True).rule(state).events)
    for company in by_price(state):
        if count := selling.most_for_a_train(state, company):
            selling.forced_sale(draft, company.name, count)


def _leave(draft: Draft[RailsState], player: str, heir: str) -> None:
    """The pool takes all their shares, whatever its limit, and their cash goes to the company."""
    state = draft.state
    for company in by_price(state):
        if held := company.held(player):
            paid = Transfer(BANK, player, held * company.price, f"shares of {company.name}")
            holdings.move(draft, company.name, player, POOL, held, *([paid] if paid.amount else []))
    for private in privates_of(state, player):
        privates.close(draft, private.name)
    if state.cash(player) > 0:
        draft.add(Transfer(player, heir, state.cash(player), "bankruptcy"))
    if state.turn == player:
        draft.add(TurnBegan(seats_after(state, player)[0], state.round))
    draft.add(Left(player))


@dataclass(frozen=True)
class Bankrupt(InPlay, do="bankrupt", label="Declare bankruptcy"):
    player: PlayerName

    def actor(self, state: RailsState) -> str:
        return self.player

    def rule(self, state: RailsState) -> Decision:
        player, company, draft = self.player, state.operating, Draft(state)
        after, rules = draft.state, state.rules
        reason = f"{player} is not short of money for a forced train."
        if (
            company
            and company.president == player
            and selling.shortfall(state, company) > state.cash(player)
        ):
            _raise_all(draft, company.name)
            owed, means = selling.shortfall(after, company), after.cash(player)
            reason = f"{player} can raise {state.money(means)}, and needs {state.money(owed)}."
            reason = reason if owed <= means else ""
        if rules.bankruptcy == "debt" or rules.president_helps == "none":
            reason = "Nobody goes bankrupt in this game."
        if rules.bankruptcy == "the player leaves" and len(state.seats) > 1:
            _leave(draft, player, company.name if company else BANK)
        elif after.cash(player) > 0:
            draft.add(Transfer(player, BANK, after.cash(player), "bankruptcy"))
        # With one player left, a company that can now pay for its train still finishes its turn.
        can_pay = company and not selling.shortfall(after, company)
        if player in after.seats or (len(after.seats) == 1 and not can_pay):
            rounds.end(draft, f"{player} is bankrupt")
        return Decision(draft.events, refuse_if(reason, "solvent", reason))


ACTIONS = (StartTurn, EndTurn, Operate, Pass, NextRound, Bankrupt, EndGame)
