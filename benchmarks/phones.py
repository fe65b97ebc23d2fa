"""A tap on one of eight phones until the others have it, against the same entry on the laptop.

The phones are sockets in a process of their own, on the loopback address.
"""

import asyncio
import json
import multiprocessing
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from benchmarks.measuring import print_table, seconds
from boardwright import Session, load_map, new_game
from companion.window import CompanionWindow
from engine.core import folders
from engine.core.progress import no_progress
from engine.formats.boxes import find_box

PHONES, TAPS, PAUSE = 8, 100, 0.15
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def _action(has_money: bool, player: str) -> dict[str, Any]:
    gift = {"do": "transfer", "from": "bank", "to": player, "amount": 1}
    return gift if has_money else {"do": "note", "player": player, "text": "Hello"}


async def _hear(link: ClientConnection, part: str) -> int:
    """Gives the bytes that came."""
    size = 0
    while True:
        size += len(text := await link.recv(decode=False))
        if part in json.loads(text):
            return size


async def _play(
    address: str, seats: list[tuple[str, str]], has_money: bool
) -> tuple[list[float], int]:
    links, first, taken = [], 0, []
    for _, key in seats:
        links.append(
            await connect(f"ws://{address}/socket", origin=Origin(f"http://{address}"), proxy=None)
        )
        await links[-1].send(json.dumps({"t": "hello", "keys": [key]}))
        first = max(first, await _hear(links[-1], "sheets"))
    for number, (link, (player, _)) in enumerate(
        islice(cycle(zip(links, seats, strict=True)), TAPS)
    ):
        await asyncio.sleep(PAUSE)
        tap = {
            "t": "do",
            "id": f"{number:08}",
            "seat": player,
            "action": _action(has_money, player),
        }
        began = time.perf_counter()
        await link.send(json.dumps(tap))
        await asyncio.gather(*(_hear(each, "history") for each in links))
        taken.append(time.perf_counter() - began)
    return taken, first


def _phones(address: str, seats: list[tuple[str, str]], has_money: bool) -> tuple[list[float], int]:
    return asyncio.run(_play(address, seats, has_money))


def _slow_end(taken: list[float]) -> float:
    return statistics.quantiles(taken, n=20)[-1] * 1000


def _idle(duration: float) -> None:
    QTimer.singleShot(round(duration * 1000), (loop := QEventLoop()).quit)
    loop.exec()


def _measure(session: Session) -> dict[str, float]:
    window, has_money = CompanionWindow(session), session.game.books.has_money
    window.show()
    _idle(2)

    def enter() -> None:
        assert window.banker.enter(_action(has_money, "Ann"))
        QApplication.processEvents()

    laptop = _slow_end([seconds(enter) for _ in range(TAPS)])
    server = window.phones.server = window.phones.serve_at("127.0.0.1", no_progress)
    seats = [(seat.player, seat.key) for seat in islice(cycle(server.seats), PHONES)]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        playing = pool.submit(_phones, f"127.0.0.1:{server.port}", seats, has_money)
        while not playing.done():
            _idle(0.5)
    window.close()
    taken, first = playing.result()
    page = (folders.bundled("resources") / "phone").iterdir()
    return {
        "an entry on the laptop, 95th percentile (ms)": laptop,
        "a tap until all phones have it, 95th percentile (ms)": _slow_end(taken),
        "allowed (ms)": 2 * laptop + 50,
        "the page and its first messages (kB)": (
            first + sum(p.stat().st_size for p in page if p.suffix != ".txt")
        )
        / 1000,
    }


def main() -> None:
    application = QApplication(["phones", "-platform", "offscreen"])
    games: dict[str, tuple[int, dict[str, Any]]] = {
        "crayon, `anatolia`": (8, {"board": load_map("anatolia")}),
        "18xx, 1830": (6, {"rules": "18xx", "options": find_box("1830").rules}),
        "Settlers": (4, {"board": load_map("saxony")}),
        "travel": (8, {"board": load_map("world")}),
    }
    with tempfile.TemporaryDirectory() as scratch:
        print_table(
            {
                name: _measure(new_game(Path(scratch) / f"{n}.game", NAMES[:count], seed=1, **how))
                for n, (name, (count, how)) in enumerate(games.items())
            }
        )
    application.quit()


if __name__ == "__main__":
    main()
