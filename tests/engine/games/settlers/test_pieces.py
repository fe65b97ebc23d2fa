import pytest

from boardwright import check_map, load_map, print_map
from engine.board.shapes import Polygon
from engine.components.decks import GROUPS, piece_sets
from engine.games.settlers import drawing
from tests.engine.games.settlers.table import island
from tests.helpers import pdf_pixels, pdf_text


def counts(name):
    return {made.name: made for made in piece_sets(load_map(name), GROUPS)}


def test_the_scenario_prints_its_own_pieces_and_the_base_game_none_of_them():
    saxony, island = counts("saxony"), counts("plain-island")
    chits = {piece.name: piece.count for piece in saxony["chits"].pieces}
    assert (saxony["plants"].count, chits["the king chit"], chits["the point chit"]) == (5, 21, 15)
    assert (saxony["resource"].count, saxony["development"].count) == (95, 25)
    assert [piece.keys[1] for piece in saxony["awards"].pieces][1:] == [
        "Longest road",
        "King of Saxony",
    ]
    assert [piece.keys[1] for piece in island["awards"].pieces][1:] == [
        "Longest road",
        "Largest army",
    ]
    assert "plants" not in island and island["numbers"].count == 18 + 1


def test_pieces_are_printed_for_as_many_players_as_the_map_is_made_for():
    board = island(more="[rules]\nplayers = 6\n")
    made = {made.name: made for made in piece_sets(board, GROUPS)}
    assert (made["roads"].count, made["chits"].count) == (6 * 15, 6 * 9)
    assert made["awards"].pieces[0].count == 6


@pytest.mark.parametrize("name", ["saxony", "plain-island"])
def test_a_bundled_game_is_sound_and_prints_whole_with_its_board_once(name):
    faults = []
    print_map(load_map(name), "a.pdf", what="all", warn=faults.append)
    assert check_map(load_map(name)) == faults == [] and "Loose hexes" not in pdf_text("a.pdf")


def test_each_bank_has_room_for_a_wooden_road():
    board = load_map("saxony")
    slots = [o.shapes[1] for o in drawing.ornaments(board) if o.depth == 60]
    rivers = [edge for course in board.edges if course.kind == "river" for edge in course.edges]
    assert len(slots) == sum(map(board.grid.is_land, (cell for edge in rivers for cell in edge)))
    for slot in slots:
        assert isinstance(slot, Polygon)
        a, b, c, _ = (complex(*point) for point in slot.points)
        assert (abs(b - a), abs(c - b)) == pytest.approx((25, 5), abs=0.5)


def test_a_loose_hex_shows_its_own_ground_at_true_size():
    board = load_map("plain-island")
    forest = next(cell for cell in board.grid.cells() if board.grid.terrain(cell) == "f")
    print_map(board, "a.pdf", what="tiles", only=f"{forest[0]}/{forest[1]}", bleed_mm=0)
    image = pdf_pixels("a.pdf", 1, 254).astype(int)
    rows, columns = (image[..., 1] > image[..., 0] + 10).nonzero()
    inside_the_seam = 79 - 0.45 * 7.9
    assert min(rows.max() - rows.min(), columns.max() - columns.min()) / 10 == pytest.approx(
        inside_the_seam, abs=0.5
    )
