"""Stock rounds, operating rounds and turns, and the end of the game."""

import re
from collections import Counter
from collections.abc import Sequence

from engine.books.draft import Draft
from engine.books.events import Event, OptionSet, Transfer, TurnBegan
from engine.books.ledger import BANK
from engine.books.ruleset import Decision, Refusal
from engine.books.state import Replay, Table, TurnId
from engine.core.errors import Impossible
from engine.core.fields import MAX_AMOUNT, Values
from engine.core.names import listing
from engine.games.rails18xx.books import companies, loans, prices, revenue, shares, trains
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
    bank_cash,
    by_price,
    company_in_turn,
    company_named,
    operating_order,
    phase_of,
    seats_after,
    square_of,
    state_of,
)


def aftermath(table: Table, events: Sequence[Event]) -> list[Event]:
    """Whatever the entry, the bank may break. A larger bank can mend it."""
    left, added = bank_cash(table), list[Event]()
    for event in events:
        if isinstance(event, Transfer):
            left += event.amount * ((event.target == BANK) - (event.source == BANK))
        elif isinstance(event, OptionSet) and event.option == "bank":
            left += event.value - table.options["bank"]
        elif isinstance(event, OptionSet) and event.option == "companies":
            draft = Draft(table)
            event.apply(draft.table)
            companies.charter_listed(draft)
            added += draft.events
    corrects = any(isinstance(event, OptionSet) for event in events)
    if not state_of(table).bank_broken:
        return added + [BankBroke()] * (left <= 0 and left < bank_cash(table))
    return added + [BankBroke(False)] * (corrects and left > max(0, bank_cash(table)))


def next_company(table: Table) -> str:
    done = state_of(table).round.operated
    return next((name for name in operating_order(table) if name not in done), "")


def turn_id(table: Table) -> TurnId:
    state = state_of(table)
    player = table.turn if table.follows_turns and state.round.kind == STOCK else ""
    return TurnId(state.round.short, state.turn.company or player)


def _place_in_game(round_name: str) -> tuple[int, ...]:
    """For putting "SR 2" and "OR 2.1" in order. The end comes after all."""
    return tuple(map(int, re.findall(r"\d+", round_name))) or (MAX_AMOUNT,)


def _played_next(table: Table) -> TurnId | None:
    """In a correction, the order stays as the table played it, whatever the prices now say."""
    return table.replay.next_turn if table.replay else None


def _stays_in_round(table: Table) -> bool:
    played = _played_next(table)
    return played is not None and played.round == state_of(table).round.short


def _due_to_operate(table: Table) -> str:
    played, state = _played_next(table), state_of(table)
    if played and _place_in_game(played.round) > _place_in_game(state.round.short):
        return ""
    company = state.companies.get(played.who) if played and _stays_in_round(table) else None
    if company and company.floated and company.name not in state.round.operated:
        return company.name
    return next_company(table)


def resume(table: Table, turn: TurnId) -> Sequence[Event]:
    draft = Draft(table)
    draft.table.replay = Replay((), {}, Counter(), turn, set(), is_replaced=False)
    state = state_of(draft.table)
    if turn.who not in ("", *table.seats):
        company = state.companies.get(turn.who)
        if company is None or not company.floated:
            raise Impossible(f"{turn.who} would not be operating.")
    while _place_in_game(state.round.short) < _place_in_game(turn.round):
        if state.round.kind == OPERATING and state.turn.company and not state.turn.ran:
            draft.add(
                *revenue.enter_revenue(draft.table, state.turn.company, 0, revenue.IDLE).events
            )
        _close_round(draft)
    if state.round.short != turn.round:
        raise Impossible(f"It was made in {turn.round}, which would be over by then.")
    if turn_id(draft.table) != turn:
        if turn.who in state.companies or state.turn.company:
            draft.add(CompanyBegan(turn.who if turn.who in state.companies else ""))
        if turn.who in table.seats:
            draft.add(TurnBegan(turn.who, state.round.number))
    return draft.events


def priority(table: Table) -> str:
    """Who starts the next stock round."""
    state = state_of(table)
    if state.round.kind == STOCK and state.round.last_trader:
        return seats_after(table, state.round.last_trader)[0]
    return state.priority if state.priority in table.seats else table.seats[0]


def start_turn(table: Table, action: Values) -> Decision:
    """Outside an operating round the table keeps the order itself."""
    company, refusals = company_named(table, action["company"]), []
    if not company.floated:
        refusals.append(Refusal("floated", f"{company.name} has not floated."))
    elif state_of(table).round.kind == OPERATING and company.name != next_company(table):
        due = f"{next_company(table)} operates next" if next_company(table) else "All have operated"
        refusals.append(Refusal("order", f"{due} in this round."))
    return Decision([CompanyBegan(company.name)], refusals)


def _begin(draft: Draft, kind: str, number: int, part: int = 0, parts: int = 0) -> None:
    first = priority(draft.table)
    draft.add(RoundBegan(kind, number, part, parts, first))
    if kind == STOCK:
        draft.add(TurnBegan(first, number))
    else:
        draft.add(*companies.private_income(draft.table))
        _hand_on(draft)


def _end(draft: Draft, why: str) -> None:
    now = state_of(draft.table).round
    draft.add(RoundBegan(OVER, now.number, 0, 0, priority(draft.table), why))


def _hand_on(draft: Draft) -> None:
    """Interest is charged at once, unless it takes cash that the company lacks."""
    if not (name := _due_to_operate(draft.table)):
        _close_round(draft)
        return
    draft.add(CompanyBegan(name))
    company = state_of(draft.table).companies[name]
    if company.debt and not (charge := loans.interest(draft.table, company)).refusals:
        draft.add(*charge.events)


def _close_round(draft: Draft) -> None:
    table = draft.table
    state = state_of(table)
    now = state.round
    if now.kind == STOCK:
        for company in by_price(table):
            if not any(company.held(pile) for pile in PILES):
                draft.add(*prices.moved(table, company, "up"))
        phase = phase_of(table)
        _begin(draft, OPERATING, now.number, 1, phase["rounds"] if phase else 1)
    elif top := [c.name for c in by_price(table) if square_of(table, c).has_any("e")]:
        _end(draft, f"{top[0]} reached the end of the market")
    elif now.part < now.parts:
        _begin(draft, OPERATING, now.number, now.part + 1, now.parts)
    elif state.bank_broken:
        _end(draft, "the bank is broken")
    else:
        _begin(draft, STOCK, now.number + 1)


def _unfinished(table: Table, company: Company, has_route: bool) -> list[Refusal]:
    turn, name, refusals = state_of(table).turn, company.name, []
    if loans.interest_is_due(table, company):
        refusals.append(Refusal("interest", f"{name}’s interest is still due."))
    if turn.had_trains and not turn.ran:
        refusals.append(Refusal("revenue", f"{name}’s revenue has not been entered."))
    if has_route and not company.trains and trains.offers(table):
        reason = f"{name} must own a train, unless it has no route."
        refusals.append(Refusal("must-own-train", reason))
    if over := [other.name for other in trains.over_limit(table)]:
        reason = (
            f"{listing(over, 8)} must discard down to the limit of {trains.train_limit(table)}."
        )
        refusals.append(Refusal("train-limit", reason))
    return refusals


def end_turn(table: Table, action: Values) -> Decision:
    """A player passes, or is done selling; or a company has finished."""
    draft, state = Draft(table), state_of(table)
    if company := company_in_turn(table):
        if not state.turn.ran:
            draft.add(*revenue.enter_revenue(table, company.name, 0, revenue.IDLE).events)
        if state.round.kind == OPERATING:
            _hand_on(draft)
        else:
            draft.add(CompanyBegan(""))
        return Decision(draft.events, _unfinished(table, company, not action["no_route"]))
    if not table.follows_turns:
        raise Impossible("Turns are not followed in this game. End the round with next_round.")
    if not has_traded(table):
        draft.add(Passed(table.turn))
    if state_of(draft.table).round.passes >= len(table.seats) and not _stays_in_round(table):
        _close_round(draft)
    else:
        draft.add(TurnBegan(seats_after(table, table.turn)[0], state.round.number))
    return Decision(draft.events)


def has_traded(table: Table) -> bool:
    """Whether the player in turn has, so that ending it is no pass."""
    now = state_of(table).round
    return now.last_trader == table.turn and now.traded_at > table.turn_began


def next_round(table: Table, action: Values) -> Decision:
    draft, refusals = Draft(table), []
    if state_of(table).round.kind == OPERATING:
        if not next_company(table):
            return end_turn(table, {"no_route": False})
        refusals.append(Refusal("order", f"{next_company(table)} has yet to operate."))
    _close_round(draft)
    return Decision(draft.events, refusals)


def bankrupt(table: Table, action: Values) -> Decision:
    company, draft = company_in_turn(table), Draft(table)
    player = action["player"]
    owed = trains.shortfall(table, company) if company and company.president == player else 0
    means = table.cash(player) + shares.could_raise(table, player)
    refusals = []
    if owed <= table.cash(player):
        reason = f"{player} is not short of money for a forced train."
        refusals.append(Refusal("solvent", reason))
    elif owed <= means:
        reason = f"{player} can raise {table.money(means)}, and needs {table.money(owed)}."
        refusals.append(Refusal("solvent", reason))
    if table.cash(player) > 0:
        draft.add(Transfer(player, BANK, table.cash(player), "bankruptcy"))
    _end(draft, f"{player} is bankrupt")
    return Decision(draft.events, refusals)


def end_game(table: Table, action: Values) -> Decision:
    draft = Draft(table)
    _end(draft, "the table agreed to stop")
    return Decision(draft.events)
