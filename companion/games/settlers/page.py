"""The page for Settlers: the board or a score sheet, the dice, and what a turn allows."""

from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from companion.answer_line import AnswerLine
from companion.banker import Banker
from companion.games import GamePage
from companion.games.settlers.action_dialogs import Deeds
from companion.games.settlers.dialogs import ARROWS, choose, stacked
from companion.games.settlers.dice import DiceChart, DicePad
from companion.games.settlers.play_view import Lifting, PlayView
from companion.games.settlers.roster import Roster
from companion.games.settlers.score_sheet import ScoreSheet
from companion.games.settlers.standings import Standings
from companion.side_tabs import lazy_board, scene_of
from companion.touch_controls import Scroller, as_toggle, big_button
from engine.core.names import counted, shorten
from engine.games.settlers.books import reports, trading, turns
from engine.games.settlers.books.events import Won
from engine.games.settlers.books.options import keeps_hands
from engine.games.settlers.books.state import setting_up, state_of, turn_of
from engine.render.scene import Scene
from widgets import controls


class Page(GamePage):
    def __init__(self, banker: Banker) -> None:
        super().__init__()
        self._banker, self._has_board = banker, banker.session.has_board
        self.deeds = deeds = Deeds(banker, self)
        self.roster, self.sheet = Roster(banker), ScoreSheet(banker, deeds)
        self.dice, self.chart, self.answer = DicePad(banker), DiceChart(banker), AnswerLine(banker)
        self.prompt = controls.label(points=13, bold=True, wrap=True)
        self.takings, self.costs = controls.label(points=12, wrap=True), controls.label(wrap=True)
        self.view: PlayView | None = None
        self._board = lazy_board(partial(scene_of, banker.session), self._make_view)
        self.buttons = {
            name: big_button(self.tr(text), run, points=11)
            for name, text, run in (
                ("buy", "Buy a card", deeds.buy_card),
                ("play", "Play a card…", deeds.play_card),
                ("plant", "Build a plant", self._show_turn),
                ("use", "Use a plant", deeds.use_plant),
                ("trade", "Trade…", deeds.trade),
                ("discard", "Discard…", deeds.discard),  # it takes the place of the trade
                ("bribe", "Robber away", deeds.bribe),
                ("move", "Move a piece", self._move_a_piece),
                ("fix", "Correct a roll…", deeds.fix_roll),
            )
        }
        as_toggle(self.buttons["plant"])
        as_toggle(self.buttons["move"]).setToolTip(self.tr("For one entered in the wrong place"))
        self._lifted: Lifting | None = None
        self._grid, self._offered = QGridLayout(), list[str]()
        self._lay_out()
        self.roster.tapped.connect(self._tap_player)
        deeds.piece_missed.connect(lambda name, piece: self._put_down(Lifting(name, piece, False)))
        banker.changed.connect(self._refresh)
        banker.entered.connect(self._entered)
        self._refresh()

    def _lay_out(self) -> None:
        row, side = QHBoxLayout(), QVBoxLayout(panel := QWidget())
        side.setContentsMargins(0, 0, 0, 0)
        panel.setFixedWidth(300)
        side.addWidget(self.dice)
        side.addWidget(self.prompt)
        if self._has_board:
            self.prompt.setFixedHeight(66)  # so that no button moves under a finger
            side.addLayout(self._grid)
            self._grid.setSpacing(3)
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
        row.setSpacing(10)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addLayout(row, 1)
        column.addWidget(self.answer)

    def is_of_use(self) -> bool:
        return True

    def headline(self) -> str:
        return reports.headline(self._banker.table)

    def end_turn_text(self) -> str | None:
        return "" if state_of(self._banker.table).winner else None

    def _make_view(self, scene: Scene) -> PlayView:
        self.view = PlayView(scene, self._banker, self.deeds)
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
        if self._banker.table.follows_turns or name == self.deeds.player:
            self.deeds.look_at(name)
        else:
            self.deeds.chosen = name
            self._refresh()

    def _next_step(self) -> str:
        table, player = self._banker.table, shorten(self.deeds.player, 16)
        state, turn = state_of(table), turn_of(table)
        if state.winner:
            return self.tr("To play on, raise the points to win under Table › House rules.")
        if not self._has_board:
            return self.tr("Costs")
        if self._lifted:
            text = "Tap where the {} belongs, or Move a piece to stop."
            return self.tr(text).format(self._lifted.piece)
        if self.buttons["move"].isChecked():
            return self.tr("Tap the piece that is in the wrong place.")
        if due := setting_up(table):
            if state.opened[due] and due not in state.awaits_road:
                text = "{}: tap a lit spot for your second settlement. It takes its resources."
                return self.tr(text).format(player)
            piece = self.tr("road") if due in state.awaits_road else self.tr("settlement")
            return self.tr("{}: tap a lit spot for your {}.").format(player, piece)
        if owed := turns.discards_due(table):
            return self.tr("{} must discard {}.").format(shorten(owed[0][0], 16), owed[0][1])
        if turn.robber_due:
            halving = self.tr("Hands over seven lose half. ")
            is_owed = turn.rolled == turns.ROBBER_ROLL and not keeps_hands(table)
            return halving * is_owed + self.tr("{}: tap a hex for the robber.").format(player)
        if self.buttons["plant"].isChecked():
            return self.tr("{}: tap a lit hex for the plant.").format(player)
        if turn.free_roads:
            return self.tr("{}: place {}.").format(player, counted(turn.free_roads, "free road"))
        if not turn.rolled:
            return self.tr("{}: tap the total of the dice, or let the app roll.").format(player)
        if trading.too_late(table):
            return self.tr("{}: build more, or end the turn.").format(player)
        return self.tr("{}: trade, tap a lit spot to build, or end the turn.").format(player)

    def _show_turn(self) -> None:
        self.prompt.setText(self._next_step())
        if self.view:
            wants_plant, is_correcting = (self.buttons[n].isChecked() for n in ("plant", "move"))
            self.view.refresh(wants_plant, is_correcting, self._lifted)

    def _show_buttons(self) -> None:
        table, state = self._banker.table, state_of(self._banker.table)
        must_discard = bool(turns.discards_due(table))
        hidden = {
            "plant": not table.is_on("plants"),
            "use": not table.is_on("plants"),
            "trade": not keeps_hands(table) or must_discard,
            "bribe": not table.is_on("bribe_robber"),
            "discard": not must_discard,
        }
        is_playing = not setting_up(table) and not state.winner
        if self._offered != (offered := [name for name in self.buttons if not hidden.get(name)]):
            self._offered = offered
            # The two corrections keep the last row.
            for top, names in ((0, offered[:-2]), (len(offered), offered[-2:])):
                for index, name in enumerate(names):
                    span = 2 if name == names[-1] and index % 2 == 0 else 1
                    self._grid.addWidget(self.buttons[name], top + index // 2, index % 2, 1, span)
        for name, button in self.buttons.items():
            button.setVisible(name in offered)
            button.setEnabled(is_playing and must_discard == (name == "discard"))
        self.buttons["fix"].setEnabled(state.rolls.total() > 0)
        if not state.plants_of(self.deeds.player):
            self.buttons["use"].setEnabled(False)
        self.buttons["plant"].setChecked(False)
        self.buttons["move"].setChecked(False)
        self._lifted = None

    def _refresh(self) -> None:
        table = self._banker.table
        lines = [f"{thing}: {cost}" for thing, cost in reports.costs(table).items()]
        if self._has_board:
            self.roster.refresh(self.deeds.player)
            self.takings.setText(reports.roll_in_words(table, "\n"))
            lines.append(reports.rates_in_words(table, self.deeds.player))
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

    def _entered(self) -> None:
        session, table = self._banker.session, self._banker.table
        is_won = any(isinstance(e, Won) and e.player for e in self._banker.last_entry.events)
        if is_won and not session.can_redo:
            choose(self, self.headline(), {}, Standings(table))
