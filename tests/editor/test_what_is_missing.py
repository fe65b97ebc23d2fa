"""The windows say what an output lacks, as the commands do."""

from pathlib import Path

import pytest

from boardwright import new_game, save_map
from engine.board.model import Place
from tests.hands import Hand, answering, choose_file, pick, tap, tap_button
from tests.helpers import NO_FONT, board_of, pdf_pages, pdf_text, plain

SAYS = f"No font here has the letters {NO_FONT}"


def editing(windows, qtbot, board):
    save_map(board, "a.toml")
    return Hand(windows.edit_file(Path("a.toml")), qtbot)


@pytest.mark.parametrize("suffix", [".png", ".svg", ".json"])
def test_export_names_missing_letters(windows, qtbot, tmp_path, small_tabletop_board, suffix):
    def choose(dialog):
        pick(dialog.form.widgets["format"], suffix)
        tap_button(dialog, "Export")

    hand = editing(windows, qtbot, plain(9, 3, Place(NO_FONT, "small", (4, 1))))
    with answering(choose, choose_file(tmp_path / f"out{suffix}")):
        hand.press("Ctrl+E")
    assert hand.window.banner.isVisible() and SAYS in hand.window.banner.text.text()


def test_print_names_them_before_any_paper_is_used(windows, qtbot):
    def look(dialog):
        qtbot.waitUntil(lambda: dialog.is_ready)
        assert dialog.faults.isVisible() and SAYS in dialog.faults.item(0).text()
        dialog.reject()

    hand = editing(windows, qtbot, plain(9, 3, Place(NO_FONT, "small", (4, 1))))
    with answering(look):
        hand.press("Ctrl+P")


def test_so_does_packing_up(windows):
    def look(dialog):
        assert SAYS in dialog.note.text()
        dialog.reject()

    new_game("a.game", [NO_FONT], rules="crayon").close()
    window = windows.resume(Path("a.game"))
    with answering(look):
        tap(window.pack_up_button)


def test_one_tick_brings_the_sea_back_and_one_leaves_the_money_out(windows, qtbot, tmp_path):
    def choose(dialog):
        def tick(key):
            qtbot.waitUntil(lambda: dialog.is_ready)
            assert widgets[key].isVisible()
            qtbot.keyClick(widgets[key], " ")
            qtbot.waitUntil(lambda: dialog.is_ready)

        widgets = dialog.choices.form.widgets
        tick("legend")
        assert list(dialog.pages.rows) == ["overview", "A1", "B1"]
        tick("full_rectangle")
        assert len(dialog.pages.rows) == 5 and not widgets["optional"].isVisible()
        pick(widgets["what"], "all")
        tick("optional")
        assert "Money" in widgets["optional"].toolTip() and "money-1" not in dialog.pages.rows
        tap(dialog.save_button)
        dialog.reject()

    hand = editing(windows, qtbot, board_of(("." * 10 + "~" * 23 + " ") * 55))
    with answering(choose, choose_file(tmp_path / "a.pdf")):
        hand.press("Ctrl+P")
    assert "Left out" in pdf_text("a.pdf") and len(pdf_pages("a.pdf")) < 11
    assert hand.board.table("print") == {"legend": False, "full_rectangle": True, "optional": False}


def test_a_damaged_picture_of_tiles_is_named_and_the_map_comes_in(windows, qtbot):
    def look(dialog):
        qtbot.waitUntil(lambda: dialog.picture_faults.isVisible())
        assert '"tiles.png" cannot be read' in dialog.picture_faults.text()
        qtbot.waitUntil(dialog.import_button.isEnabled)
        tap(dialog.import_button)

    Path("tiles.png").write_text("not a picture")
    Path("a.tmx").write_text(
        '<map orientation="hexagonal" width="2" height="1" tilewidth="32" tileheight="32" '
        'hexsidelength="16" staggeraxis="y" staggerindex="odd">'
        '<tileset firstgid="1" name="t" tilewidth="32" tileheight="32" tilecount="2">'
        '<image source="tiles.png"/></tileset>'
        '<layer name="ground" width="2" height="1"><data encoding="csv">1,2</data></layer></map>'
    )
    with answering(look):
        windows.import_file(Path("a.tmx").absolute())
    assert windows.editors[0].document.board.grid.cell_count == 2
