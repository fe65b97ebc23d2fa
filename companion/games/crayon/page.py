"""The page for a turn of crayon rails: players, the board or a tally, and the hand."""

import importlib
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from companion.answer_line import AnswerLine
from companion.banker import Banker
from companion.games import GamePage
from companion.games.crayon.action_bar import ActionBar
from companion.games.crayon.hand import HandPanel
from companion.games.crayon.roster import Roster
from companion.games.crayon.seat import Seat
from companion.games.crayon.tally import Tally
from companion.games.crayon.turn_clock import TurnClock
from companion.side_tabs import lazy_board, scene_of
from companion.touch_controls import as_toggle, big_button
from engine.books.events import Transfer
from engine.books.state import DISCARDS
from engine.core.errors import BoardwrightError
from engine.core.names import shorten
from engine.games.crayon.books.events import Declared, Happened, Tied
from engine.games.crayon.books.reports import goal, in_force
from engine.games.crayon.books.state import TRACK, CrayonState
from engine.games.crayon.remembered_cards import remember_discards
from engine.render.scene import Scene
from widgets import controls, layouts
from widgets.appearance import GOOD, WARNING
from widgets.layouts import STRETCH
from widgets.tasks import wait_for

if TYPE_CHECKING:
    from companion.games.crayon.play_view import PlayView

_SIDE_WIDTH, _MOST_NEWS = 330, 400
_HINTS = {
    "move": "Tap a white dot to move there, or a far city to head for it. Black dots cost a fee.",
    "place": "Tap the city where your train starts.",
    "build": "Drag from a major city or your own track, or tap two points for the cheapest line.",
    "strike": "Tap the track that is wrong. All that was entered with it goes, and is paid back.",
}


def _prepare_board(banker: Banker[CrayonState]) -> Scene | str:
    """All that is slow, scipy among it, before the board is first used."""
    importlib.import_module("companion.games.crayon.play_view")
    importlib.import_module("engine.games.crayon.rails.access")
    if isinstance(scene := scene_of(banker.session), Scene):
        importlib.import_module("engine.games.crayon.graph").graph_of(scene.board)
    return scene


class Page(GamePage):
    def __init__(self, banker: Banker[CrayonState]) -> None:
        super().__init__()
        self.seat = seat = Seat(banker, self)
        self.roster, self.hand, self.action_bar = Roster(seat), HandPanel(seat), ActionBar(seat)
        self.tally, self.answer = Tally(seat), AnswerLine(banker)
        self.clock, self.goal = TurnClock(seat), controls.label(muted=True, wrap=True)
        self.news = controls.label(points=10, bold=True, wrap=True)
        banker.finish_turn = self.tally.pay
        seat.said.connect(self.answer.say)
        self.view: PlayView | None = None
        self._board = lazy_board(partial(_prepare_board, banker), self._make_view)
        self._middle = layouts.stack(self.tally, self._board)
        self.mode_buttons = {
            mode: big_button(self.tr(text), partial(self._set_mode, mode), points=11)
            for mode, text in (("move", "Move"), ("build", "Build"), ("tally", "Count track"))
        }
        for button in self.mode_buttons.values():
            as_toggle(button)
        self.offer_button = big_button(
            self.tr("Build this line"),
            lambda: self.view.accept_offer() if self.view else None,
            "circle-check",
            points=11,
        )
        self.standings_button = big_button(
            self.tr("Standings"), self.show_standings, "flag", points=11
        )
        self._is_counting, self._discards = False, 0
        self._lay_out()
        seat.changed.connect(self._refresh)
        seat.striking.connect(partial(self._set_mode, "strike"))
        banker.changed.connect(self._remember_discards)
        banker.entered.connect(self._entered)
        banker.heard.connect(self._tell)
        seat.changed.emit()
        if banker.state.entry:
            self.answer.say_last_entry()

    def _lay_out(self) -> None:
        buttons = *self.mode_buttons.values(), self.offer_button, self.standings_button
        for button in buttons:
            button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        bar = layouts.row(*buttons, (self.answer, 1), spacing=4)
        notices = layouts.row((self.news, 1), self.clock)
        middle = layouts.column(notices, (self._middle, 1), spacing=4)
        self._table = layouts.row(self.roster, (middle, 1))
        left = layouts.column((self._table, 1), bar, spacing=4)
        panel = QWidget()
        panel.setFixedWidth(_SIDE_WIDTH)
        side = (self.hand, 100), STRETCH, self.goal, self.action_bar
        layouts.column(*side, on=panel, margin=(0, 0, 0, 2), spacing=2)
        layouts.row((left, 1), panel, on=self, margin=0)

    def is_of_use(self) -> bool:
        rules = self.seat.state.rules
        kept = rules.cards, rules.loans, rules.trains, rules.loads, rules.fees, rules.events
        return any(
            (
                *kept,
                rules.winning,
                rules.turn_seconds,
                self.seat.state.winner,
                self.seat.state.uses_board,
            )
        )

    def headline(self) -> str:
        winner = self.seat.state.winner
        return winner and self.tr("{} won").format(shorten(winner, 20))

    def shows_board(self) -> bool:
        return self.seat.state.uses_board

    def _make_view(self, scene: Scene) -> "PlayView":
        from companion.games.crayon.play_view import PlayView  # numpy and scipy

        self.view = PlayView(scene, self.seat)
        self.view.offer_changed.connect(self._show_modes)
        self._show_modes()
        self._hint()
        return self.view

    def _advice(self) -> str:
        if not self.view or not self.view.mode:
            return ""
        is_placed = self.seat.state.train(self.seat.player).at is not None
        return self.tr(
            _HINTS["place" if self.view.mode == "move" and not is_placed else self.view.mode]
        )

    def _hint(self) -> None:
        if advice := self._advice():
            self.answer.say(advice)

    def _set_mode(self, mode: str) -> None:
        self._is_counting = mode == "tally" and not self._is_counting
        if self.view and mode != "tally":
            self.view.set_mode(mode)
            self._hint()
        self._refresh()

    def _remember_discards(self) -> None:
        discards, self._discards = self._discards, self.seat.state.cards_held(DISCARDS)
        try:
            if discards != self._discards:
                remember_discards(cast(CrayonState, self.seat.banker.session.state))
        except BoardwrightError as error:
            self.answer.say(str(error), WARNING)

    def _refresh(self) -> None:
        state, Direction = self.seat.state, QBoxLayout.Direction
        is_above = self.roster.is_a_strip
        self._table.setDirection(Direction.TopToBottom if is_above else Direction.LeftToRight)
        self._table.setSpacing(4 if is_above else 8)
        news = shorten("   ".join(in_force(state)), _MOST_NEWS)
        for label, text in ((self.news, news), (self.goal, goal(state))):
            label.setText(text)
            label.setVisible(bool(text))
        if self.seat.state.uses_board:
            self._board.wake()
        is_on_board = self.seat.state.uses_board and not self._is_counting
        self._middle.setCurrentWidget(self._board if is_on_board else self.tally)
        self.standings_button.setVisible(bool(self.seat.state.winner))
        for part in (self.tally, self.hand):
            part.setEnabled(not self.seat.state.winner)
        self._show_modes()

    def _show_modes(self) -> None:
        view, state = self.view, self.seat.state
        played = {
            "move": state.uses_moves,
            "build": state.uses_track,
            "tally": not state.uses_track,
        }
        for mode, button in self.mode_buttons.items():
            button.setVisible(state.uses_board and played[mode] and not state.winner)
            button.setEnabled(mode == "tally" or bool(view and mode in view.modes))
            button.setChecked(mode == ("tally" if self._is_counting else view and view.mode))
        self.offer_button.setVisible(bool(view and (view.offer or view.doomed)))
        text = "Build up to the ring" if view and view.offer != view.path else "Build this line"
        self.offer_button.setText(self.tr("Strike it out" if view and view.doomed else text))

    def _entered(self, story: str) -> None:
        state, events = self.seat.state, self.seat.banker.last_entry.events
        is_new = not self.seat.banker.session.can_redo
        has_built = is_new and any(isinstance(e, Transfer) and e.purpose == TRACK for e in events)
        turn_passed = state.turn_began == state.entry
        if has_built:
            self.tally.start_again()
        if (has_built or turn_passed) and self._is_counting and not self.tally.cost:
            self._set_mode("tally")
        self._tell(story)

    def _tell(self, story: str) -> None:
        state, events = self.seat.state, self.seat.banker.last_entry.events
        is_new, turn_passed = not self.seat.banker.session.can_redo, state.turn_began == state.entry
        if turn_passed and is_new and self.tally.cost:
            warning = self.tr("{}’s {} of track is still counted, and not paid for.").format(
                self.tally.player, state.money(self.tally.cost)
            )
            self.answer.say(f"{story} {warning}", WARNING)
        elif is_new and any(isinstance(event, Happened | Declared | Tied) for event in events):
            self.answer.say(story, WARNING)  # news for the whole table
        elif turn_passed and not state.train(self.seat.player).at:
            self.answer.say(f"{story} {self._advice()}".strip(), GOOD)

    def winner(self) -> str:
        return self.seat.state.winner

    def show_standings(self) -> None:
        module = wait_for(
            self,
            self.tr("One moment…"),
            lambda _: importlib.import_module("companion.games.crayon.standings"),
            can_cancel=False,
        )
        controls.run_dialog(module.Finale(self, self.seat.banker, self.view and self.view.scene))
