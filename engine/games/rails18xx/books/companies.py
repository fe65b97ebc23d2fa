"""Chartering a company, and closing one."""

from dataclasses import dataclass
from typing import Annotated

from engine.books.actions import Decision
from engine.books.draft import Draft
from engine.books.events import Event, Transfer
from engine.books.ledger import BANK
from engine.books.state import MAX_NAME
from engine.core import names
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.games.rails18xx.books.actions import InPlay
from engine.games.rails18xx.books.events import Chartered, Closed, Floated, PrivateMoved
from engine.games.rails18xx.books.state import (
    OFFERING,
    PILES,
    TREASURY,
    RailsState,
    known_name,
    privates_of,
)
from engine.games.rails18xx.lists import company_color

MAX_COMPANIES = 60


def charter(state: RailsState, name: str, class_name: str, color: str, kind: str) -> Chartered:
    if not name or len(name) > MAX_NAME or any(letter < " " for letter in name):
        raise Impossible(f"A company needs a name of 1 to {MAX_NAME} letters.")
    # The player Bo and the company BO can be told apart, and both are real.
    if taken := name if name in state.players else names.find_exactly(name, [BANK, *PILES]):
        raise Impossible(f'A company cannot be called "{name}" as well as {taken}. Rename one.')
    if len(state.company_colors) >= MAX_COMPANIES and name not in state.company_colors:
        raise Impossible(f"A game has {MAX_COMPANIES} companies at most.")
    usual = state.company_colors.get(name) or company_color(len(state.company_colors))
    figures = state.rules.kind_named(kind)
    pile = OFFERING if figures.capital == "full" else TREASURY
    return Chartered(name, class_name, color or usual, pile, figures.name, figures.shares)


def charter_listed(draft: Draft[RailsState]) -> None:
    for listed in draft.state.rules.companies:
        if not names.find_exactly(listed.name, draft.state.company_colors):
            draft.add(charter(draft.state, listed.name, listed.class_, listed.color, listed.kind))


def close(draft: Draft[RailsState], name: str, how: str, heir: str = BANK) -> None:
    """Its cash and privates go to the heir, and the privates close if that is the bank."""
    state = draft.state
    if (cash := state.cash(name)) > 0:
        draft.add(Transfer(name, heir, cash, "its closing"))
    for private in privates_of(state, name):
        draft.add(PrivateMoved(private.name, "" if heir == BANK else heir))
    draft.add(Closed(name, how))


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
    kind: Annotated[str, Ask("Kind")] = ""

    def rule(self, state: RailsState) -> Decision:
        name = " ".join(self.name.split())
        name = names.find_exactly(name, state.company_colors) or name
        known, rules = state.companies.get(name), state.rules
        if known and (known.floated or not self.floated):
            raise Impossible(f"{name} is in the game already. Choose another name.")
        if not known and (taken := names.find_exactly(name, state.players)):
            raise Impossible(f'A company cannot be called "{name}" as well as {taken}. Rename one.')
        class_name, kind = (known.class_name, known.kind) if known else ("", "")
        if self.class_:
            class_name = known_name("class", self.class_, rules.point_classes)
        if self.kind and not known:
            kind = known_name("kind of company", self.kind, [each.name for each in rules.kinds])
        events: list[Event] = [charter(state, name, class_name, self.color, kind)]
        events += [Floated(name)] if self.floated else []
        events += [Transfer(BANK, name, self.cash, "its capital")] if self.cash else []
        return Decision(events)
