"""Event cards: what each kind does when it is drawn."""

from typing import Any

from engine.books.draft import Draft
from engine.books.events import Transfer, TurnsToMiss
from engine.books.ledger import BANK
from engine.books.ruleset import Decision
from engine.books.state import Table
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.core.names import find, fold, hint, listing
from engine.games.crayon.books import events
from engine.games.crayon.books.state import state_of
from engine.games.crayon.books.turns import actor, title_of
from engine.games.crayon.cards import EVENT_FIELDS, EVENT_KINDS, USUAL_BRACKETS

LASTING = ("storm", "snow", "flood", "strike")


def event_face(values: Values) -> dict[str, Any]:
    """Only what the rules read, so that it can be stored with the game."""
    face = {f.key: values[f.key] for f in EVENT_FIELDS if values.get(f.key)}
    face["brackets"] = [{"from": b["from"], "tax": b["tax"]} for b in face.get("brackets", ())]
    return face | {"kind": fold(face.get("kind", ""))}


def summary(card: Values, drawer: str) -> str:
    cities, within = card.get("cities", ()), card.get("within", 0)
    area = (f" within {within} of " if within else " in ") + listing(cities) if cities else ""
    closed = (
        f"; no moving or building on {listing(card['closes']).lower()}"
        if card.get("closes")
        else ""
    )
    effects = {
        "derailment": f"Trains{area} lose a turn and a load.",
        "storm": f"Half speed{area}{closed}.",
        "snow": f"Half speed{area}{closed}.",
        "flood": f"Bridges over the {card.get('river') or 'river'} are gone; none may be built.",
        "strike": f"No loading or delivery{area}."
        if cities
        else f"No train may use {drawer}’s track.",
        "tax": "Everyone pays by their cash.",
    }
    return f"{title_of(card)}. {effects.get(card['kind'], card.get('text', ''))}".strip()


def _derail(draft: Draft, player: str, load: str = "") -> None:
    aboard = state_of(draft.table).train(player).loads
    if draft.table.follows_turns:
        draft.add(TurnsToMiss(player, 1))
    if load or aboard:
        draft.add(events.Loaded(player, load or aboard[-1], "lost"))


def resolve(draft: Draft, drawer: str, card: dict[str, Any]) -> None:
    table, kind = draft.table, card["kind"]
    draft.add(events.Happened(drawer, card, kind in LASTING, summary(card, drawer)))
    if kind == "tax":
        for player in table.seats:
            cash = table.cash(player)
            brackets = [
                (b["from"], b["tax"])
                for b in card["brackets"] or USUAL_BRACKETS
                if b["from"] <= cash
            ]
            if brackets and (tax := min(cash, max(brackets)[1])) > 0:
                draft.add(Transfer(player, BANK, tax, "tax"))
    elif kind in ("derailment", "flood") and state_of(table).has_board:
        from engine.games.crayon.rails import event_areas

        if kind == "flood":
            draft.add(*event_areas.wash_out(table, card))
        for player in (
            event_areas.trains_within(table, card)
            if kind == "derailment" and table.is_on("moves")
            else ()
        ):
            _derail(draft, player)


def enter_event(table: Table, action: Values) -> Decision:
    """An event from a printed card, as the table types it."""
    (player, refusals), card, draft = (
        actor(table, action, any_time=True),
        event_face(action),
        Draft(table),
    )
    if card["kind"] not in EVENT_KINDS:
        raise Impossible(
            f'There is no kind of event called "{card["kind"]}". {hint(card["kind"], EVENT_KINDS)}'
        )
    if state_of(table).has_board:
        from engine.games.crayon.rails import event_areas

        event_areas.check_names(table, card)
    resolve(draft, player, card)
    return Decision(draft.events, refusals)


def derail(table: Table, action: Values) -> Decision:
    (player, refusals), draft = actor(table, action, any_time=True), Draft(table)
    load = action["load"] and find(action["load"], state_of(table).train(player).loads)
    if load is None:
        raise Impossible(f"{player} carries no {action['load']}.")
    _derail(draft, player, load)
    if not draft.events:
        raise Impossible(f"{player} has no load to lose, and turns are not followed.")
    return Decision(draft.events, refusals)


def end_event(table: Table, action: Values) -> Decision:
    happenings, position = state_of(table).happenings, action["number"] - 1
    if table.replay:  # the events before it in the list may have changed
        title = next((e.title for e in table.replay.events if isinstance(e, events.Passed)), "")
        titles = [title_of(happening.card) for happening in happenings]
        if not table.replay.is_replaced and titles[position : position + 1] != [title]:
            if title not in titles:
                raise Impossible(f"“{title}” would not be in force.")
            position = titles.index(title)
    if position >= len(happenings):
        raise Impossible(f"There is no event {position + 1}; {len(happenings)} are in force.")
    return Decision([events.Passed(position, title_of(happenings[position].card))])
