"""What the first train of a kind, or the end of a round, brings about."""

from engine.books.draft import Draft
from engine.books.events import Transfer
from engine.books.ledger import BANK
from engine.core.names import fold
from engine.games.rails18xx.books import mergers, privates, supply
from engine.games.rails18xx.books.events import (
    LastSetFixed,
    MayNationalise,
    PhaseBegan,
    Rusted,
    TrainMoved,
    WarBegan,
)
from engine.games.rails18xx.books.state import GONE, POOL, RailsState, by_price
from engine.games.rails18xx.title import Phase


def _rust(draft: Draft[RailsState], train: str) -> None:
    draft.add(*(Rusted(side.name) for side in supply.sides_of(draft.state, train)))


def _events_of(draft: Draft[RailsState], phase: Phase) -> None:
    state, events = draft.state, set(map(fold, phase.events))
    if "war" in events:
        draft.add(WarBegan([company.name for company in by_price(state) if company.trains]))
    if "bank buys privates" in events:
        privates.bank_buys_all(draft)
    for company in by_price(state):
        is_trainless = "nationalise trainless" in events and company.last_run and not company.trains
        if not state.kind_of(company).minor:
            draft.add(*([MayNationalise(company.name)] if is_trainless else []))
        elif company.floated and (is_trainless or "nationalise minors" in events):
            mergers.nationalise(draft, company.name)
    if phase.last_rounds and not state.last_set:
        draft.add(LastSetFixed(state.stage.number + 1, phase.last_rounds))


def follow(draft: Draft[RailsState], before: Phase | None) -> None:
    """Whatever begins with the phases that have been reached since."""
    phases, now = draft.state.rules.phases, draft.state.phase
    if before and now:
        for phase in phases[phases.index(before) + 1 : phases.index(now) + 1]:
            draft.add(PhaseBegan(phase.name))
            _events_of(draft, phase)


def take_from_bank(draft: Draft[RailsState], train: str, target: str) -> None:
    state, rules = draft.state, draft.state.rules
    front, phase, is_first = rules.front_of(train).name, state.phase, not state.has_come(train)
    draft.add(TrainMoved(train, BANK, target))
    if not is_first:
        return
    for kind in rules.trains:
        if rules.front_of(kind.rusts_on).name == front:
            _rust(draft, kind.name)
    for pooled in [each for each in state.pool_trains if supply.is_obsolete(state, each)]:
        draft.add(TrainMoved(pooled, POOL, GONE))
    follow(draft, phase)
    privates.close_on_train(draft, front)


def after_operating_round(draft: Draft[RailsState]) -> None:
    state, now = draft.state, draft.state.stage
    for kind in state.rules.trains:
        if kind.rusts_after == now.short:
            for company in list(state.companies.values()):
                if scrap := kind.scrap_value * company.trains.count(kind.name):
                    draft.add(Transfer(BANK, company.name, scrap, "scrap"))
            _rust(draft, kind.name)
    export = state.phase.export if state.phase else "never"
    if export == "each round" or (export == "each set" and now.part >= now.parts):
        for lot in supply.to_come(state)[:1]:
            if state.rules.front_of(lot.train).exported:
                take_from_bank(draft, lot.train, GONE)
