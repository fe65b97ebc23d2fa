"""What only the banker enters: the opening, changes of order, and figures put right."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from engine.books.actions import Offer
from engine.books.ledger import BANK
from engine.core.fields import Values
from engine.core.names import listing
from engine.games.rails18xx.books import (
    companies,
    loans,
    opening,
    privates,
    rounds,
    shares,
    trains,
    turns,
)
from engine.games.rails18xx.books.market import Spot
from engine.games.rails18xx.books.prices import SetPrice
from engine.games.rails18xx.books.state import (
    OPERATING,
    OVER,
    PILES,
    Company,
    RailsState,
    by_price,
)

_STEPS = {"Left": (0, -1), "Right": (0, 1), "Up": (-1, 0), "Down": (1, 0)}


def new_company(state: RailsState) -> Offer:
    classes = listing(list(state.rules.point_classes))
    note = classes and f"Classes: {classes}. With none, it has no construction points."
    adding = companies.AddCompany("", floated=False)
    return Offer("Add a company", adding, asks=("name", "class", "cash", "floated"), note=note)


def price_changes(state: RailsState, company: Company) -> Iterator[Offer]:
    """A step each way from its square, or any price."""
    for way, (down, right) in _STEPS.items():
        if company.spot:
            row, column = company.spot[0] + down, company.spot[1] + right
            if square := state.market.at((row, column)):
                step = SetPrice(company.name, row=row + 1, column=column + 1)
                yield Offer(f"{way}, to {square.price}", step)
    yield typed_price(company)


def moves_to(state: RailsState, spot: Spot) -> Iterator[Offer]:
    for company in by_price(state):
        if company.price and (square := state.market.at(spot)):
            move = SetPrice(company.name, row=spot[0] + 1, column=spot[1] + 1)
            yield Offer(f"Move {company.name} here, to {square.price}", move)


def typed_price(company: Company) -> Offer:
    return Offer(
        f"Type {company.name}’s price", SetPrice(company.name, company.price), asks=("price",)
    )


def gifts(state: RailsState, player: str, company: Company) -> Iterator[Offer]:
    pile = max(PILES, key=company.held).strip("<>")
    for taker in state.seats:
        yield Offer(f"To {taker}, from the {pile}", shares.MoveShares(company.name, pile, taker))
    note = "A holder is a player, or offering, pool or treasury."
    gift = shares.MoveShares(company.name, pile, player)
    yield Offer("Otherwise", gift, asks=("from", "to", "shares"), note=note)


def charter_changes(player: str, company: Company) -> Iterator[Offer]:
    several = shares.Buy(company.name, 2, "pool", player=player)
    yield Offer("Buy several shares", several, asks=("shares", "from"))
    if not company.par and company.size:
        yield Offer(
            "Start it otherwise",
            shares.Par(company.name, 100, player=player),
            asks=("price", "free"),
        )
    yield Offer("Start its turn", turns.StartTurn(company.name))


def turn_for(state: RailsState, name: str) -> Offer:
    """If it is next anyway, the company before it just ends its turn."""
    is_next = state.stage.kind == OPERATING and name == rounds.next_company(state)
    return Offer(name, turns.EndTurn() if is_next else turns.StartTurn(name))


def endings(state: RailsState) -> Iterator[Offer]:
    if state.stage.kind != OVER:
        yield Offer(f"End the {state.stage.kind} round", turns.NextRound())
        yield Offer("End the game now", turns.EndGame())


def mendings(state: RailsState, company: Company) -> Iterator[Offer]:
    name = company.name
    if company.floated:
        yield Offer("Its trains", trains.SetTrains(name, company.trains), asks=("trains",))
        if len(loans.track_of(state, company)) > 1:
            yield Offer("Its debt", loans.SetDebt(name, company.debt), asks=("amount",))
    if company.price:
        yield from price_changes(state, company)


def set_ups(state: RailsState) -> Iterator[Offer]:
    """The app draws, or the table says what it has drawn."""
    rules, in_play = state.rules, privates.open_privates(state)
    if not opening.may_set_up(state) or not opening.has_lots(state):
        return
    yield Offer(opening.DrawLots.label, opening.DrawLots())
    now = opening.SetUp(tuple(state.companies), tuple(in_play), _drawn(state.drawn))
    if rules.lot_sizes:
        choices = {"companies": list(rules.charters), "privates": list(rules.private_named)}
        yield Offer("Say what is in play", now, asks=tuple(choices), choices=choices)
    for private in in_play:
        power = rules.power(private, "shares", "presidency")
        for name in power.companies if power and len(power.companies) > 1 else ():
            if name in state.companies:
                chosen = replace(now, shares_with_privates=_drawn(state.drawn | {private: name}))
                yield Offer(f"{private} goes with {name}", chosen)


def _drawn(companies: Mapping[str, str]) -> Values:
    return {private: {"company": name} for private, name in companies.items()}


def opening_sale(state: RailsState, private: str, buyer: str, price: int) -> Offer | None:
    is_unsold = privates.open_privates(state).get(private) == BANK
    return Offer(buyer, privates.BuyPrivate(buyer, private, price), price) if is_unsold else None


def private_payout(state: RailsState) -> Offer | None:
    """While some are owned and others unsold."""
    is_of_use = privates.income(state) and BANK in privates.in_the_opening(state).values()
    return Offer(opening.PayPrivates.label, opening.PayPrivates()) if is_of_use else None


def priority_deals(state: RailsState) -> Iterator[Offer]:
    yield from (Offer(name, opening.GiveTurn(name)) for name in state.seats)


def pars_due(state: RailsState) -> Iterator[tuple[str, Company]]:
    """Each player whose private has brought a presidency, with the company that has no par yet."""
    for name, owner in privates.open_privates(state).items():
        power = state.rules.power(name, "presidency")
        company = privates.target_of(state, power) if power else None
        if company and not company.par and owner in state.seats:
            yield owner, company
