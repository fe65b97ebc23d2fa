"""Where the table lets phones in, and sees who has come."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QWidget

from companion.phone_link import PhoneLink, paint_code, short_address
from companion.phones import addresses
from companion.phones.table import Presence
from companion.touch_controls import as_toggle, big_button, make_finger_sized, rows_for
from engine.core.errors import BoardwrightError
from engine.core.names import shorten
from widgets import controls, layouts, settings
from widgets.layouts import STRETCH
from widgets.tasks import wait_for

_ADVICE = (
    "If no phone arrives: put it on the same Wi-Fi as this computer, and not on a guest network. "
    "Switch off any VPN on both. Let Boardwright through this computer’s firewall. "
    "Or choose another address."
)
_ALONE = "This computer is on no home network. Join the Wi-Fi, then choose its address here."
_SETTING = "phones/address"


class _Code(QWidget):
    def __init__(self, link: PhoneLink) -> None:
        super().__init__()
        self._link = link
        self.setFixedSize(310, 310)
        self.setAccessibleName(self.tr("The code to scan"))

    def paintEvent(self, event: QPaintEvent) -> None:
        if server := self._link.server:
            with QPainter(self) as painter:
                paint_code(painter, QRectF(self.rect()), server.url)


class SeatRow(QWidget):
    def __init__(self, link: PhoneLink, player: str) -> None:
        super().__init__()
        self._link, self._player = link, player
        self.status = controls.label(points=11)
        self.banker_button = as_toggle(big_button(self.tr("Banker"), self._make_banker, points=11))
        self.banker_button.setToolTip(self.tr("This phone may enter for anyone, and overrule"))
        self.free_button = big_button(self.tr("Free"), self._free, points=11)
        name = controls.label(shorten(player, 14), 13, bold=True)
        layouts.row((name, 1), self.status, self.banker_button, self.free_button, on=self, margin=0)

    def show_seat(self, seat: Presence) -> None:
        status = "connected" if seat.is_connected else "away" if seat.is_taken else "no phone"
        self.status.setText(self.tr(status))
        self.banker_button.setChecked(seat.is_banker)
        for button in (self.banker_button, self.free_button):
            button.setEnabled(seat.is_taken)

    def _make_banker(self) -> None:
        if self._link.server:
            self._link.server.make_banker(self._player, self.banker_button.isChecked())

    def _free(self) -> None:
        if self._link.server:
            self._link.server.free(self._player)


class PhoneDialog(QDialog):
    """The phones stay connected when it is closed."""

    def __init__(self, parent: QWidget, link: PhoneLink) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Phones"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._link, self._trouble = link, ""
        self.rows: dict[str, SeatRow] = {}
        self.code, self.address = _Code(link), controls.label(points=19, bold=True)
        self.advice = controls.label(points=11, wrap=True, muted=True)
        found = addresses.own_addresses()
        rows = [(f"{ip} ({shorten(interface, 20)})", ip) for ip, interface in found]
        self.hosts = controls.combo_box(self.tr("This computer’s address"), rows)
        host = settings.choice(_SETTING, [each.ip for each in found], addresses.usual_host())
        self.hosts.setCurrentIndex(self.hosts.findData(link.server.host if link.server else host))
        self.hosts.activated.connect(self._choose_host)
        self._lay_out()
        link.changed.connect(self._refresh)
        if not link.server:
            self._start(host)
        self._refresh()

    def _lay_out(self) -> None:
        left = layouts.column(self.code, self.address, self.hosts, STRETCH)
        left.setAlignment(self.address, Qt.AlignmentFlag.AlignHCenter)
        self.stop_button = big_button(self.tr("Stop serving phones"), self._stop, points=11)
        buttons = layouts.row(self.stop_button, big_button(self.tr("Done"), self.accept, points=11))
        heading = controls.label(self.tr("Scan the code, and pick your seat."), 14, bold=True)
        self._seats = layouts.column()
        right = layouts.column(heading, self._seats, self.advice, STRETCH, buttons, spacing=6)
        layouts.row(left, (right, 1), on=self, spacing=20)
        make_finger_sized(self)
        self.setMinimumWidth(780)

    def _start(self, host: str) -> None:
        self._link.stop()
        try:
            self._link.server = wait_for(
                self, self.tr("Starting…"), partial(self._link.serve_at, host), can_cancel=False
            )
            self._trouble = ""
        except BoardwrightError as error:
            self._trouble = str(error)
        self._link.changed.emit()

    def _choose_host(self) -> None:
        settings.settings().setValue(_SETTING, self.hosts.currentData())
        self._start(self.hosts.currentData())

    def _stop(self) -> None:
        self._link.stop()
        self.accept()

    def _refresh(self) -> None:
        server, news = self._link.server, self._link.news
        seats = news.seats if news else server.seats if server else []
        self.rows = rows_for(
            [s.player for s in seats], self.rows, self._seats, partial(SeatRow, self._link)
        )
        for seat in seats:
            self.rows[seat.player].show_seat(seat)
        self.address.setText(short_address(server.url) if server else "")
        advice = _ALONE if server and server.host == addresses.LOOPBACK else _ADVICE
        self.advice.setText(self._trouble or ("" if news and news.visitors else self.tr(advice)))
        self.code.update()
