"""The construction points, loan track and likely revenues of the company in turn."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy

from companion.banker import Banker
from companion.games.rails18xx.controls import CENTRE, Panel, color_of, paint_marker
from companion.touch_controls import TARGET, ink_on, paint_fitted
from engine.books.actions import Action
from engine.games.rails18xx.books import building, loans
from engine.games.rails18xx.books.offers import loan_to
from engine.games.rails18xx.books.state import RailsState

_ACROSS, _MOST_ROWS = 11, 3
WIDTH = _ACROSS * TARGET + 1


class PointsMeter(Panel):
    """A cell for each point, with its price. A tap spends all up to that one."""

    def __init__(self, banker: Banker[RailsState]) -> None:
        super().__init__(banker)
        self._rows = 1
        self.setAccessibleName(self.tr("Construction points"))

    def take_taps(self, wanted: bool) -> None:
        """A meter that is only read may be slim. One that is tapped folds into two rows."""
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not wanted)
        self._rows = 2 if wanted and len(self._prices()) > _ACROSS else 1
        self.setFixedHeight(TARGET * self._rows if wanted else 28)

    def _prices(self) -> list[int]:
        company = self.state.operating
        return building.point_prices(self.state, company.name) if company else []

    def box(self, index: int) -> QRectF:
        across = -(-max(1, len(self._prices())) // self._rows)
        (row, column), height = divmod(index, across), self.height() / self._rows
        width = min(80.0, self.width() / across)
        return QRectF(column * width, row * height, width, height)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        spent = self.state.company_turn.points
        for index in range(spent, len(self._prices())):
            if self.box(index).contains(event.position()):
                self.banker.enter(building.SpendPoints(index + 1 - spent))
                return

    def paintEvent(self, event: QPaintEvent) -> None:
        turn, palette = self.state.company_turn, self.palette()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, price in enumerate(self._prices()):
                box, is_next = self.box(index).adjusted(1, 1.5, -1, -1.5), index == turn.points
                fill = (
                    color_of(self.state, turn.company)
                    if index < turn.points
                    else palette.base().color()
                )
                painter.setPen(QPen(palette.highlight(), 3) if is_next else QPen(palette.mid(), 1))
                painter.setBrush(fill)
                painter.drawRoundedRect(box, 4, 4)
                painter.setPen(ink_on(fill))
                paint_fitted(painter, box, str(price or self.tr("free")), 14, CENTRE, bold=is_next)


class LoanTrack(Panel):
    """The marker is dragged, or moved with the arrow keys and Enter."""

    previewed = Signal(str)

    def __init__(self, banker: Banker[RailsState]) -> None:
        super().__init__(banker)
        self._held: int | None = None
        self.setAccessibleName(self.tr("Loan track"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)

    def refresh(self) -> None:
        self._held = None
        self.setFixedHeight(TARGET * min(_MOST_ROWS, -(-len(self.track) // _ACROSS)))
        self.update()

    @property
    def track(self) -> Sequence[int]:
        company = self.state.operating
        return loans.track_of(self.state, company) if company else ()

    def _step(self) -> int:
        company = self.state.operating
        return loans.step_of(self.state, company) if company else 0

    def box(self, step: int) -> QRectF:
        across = max(_ACROSS, -(-len(self.track) // _MOST_ROWS))
        row, column = divmod(step, across)
        return QRectF(
            column * (self.width() - 1) / across,
            row * TARGET,
            (self.width() - 1) / across,
            TARGET - 1,
        )

    def _step_at(self, point: QPointF) -> int | None:
        steps = range(len(self.track))
        return next((n for n in steps if self.box(n).adjusted(0, 0, 0, 1).contains(point)), None)

    def _action(self) -> Action | None:
        company, step = self.state.operating, self._held
        offer = loan_to(self.state, company, step) if company and step is not None else None
        return offer.action if offer else None

    def _hold(self, step: int | None) -> None:
        if step != self._held:
            self._held = step
            outcome = self.banker.session.preview(action) if (action := self._action()) else None
            self.previewed.emit("" if outcome is None else outcome.reason or outcome.story)
            self.update()

    def _drop(self) -> None:
        action, self._held = self._action(), None
        self.update()
        if action:
            self.banker.enter(action)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._hold(self._step_at(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hold(self._step_at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            step = self._step() if self._held is None else self._held
            step += 1 if event.key() == Qt.Key.Key_Right else -1
            self._hold(min(max(0, step), len(self.track) - 1))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._drop()
        elif event.key() == Qt.Key.Key_Escape:
            self._hold(None)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        company, palette = self.state.operating, self.palette()
        track, stands = self.track, self._step()
        with QPainter(self) as painter:
            for step, debt in enumerate(track):
                painter.setPen(QPen(palette.mid(), 1))
                painter.setBrush(palette.midlight() if step <= stands else palette.base())
                painter.drawRect(self.box(step))
                painter.setPen(palette.text().color())
                paint_fitted(painter, self.box(step), str(debt), 13, CENTRE, bold=False)
            if company:
                step = stands if self._held is None else self._held
                box = self.box(step).adjusted(0, 3, 0, -3)
                paint_marker(painter, box, str(track[step]), color_of(self.state, company.name))


class RevenuePad(Panel):
    """Round figures near the company's last revenue, so that one tap gives the new one."""

    chosen = Signal(int)

    def __init__(self, banker: Banker[RailsState]) -> None:
        super().__init__(banker)
        self._marked = 0
        self.setAccessibleName(self.tr("Likely revenues"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMaximumHeight(4 * TARGET)

    def mark(self, revenue: int) -> None:
        self._marked = revenue
        self.update()

    def boxes(self) -> dict[int, QRectF]:
        """As many rows as the rest of the turn leaves room for."""
        company, rows = self.state.operating, self.height() // TARGET
        count, width = rows * _ACROSS, (self.width() - 1) / _ACROSS
        first = max(0, (company.last_revenue // 10 if company else 0) - count // 3)
        top = self.height() - rows * TARGET
        return {
            10 * (first + n): QRectF(
                n % _ACROSS * width, top + n // _ACROSS * TARGET, width, TARGET
            )
            for n in range(count)
        }

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        for revenue, box in self.boxes().items():
            if box.contains(event.position()):
                self.chosen.emit(revenue)
                return

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for revenue, box in self.boxes().items():
                is_marked = revenue == self._marked
                painter.setPen(QPen(palette.mid(), 1))
                painter.setBrush(palette.highlight() if is_marked else palette.base())
                painter.drawRoundedRect(box.adjusted(1.5, 1.5, -1.5, -1.5), 4, 4)
                painter.setPen((palette.highlightedText() if is_marked else palette.text()).color())
                paint_fitted(painter, box, str(revenue), 15, CENTRE, bold=is_marked)
