"""The board on the table is tapped in, and played on."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from companion.new_game import NewGameDialog
from engine.formats.mapfile import load_map
from engine.games.settlers import hex_edits, land
from engine.games.settlers.laying_out import Layout
from engine.games.settlers.shuffling import HARBORS, NUMBERS, TERRAIN, shuffled
from engine.play.session import Session
from engine.play.start import new_game
from engine.plugin.registry import game_named
from tests import looks
from tests.hands import answering, fill, tap, tap_button


def piece_on(table, layout):
    slot = layout.next
    if slot.part == HARBORS:
        return land.harbor_goods(hex_edits.harbors(table)[layout.moorings[slot.position]].name)
    cell = layout.cells[slot.position]
    return table.grid.terrain(cell) if slot.part == TERRAIN else str(land.number_at(table, cell))


def copied(table, layout):
    while layout.next:
        layout = layout.with_piece(piece_on(table, layout))
    return layout


def pieces(board):
    harbors = {edge: land.harbor_goods(h.name) for edge, h in hex_edits.harbors(board).items()}
    return board.grid, {cell: land.number_at(board, cell) for cell in board.details}, harbors


def test_a_boxed_game_is_tapped_in_and_started(qtbot):
    table, taps = shuffled(load_map("plain-island"), 5), []

    def copy(dialog):
        assert not looks.faults(dialog)
        tap(dialog.buttons[TERRAIN, land.DESERT])
        assert not dialog.buttons[TERRAIN, land.DESERT].isEnabled()
        spot = dialog.view.to_screen(table.grid.centre(dialog.steps[0].cells[0])).toPoint()
        QTest.mouseClick(dialog.view, Qt.MouseButton.LeftButton, pos=spot)
        while slot := (layout := dialog.steps[-1]).next:
            taps.append(slot)
            tap(dialog.buttons[slot.part, piece_on(table, layout)])
        tap_button(dialog, "Play on it")

    qtbot.addWidget(dialog := NewGameDialog(None, game_named("settlers")))
    dialog.show()
    with answering(copy):
        tap(dialog.layout_button)
    fill(dialog.seats[0].name, "Ann")
    tap_button(dialog, "Start")
    with Session(dialog.path) as game:
        assert pieces(game.board) == pieces(table)
    assert len(taps) <= 43


def test_only_what_is_left_can_be_laid_and_two_hexes_are_swapped():
    board = load_map("plain-island")
    layout = Layout.of(board).with_piece(land.DESERT)
    assert layout.with_piece(land.DESERT) is layout and layout.next.part == TERRAIN
    assert layout.with_piece("f").next.part == NUMBERS
    whole, (one, other) = copied(board, Layout.of(board)), ((2, 1), (3, 1))
    emptied = whole.tapped(board.grid.centre(other)).tapped(board.grid.centre(one))
    assert emptied.left(NUMBERS) == {"5": 1, "6": 1}
    swapped = emptied.with_piece("f").with_piece("5")
    assert swapped.next is None and swapped.board.grid.terrain(other) == "p"
    assert land.number_at(swapped.board, other) == 6


def test_a_harbour_goes_to_the_coast_that_is_tapped_and_locked_hexes_stay():
    board = hex_edits.with_lock(load_map("plain-island"), (3, 3), True)
    layout = Layout.of(board)
    assert (3, 3) not in layout.cells
    while layout.next.part != HARBORS:
        layout = layout.with_piece(piece_on(board, layout))
    old, (x, y) = layout.moorings[0], board.grid.centre((2, 0))
    moved = layout.tapped((x + 12, y + 22)).with_piece("ore")
    harbors = hex_edits.harbors(moved.board)
    assert old not in harbors and harbors[(2, 0), (2, 1)].name == "ore" and len(harbors) == 9


def test_an_unfair_board_is_played_as_it_lies(tmp_path):
    layout = Layout.of(load_map("plain-island"))
    for piece in ("f", "6", "f", "8", "f", "6", "f", "8"):
        layout = layout.with_piece(piece)
    while layout.next:
        layout = layout.with_piece(min(layout.left(layout.next.part)))
    with new_game(tmp_path / "a.game", ["Ann", "Bo"], board=layout.board) as game:
        assert [land.number_at(game.board, (n, 1)) for n in (2, 3, 4)] == [6, 8, 6]
