"""The tables that players look things up in: privates, companies and trains."""

from collections import Counter

from engine.books.ledger import BANK
from engine.books.ruleset import Sheet
from engine.core import names
from engine.games.rails18xx.books import holdings, privates, selling, supply
from engine.games.rails18xx.books.state import POOL, Company, RailsState, by_price, privates_of
from engine.games.rails18xx.title import Does, Power, TrainKind

TRAINS = "Trains"
_POWERS: dict[Does, str] = {
    "shares": "comes with {shares} of {company}",
    "presidency": "comes with the presidency of {company}",
    "start": "starts {company}, for the price of {shares}",
    "exchange": "is exchanged for a share of {company}",
    "exchange new": "is exchanged for a new share of {company}",
    "minor": "comes with the minor {company}",
    "train": "gives a company a {trains}-train",
    "discount": "takes {money} off a new train",
    "percent off": "takes {amount}% off a new train",
    "closes on use": "closes when used",
    "closes with first train": "closes with its first train",
    "never sold": "is not sold to companies",
    "sold early": "may be sold in the first round",
    "stays with a player": "stays open with a player",
    "stays with a company": "stays open with a company",
    "blocks": "keeps tiles off its hexes",
    "blocks partitions": "keeps track from crossing partitions",
    "tile": "lays a tile",
    "token": "places a token",
    "bonus": "raises a revenue",
    "terrain": "saves on terrain",
}


def _power(state: RailsState, power: Power) -> str:
    company = privates.target_of(state, power) if power.companies else None
    return _POWERS[power.does].format(
        company=company.name if company else names.listing(power.companies),
        shares=names.counted(power.amount or 1, "share"),
        trains=names.listing(power.trains),
        money=state.money(power.amount),
        amount=power.amount,
    )


def powers_in_words(state: RailsState, private: str) -> str:
    own = [each for each in state.rules.powers if names.find_exactly(each.private, [private])]
    told = names.sentence("; ".join(_power(state, power) for power in own))
    return state.rules.private_named[private].text or told


def private_sheet(state: RailsState) -> Sheet:
    rows = [
        (
            name,
            state.money(privates.usual_price(state, name)),
            state.money(privates.income_of(state, name)),
            powers_in_words(state, name),
            "" if owner == BANK else owner,
        )
        for name, owner in privates.open_privates(state).items()
    ]
    return Sheet("Privates", ("Private", "Price", "Income", "Power", "Owner"), rows)


def in_play(state: RailsState) -> list[Company]:
    return [c for c in by_price(state) if c.floated or c.par or state.cash(c.name)]


def company_sheet(state: RailsState) -> Sheet:
    rows = [
        (
            company.name,
            company.president,
            f"{state.cash(company.name):,}",
            ", ".join(company.trains),
            f"{company.debt:,}" if company.debt else "",
            f"{company.last_revenue:,}" if company.last_run else "",
            f"{company.held(holdings.new_pile(company))} + {company.held(POOL)}"
            if company.size
            else "",
            ", ".join(private.name for private in privates_of(state, company.name)),
        )
        for company in in_play(state)
    ]
    heads = ("Company", "President", "Cash", "Trains", "Debt", "Last run", "New + pool", "Privates")
    return Sheet("Companies", heads, rows)


def _effects(state: RailsState, kind: TrainKind) -> str:
    """Of the first that is bought, if that is still to come."""
    rules = state.rules
    after = [f"rusts after {kind.rusts_after}"] if kind.rusts_after else []
    if state.has_come(kind.name):
        return "".join(after)

    def is_it(train: str) -> bool:
        return rules.front_of(train) == kind

    rusted = [each.name for each in rules.trains if is_it(each.rusts_on)]
    obsolete = [each.name for each in rules.trains if is_it(each.obsolete_on)]
    effects = [f"phase {phase.name}" for phase in rules.phases if is_it(phase.train)]
    effects += [f"rusts {', '.join(rusted)}"] if rusted else []
    effects += [f"makes {', '.join(obsolete)} obsolete"] if obsolete else []
    if any(is_it(rules.private_named[name].closes_on) for name in privates.open_privates(state)):
        effects.append("closes privates")
    return "; ".join(effects + after)


def train_sheet(state: RailsState) -> Sheet:
    rows = []
    for lot in supply.to_come(state):
        sides = supply.sides_of(state, lot.train)
        left = "any" if lot.left is None else str(lot.left)
        kinds = " or ".join(s.name for s in sides)
        costs = " or ".join(f"{s.price:,}" for s in sides)
        rows.append(
            (kinds, costs, left, names.sentence(_effects(state, state.rules.front_of(lot.train))))
        )
    for train, count in Counter(state.pool_trains).items():
        price = state.rules.train_kinds.get(train, TrainKind(train)).price
        rows.append((train, f"{price:,}", str(count), "In the pool"))
    return Sheet(TRAINS, ("Train", "Price", "Left", "The first brings"), rows)


def next_rust(state: RailsState) -> str:
    """A sentence on the next kind of train that rusts another, if there is one."""
    rules, before = state.rules, 0
    for lot in supply.to_come(state):
        doomed = [k.name for k in rules.trains if rules.front_of(k.rusts_on).name == lot.train]
        if doomed and not state.has_come(lot.train):
            when = f"After {names.counted(before, 'more train')}, the" if before else "The"
            return f"{when} first {lot.train}-train rusts the {names.listing(doomed)}-trains."
        before += lot.left or 0
    return ""


def certificates_in_words(state: RailsState, player: str) -> str:
    held, limit = holdings.certificates(state, player), holdings.certificate_limit(state)
    return f"{held} of {limit}" if limit else str(held)


def player_sheet(state: RailsState) -> Sheet:
    rows = [
        (
            player,
            f"{state.cash(player):,}",
            certificates_in_words(state, player),
            f"{selling.could_raise(state, player):,}",
            ", ".join(private.name for private in privates_of(state, player)),
        )
        for player in state.seats
    ]
    return Sheet("Players", ("Player", "Cash", "Certificates", "Could raise", "Privates"), rows)


def sheets(state: RailsState) -> list[Sheet]:
    found = company_sheet(state), player_sheet(state), train_sheet(state), private_sheet(state)
    return [sheet for sheet in found if sheet.rows]
