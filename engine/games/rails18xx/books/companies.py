"""Adding companies, and the private companies."""

from dataclasses import dataclass
from typing import Annotated

from engine.books.actions import (
    BANKER,
    Decision,
    overdraft,
)
from engine.books.draft import Draft
from engine.books.events import Event, Transfer
from engine.books.ledger import BANK
from engine.books.state import MAX_NAME
from engine.core import names
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.games.rails18xx.books.actions import (
    InPlay,
    Price,
)
from engine.games.rails18xx.books.events import Chartered, Floated, PrivateMoved, Traded
from engine.games.rails18xx.books.state import (
    OFFERING,
    PILES,
    STOCK,
    TREASURY,
    RailsState,
    known_name,
)
from engine.games.rails18xx.lists import company_color

MAX_COMPANIES = 60
PrivateName = Annotated[str, Ask("Private company")]


def _charter(state: RailsState, name: str, class_name: str, color: str) -> Chartered:
    if not name or len(name) > MAX_NAME or any(letter < " " for letter in name):
        raise Impossible(f"A company needs a name of 1 to {MAX_NAME} letters.")
    if taken := names.find_exactly(name, [*state.players, BANK, *PILES]):
        raise Impossible(f'A company cannot be called "{name}" as well as {taken}. Rename one.')
    if len(state.company_colors) >= MAX_COMPANIES and name not in state.company_colors:
        raise Impossible(f"A game has {MAX_COMPANIES} companies at most.")
    usual = state.company_colors.get(name) or company_color(len(state.company_colors))
    pile = OFFERING if state.rules.capital == "full" else TREASURY
    return Chartered(name, class_name, color or usual, pile)


def charter_listed(draft: Draft[RailsState]) -> None:
    for name, record in draft.state.rules.charters.items():
        if not names.find_exactly(name, draft.state.company_colors):
            draft.add(_charter(draft.state, name, record.class_, record.color))


@dataclass(frozen=True)
class AddCompany(
    InPlay,
    do="add_company",
    label="Add a company",
    typed=("name class cash",),
    figure="cash",
    any_time=True,
):
    """One from the game's list that has not floated is started under the same name."""

    name: Annotated[str, Ask("Name")]
    class_: Annotated[str, Ask("Class")] = ""
    cash: Annotated[int, Ask("Cash from the bank")] = 0
    color: Annotated[str, Ask("Colour", type="color")] = ""
    floated: Annotated[bool, Ask("It has floated already")] = True

    def rule(self, state: RailsState) -> Decision:
        name, companies = " ".join(self.name.split()), state.companies
        known = companies.get(names.find_exactly(name, companies) or "")
        if known and (known.floated or not self.floated):
            raise Impossible(f"{known.name} is in the game already. Choose another name.")
        class_name = known.class_name if known else ""
        if self.class_:
            class_name = known_name("class", self.class_, state.rules.point_classes)
        name = known.name if known else name
        events: list[Event] = [_charter(state, name, class_name, self.color)]
        events += [Floated(name)] if self.floated else []
        events += [Transfer(BANK, name, self.cash, "its capital")] if self.cash else []
        return Decision(events)


def open_privates(state: RailsState) -> dict[str, str]:
    """The owner of each, which is the bank until it is sold."""
    owners = {name: state.owners.get(name, BANK) for name in state.rules.private_named}
    return {name: owner for name, owner in owners.items() if owner}


def _open_private(state: RailsState, typed: str) -> str:
    name = known_name("private company", typed, state.rules.private_named)
    if name not in open_privates(state):
        raise Impossible(f"{name} has closed.")
    return name


@dataclass(frozen=True)
class BuyPrivate(
    InPlay, do="buy_private", label="Buy a private company", figure="price", any_time=True
):
    buyer: Annotated[str, Ask("Buyer", refers="accounts")]
    private: PrivateName
    price: Price = None

    def actor(self, state: RailsState) -> str:
        """No seat takes what is another player's."""
        seller, buyer = (
            open_privates(state)[_open_private(state, self.private)],
            state.manager_of(self.buyer),
        )
        return buyer if seller == BANK or state.manager_of(seller) == buyer else BANKER

    def rule(self, state: RailsState) -> Decision:
        name, buyer = _open_private(state, self.private), self.buyer
        seller = open_privates(state)[name]
        if buyer == seller:
            raise Impossible(f"{name} belongs to {buyer} already. Name another buyer.")
        price = state.rules.private_named[name].price if self.price is None else self.price
        events: list[Event] = [PrivateMoved(name, buyer)]
        events += [Transfer(buyer, seller, price, name)] if price else []
        if state.stage.kind == STOCK and buyer in state.seats:
            events.append(Traded(buyer))
        return Decision(events, overdraft(state, buyer, price))


@dataclass(frozen=True)
class ClosePrivate(InPlay, do="close_private", label="Close a private company", any_time=True):
    private: PrivateName

    def actor(self, state: RailsState) -> str:
        return state.manager_of(open_privates(state)[_open_private(state, self.private)])

    def rule(self, state: RailsState) -> Decision:
        return Decision([PrivateMoved(_open_private(state, self.private), "")])


def private_income(state: RailsState) -> list[Event]:
    privates = state.rules.private_named
    return [
        Transfer(BANK, owner, privates[name].income, name)
        for name, owner in open_privates(state).items()
        if owner != BANK and privates[name].income
    ]


ACTIONS = (AddCompany, BuyPrivate, ClosePrivate)
