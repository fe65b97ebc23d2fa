"""The players in a row, each with a mark for every card."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from companion.dialogs import as_choices
from companion.games.travel.page_model import Desk
from companion.games.travel.styling import YELLOW
from companion.menus import Choice, pop_up
from companion.touch_controls import describe_marks, paint_fitted, paint_player, rows_for
from engine.books.seating import seat_changes
from engine.games.travel.books import reports
from engine.games.travel.books.action_cards import kept_cards
from engine.games.travel.books.decks import decks_of
from engine.games.travel.books.offers import MEND, PLAYER
from engine.games.travel.cards import KINDS
from engine.games.travel.drawing import COLORS
from widgets import controls, layouts
from widgets.appearance import icon

_HEIGHT, _LEAST_FOR_A_PLACE = 62, 60


def kind_of(desk: Desk, card: str) -> str:
    return decks_of(desk.state).kinds[card] if desk.has_board else card


class Tile(QAbstractButton):
    def __init__(self, desk: Desk, name: str) -> None:
        super().__init__()
        self._desk, self.name = desk, name
        self.setFixedHeight(_HEIGHT)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self._show_menu)

    def refresh(self) -> None:
        state = self._desk.state
        lines = [self.name, reports.status(state, self.name), *reports.pieces(state, self.name)]
        lines += kept_cards(state, self.name)
        self.setAccessibleName(". ".join(filter(None, lines)))
        self.setToolTip(controls.tooltip(self.accessibleName()))
        describe_marks(self, self.name == state.acting, self._is_looked_at())
        self.update()

    def _is_looked_at(self) -> bool:
        return self.name == self._desk.player != self._desk.state.turn

    def _show_menu(self) -> None:
        banker = self._desk.banker
        visits = as_choices(self, banker, banker.offers(self.name, MEND))
        choices: list[Choice] = [
            *as_choices(self, banker, banker.offers(self.name, PLAYER)),
            (self.tr("Put a visit right…"), partial(pop_up, self, self, visits)),
            *as_choices(self, banker, seat_changes(banker.state, self.name)),
        ]
        pop_up(self, self, choices)

    def paintEvent(self, event: QPaintEvent) -> None:
        state, palette = self._desk.state, self.palette()
        if self.name not in state.seats:
            return
        box = QRectF(self.rect()).adjusted(2, 2, -2, -2)
        token = 40 if box.width() > 170 else 22
        with QPainter(self) as painter:
            disc = QRectF(8, 11, token, token)
            paint_player(painter, self, disc, state, self.name, self._is_looked_at())
            line = QRectF(token + 14, 6, box.width() - token - 16, 26)
            paint_fitted(painter, line, self.name, 18, Qt.AlignmentFlag.AlignLeft)
            left = line.left() if token == 40 else 9
            row = QRectF(left, 35, box.right() - left - 4, 19)
            row.setLeft(self._paint_cards(painter, row) + 4)
            at = self._desk.state.travellers[self.name].at
            if at and row.width() > _LEAST_FOR_A_PLACE:
                painter.setPen(palette.text().color())
                paint_fitted(painter, row, at, 15, Qt.AlignmentFlag.AlignLeft, bold=False)

    def _paint_cards(self, painter: QPainter, row: QRectF) -> float:
        """Hollow until visited, then ticked. Yellow for a kept card, grey for a turn to miss.

        Returns where the marks end.
        """
        desk = self._desk
        _, to_visit, visited = desk.state.travellers[self.name]
        cards = [(kind_of(desk, c), False) for c in to_visit]
        cards += [(kind_of(desk, c), True) for c in visited]
        cards.sort(key=lambda card: (KINDS.index(card[0]), not card[1]))
        marks = [(COLORS[kind], "circle-check" if is_done else "") for kind, is_done in cards]
        marks += [(YELLOW, "ticket")] * len(kept_cards(desk.state, self.name))
        if desk.state.players[self.name].turns_to_miss:
            marks.append(("#77797c", "moon"))
        step = min(24.0, row.width() / max(1, len(marks)))
        side = min(row.height(), step - 3)
        for index, (color, art) in enumerate(marks):
            mark = QRectF(row.left() + index * step, row.top(), side, side)
            painter.setPen(QPen(QColor(color), 2))
            painter.setBrush(QColor(color) if art else Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(mark, 4, 4)
            if art:
                icon(art, "black" if color == YELLOW else "white").paint(painter, mark.toRect())
        return row.left() + len(marks) * step


class Roster(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._row = desk, layouts.row(on=self, margin=0, spacing=2)
        self.tiles: dict[str, Tile] = {}
        desk.changed.connect(self._refresh)

    def _refresh(self) -> None:
        seats = self._desk.state.seats
        self.tiles = rows_for(seats, self.tiles, self._row, partial(Tile, self._desk))
        for tile in self.tiles.values():
            tile.refresh()
