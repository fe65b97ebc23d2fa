"""The order of rounds and of companies, and the end of the game."""

from collections import Counter
from collections.abc import Sequence

from engine.books.draft import Draft
from engine.books.events import Event, OptionSet, Transfer, TurnBegan
from engine.books.ledger import BANK
from engine.books.state import Replay, TurnId
from engine.core.errors import Impossible
from engine.games.rails18xx.books import (
    companies,
    loans,
    mergers,
    phases,
    prices,
    privates,
    revenue,
)
from engine.games.rails18xx.books.events import BankBroke, CompanyBegan, DebtMoved, RoundBegan
from engine.games.rails18xx.books.state import (
    MERGER,
    OPERATING,
    OVER,
    PILES,
    POOL,
    STOCK,
    RailsState,
    bank_cash,
    by_price,
    loan_count,
    operating_order,
    place_in_game,
    seats_after,
    square_of,
)

_MOST_SETS_SKIPPED = 50


def next_company(state: RailsState) -> str:
    done = state.stage.operated
    return next((name for name in operating_order(state) if name not in done), "")


def priority(state: RailsState) -> str:
    """Who starts the next stock round."""
    if state.stage.kind == STOCK and state.stage.last_trader:
        return seats_after(state, state.stage.last_trader)[0]
    if state.priority in state.seats:
        return state.priority
    return seats_after(state, state.priority)[0]


def stays_in_round(state: RailsState) -> bool:
    """In a correction, the order stays as the table played it, whatever the prices now say."""
    played = state.replay and state.replay.next_turn
    return bool(played and played.round == state.stage.short)


def _due_to_operate(state: RailsState) -> str:
    played = state.replay.next_turn if state.replay else None
    if played and place_in_game(played.round) > place_in_game(state.stage.short):
        return ""
    company = state.companies.get(played.who) if played and stays_in_round(state) else None
    if company and company.floated and company.name not in state.stage.operated:
        return company.name
    return next_company(state)


def hand_on(draft: Draft[RailsState]) -> None:
    """A loan track's interest is charged at once, unless it takes cash that the company lacks."""
    state = draft.state
    if state.rules.bankruptcy == "the player leaves" and len(state.seats) == 1 < len(state.players):
        end(draft, f"only {state.seats[0]} is left")
    elif state.stage.kind != OPERATING:
        draft.add(CompanyBegan(""))
    elif name := _due_to_operate(state):
        draft.add(CompanyBegan(name))
        is_due = state.companies[name].debt and not state.rules.loan_size
        if is_due and not (charge := loans.Interest().rule(state)).refusals:
            draft.add(*charge.events)
    else:
        close_round(draft)


def _begin(draft: Draft[RailsState], kind: str, number: int, part: int = 0, parts: int = 0) -> None:
    first, phase = priority(draft.state), draft.state.phase
    draft.add(RoundBegan(kind, number, part, parts, first))
    phases.follow(draft, phase)
    if kind == STOCK:
        draft.add(TurnBegan(first, number))
    elif kind == OPERATING:
        draft.add(*privates.income(draft.state))
        hand_on(draft)


def end(draft: Draft[RailsState], why: str) -> None:
    state = draft.state
    for company in by_price(state):
        if count := loan_count(state, company):
            draft.add(*prices.moved(state, company, "left", count))
            draft.add(DebtMoved(company.name, company.debt, 0))
    draft.add(RoundBegan(OVER, state.stage.number, 0, 0, priority(state), why))


def _close_worthless(draft: Draft[RailsState]) -> None:
    for company in list(draft.state.companies.values()):
        if company.spot and square_of(draft.state, company).has_any("c"):
            companies.close(draft, company.name, "closed, as its price fell to nothing")


def _after_stock_round(draft: Draft[RailsState]) -> None:
    state, rules = draft.state, draft.state.rules
    for company in by_price(state):
        if company.size and not state.kind_of(company).minor:
            if not any(company.held(pile) for pile in PILES):
                draft.add(*prices.moved(state, company, "up"))
            elif rules.pool_falls and company.held(POOL):
                draft.add(*prices.moved(state, company, "down"))
    for player in state.seats:
        if (interest := -(state.cash(player) * rules.debt_percent // 100)) > 0:
            draft.add(Transfer(player, BANK, interest, "interest"))
    _close_worthless(draft)


def _why_it_ends(state: RailsState) -> str:
    now, rules = state.stage, state.rules
    if state.top_reached and (now.kind == OPERATING or rules.market_ends == "any round"):
        return f"{state.top_reached} reached the end of the market"
    if now.kind != OPERATING:
        return ""
    if now.short == rules.last_round or state.last_set == (now.number, now.part):
        return "the last round was played"
    is_last = rules.bank_ends == "the round" or (
        rules.bank_ends == "the set" and now.part >= now.parts
    )
    is_broken = state.bank_broken or bank_cash(state) <= 0 > state.cash(BANK)
    return "the bank is broken" if is_broken and is_last and not state.last_set else ""


def close_round(draft: Draft[RailsState]) -> None:
    state, now = draft.state, draft.state.stage
    if now.kind == STOCK:
        _after_stock_round(draft)
    elif now.kind == OPERATING and not _why_it_ends(state):
        phases.after_operating_round(draft)
    phase = state.phase
    if why := _why_it_ends(state):
        end(draft, why)
    elif now.kind == STOCK:
        is_last = state.last_set and state.last_set[0] == now.number
        rounds = state.last_set[1] if state.last_set and is_last else phase.rounds if phase else 1
        _begin(draft, OPERATING, now.number, 1, rounds)
    elif now.kind == OPERATING and phase and phase.mergers and mergers.minors_that_merge(state):
        _begin(draft, MERGER, now.number, now.part, now.parts)
    elif now.part < now.parts:
        _begin(draft, OPERATING, now.number, now.part + 1, now.parts)
    else:
        _begin(draft, STOCK, now.number + 1)


def _lowest_bank(state: RailsState, events: Sequence[Event]) -> int:
    left = lowest = bank_cash(state)
    for event in events:
        if isinstance(event, Transfer) and BANK in (event.source, event.target):
            left += event.amount if event.target == BANK else -event.amount
            lowest = min(lowest, left)
    return lowest


def aftermath(state: RailsState, events: Sequence[Event]) -> list[Event]:
    """Whatever the entry, a company may close and the bank may break. A larger bank mends it."""
    draft = Draft(state)
    draft.add(*events)
    after, changed = draft.state, {e.option for e in events if isinstance(e, OptionSet)}
    if "companies" in changed:
        companies.charter_listed(draft)
    _close_worthless(draft)
    if name := after.company_turn.company:
        was, now = state.companies.get(name), after.operating
        if not now or (was and was.floated and not now.floated):
            hand_on(draft)
    before, lowest = bank_cash(state), min(_lowest_bank(state, draft.events), bank_cash(after))
    if not state.bank_broken and lowest <= 0 and lowest < before:
        draft.add(BankBroke())
    elif state.bank_broken and changed and bank_cash(after) > max(0, before):
        draft.add(BankBroke(False))
    return draft.events[len(events) :]


def resume(state: RailsState, turn: TurnId) -> Sequence[Event]:
    draft = Draft(state)
    state = draft.state
    state.replay = Replay((), {}, Counter(), turn, set(), is_replaced=False)
    if turn.who not in ("", *state.seats):
        company = state.companies.get(turn.who)
        if company is None or not company.floated:
            raise Impossible(f"{turn.who} would not be operating.")
    goal = place_in_game(turn.round)
    # An end that was due comes by the next set of rounds. One that the correction undid never does.
    last = state.stage.number + (1 if goal == place_in_game(OVER) else _MOST_SETS_SKIPPED)
    while place_in_game(state.stage.short) < goal:
        if state.stage.number > last:
            raise Impossible("The game would not have come that far by then.")
        if state.stage.kind == OPERATING:
            revenue.skip_run(draft)
        close_round(draft)
    if state.stage.short != turn.round:
        raise Impossible(f"It was made in {turn.round}, which would be over by then.")
    if state.turn_id != turn:
        if turn.who in state.companies or state.company_turn.company:
            draft.add(CompanyBegan(turn.who if turn.who in state.companies else ""))
        if turn.who in state.seats:
            draft.add(TurnBegan(turn.who, state.stage.number))
    return draft.events
