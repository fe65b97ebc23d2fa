"""The cards of a boxed game, typed once and remembered for the next evening."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from engine.books.state import DISCARDS
from engine.core import fields, files, folders, names, toml_values
from engine.core.errors import BoardwrightError, Impossible
from engine.games.crayon.books.state import CrayonState, Demand
from engine.games.crayon.cards import DEMANDS

FORMAT = 1
Cards = dict[str, list[dict[str, Any]]]
"""Demands by the card's number."""


def _path(edition: str) -> Path:
    return folders.user_folder() / "cards" / f"{names.file_stem(edition or 'crayon')}.toml"


def editions() -> list[str]:
    """Those of which cards are remembered."""
    return sorted(path.stem for path in _path("").parent.glob("*.toml"))


def read_cards(path: Path) -> Cards:
    text = toml_values.with_plain_spaces(files.read_text(path))
    raw = toml_values.parse(text.replace("\r\n", "\n").replace("\r", "\n"), str(path))
    try:
        top = fields.table("the file", raw, ("format", "cards"))
        if fields.whole("format", top.get("format", FORMAT), low=1) > FORMAT:
            raise fields.FieldError("format", "it is from a newer release. Update Boardwright.")
        for key in sorted(top.keys() - {"format", "cards"}):
            raise fields.FieldError(key, f"{key} belongs under a line that reads [cards].")
        listed = fields.table("cards", top.get("cards", {}))
    except fields.FieldError as error:
        raise BoardwrightError(f"{path}: {error}") from None
    cards: Cards = {}
    for card, demands in listed.items():
        try:
            cards[card.strip()] = fields.read_value(DEMANDS, demands)
        except fields.FieldError as error:
            raise BoardwrightError(f"{path}, card {card}: {error}") from None
    return cards


def remembered_cards(edition: str) -> Cards:
    path = _path(edition)
    return read_cards(path) if files.is_file(path) else {}


def remember_card(edition: str, card: str, demands: list[dict[str, Any]]) -> None:
    """A file that cannot be read is reported, never replaced."""
    cards = remembered_cards(edition)
    cards[names.find_exactly(card, cards) or card] = demands
    text = f"format = {FORMAT}\n\n[cards]\n{toml_values.pairs_text(cards)}"
    files.ensure_folder(_path(edition).parent)
    files.write_bytes(_path(edition), text.encode())


def remember_discards(state: CrayonState) -> None:
    """A card of a secret hand waits until it is discarded, or others would be offered its names.

    It takes the state with every secret.
    """
    discards = {state.numbers[card]: card for card in state.hand(DISCARDS) if card in state.numbers}
    if state.has_board or not discards:
        return
    known = remembered_cards(state.rules.edition)
    for number, card in discards.items():
        face = _as_typed(state.demands[card])
        if known.get(number) != face and not number.startswith("#"):  # those have no number
            remember_card(state.rules.edition, number, face)


def _as_typed(face: Iterable[Demand]) -> list[dict[str, Any]]:
    return [{"city": city, "load": load, "pay": pay} for _, city, load, pay in face]


def typed_cards(state: CrayonState) -> tuple[Cards, str]:
    """Those of this game and of earlier ones, and what is wrong if those cannot be read."""
    cards = {card: _as_typed(face) for card, face in state.demands.items()}
    try:
        return remembered_cards(state.rules.edition) | cards, ""
    except BoardwrightError as error:
        return cards, str(error)


def with_remembered_card(state: CrayonState, action: dict[str, Any]) -> dict[str, Any]:
    """So that `draw 41` is enough for a card that was typed on an earlier evening."""
    if action["do"] != "draw" or state.has_board or "card" not in action:
        return action
    cards = typed_cards(state)[0]
    if not (card := names.find(action["card"], cards)):
        raise Impossible(
            f"Card {names.shorten(action['card'])} is new. Type it once with “Enter a card” on "
            "the Game page."
        )
    return action | {"demands": cards[card]}
