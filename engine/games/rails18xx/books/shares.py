"""Buying and selling shares, the presidency, and floating."""

from engine.books.draft import Draft
from engine.books.events import Event, Transfer, TurnBegan
from engine.books.ledger import BANK
from engine.books.ruleset import Decision, Refusal, overdraft
from engine.books.state import Table
from engine.core import names
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.games.rails18xx.books import prices, trains
from engine.games.rails18xx.books.events import Elected, Floated, Priced, SharesMoved, Traded
from engine.games.rails18xx.books.state import (
    OFFERING,
    PILES,
    POOL,
    PRESIDENTS_SHARES,
    SHARES,
    STOCK,
    TREASURY,
    Company,
    company_named,
    known_name,
    market_of,
    out_of_turn,
    privates_of,
    seats_after,
    square_of,
    state_of,
)

PILE_NAMED = {"offering": OFFERING, "treasury": TREASURY, "pool": POOL}


def certificates(table: Table, player: str) -> int:
    """Those that count towards the limit. The president's two shares are one."""
    counted = (c for c in state_of(table).companies.values() if c.held(player))
    return len(privates_of(table, player)) + sum(
        c.held(player) - (c.president == player)
        for c in counted
        if not square_of(table, c).has_any("yob")
    )


def certificate_limit(table: Table) -> int:
    """0 if there is none."""
    limits = table.options["certificate_limits"]
    return int(limits[min(max(len(table.seats) - 2, 0), len(limits) - 1)]) if limits else 0


def share_price(company: Company, pile: str) -> int:
    return company.par if pile == OFFERING else company.price


def handed(table: Table, name: str, source: str, target: str, count: int) -> SharesMoved:
    held = state_of(table).companies[name].held(source)
    if count > held:
        who = PILES.get(source, source)
        raise Impossible(f"There is {held * 10}% of {name} with {who}, not {count * 10:,}%.")
    return SharesMoved(name, source, target, count)


def _move(draft: Draft, name: str, source: str, target: str, count: int, *paid: Event) -> Company:
    draft.add(handed(draft.table, name, source, target, count), *paid)
    return settle(draft, name)


def settle(draft: Draft, name: str) -> Company:
    """The presidency and the float, once shares have moved."""
    table = draft.table
    company = state_of(table).companies[name]
    leader = max(seats_after(table, company.president), key=company.held)
    if company.held(leader) >= max(PRESIDENTS_SHARES, company.held(company.president) + 1):
        draft.add(Elected(name, leader))
    elif company.president and company.held(company.president) < PRESIDENTS_SHARES:
        draft.add(Elected(name, ""))
    sold = SHARES - company.held(OFFERING) - company.held(TREASURY)
    if company.par and not company.floated and sold * 10 >= table.options["float_percent"]:
        draft.add(Floated(name))
        if table.options["capital"] == "full":
            draft.add(Transfer(BANK, name, SHARES * company.par, "its capital"))
    return state_of(table).companies[name]


def _may_trade(table: Table, player: str, selling: bool = False) -> list[Refusal]:
    now = state_of(table).round
    if now.kind != STOCK:
        return [Refusal("round", "Shares are traded in a stock round.")]
    has_just_bought = selling and now.last_trader == player and not now.passes
    if table.follows_turns and player != table.turn and not has_just_bought:
        return [Refusal("turn", f"It is {table.turn}’s turn, not {player}’s.")]
    return []


def too_many(table: Table, company: Company, player: str) -> list[Refusal]:
    most = table.options["hold_percent"]
    if company.held(player) * 10 > most and not square_of(table, company).has_any("ob"):
        return [Refusal("holding", f"A player may hold {most}% of {company.name} at most.")]
    return []


def _purchase(
    table: Table, draft: Draft, player: str, name: str, pile: str, count: int, price: int
) -> Decision:
    payee = name if pile == TREASURY else BANK
    paid = [Transfer(player, payee, price * count, f"shares of {name}")] if price else []
    company = _move(draft, name, pile, player, count, *paid)
    draft.add(Traded(player))
    now = state_of(table).round
    if now.kind == STOCK and table.follows_turns:
        draft.add(TurnBegan(seats_after(table, player)[0], now.number))
    refusals = [*_may_trade(table, player), *overdraft(table, player, price * count)]
    if (player, name) in now.sold:
        refusals.append(Refusal("sold", f"{player} has sold {name} in this round."))
    refusals += too_many(table, company, player)
    limit = certificate_limit(table)
    if limit and certificates(draft.table, player) > max(limit, certificates(table, player)):
        refusals.append(
            Refusal("certificates", f"{player} is at the limit of {limit} certificates.")
        )
    return Decision(draft.events, refusals)


def par(table: Table, action: Values) -> Decision:
    company, price = company_named(table, action["company"]), action["price"]
    if company.president:
        raise Impossible(f"{company.name} has a par of {table.money(company.par)} already.")
    market, refusals = market_of(table), []
    spot = market.pars().get(price) or (market.nearest(price) if market else None)
    if market and price not in market.pars():
        allowed = names.listing([str(price) for price in market.pars()], 20)
        refusals.append(Refusal("par", f"The par prices are {allowed}, not {price:,}."))
    draft = Draft(table)
    draft.add(Priced(company.name, price, list(spot) if spot else None, is_par=True))
    pile, paid = max(PILES, key=company.held), 0 if action["free"] else price
    player = action["player"]
    bought = _purchase(table, draft, player, company.name, pile, PRESIDENTS_SHARES, paid)
    return bought.also(refusals)


def buy(table: Table, action: Values) -> Decision:
    company, count = company_named(table, action["company"]), action["shares"]
    if not company.par:
        raise Impossible(f"{company.name} has no par yet. Start it with par.")
    stocked = [pile for pile in PILE_NAMED.values() if company.held(pile)]
    if not stocked:
        raise Impossible(f"{company.name} is sold out.")
    pile = PILE_NAMED.get(action["from"], stocked[0])
    price = share_price(company, pile)
    bought = _purchase(table, Draft(table), action["player"], company.name, pile, count, price)
    bought = bought.settling({"from": pile.strip("<>")})
    if count > 1 and table.follows_turns and not square_of(table, company).has_any("b"):
        return bought.also([Refusal("one-share", "A player buys one share in a turn.")])
    return bought


def _sale(table: Table, company: Company, holder: str, count: int) -> tuple[Draft, list[Refusal]]:
    if not company.price:
        raise Impossible(f"{company.name} has no price yet, so its shares cannot be sold.")
    draft, name = Draft(table), company.name
    after = _move(draft, name, holder, POOL, count)
    payee = name if holder == TREASURY else holder
    draft.add(Transfer(BANK, payee, company.price * count, f"shares of {name}"))
    draft.add(*prices.moved(table, company, "down", count))
    refusals, most = [], table.options["pool_percent"]
    if after.held(POOL) * 10 > most:
        refusals.append(Refusal("pool", f"The pool may hold {most}% of {name} at most."))
    if company.president and not after.president:
        reason = f"No other player holds 20% of {name}, so {holder} must keep the president’s 20%."
        refusals.append(Refusal("president", reason))
    return draft, refusals


def sell(table: Table, action: Values) -> Decision:
    company, player = company_named(table, action["company"]), action["player"]
    draft, refusals = _sale(table, company, player, action["shares"])
    state = state_of(table)
    needy = state.companies.get(state.turn.company)
    if needy and needy.president == player and trains.shortfall(table, needy) > table.cash(player):
        if state_of(draft.table).companies[needy.name].president != player:
            reason = f"{player} must stay president of {needy.name} while raising money for it."
            refusals.append(Refusal("president", reason))
        return Decision(draft.events, refusals)
    draft.add(Traded(player, company.name))
    if state.round.short == "SR 1" and not table.options["first_round_sales"]:
        refusals.append(Refusal("first-round", "No shares are sold in the first stock round."))
    return Decision(draft.events, [*_may_trade(table, player, selling=True), *refusals])


def could_raise(table: Table, player: str) -> int:
    """By selling all that the rules let a president sell for a forced train."""

    def proceeds(company: Company, count: int) -> int:
        sale = sell(table, {"company": company.name, "player": player, "shares": count})
        return 0 if sale.refusals else count * company.price

    held = [c for c in state_of(table).companies.values() if c.price and c.held(player)]
    return sum(max(proceeds(c, n + 1) for n in range(c.held(player))) for c in held)


def issue(table: Table, action: Values) -> Decision:
    company = company_named(table, action["company"])
    draft, refusals = _sale(table, company, TREASURY, action["shares"])
    return Decision(draft.events, [*out_of_turn(table, company.name), *refusals])


def redeem(table: Table, action: Values) -> Decision:
    company, draft = company_named(table, action["company"]), Draft(table)
    name, cost = company.name, company.price * action["shares"]
    _move(draft, name, POOL, TREASURY, action["shares"])
    draft.add(Transfer(name, BANK, cost, "its own shares"))
    return Decision(draft.events, [*out_of_turn(table, name), *overdraft(table, name, cost)])


def move_shares(table: Table, action: Values) -> Decision:
    """With no payment, as when a private company brings a share."""
    holders = {**PILE_NAMED, **{player: player for player in table.players}}
    source, target = (holders[known_name("holder", action[end], holders)] for end in ("from", "to"))
    if source == target:
        raise Impossible("The shares would stay where they are. Name two different holders.")
    draft = Draft(table)
    _move(draft, company_named(table, action["company"]).name, source, target, action["shares"])
    return Decision(draft.events)
