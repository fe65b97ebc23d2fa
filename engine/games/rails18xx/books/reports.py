"""The state in words and figures, for `game show`, the scoreboard and the pack-up sheet."""

from collections import Counter

from engine.books.ledger import BANK
from engine.books.ruleset import Holdings, Thing
from engine.books.state import Table
from engine.core.fields import Values
from engine.core.names import listing
from engine.games.rails18xx.books import building, rounds, trains
from engine.games.rails18xx.books.state import (
    OPERATING,
    OVER,
    PILES,
    POOL,
    Company,
    bank_cash,
    by_price,
    net_worth,
    operating_order,
    phase_of,
    privates_of,
    standings,
    state_of,
)


def _privates(table: Table, owner: str) -> list[str]:
    return [private["name"] for private in privates_of(table, owner)]


def facts(table: Table, player: str) -> Values:
    shares = {c.name: c.held(player) for c in by_price(table) if c.held(player)}
    return {
        "shares": shares,
        "privates": _privates(table, player),
        "worth": net_worth(table, player),
    }


def _company_facts(table: Table, company: Company) -> Values:
    return {
        "cash": table.cash(company.name),
        "debt": company.debt,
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
        "privates": _privates(table, company.name),
        "points_left": len(building.points_left(table, company.name)),
        "last_revenue": company.last_revenue,
    }


def overview(table: Table) -> Values:
    state, phase = state_of(table), phase_of(table)
    return {
        "companies": {name: _company_facts(table, c) for name, c in state.companies.items()},
        "stage": state.round.short,
        "phase": phase["name"] if phase else None,
        "order": operating_order(table),
        "bank": {"cash": bank_cash(table), "broken": state.bank_broken},
        "over": state.round.kind == OVER,
    } | ({"turn": state.turn.company} if state.turn.company else {})


def holdings(table: Table, account: str) -> Holdings:
    state, phase = state_of(table), phase_of(table)
    if account == BANK:
        broken = "broken" if state.bank_broken else "whole"
        return Holdings(facts={"phase": phase["name"] if phase else "", "the bank": broken})
    things = Counter(map(Thing, _privates(table, account)))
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
        "debt": table.money(own.debt),
        "tokens placed": str(own.tokens),
    }
    return Holdings(things, facts)


def headline(table: Table) -> str:
    state = state_of(table)
    if state.round.kind == OVER:
        best = standings(table)[0][1]
        winners = [name for name, worth in standings(table) if worth == best]
        return f"{listing(winners, 8)} won, with {table.money(best)}"
    actor = state.turn.company or (table.turn if table.follows_turns else "")
    return f"{state.round.title}: {actor}’s turn" if actor else state.round.title


def acting(table: Table) -> str:
    state = state_of(table)
    if state.turn.company:
        return state.companies[state.turn.company].president
    return table.turn if table.follows_turns and state.round.kind != OVER else ""


def _company_line(table: Table, company: Company) -> str:
    parts = [
        f"price {company.price}" if company.price else "",
        f"trains ({' '.join(company.trains)})" if company.trains else "",
        f"debt {table.money(company.debt)}" if company.debt else "",
        "" if company.floated else "not floated",
    ]
    return ", ".join(filter(None, parts))


def status(table: Table, account: str) -> str:
    if company := state_of(table).companies.get(account):
        return _company_line(table, company)
    return f"worth {table.money(net_worth(table, account))}"


def in_play(table: Table) -> list[str]:
    return [c.name for c in by_price(table) if c.floated or c.par or table.cash(c.name)]


def _charter_lines(table: Table, company: Company) -> list[str]:
    lines = [f"President: {company.president}"] if company.president else []
    if company.par:
        spot = company.spot
        place = f"; marker in row {spot[0] + 1}, column {spot[1] + 1}" if spot else ""
        lines.append(f"Par {company.par}{place}")
    piles = [f"{company.held(p) * 10}% in {where}" for p, where in PILES.items() if company.held(p)]
    tokens = f"Tokens placed: {company.tokens}; last revenue {table.money(company.last_revenue)}"
    return lines + [listing(piles)] * bool(piles) + [tokens] * company.floated


def pieces(table: Table, account: str) -> list[str]:
    if company := state_of(table).companies.get(account):
        lines = _charter_lines(table, company)
    else:
        held = [
            f"{c.name} {c.held(account) * 10}%{', president' * (c.president == account)}"
            for c in by_price(table)
            if c.held(account)
        ]
        lines = [" · ".join(held)] * bool(held)
    return lines + _privates(table, account)


def last_round(table: Table) -> str:
    """Empty while the bank holds, and once the game is over."""
    now = state_of(table).round
    if not state_of(table).bank_broken or now.kind == OVER:
        return ""
    last = f"operating round {now.number}.{now.parts}" if now.parts else "the next set of rounds"
    return f"The bank is broken: the game ends with {last}."


def _on_sale(offer: trains.Offer) -> str:
    where = "in the pool" if offer.source == POOL else "left"
    return f"{offer.train}-trains" + f" ({offer.left} {where})" * (offer.left is not None)


def notices(table: Table) -> list[str]:
    state, phase = state_of(table), phase_of(table)
    if state.round.kind == OVER:
        return [f"The game ended: {state.ending}."]
    lines = [
        last_round(table) or f"The bank has {table.money(bank_cash(table))}.",
        f"{rounds.priority(table)} has the priority deal.",
    ]
    if state.round.parts > 1:
        lines.append(f"This set has {state.round.parts} operating rounds.")
    if phase:
        lines.append(
            f"Phase {phase['name']}: {phase['color']} tiles, train limit {phase['train_limit']}."
        )
    if on_sale := trains.offers(table):
        lines.append(f"On sale: {listing(list(map(_on_sale, on_sale)))}.")
    return lines


def in_force(table: Table) -> list[str]:
    order = f"Order: {', '.join(operating_order(table))}."
    return notices(table) + [order] * (state_of(table).round.kind == OPERATING)
