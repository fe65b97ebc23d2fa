"""From an action, as sent or typed, to a decision; and from a game's offers to those open now."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from engine.books import chance, seating
from engine.books.actions import BANKER, CASH, Action, Decision, Offer
from engine.books.bookkeeping import Amend, Note, Pay, SetOption
from engine.books.entries import Entry
from engine.books.events import Event
from engine.books.ledger import BANK
from engine.books.ruleset import RuleSet
from engine.books.state import GameState, TurnId
from engine.core import fields, names
from engine.core.declared import build, fields_of, values_of
from engine.core.errors import Impossible
from engine.core.fields import Field, FieldError, Values

_NOUNS = {"players": "player", "accounts": "player", "decks": "deck", "companies": "company"}


class OpenOffer(NamedTuple):
    offer: Offer
    is_complete: bool
    """Whether its action will be accepted as it stands."""


def apply(state: GameState, number: int, events: Iterable[Event]) -> None:
    state.entry = number
    for event in events:
        event.apply(state)


def _spelt(state: GameState, refers: str, name: str) -> str:
    known = state.known(refers)
    found = name if name in known else names.find(name, known)
    if found is None:
        has_companies = refers == "accounts" and state.company_colors
        noun = "player or company" if has_companies else _NOUNS[refers]
        raise Impossible(
            f'There is no {noun} called "{names.shorten(name)}". {names.hint(name, known)}'
        )
    return found


def _as_text(value: object) -> object:
    """A card or a die's face may be given as a bare number."""
    if isinstance(value, list):
        return [str(item) if type(item) is int else item for item in value]
    return str(value) if type(value) is int else value


def _checked(state: GameState, field: Field, value: object) -> object:
    is_text = field.type in ("text", "names")
    checked = fields.read_value(field, _as_text(value) if is_text else value)
    if field.refers not in _NOUNS:
        return checked
    if field.type == "names":
        return [_spelt(state, field.refers, name) for name in checked]
    return _spelt(state, field.refers, checked)


def _refuse_slips(declared: Sequence[Field], given: Values) -> None:
    absent = [field.key for field in declared if field.key not in given]
    for key in list(given.keys() - {"do", *(field.key for field in declared)})[:20]:
        if meant := names.nearest(key, absent):
            raise Impossible(f'This action has no "{key}". Did you mean "{meant}"?')


class Referee:
    def __init__(self, rules: RuleSet[Any]) -> None:
        self.rules = rules
        payments = (Pay,) if rules.has_money else ()
        common = (*payments, Amend, *seating.ACTIONS, *chance.ACTIONS, SetOption, Note)
        kept = (kind for kind in common if kind.do not in rules.omits)
        self.actions = {kind.do: kind for kind in (*kept, *rules.actions)}
        self._names = tuple(self.actions)

    def read(self, state: GameState, raw: object, seat: str = BANKER) -> Action:
        """An action that comes from a seat is that player's, and has only their rights."""
        if isinstance(raw, Action):
            raw = raw.as_json()
        if not isinstance(raw, dict) or not all(isinstance(key, str) for key in raw):
            raise Impossible('An action is one JSON object, such as {"do": "end_turn"}.')
        try:
            given = raw if "do" in raw else fields.table("the action", raw, ("do",))
            if "do" not in given:
                raise fields.missing("do", given)
            kind = self.actions[fields.choice("do", given["do"], self._names)]
            declared = fields_of(kind)
            given = fields.table("the action", given, ["do", *(field.key for field in declared)])
            values = {}
            for field in declared:
                if field.key in given:
                    values[field.key] = _checked(state, field, given[field.key])
                elif seat and field.key == "player" and field.refers == "players":
                    values[field.key] = seat
                elif field.default is None:
                    raise fields.missing(field.key, given)
        except FieldError as error:
            raise Impossible(str(error)) from None
        if given.keys() - values.keys() != {"do"}:
            _refuse_slips(declared, given)
        action = build(kind, values)
        if seat:
            self._hold_to_seat(state, action, seat)
        return action

    def _hold_to_seat(self, state: GameState, action: Action, seat: str) -> None:
        if seat not in state.seats:
            raise Impossible(f"{seat} is not playing.")
        if action.force:
            raise Impossible("Only the banker can overrule a rule.")
        actor = action.actor(state)
        if actor == BANKER:
            raise Impossible(f"That is for the banker to enter, not for {seat}.")
        if actor != seat:
            raise Impossible(f"That is for {actor} to do, not for {seat}.")

    def ruling(self, state: GameState, action: Action) -> Decision:
        """What the action's own rule says."""
        try:
            if isinstance(action, SetOption):
                return action.change(state, self.rules.options)
            return action.decide(state)
        except FieldError as error:
            raise Impossible(str(error)) from None

    def completed(self, state: GameState, decision: Decision) -> Decision:
        """With whatever follows from its events."""
        more = self.rules.aftermath(state, decision.events)
        return replace(decision, events=[*decision.events, *more]) if more else decision

    def decide(self, state: GameState, action: Action) -> Decision:
        return self.completed(state, self.ruling(state, action))

    def entry_for(self, state: GameState, action: Action, decision: Decision, time: str) -> Entry:
        asked = action.as_json()
        filled = values_of(decision.settled) if decision.settled else {}
        settled = {key: value for key, value in filled.items() if asked.get(key) != value}
        return Entry(
            state.entry + 1,
            time,
            list(decision.events),
            tuple(refusal.rule for refusal in decision.refusals),
            asked,
            settled or None,
            None if action.any_time else state.turn_id,
        )

    def resume(self, state: GameState, turn: TurnId) -> Sequence[Event]:
        """The events that bring the game to a turn that the table is known to have played."""
        if resume := self.rules.correcting.resume:
            return self.completed(state, Decision(resume(state, turn))).events
        if not turn.who or not state.follows_turns:
            return ()
        giving = self.read(state, seating.GiveTurn(turn.who, int(turn.round)))
        return self.decide(state, giving).events

    def offers(self, view: GameState, player: str) -> Iterator[Offer]:
        """All that is worth showing the banker, who may overrule what the rules refuse."""
        yield from self.rules.offers(view, player)
        if view.options.get("dice"):
            yield from chance.DICE_OFFERS
        if self.rules.has_money:
            asks = ("to", "amount")
            yield Offer("Pay", Pay(player, BANK, 0), asks=asks, group=CASH)
            yield Offer("Take from the bank", Pay(BANK, player, 0), asks=("amount",), group=CASH)

    def open_offers(self, state: GameState, player: str) -> Iterator[OpenOffer]:
        """Those that the player's seat may take, and that no rule refuses."""
        view = self.rules.secrets.view(state, player)
        for offer in (*self.offers(view, player), *self.rules.board_offers(view, player)):
            if offer.against or player not in state.seats or offer.action.actor(state) != player:
                continue
            try:
                if not self.decide(state, self.read(state, offer.action, player)).refusals:
                    yield OpenOffer(offer, is_complete=True)
            except Impossible:
                if offer.asks:
                    yield OpenOffer(offer, is_complete=False)
