"""A company's run: the best one, or one tapped out by hand and checked."""

import math
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QListWidgetItem, QProgressBar, QWidget

from companion.games.rails18xx.board.canvas import Canvas, Drawn, route_color
from companion.games.rails18xx.board.model import Desk
from companion.games.rails18xx.board.search import Search
from companion.touch_controls import TARGET, big_button, big_listing
from engine.board.hexes import Cell, Point
from engine.board.shapes import Circle
from engine.games.rails18xx.drawing import node_point, path_points
from engine.games.rails18xx.laying.layout import short_name
from engine.games.rails18xx.position import position_of
from engine.games.rails18xx.routes import Route, RouteError, Run, Stop, check_run
from widgets import controls, layouts
from widgets.appearance import swatch
from widgets.tasks import LatestJob

_LIMITS = (5, 20, 60, 600)


class RunPanel(QWidget):
    run_changed = Signal()

    def __init__(self, desk: Desk, canvas: Canvas) -> None:
        super().__init__()
        self._desk, self._canvas, self._asked = desk, canvas, desk.question
        self.run: Run | None = None
        """Always legal, and always for the board as it stands."""
        self._stops: dict[int, list[Stop]] = {}
        self.search, self._checking = Search(self), LatestJob(self)
        self.search.answered.connect(self._found)
        self.search.progressed.connect(self._show_progress)
        self.best_button = big_button(self.tr("Best run"), self.find_best, "search")
        self.cancel_button = big_button(self.tr("Cancel"), self.search.stop, "x")
        self.limit = controls.combo_box(self.tr("Time limit"))
        self.limit.setToolTip(self.tr("Time limit"))
        self.limit.setMinimumHeight(TARGET)
        for seconds in _LIMITS:
            self.limit.addItem(f"{seconds} s" if seconds < 60 else f"{seconds // 60} min", seconds)
        self.limit.setCurrentIndex(1)
        self.clear_button = big_button("", self._clear_train, "eraser", self.tr("Clear this route"))
        self.progress = QProgressBar(textVisible=False, maximum=1000)
        self.progress.setAccessibleName(self.tr("Time used"))
        self.trains = big_listing(self.tr("Trains and their routes"))
        self.total = controls.label(points=13, bold=True, wrap=True)
        self.note = controls.label(wrap=True)
        row = layouts.row(
            (self.best_button, 1), (self.cancel_button, 1), self.limit, self.clear_button
        )
        parts = row, self.progress, (self.trains, 1), self.total, self.note
        self.column = layouts.column(*parts, on=self, margin=(0, 4, 0, 0), spacing=4)
        self._show(None)

    def refresh(self) -> None:
        """Whatever was found, or is being looked for, goes as soon as the question differs."""
        if (question := self._desk.question) != self._asked:
            self._asked, self._stops = question, {}
            self._forget()
            self._show(None)
        self._show_buttons()

    def _forget(self) -> None:
        self.search.forget()
        self._checking.forget()

    def _show_buttons(self) -> None:
        busy, may = self.search.busy, self._desk.may_search()
        self.best_button.setVisible(may and not busy)
        self.best_button.setEnabled(bool(self._asked.trains))
        self.limit.setVisible(may)
        self.limit.setEnabled(not busy)
        self.cancel_button.setVisible(busy)
        self.progress.setVisible(busy)
        self.clear_button.setEnabled(bool(self._asked.trains))

    def _show_progress(self, seconds: float) -> None:
        self.progress.setValue(min(1000, round(1000 * seconds / self.limit.currentData())))

    # The best run.

    def find_best(self) -> None:
        self._forget()
        self._stops = {}
        self.search.ask(self._asked, self.limit.currentData())
        self._show(None, self.tr("Looking. Cancel gives the best so far."))

    def _found(self, answer: Run | str) -> None:
        if isinstance(answer, str):
            self._show(None, answer)
            return
        self._stops = {route.index: list(route.stops) for route in answer.routes}
        if not answer.exact:
            verdict = self.tr("Not proven: this is the best so far, and a better run may exist.")
        elif answer.routes:
            verdict = self.tr("Proven: no run earns more.")
        else:
            verdict = self.tr("{} has no route.").format(answer.company)
        self._show(answer, verdict)
        cells, canvas = {cell for route in answer.routes for cell, _ in route.track}, self._canvas
        if not all(map(canvas.shows, cells)):
            canvas.frame(cells, canvas.zoom * canvas.grid.size_mm)

    # By hand.

    def _point(self, stop: Stop) -> Point:
        grid, track = self._canvas.grid, position_of(self._asked.board).at(stop.cell).track
        return node_point(track, stop.node, grid.centre(stop.cell), grid.size_mm, grid.flat)

    def tap(self, cell: Cell, point: Point) -> None:
        """A stop is added to the chosen train's route, or taken out if it is on it."""
        nodes = position_of(self._asked.board).at(cell).track.nodes
        centres = [Stop(cell, n) for n, node in enumerate(nodes) if node.kind != "junction"]
        if centres and self._asked.trains:
            stop = min(centres, key=lambda centre: math.dist(self._point(centre), point))
            stops = self._stops.setdefault(self.trains.currentRow(), [])
            stops.remove(stop) if stop in stops else stops.append(stop)
            self._check()

    def _clear_train(self) -> None:
        self._stops.pop(self.trains.currentRow(), None)
        self._check()

    def _check(self) -> None:
        board, company, trains, phase = self._asked
        wishes = [(train, tuple(self._stops.get(n, ()))) for n, train in enumerate(trains)]

        def check() -> Run | str:
            try:
                return check_run(board, company, wishes, phase)
            except RouteError as error:
                return str(error)

        self._forget()
        self._show(None)
        if any(self._stops.values()):
            self._checking.run(check, self._checked)

    def _checked(self, answer: Run | str) -> None:
        if isinstance(answer, str):
            self._show(None, answer)
        else:
            self._show(answer, self.tr("Checked: these routes are legal."))

    # Showing.

    def _drawn(self, route: Route | None, stops: list[Stop]) -> Drawn:
        grid, at = self._canvas.grid, position_of(self._asked.board).at
        points = partial(path_points, size_mm=grid.size_mm, flat=grid.flat)
        stretches = [
            points(at(cell).track, at(cell).track.paths[index], grid.centre(cell))
            for cell, index in (route.track if route else ())
        ]
        return stretches, list(stops)

    def _line(self, train: str, route: Route | None, stops: list[Stop]) -> str:
        money, head = self._desk.money, self.tr("{}-train").format(train)
        lines = [f"{head}: {money(route.revenue)}" if route else head]
        if self.run and not route:
            lines = [self.tr("{}: does not run").format(head)]
        if stops:
            lines.append(" – ".join(short_name(self._asked.board, s.cell) for s in stops))
        bonuses = route.bonuses if route else ()
        return "\n".join(lines + [f"{name or 'Bonus'}: {money(pays)}" for name, pays in bonuses])

    def _show(self, run: Run | None, note: str = "") -> None:
        self.run, trains, row = run, self._asked.trains, self.trains.currentRow()
        routes, drawn = {route.index: route for route in (run.routes if run else ())}, {}
        self.trains.clear()
        for index, train in enumerate(trains):
            route, stops = routes.get(index), self._stops.get(index, [])
            dot = swatch([Circle((0, 0), 1, route_color(index))], 1)
            QListWidgetItem(dot, self._line(train, route, stops), self.trains)
            drawn[index] = self._drawn(route, stops)
        self.trains.setCurrentRow(min(max(row, 0), len(trains) - 1))
        self._canvas.show_routes(drawn)
        self.total.setText(self._desk.money(run.revenue) if run else "")
        self.total.setVisible(bool(run))
        usual = self.tr("To run by hand, choose a train and tap its stops in order.")
        self.note.setText(note or (usual if trains else self.tr("There is no train to run.")))
        self._show_buttons()
        self.run_changed.emit()
