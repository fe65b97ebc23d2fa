"""Before the first stock round: what is in play, and who has the priority deal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from engine.books import seating
from engine.books.actions import Decision, refuse_if
from engine.books.draft import Draft
from engine.books.events import Event
from engine.books.ledger import BANK
from engine.core import fields, names
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.games.rails18xx.books import companies, privates
from engine.games.rails18xx.books.actions import InPlay
from engine.games.rails18xx.books.events import Chosen, Closed, Opened
from engine.games.rails18xx.books.state import RailsState, known_name
from engine.games.rails18xx.title import Charter, Private, by_players


def has_lots(state: RailsState) -> bool:
    """Whether anything is drawn at the start of this title."""
    rules = state.rules
    return bool(rules.lot_sizes) or any(len(power.companies) > 1 for power in rules.powers)


class _Lots:
    """Gives the usual choice, which is the first, or else the app's draw."""

    def __init__(self, state: RailsState, is_drawn: bool) -> None:
        self._state, self._is_drawn = state, is_drawn
        self.draws: list[list[str]] = []

    def one_of(self, lot: str, among: Sequence[str]) -> str:
        if not self._is_drawn or len(among) == 1:
            return among[0]
        self.draws.append([lot, self._state.draw_from(lot, among, len(self.draws))])
        return self.draws[-1][1]

    def in_play(self, listed: Sequence[Charter | Private]) -> list[str]:
        players, kept = len(self._state.seats), set()
        size = by_players(self._state.rules.lot_sizes, players, len(listed))
        for lot in dict.fromkeys(each.lot for each in listed if each.lot):
            among = [each.name for each in listed if each.lot == lot]
            for _ in range(min(size, len(among))):
                kept.add(self.one_of(lot, [name for name in among if name not in kept]))
        return [each.name for each in listed if not each.lot or each.name in kept]


@dataclass(frozen=True)
class SetUp(InPlay, do="set_up", label="Set up", any_time=True):
    """What it leaves out is as usual."""

    companies: Annotated[tuple[str, ...], Ask("Companies")] = ()
    privates: Annotated[tuple[str, ...], Ask("Private companies")] = ()
    shares_with_privates: Annotated[object, Ask("Shares that come with privates")] = ()

    def _given(self, state: RailsState) -> dict[str, str]:
        given = {}
        for typed, shares in fields.table(
            "shares_with_privates", self.shares_with_privates or {}
        ).items():
            private = known_name("private company", typed, state.rules.private_named)
            if not state.rules.power(private, "shares", "presidency"):
                raise Impossible(f"No share comes with {private}.")
            company = fields.text("company", fields.table(typed, shares).get("company"))
            given[private] = known_name("company", company, state.rules.charters)
        return given

    def choice(self, state: RailsState, is_drawn: bool = False) -> Chosen:
        rules, lots, given = state.rules, _Lots(state, is_drawn), self._given(state)
        wanted = [each for each in rules.privates if each.min_players <= len(state.seats)]
        charters = [known_name("company", name, rules.charters) for name in self.companies]
        chosen = [
            known_name("private company", name, rules.private_named) for name in self.privates
        ]
        charters, chosen = charters or lots.in_play(rules.companies), chosen or lots.in_play(wanted)
        drawn = {}
        for name in chosen:
            power = rules.power(name, "shares", "presidency")
            among = [c for c in power.companies if names.find_exactly(c, charters)] if power else []
            if (among and given.get(name, among[0]) != among[0]) or len(among) > 1:
                drawn[name] = given.get(name) or lots.one_of(name, among)
        return Chosen(charters, chosen, drawn, lots.draws)

    def rule(self, state: RailsState) -> Decision:
        return _decide(state, self.choice(state))


@dataclass(frozen=True)
class DrawLots(InPlay, do="draw_lots", label="Draw what is in play", any_time=True):
    def rule(self, state: RailsState) -> Decision:
        return _decide(state, SetUp().choice(state, is_drawn=True))


def may_set_up(state: RailsState) -> bool:
    return not state.has_opened and not any(state.owners.values())


def _decide(state: RailsState, chosen: Chosen) -> Decision:
    if not may_set_up(state):
        raise Impossible("The game has begun. Undo, or strike out, what was bought first.")
    enter(draft := Draft(state), chosen)
    return Decision(draft.events)


def enter(draft: Draft[RailsState], chosen: Chosen) -> None:
    state = draft.state
    draft.add(chosen)
    for name, listed in state.rules.charters.items():
        if name in state.companies and name not in chosen.companies:
            draft.add(Closed(name))
        elif name not in state.companies and name in chosen.companies:
            draft.add(companies.charter(state, name, listed.class_, listed.color, listed.kind))


def set_up(draft: Draft[RailsState]) -> None:
    companies.charter_listed(draft)
    rules, usual = draft.state.rules, SetUp().choice(draft.state)
    if (len(usual.companies), len(usual.privates)) != (len(rules.companies), len(rules.privates)):
        enter(draft, replace(usual, drawn={}))


@dataclass(frozen=True)
class PayPrivates(InPlay, do="pay_privates", label="All passed: pay the privates", any_time=True):
    def rule(self, state: RailsState) -> Decision:
        if not (income := privates.income(state)):
            raise Impossible("Nobody owns a private with an income.")
        reason = "After the opening, privates pay when an operating round begins."
        return Decision(income, refuse_if(not state.is_opening, "opening", reason))


class GiveTurn(seating.GiveTurn):
    """In the opening, it names who has the priority deal."""

    def closing(self, state: RailsState, passing: Sequence[Event]) -> Sequence[Event]:
        if not state.is_opening:
            return passing
        draft = Draft(state)
        for name, owner in privates.in_the_opening(state).items():
            if owner == BANK and state.rules.unsold_privates_leave:
                privates.close(draft, name)
        return [*draft.events, Opened(self.player), *passing]


ACTIONS = (SetUp, DrawLots, PayPrivates, GiveTurn)
