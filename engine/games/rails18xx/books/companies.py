"""Adding companies, and the private companies."""

from engine.books.draft import Draft
from engine.books.events import Event, Transfer
from engine.books.ledger import BANK
from engine.books.ruleset import Decision, overdraft
from engine.books.state import MAX_NAME, Table
from engine.core import names
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.games.rails18xx.books.events import Chartered, Floated, PrivateMoved, Traded
from engine.games.rails18xx.books.state import (
    OFFERING,
    PILES,
    STOCK,
    TREASURY,
    known_name,
    listed,
    state_of,
)
from engine.games.rails18xx.lists import company_color

MAX_COMPANIES = 60


def _charter(table: Table, name: str, class_name: str, color: str) -> Chartered:
    if not name or len(name) > MAX_NAME or any(letter < " " for letter in name):
        raise Impossible(f"A company needs a name of 1 to {MAX_NAME} letters.")
    if taken := names.find_exactly(name, [*table.players, BANK, *PILES]):
        raise Impossible(f'A company cannot be called "{name}" as well as {taken}. Rename one.')
    if len(table.companies) >= MAX_COMPANIES and name not in table.companies:
        raise Impossible(f"A game has {MAX_COMPANIES} companies at most.")
    usual = table.companies.get(name) or company_color(len(table.companies))
    pile = OFFERING if table.options["capital"] == "full" else TREASURY
    return Chartered(name, class_name, color or usual, pile)


def charter_listed(draft: Draft) -> None:
    for name, record in listed(draft.table, "companies").items():
        if not names.find_exactly(name, draft.table.companies):
            draft.add(_charter(draft.table, name, record["class"], record["color"]))


def add_company(table: Table, action: Values) -> Decision:
    """One from the game's list that has not floated is started under the same name."""
    name, companies = " ".join(action["name"].split()), state_of(table).companies
    known = companies.get(names.find_exactly(name, companies) or "")
    if known and (known.floated or not action["floated"]):
        raise Impossible(f"{known.name} is in the game already. Choose another name.")
    class_name = known.class_name if known else ""
    if action["class"]:
        class_name = known_name("class", action["class"], listed(table, "classes"))
    name = known.name if known else name
    events: list[Event] = [_charter(table, name, class_name, action["color"])]
    events += [Floated(name)] if action["floated"] else []
    events += [Transfer(BANK, name, action["cash"], "its capital")] if action["cash"] else []
    return Decision(events)


def open_privates(table: Table) -> dict[str, str]:
    """The owner of each, which is the bank until it is sold."""
    owners = {name: state_of(table).owners.get(name, BANK) for name in listed(table, "privates")}
    return {name: owner for name, owner in owners.items() if owner}


def _open_private(table: Table, typed: str) -> str:
    name = known_name("private company", typed, listed(table, "privates"))
    if name not in open_privates(table):
        raise Impossible(f"{name} has closed.")
    return name


def buy_private(table: Table, action: Values) -> Decision:
    name, buyer = _open_private(table, action["private"]), action["buyer"]
    seller = open_privates(table)[name]
    if buyer == seller:
        raise Impossible(f"{name} belongs to {buyer} already. Name another buyer.")
    price = action["price"] if action["price"] >= 0 else listed(table, "privates")[name]["price"]
    events: list[Event] = [PrivateMoved(name, buyer)]
    events += [Transfer(buyer, seller, price, name)] if price else []
    if state_of(table).round.kind == STOCK and buyer in table.seats:
        events.append(Traded(buyer))
    return Decision(events, overdraft(table, buyer, price))


def close_private(table: Table, action: Values) -> Decision:
    return Decision([PrivateMoved(_open_private(table, action["private"]), "")])


def private_income(table: Table) -> list[Event]:
    privates = listed(table, "privates")
    return [
        Transfer(BANK, owner, privates[name]["income"], name)
        for name, owner in open_privates(table).items()
        if owner != BANK and privates[name]["income"]
    ]
