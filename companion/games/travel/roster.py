"""The players in a row, each with a mark for every card."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QHBoxLayout, QWidget

from companion.dialogs import ask_action
from companion.games.travel.page_model import Desk
from companion.games.travel.styling import YELLOW
from companion.menus import Choice, offer
from companion.touch_controls import paint_fitted, paint_plate, paint_token, rows_for
from engine.games.travel.books import reports
from engine.games.travel.books.action_cards import kept_cards
from engine.games.travel.books.decks import decks_of
from engine.games.travel.books.events import COLOR_NAMES
from engine.games.travel.cards import KINDS
from engine.games.travel.drawing import COLORS
from widgets import controls
from widgets.appearance import icon

_HEIGHT, _LEAST_FOR_A_PLACE = 62, 60


def kind_of(desk: Desk, card: str) -> str:
    return decks_of(desk.table).kinds[card] if desk.has_board else card


class Tile(QAbstractButton):
    def __init__(self, desk: Desk, name: str) -> None:
        super().__init__()
        self._desk, self.name = desk, name
        self.setFixedHeight(_HEIGHT)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self._show_menu)

    def refresh(self) -> None:
        table = self._desk.table
        lines = [self.name, reports.status(table, self.name), *reports.pieces(table, self.name)]
        lines += kept_cards(table, self.name)
        self.setAccessibleName(". ".join(filter(None, lines)))
        self.setToolTip(controls.tooltip(self.accessibleName()))
        self.update()

    def _show_menu(self) -> None:
        desk, name = self._desk, self.name
        ask = partial(ask_action, self, desk.banker, player=name)
        note, team = (
            self.tr("Type their names, with commas between."),
            desk.state.teams.get(name, ()),
        )
        choices: list[Choice] = [
            (self.tr("Make a team…"), partial(ask, "team", note, members=list(team))),
            (self.tr("Rename…"), partial(ask, "rename", name=name)),
        ]
        if desk.has_board:
            at = desk.state.travellers[name].at
            choices.append((self.tr("Put the pawn elsewhere…"), partial(ask, "put", to=at)))
        choices.append((self.tr("Put a visit right…"), self._offer_visits))
        for text, action in (
            ("It is their turn", "give_turn"),
            ("Skip their turn", "skip"),
            ("Leaves the game", "leave"),
        ):
            choices.append((self.tr(text), partial(desk.do, action, player=name)))
        offer(self, self, choices)

    def _offer_visits(self) -> None:
        desk, choices = self._desk, list[Choice]()
        _, to_visit, visited = desk.state.travellers[self.name]
        for cards, text in ((to_visit, "Has visited {}"), (visited, "Has not visited {}")):
            for card in dict.fromkeys(cards):
                place = card if desk.has_board else COLOR_NAMES[card]
                mark = {"player": self.name, "place": place, "visited": cards is to_visit}
                choices.append((self.tr(text).format(place), partial(desk.do, "set_visit", **mark)))
        offer(self, self, choices)

    def paintEvent(self, event: QPaintEvent) -> None:
        table, palette = self._desk.table, self.palette()
        if self.name not in table.seats:
            return
        box = QRectF(self.rect()).adjusted(2, 2, -2, -2)
        token = 40 if box.width() > 170 else 22
        with QPainter(self) as painter:
            paint_plate(painter, QRectF(self.rect()), palette, self.name == table.turn)
            paint_token(painter, QRectF(8, 11, token, token), self.name, table.color(self.name))
            painter.setPen(palette.text().color())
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
        marks = [(COLORS[kind], "circle-check" * is_done) for kind, is_done in cards]
        marks += [(YELLOW, "ticket")] * len(kept_cards(desk.table, self.name))
        marks += [("#77797c", "moon")] * bool(desk.table.players[self.name].turns_to_miss)
        step = min(24.0, row.width() / len(marks))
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
        self._desk, self._row = desk, QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(2)
        self.tiles: dict[str, Tile] = {}
        desk.changed.connect(self._refresh)

    def _refresh(self) -> None:
        seats = self._desk.table.seats
        self.tiles = rows_for(seats, self.tiles, self._row, partial(Tile, self._desk))
        for tile in self.tiles.values():
            tile.refresh()
