"""The listener: a few files, the board's picture, and one socket for each phone."""

import asyncio
import errno
import json
import logging
import re
import socket
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from urllib.parse import unquote

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from companion.phones.addresses import usual_host
from companion.phones.table import News, Phone, Table
from engine.board import goods
from engine.board.model import Map
from engine.core import folders
from engine.core.errors import BoardwrightError
from engine.play.session import Session

USUAL_PORTS: Sequence[int] = range(8642, 8652)
"""The first that is free. A phone keeps its seat for as long as the address stays."""
MOST_PHONES, MOST_CONNECTIONS, MOST_BYTES = 24, 128, 8192
RATE, BURST = 20, 60
"""Messages a second from one phone, and how many may come at once."""
_MOST_UNSENT, _WATCH_SECONDS = 200, 0.5
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".jpg": "image/jpeg",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_QUIET = logging.getLogger(__name__)
_QUIET.setLevel(logging.CRITICAL)  # the library would log every phone that drops out


def _files() -> dict[str, Path]:
    """All that is served, so that no path from a request ever reaches the disk."""
    resources = folders.bundled("resources")
    found = {"/": resources / "phone" / "index.html"}
    for folder, prefix in (("phone", ""), ("icons", "/icons"), ("symbols", "/symbols")):
        paths = (path for path in (resources / folder).iterdir() if path.suffix in _TYPES)
        found |= {f"{prefix}/{path.name}": path for path in paths}
    return found


def _response(status: HTTPStatus, body: bytes, suffix: str = "", host: str = "") -> Response:
    headers = {
        "Content-Type": _TYPES.get(suffix, "text/plain; charset=utf-8"),
        "Content-Length": str(len(body)),
        "Connection": "close",
        "Cache-Control": "max-age=3600" if suffix == ".svg" else "no-cache",
        "Content-Security-Policy": _POLICY.format(host=host) if host else "default-src 'none'",
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cross-Origin-Resource-Policy": "same-origin",
    }
    return Response(status, status.phrase, Headers(headers), body)


class _Bucket:
    def __init__(self) -> None:
        self._left, self._filled = float(BURST), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(BURST, self._left + (now - self._filled) * RATE) - 1
        self._filled = now
        return self._left >= 0


class PhoneServer:
    """It runs in a thread of its own, which calls `tell` and has `draw` called."""

    def __init__(
        self,
        game: Path,
        host: str,
        port: int | None,
        draw: Callable[[Map], bytes],
        tell: Callable[[News], None] = lambda news: None,
    ) -> None:
        """With no `port`, the usual one or the next that is free."""
        self.host, self.port, self._draw = host, port, draw
        self._files, self._drawn = _files(), dict[int, asyncio.Future[bytes]]()
        self._table = Table(Session(game, patience_seconds=5), tell)
        self._connections = set[ServerConnection]()
        self._stop = asyncio.Event()
        started = Future[News]()
        self._thread = threading.Thread(
            target=self._run, args=[started], name="phones", daemon=True
        )
        self._thread.start()
        self.seats = started.result().seats

    @property
    def url(self) -> str:
        host = usual_host() if self.host in ("0.0.0.0", "::") else self.host
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}/"

    def link_to(self, key: str) -> str:
        """It opens a seat at once. A browser sends nobody what follows the #."""
        return f"{self.url}#{key}"

    def _soon(self, step: Callable[..., None], *values: object) -> None:
        with suppress(RuntimeError):  # it has stopped
            self._loop.call_soon_threadsafe(step, *values)

    def catch_up(self) -> None:
        self._soon(self._table.catch_up)

    def free(self, player: str) -> None:
        self._soon(self._table.free, player)

    def make_banker(self, player: str, is_banker: bool) -> None:
        self._soon(self._table.make_banker, player, is_banker)

    def wait(self) -> None:
        while self._thread.is_alive():
            self._thread.join(0.5)  # in steps, or Windows would not notice Ctrl+C

    def stop(self) -> None:
        self._soon(self._stop.set)
        self._thread.join()

    def _run(self, started: Future[News]) -> None:
        try:
            asyncio.run(self._serve(started))
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)

    async def _listen(self) -> Server:
        server, ports = self, USUAL_PORTS if self.port is None else [self.port]

        class Counted(ServerConnection):
            """Also those that never ask for anything."""

            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                server._connections.add(self)
                if len(server._connections) > MOST_CONNECTIONS:
                    self.transport.abort()

            def connection_lost(self, exc: Exception | None) -> None:
                super().connection_lost(exc)
                server._connections.discard(self)

        for port in ports:
            try:
                return await serve(
                    self._converse,
                    self.host,
                    port,
                    create_connection=Counted,
                    process_request=self._request,
                    max_size=MOST_BYTES,
                    open_timeout=20,
                    ping_interval=10,
                    ping_timeout=10,
                    server_header=None,
                    logger=_QUIET,
                )
            except (OSError, OverflowError, UnicodeError) as error:
                # Windows sets whole ranges of ports aside, and denies access to them.
                is_taken = getattr(error, "errno", 0) in (errno.EADDRINUSE, errno.EACCES)
                if not is_taken or port == ports[-1]:
                    cause = (
                        "the system or another program has that port"
                        if is_taken
                        else "this machine has no such address or port"
                    )
                    raise BoardwrightError(
                        f"Cannot serve phones at {self.host}, port {port}: {cause}. Choose another."
                    ) from None
        raise AssertionError

    async def _serve(self, started: Future[News]) -> None:
        self._loop = asyncio.get_running_loop()
        table, server = self._table, await self._listen()
        try:
            self.port = next(iter(server.sockets)).getsockname()[1]
            table.address = self.url
            table.keys.moved_to(self.url)
            news = News(table.presence(), 0, [], "")
            table.keys.save()
            table.show()
            started.set_result(news)
            while not self._stop.is_set():
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._stop.wait(), _WATCH_SECONDS)
                table.catch_up()
        finally:
            server.close()
            for connection in list(self._connections):
                connection.transport.abort()
            table.session.close()

    def _is_own(self, host: str) -> bool:
        """A stranger's name that was pointed at this machine would let their page read ours."""
        found = re.fullmatch(r"(\[[0-9a-f:.]+\]|[a-z0-9.-]+):(\d{1,5})", host.lower())
        name = found[1] if found and int(found[2]) == self.port else ""
        own = {
            self.host.lower(),
            "localhost",
            (machine := socket.gethostname().lower()),
            f"{machine}.local",
        }
        return name in own or bool(re.fullmatch(r"\d+(\.\d+){3}|\[.*", name))

    async def _request(self, connection: ServerConnection, request: Request) -> Response | None:
        hosts, path = request.headers.get_all("Host"), request.path.partition("?")[0]
        if len(hosts) != 1 or not self._is_own(host := hosts[0]):
            return _response(HTTPStatus.FORBIDDEN, b"Use the address that the laptop shows.")
        if path == "/socket":
            if request.headers.get_all("Origin") != [f"http://{host}"]:
                return _response(HTTPStatus.FORBIDDEN, b"Only the table's own page may connect.")
            is_full = len(self._table.phones) >= MOST_PHONES
            return (
                _response(HTTPStatus.SERVICE_UNAVAILABLE, b"The table is full.")
                if is_full
                else None
            )
        if file := self._files.get(path):
            return _response(HTTPStatus.OK, file.read_bytes(), file.suffix, host)
        if (name := unquote(path).removeprefix("/goods/").removesuffix(".svg")) in goods.names():
            return _response(HTTPStatus.OK, goods.svg_of(name), ".svg", host)
        number, board = self._table.picture
        if board and path == f"/board-{number}.jpg":
            if number not in self._drawn:
                self._drawn = {number: self._loop.run_in_executor(None, self._draw, board)}
            return _response(HTTPStatus.OK, await asyncio.shield(self._drawn[number]), ".jpg")
        return _response(HTTPStatus.NOT_FOUND, b"There is nothing here.")

    async def _converse(self, connection: ServerConnection) -> None:
        unsent, bucket = asyncio.Queue[str](), _Bucket()

        def send(text: str) -> None:
            unsent.put_nowait(text)
            if unsent.qsize() > _MOST_UNSENT:  # it is sent everything anew when it comes back
                connection.transport.abort()

        async def write() -> None:
            with suppress(ConnectionClosed):
                while True:
                    await connection.send(await unsent.get())

        table, phone, writing = self._table, Phone(send), asyncio.create_task(write())
        table.phones.append(phone)
        try:
            async for text in connection:
                try:
                    message = json.loads(text)
                except (ValueError, RecursionError):
                    message = None
                if not bucket.take() or not isinstance(message, dict):
                    await connection.close(CloseCode.POLICY_VIOLATION)
                    break
                answer, ref = await table.answer(phone, message), message.get("ref")
                send(json.dumps({"answer": {**answer, "ref": ref if isinstance(ref, int) else 0}}))
                await asyncio.sleep(0)
        except ConnectionClosed:
            pass
        finally:
            writing.cancel()
            table.phones.remove(phone)
            if not self._stop.is_set():
                table.show()
