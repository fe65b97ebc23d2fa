"""Choosing a theme by its preview, and dragging the title, the legend and the compass."""

import pytest

from engine.board import look
from engine.formats.mapfile import bundled_maps
from tests import looks
from tests.hands import Hand, answering, stale_pixels, tap, tap_button


@pytest.fixture
def isles(windows, qtbot):
    return Hand(windows.edit_file(bundled_maps()["wend-isles"]), qtbot)


def test_the_compass_is_dragged_and_put_back(isles, qtbot):
    canvas = isles.window.canvas
    x, y = start = canvas.scene.furniture.pieces["compass"].centre
    isles.press("V")
    isles.drag((float(x), float(y)), (x + 10.0, y + 5.0), (x + 20.0, y + 8.0))
    assert look.pinned(isles.board)["compass"] == pytest.approx((x + 20, y + 8), abs=2)
    assert canvas.scene.furniture.pieces["compass"].centre == look.pinned(isles.board)["compass"]
    assert not stale_pixels(qtbot, canvas)

    def put_back(dialog):
        tap(dialog.unpin_button)
        tap_button(dialog, "Use")

    with answering(put_back):
        isles.window.dialogs.choose_look()
    assert canvas.scene.furniture.pieces["compass"].centre == start and not isles.board.table(
        "look"
    )


def test_a_theme_is_chosen_from_previews_of_the_map_itself(isles, qtbot):
    def choose(dialog):
        buttons = dialog.themes.values()
        qtbot.waitUntil(
            lambda: not any(button.icon().isNull() for button in buttons), timeout=30_000
        )
        seen = {b.icon().pixmap(b.iconSize()).toImage().pixel(20, 100) for b in buttons}
        assert len(seen) == 3 and not looks.faults(dialog)
        tap(dialog.themes["old-map"])
        qtbot.keyClick(dialog.form.widgets["frame"], " ")
        tap_button(dialog, "Use")

    with answering(choose):
        isles.window.dialogs.choose_look()
    assert isles.board.table("look") == {"theme": "old-map", "frame": False}
    assert isles.window.canvas.render_options.theme.title == "Old map"
    assert not stale_pixels(qtbot, isles.window.canvas)
    isles.press("Ctrl+Z")
    assert isles.window.canvas.render_options.theme.title == "Atlas"


def test_a_board_of_hexes_can_lose_its_frame_and_is_offered_no_compass(windows, qtbot):
    window = windows.edit_file(bundled_maps()["plain-island"])
    stale_pixels(qtbot, window.canvas)
    before = window.canvas.grab().toImage()

    def untick(dialog):
        assert "compass" not in dialog.form.widgets
        qtbot.keyClick(dialog.form.widgets["frame"], " ")
        tap_button(dialog, "Use")

    with answering(untick):
        window.dialogs.choose_look()
    assert not stale_pixels(qtbot, window.canvas)
    assert window.canvas.grab().toImage() != before
