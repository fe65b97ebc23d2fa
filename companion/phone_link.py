"""The window's end of the phones' server, and the code that they scan."""

from functools import lru_cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QPainter

from companion.banker import Banker
from engine.books.state import GameState
from engine.core.names import listing
from engine.core.progress import Progress

if TYPE_CHECKING:
    from companion.phones.server import PhoneServer
    from companion.phones.table import News


@lru_cache(maxsize=4)
def _code(text: str) -> QImage:
    import segno

    rows = [
        bytes(0 if dark else 255 for dark in row)
        for row in segno.make(text, micro=False).matrix_iter(border=3)
    ]
    return QImage(
        b"".join(rows), len(rows), len(rows), len(rows), QImage.Format.Format_Grayscale8
    ).copy()


def paint_code(painter: QPainter, box: QRectF, text: str) -> None:
    """Black on white in any theme, as cameras expect."""
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    painter.drawImage(box, _code(text))


def short_address(url: str) -> str:
    return url.removeprefix("http://").rstrip("/")


class PhoneLink(QObject):
    changed = Signal()
    _arrived = Signal(object)

    def __init__(self, banker: Banker[GameState]) -> None:
        super().__init__(banker)
        self._banker = banker
        self.server: PhoneServer | None = None
        self.news: News | None = None
        self._arrived.connect(self._hear, Qt.ConnectionType.QueuedConnection)
        banker.changed.connect(self._pass_on)

    def serve_at(self, host: str, progress: Progress) -> "PhoneServer":
        """For a worker, since the server opens the game once more."""
        from companion.phones.server import PhoneServer  # asyncio and websockets
        from engine.render.pictures import board_jpeg

        return PhoneServer(self._banker.session.path, host, None, board_jpeg, self._arrived.emit)

    def stop(self) -> None:
        if self.server:
            self.server.stop()
        self.server = self.news = None
        self.changed.emit()

    def _pass_on(self) -> None:
        if self.server:
            self.server.catch_up()

    def _hear(self, news: "News") -> None:
        if not self.server:
            return
        before, self.news = self.news, news._replace(story="")
        if news.story:
            self._banker.take_in_changes()
            self._banker.heard.emit(news.story)
        elif news.buzzed and news.buzzed != (before and before.buzzed):
            first, *others = news.buzzed
            later = self.tr(" Then {}.").format(listing(others, 8)) if others else ""
            self._banker.heard.emit(self.tr("{} buzzed first.").format(first) + later)
        if before != self.news:
            self.changed.emit()
