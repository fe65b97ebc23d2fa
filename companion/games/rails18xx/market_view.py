"""The stock market with its markers, and the players' money under it."""

from collections import defaultdict
from collections.abc import Collection
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen

from companion.banker import Banker
from companion.games.rails18xx.controls import CENTRE, Panel, color_of, paint_marker
from companion.menus import pop_up
from companion.touch_controls import TARGET, paint_fitted, paint_plate, paint_token
from engine.core.names import shorten
from engine.games.rails18xx.books import banker_offers
from engine.games.rails18xx.books.market import LINE_BELOW, LINE_RIGHT, Spot, tint_of
from engine.games.rails18xx.books.state import RailsState, by_price, net_worth

_PAPER, _INK, _LINES = QColor("#fbf8f0"), QColor("#22262a"), QColor("#b9b4a6")
_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
_FOLD_AT = 12
"""A market of one row is folded into lines of so many squares."""
_LARGEST, _SLIMMEST = 72.0, 24.0


def _edges(room: float, count: int, used: Collection[int]) -> list[float]:
    """Of the rows or columns. Where not all can be a finger wide, those near a marker are."""
    sizes = [min(_LARGEST, room / count)] * count
    wide = int((room - count * _SLIMMEST) // (TARGET - _SLIMMEST))
    if sizes[0] < TARGET and used and wide > 0:
        nearest = sorted(range(count), key=lambda n: (min(abs(n - at) for at in used), -n))[:wide]
        slim = (room - wide * TARGET) / (count - wide)
        sizes = [TARGET if n in nearest else slim for n in range(count)]
    return list(accumulate(sizes, initial=0.0))


class MarketView(Panel):
    def __init__(self, banker: Banker[RailsState]) -> None:
        super().__init__(banker)
        self.setAccessibleName(self.tr("Stock market"))
        self.setMinimumSize(300, 180)

    def boxes(self) -> dict[Spot, QRectF]:
        market = self.state.market
        places = {
            spot: divmod(spot[1], _FOLD_AT) if len(market.rows) == 1 else spot
            for spot, _ in market.squares()
        }
        rows, columns = (1 + max((at[n] for at in places.values()), default=0) for n in (0, 1))
        marked = [places[c.spot] for c in by_price(self.state) if c.spot in places]
        marked = marked or [places[spot] for spot in market.pars().values()]
        xs = _edges(self.width() - 1, columns, {column for _, column in marked})
        ys = _edges(self.height() - 1, rows, {row for row, _ in marked})
        return {
            spot: QRectF(QPointF(xs[column], ys[row]), QPointF(xs[column + 1], ys[row + 1]))
            for spot, (row, column) in places.items()
        }

    def _typed_boxes(self) -> dict[str, QRectF]:
        priced = [company.name for company in by_price(self.state) if company.price]
        height = min(46.0, self.height() / max(1, len(priced)))
        return {name: QRectF(0, n * height, self.width(), height) for n, name in enumerate(priced)}

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A marker can be put on any square, for a rule that the books do not know."""
        for spot, box in self.boxes().items():
            if box.contains(event.position()) and (
                moves := self.choices(banker_offers.moves_to(self.state, spot))
            ):
                pop_up(self, event.globalPosition().toPoint(), moves)
                return
        for name, box in self._typed_boxes().items():
            if not self.state.market and box.contains(event.position()):
                self.take(banker_offers.typed_price(self.state.companies[name]))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.state.market:
                self._paint_market(painter)
            else:
                self._paint_typed(painter)

    def _paint_market(self, painter: QPainter) -> None:
        boxes = self.boxes()
        for spot, square in self.state.market.squares():
            box = boxes[spot]
            painter.setPen(_LINES)
            painter.setBrush(QColor(tint_of(square.marks) or _PAPER))
            painter.drawRect(box)
            painter.setPen(_INK)
            top = QRectF(box.left(), box.top() + 1, box.width(), 15)
            paint_fitted(painter, top, str(square.price), 12, CENTRE, bold=square.is_par)
        painter.setPen(QPen(_INK, 3))
        for spot, square in self.state.market.squares():
            if square.has_any(LINE_RIGHT):
                painter.drawLine(boxes[spot].topRight(), boxes[spot].bottomRight())
            if square.has_any(LINE_BELOW):
                painter.drawLine(boxes[spot].bottomLeft(), boxes[spot].bottomRight())
        stacks: dict[Spot, list[str]] = defaultdict(list)
        for company in by_price(self.state):
            if company.spot and company.spot in boxes:
                stacks[company.spot].append(company.name)
        for spot, names in stacks.items():
            # A stack stays in its square: it covers the price first, and loses its letters last.
            box = boxes[spot]
            below = (box.height() - 15) / len(names)
            height = min(17.0, below if below >= 13 else box.height() / len(names))
            top_edge = box.top() + (15 if 15 + height * len(names) <= box.height() + 0.5 else 0)
            for index, name in enumerate(names):
                marker = QRectF(box.left(), top_edge + index * height, box.width(), height)
                paint_marker(
                    painter, marker, name[:4] if height > 9 else "", color_of(self.state, name)
                )

    def _paint_typed(self, painter: QPainter) -> None:
        state, boxes = self.state, self._typed_boxes()
        companies = [company for company in by_price(state) if company.price]
        for company in companies:
            box = boxes[company.name].adjusted(0, 2, 0, -2)
            room = (box.width() - 110) * company.price / companies[0].price
            bar = QRectF(box.left(), box.top(), max(60.0, room), box.height())
            paint_marker(painter, bar, company.name, color_of(state, company.name))
            painter.setPen(self.palette().text().color())
            paint_fitted(
                painter,
                box.adjusted(bar.width() + 8, 0, 0, 0),
                state.money(company.price),
                18,
                _LEFT,
            )
        painter.setPen(self.palette().placeholderText().color())
        hint = (
            "Tap a company to type its new price." if companies else "No market: prices are typed."
        )
        paint_fitted(
            painter,
            QRectF(0, len(companies) * 46, self.width(), 30),
            self.tr(hint),
            14,
            _LEFT,
            bold=False,
        )


class Purses(Panel):
    """Each player's cash and net worth, on one line or two."""

    _HEIGHT = 50

    def __init__(self, banker: Banker[RailsState]) -> None:
        super().__init__(banker)
        self.setAccessibleName(self.tr("Players’ cash and net worth"))

    @property
    def _across(self) -> int:
        return len(self.state.seats) if len(self.state.seats) <= 6 else 4

    def refresh(self) -> None:
        self.setFixedHeight(self._HEIGHT * -(-len(self.state.seats) // self._across))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        state, palette = self.state, self.palette()
        width = self.width() / self._across
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for seat, name in enumerate(state.seats):
                row, column = divmod(seat, self._across)
                box = QRectF(column * width, row * self._HEIGHT, width, self._HEIGHT)
                paint_plate(painter, box, palette)
                token = QRectF(box.left() + 7, box.top() + 6, 26, 26)
                paint_token(painter, token, name, state.players[name].color)
                painter.setPen(palette.text().color())
                cash = state.money(state.cash(name))
                paint_fitted(painter, box.adjusted(38, 3, -8, -19), cash, 24, _RIGHT)
                worth = self.tr("{} · worth {:,}").format(shorten(name, 10), net_worth(state, name))
                paint_fitted(painter, box.adjusted(8, 30, -8, -4), worth, 13, _RIGHT, bold=False)
