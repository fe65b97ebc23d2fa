"""The page for Settlers: the board or a score sheet, the dice, and what a turn allows."""

from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from companion.answer_line import AnswerLine
from companion.banker import Banker
from companion.games import GamePage
from companion.games.settlers.action_dialogs import Prompts
from companion.games.settlers.dialogs import choose, stacked
from companion.games.settlers.dice import DiceChart, DicePad
from companion.games.settlers.play_view import Lifting, PlayView
from companion.games.settlers.roster import Roster
from companion.games.settlers.score_sheet import ScoreSheet
from companion.games.settlers.standings import Standings
from companion.side_tabs import lazy_board, scene_of
from companion.touch_controls import as_toggle, big_button
from engine.core.names import shorten
from engine.games.settlers.books import offers, reports
from engine.games.settlers.books.state import SettlersState
from engine.render.scene import Scene
from widgets import controls, layouts
from widgets.controls import ARROWS
from widgets.layouts import Scroller


class Page(GamePage):
    def __init__(self, banker: Banker[SettlersState]) -> None:
        super().__init__()
        self._banker, self._has_board = banker, banker.session.has_board
        self.prompts = prompts = Prompts(banker, self)
        self.roster, self.sheet = Roster(banker), ScoreSheet(banker, prompts)
        self.dice, self.chart, self.answer = DicePad(banker), DiceChart(banker), AnswerLine(banker)
        self.prompt = controls.label(points=13, bold=True, wrap=True)
        self.takings, self.costs = controls.label(points=12, wrap=True), controls.label(wrap=True)
        self.view: PlayView | None = None
        self._board = lazy_board(partial(scene_of, banker.session), self._make_view)
        self.buttons = {
            name: big_button(self.tr(text), run, points=11)
            for name, text, run in (
                (offers.BUY, "Buy a card", prompts.buy_card),
                (offers.PLAY, "Play a card…", prompts.play_card),
                (offers.PLANT, "Build a plant", self._show_turn),
                (offers.USE, "Use a plant", prompts.use_plant),
                (offers.TRADE, "Trade…", prompts.trade),
                (offers.DISCARD, "Discard…", prompts.discard),  # it takes the place of the trade
                (offers.SEND_AWAY, "Robber away", prompts.bribe),
                ("move", "Move a piece", self._move_a_piece),
                ("fix", "Correct a roll…", prompts.fix_roll),
            )
        }
        as_toggle(self.buttons[offers.PLANT])
        as_toggle(self.buttons["move"]).setToolTip(self.tr("For one entered in the wrong place"))
        self._lifted: Lifting | None = None
        self._grid, self._offered = layouts.grid(spacing=3), list[str]()
        self._lay_out()
        self.roster.tapped.connect(self._tap_player)
        prompts.piece_missed.connect(
            lambda name, piece: self._put_down(Lifting(name, piece, False))
        )
        banker.changed.connect(self._refresh)
        self._refresh()

    def _lay_out(self) -> None:
        row, panel = layouts.row(spacing=10), QWidget()
        panel.setFixedWidth(300)
        side = layouts.column(self.dice, self.prompt, on=panel, margin=0)
        if self._has_board:
            self.prompt.setFixedHeight(66)  # so that no button moves under a finger
            side.addLayout(self._grid)
            side.addWidget(self.takings)
            players = Scroller(stacked(self.roster, self.costs))
            players.setFixedWidth(270)
            row.addWidget(players)
            row.addWidget(self._board, 1)
            self._board.wake()
        else:
            row.addWidget(self.sheet, 1)
            side.addWidget(self.costs)
            keys = "Keys: type a roll’s total. Arrows go to a counter, and + or − changes it."
            side.addWidget(controls.label(self.tr(keys), wrap=True, muted=True))
        side.addStretch(1)
        side.addWidget(self.chart, 3)
        row.addWidget(panel)
        layouts.column((row, 1), self.answer, on=self, margin=0, spacing=2)

    def is_of_use(self) -> bool:
        return True

    def headline(self) -> str:
        return reports.headline(self._banker.state)

    def _make_view(self, scene: Scene) -> PlayView:
        self.view = PlayView(scene, self._banker, self.prompts)
        self.view.plant_sited.connect(self._refresh)
        self.view.piece_lifted.connect(self._put_down)
        self._show_turn()
        return self.view

    def _move_a_piece(self) -> None:
        self._lifted = None
        self._show_turn()

    def _put_down(self, lifted: Lifting) -> None:
        self._lifted = lifted
        self.buttons["move"].setChecked(True)
        self._show_turn()

    def _tap_player(self, name: str) -> None:
        """Where turns are not followed, the first tap says who acts."""
        if self._banker.state.follows_turns or name == self.prompts.player:
            self.prompts.look_at(name)
        else:
            self.prompts.chosen = name
            self._refresh()

    def _next_step(self) -> str:
        state, player = self._banker.state, shorten(self.prompts.player, 16)
        if state.winner:
            return self.tr("To play on, raise the points to win under Table › House rules.")
        if not self._has_board:
            return self.tr("Costs")
        if self._lifted:
            text = "Tap where the {} belongs, or Move a piece to stop."
            return self.tr(text).format(self._lifted.piece)
        if self.buttons["move"].isChecked():
            return self.tr("Tap the piece that is in the wrong place.")
        if self.buttons[offers.PLANT].isChecked() and not state.this_turn.robber_due:
            return self.tr("{}: tap a lit hex for the plant.").format(player)
        return reports.next_step(state, self.prompts.player)

    def _show_turn(self) -> None:
        self.prompt.setText(self._next_step())
        if self.view:
            wants_plant, is_correcting = (
                self.buttons[n].isChecked() for n in (offers.PLANT, "move")
            )
            self.view.refresh(wants_plant, is_correcting, self._lifted)

    def _show_buttons(self) -> None:
        """Those that the game's options call for keep their places, though nothing is on offer."""
        state, must_discard = self._banker.state, bool(self.prompts.discards())
        hidden = {
            offers.PLANT: not state.rules.plants,
            offers.USE: not state.rules.plants,
            offers.TRADE: not state.keeps_hands or must_discard,
            offers.SEND_AWAY: not state.rules.bribe_robber,
            offers.DISCARD: not must_discard,
        }
        if self._offered != (offered := [name for name in self.buttons if not hidden.get(name)]):
            self._offered = offered
            # The two corrections keep the last row.
            for top, names in ((0, offered[:-2]), (len(offered), offered[-2:])):
                for index, name in enumerate(names):
                    span = 2 if name == names[-1] and index % 2 == 0 else 1
                    self._grid.addWidget(self.buttons[name], top + index // 2, index % 2, 1, span)
        for name, button in self.buttons.items():
            button.setVisible(name in offered)
            button.setEnabled(name == offers.DISCARD or bool(self.prompts.offers(name)))
        self.buttons["move"].setEnabled(bool(self.prompts.offers(offers.PLAY)))
        self.buttons["fix"].setEnabled(state.rolls.total() > 0)
        self.buttons[offers.PLANT].setChecked(False)
        self.buttons["move"].setChecked(False)
        self._lifted = None

    def _refresh(self) -> None:
        state = self._banker.state
        lines = [f"{thing}: {cost}" for thing, cost in reports.costs(state).items()]
        if self._has_board:
            self.roster.refresh(self.prompts.player)
            self.takings.setText(reports.roll_in_words(state, "\n"))
            lines.append(reports.rates_in_words(state, self.prompts.player))
            self._show_buttons()
        else:
            self.sheet.refresh()
        self.costs.setText("\n".join(lines))
        self._show_turn()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """An arrow goes straight to the board or the counters, with no Tab first."""
        if event.key() in ARROWS and not self._has_board:
            self.sheet.take_keys()
        elif event.key() in ARROWS and self.view and not self.view.hasFocus():
            self.view.setFocus()
            self.view.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def winner(self) -> str:
        return self._banker.state.winner

    def show_standings(self) -> None:
        choose(self, self.headline(), {}, Standings(self._banker.state))
