"""The faces of the dice, and how long the dealt trips are with them."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QTabBar

from editor.games.extensions import AnalysisPanel
from editor.overlay import ACCENT, Overlay
from editor.state import EditorState
from engine.board.model import Map, Place
from engine.core.fields import Field
from engine.core.names import counted, listing
from engine.editing.references import describe
from engine.games.travel.dice import DICE_FACES, faces_of
from engine.games.travel.fairness import Fairness, fairness_of, idle_faces, most_players
from engine.games.travel.routes import FACES
from widgets import controls, layouts
from widgets.forms import Form
from widgets.layouts import STRETCH

if TYPE_CHECKING:
    from editor.games.travel.trips_chart import TripsChart

_BARS_IN_VIEW = 55
_SIDES = [Field(str(n), f"Face {n + 1}", "choice", choices=FACES) for n in range(6)]


class TripsPanel(AnalysisPanel):
    key, title, icon_name, shortcut = "trips", "Trips and dice", "dices", "Ctrl+B"
    rule_keys = (DICE_FACES.key,)

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self.fairness = Fairness()
        self.chart: TripsChart | None = None
        self.views = QTabBar(drawBase=False, expanding=False)
        for name in ("By destination", "All deals"):
            self.views.addTab(self.tr(name))
        self.dice = Form(_SIDES, {}, labels={f: f.capitalize() for f in FACES}, in_a_row=True)
        for side in self.dice.widgets.values():
            side.setFixedWidth(self.fontMetrics().horizontalAdvance("Plane") + 34)
        self.summary = controls.label(self.tr("Dealing trips…"), muted=True, wrap=True)
        row = layouts.row(self.views, STRETCH, controls.label(self.tr("Dice")), self.dice)
        self._column = self.lay_out(row, STRETCH, self.summary)
        self.views.currentChanged.connect(lambda: self.chart and self._draw())
        self.dice.edited.connect(self._change_dice)
        state.document.changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()
        self.marks_changed.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        self.marks_changed.emit()

    def _change_dice(self) -> None:
        board = self.state.board
        rules = {**board.table("rules"), DICE_FACES.key: list(self.dice.values().values())}
        self.state.commit(self.tr("Change the dice"), board.with_table("rules", rules))

    def _follow(self) -> None:
        board = self.state.board
        self.dice.set_values({str(n): f for n, f in enumerate(faces_of(board.table("rules")))})
        self.analyse(fairness_of, self._show, self.isVisible())

    def _show(self, board: Map, fairness: Fairness) -> None:
        is_news = self.chart is None or fairness != self.fairness
        self.fairness = fairness
        if is_news:
            self._draw()

    def _draw(self) -> None:
        if self.chart is None:
            from editor.games.travel.trips_chart import TripsChart

            self.chart = TripsChart()
            self.chart.place_clicked.connect(self._inspect)
            self._column.insertWidget(1, self.chart, 1)
            self.chart.resize(self.width(), self.chart.height())
        self.chart.draw(self.fairness, self.views.currentIndex() == 0)
        self.summary.setText(self._in_words())

    def _inspect(self, place_id: int) -> None:
        if isinstance(place := self.state.board.item(place_id), Place):
            self.state.select_item(place_id)
            self.state.reveal_wanted.emit(self.state.board.position(place))

    def _in_words(self) -> str:
        fairness, trips = self.fairness, self.fairness.trips
        if not trips and not fairness.impossible:
            return self.tr("A deal needs two red destinations, a blue and a green.")
        words = []
        if trips:
            text = self.tr("Eight trips in ten take {:.0f} to {:.0f} turns.")
            words.append(text.format(trips[len(trips) // 10], trips[len(trips) * 9 // 10]))
            unfair, usual = fairness.unfair, fairness.usual
            far = [describe(b.place) for b in unfair if b.turns > usual]
            near = [describe(b.place) for b in reversed(unfair) if b.turns < usual]
            if far:
                words.append(self.tr("Unlucky cards: {}.").format(listing(far, 3)))
            if near:
                words.append(self.tr("Lucky cards: {}.").format(listing(near, 3)))
            if not unfair:
                words.append(self.tr("No destination stands out."))
        if players := most_players(self.state.board):
            words.append(self.tr("There are cards for {}.").format(counted(players, "player")))
        for face in idle_faces(self.state.board):
            words.append(self.tr("The {} has nowhere to go.").format(face))
        if fairness.impossible:
            share = fairness.impossible / (fairness.impossible + len(trips))
            words.append(self.tr("{:.0%} cannot be finished: see Problems.").format(share))
        if fairness.left_out:
            words.append(self.tr("{} left out.").format(counted(fairness.left_out, "destination")))
        if len(fairness.mean_trips) > _BARS_IN_VIEW and not self.views.currentIndex():
            words.append(self.tr("Drag the chart for the rest."))
        return " ".join(words)

    def paint_marks(self, overlay: Overlay) -> None:
        if self.isVisible() and self.is_current:
            spots = [self.state.board.position(trip.place) for trip in self.fairness.unfair]
            overlay.rings(spots, ACCENT, max(8, 7 / overlay.pixel))
