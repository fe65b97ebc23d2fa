"""What the parts of the page share: buttons and markers."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QApplication, QPushButton, QSizePolicy, QSpinBox, QWidget

from companion.banker import Banker
from companion.dialogs import as_choices, take
from companion.menus import Choice, pop_up
from companion.touch_controls import TARGET, as_toggle, big_button, clear, ink_on, paint_fitted
from engine.books.actions import Offer
from engine.core.fields import MAX_AMOUNT
from engine.games.rails18xx.books.state import RailsState
from widgets import controls, layouts

CENTRE = Qt.AlignmentFlag.AlignHCenter


class Panel(QWidget):
    """Follows the game while it can be seen."""

    def __init__(self, banker: Banker[RailsState]) -> None:
        super().__init__()
        self.banker = banker
        banker.changed.connect(self._follow)

    @property
    def state(self) -> RailsState:
        return self.banker.state

    def _follow(self) -> None:
        if self.isVisible():
            self.refresh()

    def showEvent(self, event: object) -> None:
        self.refresh()

    def refresh(self) -> None:
        self.update()

    def offers(self, *groups: str) -> list[Offer]:
        return self.banker.offers(self.state.acting or self.state.turn, *groups)

    def take(self, offer: Offer) -> None:
        take(self, self.banker, offer)

    def choices(self, offers: Iterable[Offer]) -> list[Choice]:
        return as_choices(self, self.banker, offers)

    def submenu(self, text: str, button: QWidget, offers: Iterable[Offer]) -> Choice:
        return text, partial(pop_up, self, button, self.choices(offers))


def cell_button(tapped: controls.Handler, points: float = 11) -> QPushButton:
    """It takes the room that it is given, whatever its text."""
    button = big_button("", tapped, points=points)
    button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    button.setFixedHeight(TARGET)
    return button


def figure_box(name: str, step: int) -> QSpinBox:
    box = QSpinBox(maximum=MAX_AMOUNT, singleStep=step)
    box.setAlignment(Qt.AlignmentFlag.AlignCenter)
    box.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
    box.setFixedSize(84, TARGET)
    box.setAccessibleName(name)
    box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    controls.set_font(box, 16, bold=True)
    return box


class ChoiceBar(QWidget):
    """Buttons that come and go. With none, it takes no room."""

    def __init__(self, title: str = "", across: int = 10) -> None:
        super().__init__()
        self.buttons: dict[str, QPushButton] = {}
        self._choices: dict[str, controls.Handler] = {}
        self._across, self._grid = across, layouts.grid(spacing=3)
        row = layouts.row(on=self, margin=0)
        if title:
            row.addWidget(controls.label(title, 11))
        row.addLayout(self._grid, 1)

    def show_choices(self, choices: Iterable[Choice]) -> None:
        self._choices = dict(choices)
        self.setVisible(bool(self._choices))
        if list(self._choices) == list(self.buttons):
            return
        clear(self._grid)
        self.buttons = {
            text: cell_button(partial(self._tapped, text), 10) for text in self._choices
        }
        for index, (text, button) in enumerate(self.buttons.items()):
            set_lines(button, text)
            self._grid.addWidget(button, *divmod(index, self._across))
            button.show()

    def _tapped(self, text: str) -> None:
        self._choices[text]()


class Head(QPushButton):
    """Over a player's column of shares: their cash, to be read from across the table."""

    def __init__(self, tapped: controls.Handler) -> None:
        super().__init__()
        self._lines = "", "", ""
        as_toggle(self).clicked.connect(lambda: tapped())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(TARGET)
        self.setFixedHeight(68)

    def show_figures(self, name: str, cash: int, certificates: str) -> None:
        self._lines = name, f"{cash:,}", certificates
        self.setAccessibleName(", ".join(filter(None, self._lines)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        palette = QApplication.palette()
        ink = palette.highlightedText() if self.isChecked() else palette.buttonText()
        with QPainter(self) as painter:
            painter.setPen(ink.color())
            for line, (top, pixels) in zip(self._lines, ((3, 15), (24, 27), (47, 12)), strict=True):
                box = QRectF(3, top, self.width() - 6, 20)
                paint_fitted(painter, box, line, pixels, CENTRE, bold=pixels > 12)


def set_lines(button: QPushButton, *lines: str, name: str = "") -> None:
    name = name or ", ".join(filter(None, lines))
    button.setText("\n".join(controls.caption(line) for line in lines if line))
    if name != button.accessibleName():
        button.setAccessibleName(name)
        button.setToolTip(controls.tooltip(name))


def color_of(state: RailsState, company: str) -> QColor:
    return QColor(state.company_colors[company])


def paint_marker(painter: QPainter, box: QRectF, text: str, color: QColor) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor("white"))
    painter.setBrush(color)
    radius = min(box.height() / 2, 9.0)
    painter.drawRoundedRect(box, radius, radius)
    painter.setPen(ink_on(color))
    paint_fitted(painter, box, text, min(15.0, box.height() * 0.72), CENTRE)


def stripe(state: RailsState, company: str) -> QIcon:
    pixmap = QPixmap(8, 30)
    pixmap.fill(color_of(state, company))
    return QIcon(pixmap)
