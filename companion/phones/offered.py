"""Offers as a phone gets them: only those open to the seat, each with the form that it needs."""

from collections.abc import Iterable
from dataclasses import replace

from engine.books.actions import Offer
from engine.books.referee import Referee
from engine.books.state import GameState
from engine.core.errors import Impossible
from engine.core.fields import Field, Values

_TYPABLE = ("whole", "text", "flag", "choice", "names", "records")
_FIGURE_RULES = {"overdraft", "no-train"}
"""Another figure in the form may do away with these."""
_TURN_RULES = {"turn", "out-of-turn", "round"}


def _field(field: Field, view: GameState) -> Values:
    if field.type == "text" and (known := view.known(field.refers)):
        field = replace(field, type="choice", choices=tuple(known))
    return {
        "key": field.key,
        "label": field.label,
        "type": field.type,
        "low": field.low,
        "choices": field.choices,
        "refers": field.refers,
        "parts": [_field(part, view) for part in field.parts],
    }


class Sifter:
    """It judges on the seat's own view, so that the list tells nothing of another's secrets."""

    def __init__(self, referee: Referee, view: GameState, player: str) -> None:
        self._referee, self._view, self._player = referee, view, player
        self._untimely: set[tuple[str, ...]] = set()
        """Offers of one shape that must wait for the turn need not each be judged."""
        self.refers: set[str] = set()

    def _is_open(self, offer: Offer) -> bool:
        referee, view, action = self._referee, self._view, offer.action.as_json()
        shape = (action["do"], *action)
        if offer.against or shape in self._untimely or offer.action.actor(view) != self._player:
            return False
        if any(field.type not in _TYPABLE for field in offer.fields):
            return False
        figures = (f for f in offer.fields if f.type == "whole" and not action.get(f.key))
        least = {field.key: max(1, int(field.low)) for field in figures}
        try:
            refusals = referee.ruling(
                view, referee.read(view, action | least, self._player)
            ).refusals
        except Impossible:
            return bool(offer.asks)
        rules = {refusal.rule for refusal in refusals}
        if rules & _TURN_RULES:
            self._untimely.add(shape)
        return not rules or (bool(offer.asks) and rules <= _FIGURE_RULES)

    def one(self, offer: Offer | None) -> Values | None:
        if not offer or not self._is_open(offer):
            return None
        fields = offer.fields
        self.refers |= {each.refers for field in fields for each in (field, *field.parts)} - {""}
        money = self._view.money(abs(offer.price)) if offer.price else ""
        return {
            "label": offer.label,
            "price": f"+{money}" if money and (offer.price or 0) < 0 else money,
            "group": offer.group,
            "topic": offer.topic,
            "note": offer.note,
            "action": offer.action.as_json(),
            "fields": [_field(field, self._view) for field in fields],
        }

    def all(self, offers: Iterable[Offer]) -> list[Values]:
        return list(filter(None, map(self.one, offers)))
