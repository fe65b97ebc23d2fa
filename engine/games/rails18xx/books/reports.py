"""The state in words and figures, for `game show`, the scoreboard and the pack-up sheet."""

from collections import Counter

from engine.books.ledger import BANK
from engine.books.ruleset import Holdings, Reports, Thing
from engine.core.fields import Values
from engine.core.names import listing
from engine.games.rails18xx.books import building, rounds, sheets, supply
from engine.games.rails18xx.books.state import (
    OPERATING,
    OVER,
    PILES,
    POOL,
    Company,
    RailsState,
    bank_cash,
    by_price,
    net_worth,
    operating_order,
    privates_of,
    standings,
)


def _privates(state: RailsState, owner: str) -> list[str]:
    return [private.name for private in privates_of(state, owner)]


def facts(state: RailsState, player: str) -> Values:
    shares = {c.name: c.held(player) for c in by_price(state) if c.held(player)}
    return {
        "shares": shares,
        "privates": _privates(state, player),
        "worth": net_worth(state, player),
    }


def _company_facts(state: RailsState, company: Company) -> Values:
    return {
        "cash": state.cash(company.name),
        "debt": company.debt,
        "kind": company.kind,
        "class": company.class_name,
        "president": company.president or None,
        "floated": company.floated,
        "par": company.par,
        "price": company.price,
        "shares": {
            holder.strip("<>") if holder in PILES else holder: n
            for holder, n in company.shares.items()
        },
        "trains": list(company.trains),
        "privates": _privates(state, company.name),
        "points_left": len(building.points_left(state, company.name)),
        "last_revenue": company.last_revenue,
    }


def overview(state: RailsState) -> Values:
    phase = state.phase
    return {
        "companies": {name: _company_facts(state, c) for name, c in state.companies.items()},
        "stage": state.stage.short,
        "phase": phase.name if phase else None,
        "order": operating_order(state),
        "bank": {"cash": bank_cash(state), "broken": state.bank_broken},
        "over": state.stage.kind == OVER,
    } | ({"turn": state.company_turn.company} if state.company_turn.company else {})


def holdings(state: RailsState, account: str) -> Holdings:
    phase = state.phase
    if account == BANK:
        broken = "broken" if state.bank_broken else "whole"
        return Holdings(facts={"phase": phase.name if phase else "", "the bank": broken})
    things = Counter(map(Thing, _privates(state, account)))
    for company in state.companies.values():
        share = Thing(f"a share of {company.name}", f"shares of {company.name}")
        things[share] = company.held(account)
    if not (own := state.companies.get(account)):
        return Holdings(things)
    things.update(Thing(f"a {train}-train", f"{train}-trains") for train in own.trains)
    spot = f" (row {own.spot[0] + 1}, column {own.spot[1] + 1})" if own.spot else ""
    facts = {
        "state": "floated" if own.floated else "unfloated" if own.par else "unstarted",
        "president": own.president,
        "price": f"{own.price}{spot}" if own.price else "",
        "debt": state.money(own.debt),
        "tokens placed": str(own.tokens),
    }
    return Holdings(things, facts)


def headline(state: RailsState) -> str:
    if state.stage.kind == OVER:
        best = standings(state)[0][1]
        winners = [name for name, worth in standings(state) if worth == best]
        return f"{listing(winners, 8)} won, with {state.money(best)}"
    if state.is_opening:
        return "The opening: sell the privates"
    actor = state.turn_id.who
    return f"{state.stage.title}: {actor}’s turn" if actor else state.stage.title


def _company_line(state: RailsState, company: Company) -> str:
    parts = [
        f"price {company.price}" if company.price else "",
        f"trains ({' '.join(company.trains)})" if company.trains else "",
        f"debt {state.money(company.debt)}" if company.debt else "",
        "" if company.floated else "not floated",
    ]
    return ", ".join(filter(None, parts))


def status(state: RailsState, account: str) -> str:
    if company := state.companies.get(account):
        return _company_line(state, company)
    return f"worth {state.money(net_worth(state, account))}"


def in_play(state: RailsState) -> list[str]:
    return [company.name for company in sheets.in_play(state)]


def _charter_lines(state: RailsState, company: Company) -> list[str]:
    lines = [f"President: {company.president}"] if company.president else []
    if company.par:
        spot = company.spot
        place = f"; marker in row {spot[0] + 1}, column {spot[1] + 1}" if spot else ""
        lines.append(f"Par {company.par}{place}")
    piles = [
        f"{company.percent(company.held(p))} in {where}"
        for p, where in PILES.items()
        if company.held(p)
    ]
    tokens = f"Tokens placed: {company.tokens}; last revenue {state.money(company.last_revenue)}"
    return [*lines, *filter(None, (listing(piles), tokens if company.floated else ""))]


def pieces(state: RailsState, account: str) -> list[str]:
    if company := state.companies.get(account):
        lines = _charter_lines(state, company)
    else:
        held = [
            f"{c.name} {c.percent(c.held(account))}"
            + (", president" if c.president == account else "")
            for c in by_price(state)
            if c.held(account)
        ]
        lines = [" · ".join(held)] if held else []
    return lines + _privates(state, account)


def last_round(state: RailsState) -> str:
    """Empty until the end is in sight, and once the game is over."""
    now, ends = state.stage, state.rules.bank_ends
    if now.kind == OVER:
        return ""
    if state.last_set:
        return "The game ends with operating round {}.{}.".format(*state.last_set)
    if state.top_reached:
        return f"{state.top_reached} has reached the end of the market, so the game is ending."
    if not state.bank_broken or ends == "never":
        return ""
    last = f"operating round {now.number}.{now.parts}" if now.parts else "the next set of rounds"
    if ends == "the round":
        last = "this round" if now.kind == OPERATING else "the next operating round"
    return f"The bank is broken: the game ends with {last}."


def _on_sale(lot: supply.Lot) -> str:
    where = "in the pool" if lot.source == POOL else "left"
    return f"{lot.train}-trains" + ("" if lot.left is None else f" ({lot.left} {where})")


def notices(state: RailsState) -> list[str]:
    phase = state.phase
    if state.stage.kind == OVER:
        return [f"The game ended: {state.ending}."]
    lines = [
        last_round(state) or f"The bank has {state.money(bank_cash(state))}.",
        f"{rounds.priority(state)} has the priority deal.",
    ]
    if state.stage.parts > 1:
        lines.append(f"This set has {state.stage.parts} operating rounds.")
    if phase:
        lines.append(f"Phase {phase.name}: {phase.color} tiles, train limit {phase.train_limit}.")
    if on_sale := supply.on_sale(state):
        lines.append(f"On sale: {listing(list(map(_on_sale, on_sale)))}.")
    return [*lines, *filter(None, [sheets.next_rust(state)])]


def in_force(state: RailsState) -> list[str]:
    order = f"Order: {', '.join(operating_order(state))}."
    return [*notices(state), order] if state.stage.kind == OPERATING else notices(state)


REPORTS = Reports(
    headline,
    status,
    in_force,
    companies=in_play,
    facts=facts,
    overview=overview,
    sheets=sheets.sheets,
    pieces=pieces,
)
