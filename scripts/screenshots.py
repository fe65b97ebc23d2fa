"""Makes the manual's pictures from the real windows.

`.venv/bin/python scripts/screenshots.py [NAME…]`, by default all of them.
"""

import json
import os
import random
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import cast

from playwright.sync_api import Browser, sync_playwright
from PySide6.QtCore import QEventLoop, QSize, QTimer
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton, QWidget

from benchmarks.camera import STYLES, Camera, Shot, examples_of
from benchmarks.simple_bot import SimpleBot
from boardwright import Session, application, cli, load_map, new_game
from boardwright.windows import Windows
from companion.phones.server import PhoneServer
from editor.dialogs.invented_world import InventDialog
from editor.dialogs.real_world import RealWorldDialog
from editor.dialogs.world_picker import world_scene
from editor.playtest.panel import PlaytestPanel
from editor.printing.designer import CardDesigner
from editor.printing.window import PrintDialog
from editor.tools.terrain import Brush
from engine.board import themes
from engine.formats.mapfile import bundled_maps
from engine.games.crayon.books.state import CrayonState
from engine.games.settlers.books.building import legal_corners, legal_lanes
from engine.games.settlers.books.state import SettlersState
from engine.generate.request import Request
from engine.render.painter import RenderOptions
from engine.render.photos import jpeg_of
from engine.render.pictures import board_jpeg, image_of
from engine.render.scene import build_scene
from engine.render.theme import theme_of

SCRIPTS = Path(__file__).resolve().parent
PICTURES = SCRIPTS.parent / "docs" / "pictures"
PLAYERS = ["Ann", "Bo", "Cy", "Dee"]
CRAYON_ROUNDS = 22
PHONE, GAP = QSize(360, 680), 16
CLOSE = (165, 262, 280, 377)


def pause(milliseconds: int) -> None:
    """`QTest.qWait` would keep the interpreter from the threads that paint."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def shown(window: QWidget) -> QWidget:
    window.resize(1280, 720)
    window.show()
    pause(500)
    return window


def wait_until(is_done: Callable[[], object]) -> None:
    for _ in range(3000):
        if is_done():
            return
        pause(100)
    raise TimeoutError


def press(window: QWidget, text: str) -> None:
    buttons = window.findChildren(QPushButton)
    next(b for b in buttons if b.isVisible() and text in b.text().replace("&", "")).click()


def editor(windows: Windows, game_file: Path) -> QWidget:
    window = windows.edit_file(bundled_maps()["wend-isles"])
    window.toolbox.pick(window.toolbox.of_kind(Brush))
    window.state.select_item(window.state.board.places[3].id)
    return window


def printing(windows: Windows, game_file: Path) -> QWidget:
    window = windows.edit_file(bundled_maps()["fennoscandia"])
    return PrintDialog(window, window.canvas.scene, game_file)


def generate(windows: Windows, game_file: Path) -> QWidget:
    shown(dialog := RealWorldDialog(None, world_scene()))
    QTest.keyClicks(dialog.region, "Italy")
    dialog.form.widgets["game"].setFocus()
    wait_until(lambda: dialog.preview.scene)
    return dialog


def invent(windows: Windows, game_file: Path) -> QWidget:
    shown(dialog := InventDialog(None, Request("crayon", seed=9100)))
    wait_until(lambda: dialog.preview.scene)
    return dialog


def photo(windows: Windows, game_file: Path) -> QWidget:
    """A simulated photo of a bundled board, once its terrains have their examples."""
    board, path = load_map("wend-isles"), game_file.with_name("Wend Isles.toml")
    assert board.grid
    camera = Camera(board, Shot(tilt=18, turn=4, fold=5, glare=0.3, width=2400))
    picture = game_file.with_suffix(".jpg")
    picture.write_bytes(jpeg_of(camera.photo(STYLES["classic"], board)))
    pixels = {camera.pixel(board.grid.centre(c)): each for c, each in examples_of(board).items()}
    examples = [f"--example={each}={at.real:.0f},{at.imag:.0f}" for at, each in pixels.items()]
    assert cli.main(["trace", str(picture), "-o", str(path), *examples]) == 0
    shown(window := windows.edit_file(path))
    pause(3000)
    window.canvas.zoom_by(1.6)
    return window


def cards(windows: Windows, game_file: Path) -> QWidget:
    window = windows.edit_file(bundled_maps()["wend-isles"])
    designer = CardDesigner(window, window.document.board, "")
    designer.part_list.setCurrentRow(6)
    return designer


def playtest(windows: Windows, game_file: Path) -> QWidget:
    shown(window := windows.edit_file(bundled_maps()["anatolia"]))
    window.docks[PlaytestPanel.key].show()
    panel = window.game_panels[PlaytestPanel.key]
    assert isinstance(panel, PlaytestPanel)
    panel.run()
    wait_until(lambda: panel.report)
    panel.views.setCurrentIndex(2)
    window.canvas.fit()
    return window


def crayon_game(game_file: Path) -> Path:
    with new_game(game_file, PLAYERS, board=load_map("wend-isles"), seed=2) as game:
        state = cast(CrayonState, game.state)
        bots = {name: SimpleBot(state, name, game.do) for name in PLAYERS}
        while state.round < CRAYON_ROUNDS:
            bots[state.turn].play_turn()
        assert game.do({"do": "event", "kind": "storm", "cities": ["Skerry"], "within": 3})
    return game_file


def companion(windows: Windows, game_file: Path) -> QWidget:
    return windows.resume(crayon_game(game_file))


def rails18xx_game(game_file: Path) -> Path:
    with new_game(game_file, PLAYERS[:3], board=load_map("switzerland"), seed=1) as game:
        for line in (SCRIPTS / "18xx-evening.jsonl").read_text("utf-8").splitlines():
            assert game.do(json.loads(line)), line
    return game_file


def rails18xx(windows: Windows, game_file: Path) -> QWidget:
    window = shown(windows.resume(rails18xx_game(game_file)))
    press(window, "Run")
    pause(200)
    press(window, "Best run")
    return window


def settlers_game(game_file: Path) -> Path:
    chance = random.Random(4)
    with new_game(game_file, PLAYERS, board=load_map("saxony"), seed=1) as game:
        for name in [*PLAYERS, *reversed(PLAYERS)]:
            place = {"do": "place", "player": name}
            corner = chance.choice(
                legal_corners(cast(SettlersState, game.state), name, "settlement")
            )
            assert game.do(place | {"piece": "settlement", "at": corner})
            lanes = legal_lanes(cast(SettlersState, game.state), name)
            assert any(game.do(place | {"piece": "road", "at": edge}) for edge, _ in lanes)
        assert game.do({"do": "roll", "total": 8})
    return game_file


def settlers(windows: Windows, game_file: Path) -> QWidget:
    return windows.resume(settlers_game(game_file))


def travel(windows: Windows, game_file: Path) -> QWidget:
    with new_game(game_file, PLAYERS, board=load_map("world"), seed=3) as game:
        assert game.do({"do": "roll", "faces": ["train", "ship"]})
    return windows.resume(game_file)


SCENES = {
    scene.__name__.removeprefix("rails"): scene
    for scene in (
        *(editor, printing, generate, invent, photo, cards, playtest),
        *(companion, rails18xx, settlers, travel),
    )
}
AS_JPEG = ("invent", "photo")
"""Landscapes and photos, which would be several times larger as PNG."""


def boards() -> None:
    """The whole of one board, and a part of it in each theme."""
    scene = build_scene(load_map("anatolia"))
    left, top, right, bottom = sheet = scene.sheet()
    size = QSize(1800, round(1800 * (bottom - top) / (right - left)))
    image_of(scene, sheet, size, RenderOptions()).save(str(PICTURES / "board.jpg"), quality=85)
    image = QImage(420 * len(themes.NAMES) - 10, 410, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        for index, name in enumerate(themes.NAMES):
            options = RenderOptions(theme_of(scene.board, name))
            painter.drawImage(420 * index, 0, image_of(scene, CLOSE, QSize(410, 410), options))
    image.save(str(PICTURES / "looks.jpg"), quality=88)


def on_a_phone(browser: Browser, game_file: Path, *taps: str) -> QImage:
    """The phone of the player in turn, after a tap on each button whose name holds that text."""
    with Session(game_file) as game:
        player = game.state.acting
    server = PhoneServer(game_file, "127.0.0.1", 0, board_jpeg)
    try:
        page = browser.new_page(
            viewport={"width": PHONE.width(), "height": PHONE.height()}, reduced_motion="reduce"
        )
        page.goto(server.link_to(next(s.key for s in server.seats if s.player == player)))
        for text in taps:
            within = page.locator("dialog") if page.locator("dialog").count() else page
            within.get_by_role("button", name=text).last.click()
        page.wait_for_timeout(5000)
        return QImage.fromData(page.screenshot())
    finally:
        server.stop()


def phones(scratch: Path) -> None:
    with Session(hand := settlers_game(scratch / "hand.game")) as game:
        cards = ["wood", "2 brick", "wool", "wheat"]
        assert game.do({"do": "give_cards", "from": "bank", "to": PLAYERS[0], "cards": cards})
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(executable_path=program, args=["--no-proxy-server"])
        screens = [
            on_a_phone(browser, hand),
            on_a_phone(browser, crayon_game(scratch / "plan.game"), "Board", "→"),
            on_a_phone(browser, rails18xx_game(scratch / "run.game"), "Pay out", "6", "0"),
        ]
    step = PHONE.width() + GAP
    image = QImage(step * len(screens) + GAP, PHONE.height() + 2 * GAP, QImage.Format.Format_RGB32)
    image.fill(QColor("#4a4f55"))
    with QPainter(image) as painter:
        for index, screen in enumerate(screens):
            painter.drawImage(GAP + step * index, GAP, screen)
    image.save(str(PICTURES / "phones.png"))


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["BOARDWRIGHT_HOME"] = scratch
        application.start()
        windows = Windows()
        for name in sys.argv[1:] or [*SCENES, "boards", "phones"]:
            if name == "boards":
                boards()
            elif name == "phones":
                phones(Path(scratch))
            else:
                window = shown(SCENES[name](windows, Path(scratch) / f"{name}.game"))
                pause(5000)
                suffix, quality = ("jpg", 80) if name in AS_JPEG else ("png", 0)
                window.grab().save(str(PICTURES / f"{name}.{suffix}"), quality=quality)
                window.hide()


if __name__ == "__main__":
    main()
