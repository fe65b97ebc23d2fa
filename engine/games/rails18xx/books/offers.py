"""What can be done now with a company, by a player, and by the banker."""

from collections.abc import Iterator
from functools import partial

from engine.books.actions import END, Offer
from engine.books.bookkeeping import Pay
from engine.books.events import the
from engine.books.ledger import BANK
from engine.core.names import shorten
from engine.games.rails18xx.books import (
    building,
    holdings,
    loans,
    mergers,
    privates,
    revenue,
    selling,
    shares,
    supply,
    trains,
    turns,
)
from engine.games.rails18xx.books.events import a_train
from engine.games.rails18xx.books.state import (
    MERGER,
    OVER,
    PILES,
    POOL,
    STOCK,
    Company,
    RailsState,
    privates_of,
    square_of,
)

POINT, TERRAIN, TOKEN, INTEREST, LOAN = "point", "terrain", "token", "interest", "loan"
REVENUE, TRAIN, TREASURY, MORE, PRIVATES = "revenue", "train", "treasury", "more", "privates"
"""The groups of a company's turn."""
START, BUY, SELL, MERGE, DUE = "start", "buy", "sell", "merge", "due"
"""Those of a player. What is `DUE` waits for a choice, whoever's turn it is."""
_WAYS = {"pay": "Pay out", "half": "Half pay", "withhold": "Withhold"}


def starts(state: RailsState, player: str, company: Company) -> Iterator[Offer]:
    name, kind = company.name, state.kind_of(company)
    is_started = company.president or (company.par and company.floated)
    if is_started or company.held(holdings.new_pile(company)) < (kind.presidents_shares or 1):
        return
    private = shares.starting_private(state, company, player)
    refusals = [] if private else shares.against_starting(state, company)
    against = refusals[0].reason if refusals else ""
    if kind.lowest_bid:
        bid = shares.StartMinor(name, kind.lowest_bid, player=player)
        yield Offer(f"Start {name}", bid, asks=("player", "amount"), group=START, against=against)
        return
    count = shares.shares_paid_for(state, company, private)
    for price in state.market.pars(kind.minor):
        par = shares.Par(name, price, with_private=private, player=player)
        yield Offer(
            f"Start {name} at {price}",
            par,
            count * price,
            group=START,
            topic=f"Start {name}",
            against=against,
        )
    if not state.market:
        par = shares.Par(name, 100, player=player)
        yield Offer(f"Start {name}", par, asks=("price",), group=START, against=against)


def purchase(state: RailsState, player: str, company: Company, pile: str) -> Offer | None:
    if not company.par or not company.held(pile):
        return None
    buy = shares.Buy(company.name, from_=pile.strip("<>"), player=player)
    price = holdings.share_price(company, pile)
    return Offer(f"Buy {company.name} from {PILES[pile]}", buy, price, group=BUY)


def sales(state: RailsState, player: str, company: Company) -> Iterator[Offer]:
    """The shares of a player who has left are handed on."""
    name, held = company.name, company.held(player)
    if player in state.seats:
        for count in range(1, held + 1):
            sell = selling.Sell(name, count, player=player)
            label = f"Sell {company.percent(count)} of {name}"
            yield Offer(label, sell, -count * company.price, group=SELL, topic=f"Sell {name}")
    elif held:
        yield Offer("Put them in the pool", shares.MoveShares(name, player, "pool", held))
        for heir in state.seats:
            yield Offer(f"Give them to {heir}", shares.MoveShares(name, player, heir, held))


def private_purchase(state: RailsState, buyer: str, name: str) -> Offer:
    span = privates.price_range(state, name, buyer)
    refusals = privates.against_buyer(state, name, buyer)
    buy = privates.BuyPrivate(buyer, name, span[1] if span else privates.usual_price(state, name))
    return Offer(
        f"Buy {shorten(name, 30)} from {the(privates.open_privates(state)[name])}",
        buy,
        asks=("price",),
        group=PRIVATES,
        note=f"From {state.money(span[0])} to {state.money(span[1])}." if span else "",
        against=refusals[0].reason if refusals else "",
    )


def exchanges(state: RailsState, player: str) -> Iterator[Offer]:
    for name in (private.name for private in privates_of(state, player)):
        power = state.rules.power(name, "exchange", "exchange new")
        if power and (company := privates.target_of(state, power)):
            for pile in filter(company.held, (holdings.new_pile(company), POOL)):
                exchange = privates.Exchange(name, from_=pile.strip("<>"))
                label = f"Exchange {shorten(name, 30)} for {company.name} from {PILES[pile]}"
                yield Offer(label, exchange, group=PRIVATES)


def private_deals(state: RailsState, buyer: str) -> Iterator[Offer]:
    """To buy any that others own, at a price to be agreed, or to use or close one's own."""
    yield from exchanges(state, buyer)
    for name, owner in privates.open_privates(state).items():
        if owner == buyer:
            yield Offer(f"Close {name}", privates.ClosePrivate(name), group=PRIVATES)
        else:
            yield private_purchase(state, buyer, name)


def merger_choices(state: RailsState, minor: Company) -> Iterator[Offer]:
    others = [each for each in mergers.minors_that_merge(state) if each != minor]
    free = [major.name for major in mergers.majors_for(state, minor)]
    if state.stage.kind != MERGER or not free or minor not in mergers.minors_that_merge(state):
        return
    offer = partial(
        Offer, asks=("into",), choices={"into": free}, group=MERGE, topic=f"Merge {minor.name}"
    )
    if square_of(state, minor).has_any("v"):
        par = mergers.merger_par(state, [minor])
        yield offer(
            f"Convert {minor.name}, at a par of {par}", mergers.Convert(minor.name, free[0])
        )
    for other in others:
        merge = mergers.Merge((minor.name, other.name), free[0])
        par = mergers.merger_par(state, [minor, other])
        yield offer(f"Merge {minor.name} with {other.name}, at a par of {par}", merge)
    if len(others) > 1:
        several = mergers.Merge((minor.name,), free[0])
        choices = {"companies": [each.name for each in (minor, *others)], "into": free}
        yield offer("Merge several", several, asks=tuple(choices), choices=choices)


def _due(state: RailsState) -> Iterator[Offer]:
    for owner in supply.over_limit(state):
        for train in dict.fromkeys(owner.trains):
            discard = trains.DiscardTrain(train, company=owner.name)
            yield Offer(f"{owner.name} discards {a_train(train)}", discard, group=DUE)
    for company in state.companies.values():
        if company.may_nationalise and not company.trains:
            yield Offer(f"Nationalise {company.name}", mergers.Nationalise(company.name), group=DUE)


def _building(state: RailsState, name: str) -> Iterator[Offer]:
    if building.point_prices(state, name):
        left = building.points_left(state, name)
        yield Offer(
            "Spend a point", building.SpendPoints(1), left[0] if left else None, group=POINT
        )
    yield Offer("Pay for terrain", building.PayTerrain(80), asks=("amount",), group=TERRAIN)
    if (tokens := building.token_prices(state, name)) is None:
        yield Offer("Pay for a token", building.BuyToken(40), asks=("price",), group=TOKEN)
    elif tokens:
        yield Offer("Pay for a token", building.BuyToken(), tokens[0], group=TOKEN)


def loan_to(state: RailsState, company: Company, step: int) -> Offer | None:
    """What takes its marker to a step of the loan track."""
    track, steps = loans.track_of(state, company), step - loans.step_of(state, company)
    if not steps or not 0 <= step < len(track):
        return None
    action = loans.TakeLoan(steps) if steps > 0 else loans.Repay(-steps)
    fee = steps * state.rules.loan_interest if state.rules.loan_size and steps > 0 else 0
    return Offer(action.label, action, company.debt - track[step] + fee, group=LOAN)


def _new_trains(state: RailsState, company: Company) -> Iterator[Offer]:
    """The likeliest first: a president may pay only for the cheapest."""
    lots = supply.on_sale(state)
    if selling.shortfall(state, company):
        lots.sort(key=lambda lot: lot.price)
    for lot in lots:
        buy = trains.BuyTrain(lot.train, lot.source.strip("<>"))
        label = f"Buy {a_train(lot.train)}{' from the pool' if lot.source == POOL else ''}"
        yield Offer(label, buy, lot.price, group=TRAIN, note=f"{lot.left} left" if lot.left else "")
    for lot in (lot for lot in lots if lot.source == BANK):
        new, label = partial(trains.BuyTrain, lot.train, BANK), f"Buy {a_train(lot.train)}"
        for old in dict.fromkeys(company.trains):
            if (value := trains.trade_in_value(state, lot.train, old)) is not None:
                yield Offer(
                    f"{label}, trading in {a_train(old)}",
                    new(trade_in=old),
                    lot.price - value,
                    group=TRAIN,
                )
        for name in (private.name for private in privates_of(state, company.name)):
            if off := trains.discount(state, name, lot):
                yield Offer(
                    f"{label} with {name}", new(with_private=name), lot.price - off, group=TRAIN
                )


def _trains(state: RailsState, company: Company) -> Iterator[Offer]:
    yield from _new_trains(state, company)
    if not (lots := supply.on_sale(state)):
        yield Offer("Buy a train", trains.BuyTrain(price=0), asks=("train", "price"), group=TRAIN)
    for seller in state.companies.values():
        for train in trains.for_sale(state, seller) if seller != company else ():
            buy = trains.BuyTrain(train, seller.name, 1)
            yield Offer(
                f"Buy {a_train(train)} from {seller.name}", buy, asks=("price",), group=TRAIN
            )
    if lots and state.rules.any_trade_in:
        latest = max(lots, key=lambda lot: lot.price)
        buy = trains.BuyTrain(latest.train, price=latest.price)
        asks = ("train", "price", "trade_in")
        yield Offer("Trade in, or another price", buy, asks=asks, group=TRAIN)


def _treasury(state: RailsState, company: Company) -> Iterator[Offer]:
    for count in range(1, selling.issuable(state, company) + 1 if company.price else 0):
        raised = count * selling.issue_price(state, company, count, is_emergency=False)
        yield Offer(
            f"Issue {company.percent(count)}",
            selling.Issue(count),
            -raised,
            group=TREASURY,
            topic="Issue",
        )
    for count in selling.emergency_counts(state, company):
        issue = selling.Issue(count, emergency=True)
        yield Offer(f"Issue {company.percent(count)} for a forced train", issue, group=TREASURY)
    for count in range(
        1, company.held(POOL) + 1 if state.rules.redemptions != "not allowed" else 0
    ):
        cost = count * selling.redemption_price(state, company)
        yield Offer(
            f"Redeem {company.percent(count)}",
            selling.Redeem(count),
            cost,
            group=TREASURY,
            topic="Redeem",
        )


def _rare(state: RailsState, company: Company) -> Iterator[Offer]:
    rules = state.rules
    if not company.trains and rules.must_own_train == "with a route":
        yield Offer("No route: end the turn", turns.EndTurn(no_route=True), group=MORE)
    if selling.to_raise(state, company) and rules.bankruptcy != "debt":
        yield Offer(
            f"{company.president} is bankrupt", turns.Bankrupt(company.president), group=MORE
        )
    if not rules.trains:
        yield Offer("Rust a kind of train", trains.Rust(""), asks=("train",), group=MORE)
    yield Offer("A bonus from the bank", Pay(BANK, company.name, 0), asks=("amount",), group=MORE)
    yield Offer("Any other payment", Pay(company.name, BANK, 0), asks=("to", "amount"), group=MORE)


def way_label(state: RailsState, company: Company, how: str) -> str:
    return "Split" if state.kind_of(company).minor else _WAYS[how]


def _company_turn(state: RailsState, company: Company) -> Iterator[Offer]:
    # The board charges for building, and a second way to pay would invite paying twice.
    if not state.uses_board:
        yield from _building(state, company.name)
    if loans.interest_is_due(state, company) and (
        state.company_turn.ran or not state.rules.loan_size
    ):
        cost = loans.fixed_interest(state, company) if state.rules.loan_size else None
        yield Offer("Charge interest", loans.Interest(), cost, group=INTEREST)
    step = loans.step_of(state, company)
    yield from filter(None, (loan_to(state, company, step + change) for change in (1, -1)))
    likely = company.last_revenue if company.trains or not state.rules.trains else 0
    for how in () if state.company_turn.ran else revenue.ways_for(state, company):
        yield Offer(
            way_label(state, company, how),
            revenue.Revenue(likely, how),
            asks=("amount",),
            group=REVENUE,
        )
    if supply.buys_trains(state, company):
        yield from _trains(state, company)
        yield from _treasury(state, company)
        yield from private_deals(state, company.name)
    yield from _rare(state, company)


def _trading(state: RailsState, player: str) -> Iterator[Offer]:
    now = state.stage
    for company in state.companies.values():
        if now.kind == STOCK:
            yield from starts(state, player, company)
        if now.kind == STOCK or company.name == now.merged:
            piles = holdings.new_pile(company), POOL
            yield from filter(None, (purchase(state, player, company, pile) for pile in piles))
        if company.president == player:
            yield from merger_choices(state, company)
        yield from sales(state, player, company)


def offers(state: RailsState, player: str) -> Iterator[Offer]:
    if state.stage.kind == OVER:
        return
    if state.operating:
        yield Offer("End turn", turns.EndTurn(), group=END)
    elif state.stage.kind == MERGER:
        yield Offer("End the round", turns.NextRound(), group=END)
    elif state.follows_turns and not state.is_opening:
        yield Offer("Done" if turns.has_traded(state) else "Pass", turns.EndTurn(), group=END)
    yield from _due(state)
    if state.operating:
        yield from _company_turn(state, state.operating)
    yield from _trading(state, player)
    yield from private_deals(state, player) if state.is_opening else exchanges(state, player)
