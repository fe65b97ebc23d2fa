"""What can be done now with a company, by a player, and by the banker."""

from collections.abc import Iterator

from engine.books.actions import END, Offer
from engine.books.bookkeeping import Pay
from engine.books.events import the
from engine.books.ledger import BANK
from engine.core.names import listing, shorten
from engine.games.rails18xx.books import building, companies, loans, revenue, rounds, shares, trains
from engine.games.rails18xx.books.market import Spot
from engine.games.rails18xx.books.prices import SetPrice
from engine.games.rails18xx.books.state import (
    OFFERING,
    OVER,
    PILES,
    POOL,
    PRESIDENTS_SHARES,
    STOCK,
    TREASURY,
    Company,
    RailsState,
    by_price,
)

POINT, TERRAIN, TOKEN, INTEREST, LOAN = "point", "terrain", "token", "interest", "loan"
REVENUE, TRAIN, MORE, PRIVATES = "revenue", "train", "more", "privates"
"""The groups of a company's turn."""
_STEPS = {"Left": (0, -1), "Right": (0, 1), "Up": (-1, 0), "Down": (1, 0)}


def new_pile(company: Company) -> str:
    return OFFERING if company.held(OFFERING) else TREASURY


def purchases(state: RailsState, player: str, company: Company, pile: str) -> Iterator[Offer]:
    name = company.name
    if pile != POOL and not company.president and company.held(pile) >= PRESIDENTS_SHARES:
        for price in state.market.pars():
            par = shares.Par(name, price, player=player)
            yield Offer(f"Start {name} at {price}", par, PRESIDENTS_SHARES * price)
        label = "Otherwise" if state.market else f"Start {name}"
        yield Offer(label, shares.Par(name, 100, player=player), asks=("price", "free"))
    elif company.held(pile):
        buy = shares.Buy(name, from_=pile.strip("<>"), player=player)
        yield Offer(f"Buy {name} from {PILES[pile]}", buy, shares.share_price(company, pile))


def sales(state: RailsState, player: str, company: Company) -> Iterator[Offer]:
    """The shares of a player who has left are handed on."""
    name, held = company.name, company.held(player)
    if player in state.seats:
        for count in range(1, held + 1):
            sell = shares.Sell(name, count, player=player)
            yield Offer(f"Sell {count * 10}% of {name}", sell, -count * company.price)
    elif held:
        yield Offer("Put them in the pool", shares.MoveShares(name, player, "pool", held))
        for heir in state.seats:
            yield Offer(f"Give them to {heir}", shares.MoveShares(name, player, heir, held))


def private_deals(state: RailsState, buyer: str) -> Iterator[Offer]:
    """To buy any that others own, at a price to be agreed, or to close one's own."""
    for name, owner in companies.open_privates(state).items():
        if owner == buyer:
            yield Offer(f"Close {name}", companies.ClosePrivate(name), group=PRIVATES)
        else:
            buy = companies.BuyPrivate(buyer, name, state.rules.private_named[name].price)
            label = f"Buy {shorten(name, 30)} from {the(owner)}"
            yield Offer(label, buy, asks=("price",), group=PRIVATES)


def _building(state: RailsState, name: str) -> Iterator[Offer]:
    if building.point_prices(state, name):
        left = building.points_left(state, name)
        yield Offer(
            "Spend a point", building.SpendPoints(1), left[0] if left else None, group=POINT
        )
    yield Offer("Pay for terrain", building.PayTerrain(80), asks=("amount",), group=TERRAIN)
    if (tokens := building.token_prices(state, name)) is None:
        yield Offer("Pay for a token", building.BuyToken(40), asks=("price",), group=TOKEN)
    else:
        yield Offer(
            "Pay for a token", building.BuyToken(), tokens[0] if tokens else None, group=TOKEN
        )


def loan_to(state: RailsState, company: Company, step: int) -> Offer | None:
    """What takes its marker to a step of the loan track."""
    track, steps = loans.track_of(state), step - loans.step_of(state, company)
    if not steps or not 0 <= step < len(track):
        return None
    action = loans.TakeLoan(steps) if steps > 0 else loans.Repay(-steps)
    return Offer(action.label, action, company.debt - track[step], group=LOAN)


def _trains(state: RailsState, company: Company) -> Iterator[Offer]:
    lots = trains.lots_for(state, company)
    for lot in lots:
        source, left = (
            ("pool" if lot.source == POOL else BANK),
            f"{lot.left} left" if lot.left else "",
        )
        label = f"Buy a {lot.train}-train{' from the pool' if lot.source == POOL else ''}"
        yield Offer(label, trains.BuyTrain(lot.train, source), lot.price, group=TRAIN, note=left)
    if not lots:
        yield Offer("Buy a train", trains.BuyTrain(price=0), asks=("train", "price"), group=TRAIN)
    for seller in state.companies.values():
        for train in dict.fromkeys(seller.trains if seller != company else ()):
            buy = trains.BuyTrain(train, seller.name, 1)
            yield Offer(
                f"Buy a {train}-train from {seller.name}", buy, asks=("price",), group=TRAIN
            )
    for latest in sorted(lots, key=lambda lot: lot.price)[-1:]:
        buy, asks = (
            trains.BuyTrain(latest.train, price=latest.price),
            ("train", "price", "trade_in"),
        )
        yield Offer("Trade in, or another price", buy, asks=asks, group=TRAIN)


def _rare(state: RailsState, company: Company) -> Iterator[Offer]:
    if not company.trains:
        yield Offer("No route: end the turn", rounds.EndTurn(no_route=True), group=MORE)
    if trains.shortfall(state, company) and (president := company.president):
        yield Offer(f"{president} is bankrupt", rounds.Bankrupt(president), group=MORE)
    if company.held(TREASURY):
        yield Offer("Issue shares", shares.Issue(), asks=("shares",), group=MORE)
    if company.held(POOL):
        yield Offer("Redeem shares", shares.Redeem(), asks=("shares",), group=MORE)
    if not state.rules.trains:
        yield Offer("Rust a kind of train", trains.Rust(""), asks=("train",), group=MORE)
    asks = ("from", "to", "amount")
    yield Offer("Any other payment", Pay(company.name, BANK, 0), asks=asks, group=MORE)


def _company_turn(state: RailsState, company: Company) -> Iterator[Offer]:
    # The board charges for building, and a second way to pay would invite paying twice.
    if not state.uses_board:
        yield from _building(state, company.name)
    if loans.interest_is_due(state, company):
        yield Offer("Charge interest", loans.Interest(), group=INTEREST)
    step = loans.step_of(state, company)
    yield from filter(None, (loan_to(state, company, step + change) for change in (1, -1)))
    likely = company.last_revenue if company.trains or not state.rules.trains else 0
    for how, label in zip(revenue.WAYS, ("Pay out", "Half pay", "Withhold"), strict=True):
        if not state.company_turn.ran and (how != "half" or state.rules.half_pay != "not allowed"):
            yield Offer(label, revenue.Revenue(likely, how), asks=("amount",), group=REVENUE)
    yield from _trains(state, company)
    yield from _rare(state, company)
    yield from private_deals(state, company.name)


def offers(state: RailsState, player: str) -> Iterator[Offer]:
    if state.stage.kind == OVER:
        return
    if state.operating:
        yield Offer("End turn", rounds.EndTurn(), group=END)
    elif state.follows_turns:
        yield Offer("Done" if rounds.has_traded(state) else "Pass", rounds.EndTurn(), group=END)
    for owner in trains.over_limit(state):
        for train in dict.fromkeys(owner.trains):
            discard = trains.DiscardTrain(train, company=owner.name)
            yield Offer(f"{owner.name} discards a {train}-train", discard, group=MORE)
    if state.operating:
        yield from _company_turn(state, state.operating)
    for company in state.companies.values():
        if state.stage.kind == STOCK:
            for pile in (new_pile(company), POOL):
                yield from purchases(state, player, company, pile)
        yield from sales(state, player, company)


# For the banker.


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
    yield Offer("Start its turn", rounds.StartTurn(company.name))


def turn_for(state: RailsState, name: str) -> Offer:
    """If it is next anyway, the company before it just ends its turn."""
    is_next = state.stage.kind != STOCK and name == rounds.next_company(state)
    return Offer(name, rounds.EndTurn() if is_next else rounds.StartTurn(name))


def endings(state: RailsState) -> Iterator[Offer]:
    if state.stage.kind != OVER:
        yield Offer(f"End the {state.stage.kind} round", rounds.NextRound())
        yield Offer("End the game now", rounds.EndGame())


def mendings(state: RailsState, company: Company) -> Iterator[Offer]:
    name = company.name
    if company.floated:
        yield Offer("Its trains", trains.SetTrains(name, company.trains), asks=("trains",))
        if state.rules.loan_track:
            yield Offer("Its debt", loans.SetDebt(name, company.debt), asks=("amount",))
    if company.price:
        yield from price_changes(state, company)
