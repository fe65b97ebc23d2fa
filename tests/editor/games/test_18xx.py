import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from editor.dialogs.new_map import blank_map
from engine.components.checks import check_map
from engine.core.fields import Field, read_value
from engine.games.rails18xx.lists import COMPANIES
from engine.games.rails18xx.position import position_of
from engine.games.rails18xx.tiles import supply
from engine.play.start import new_game
from engine.plugin.registry import game_named
from engine.render.scene import build_scene
from tests.engine.games.rails18xx.vale import VALE, column
from tests.hands import LEFT, RIGHT, SHIFT, Hand, answering, fill, pick, tap_button, tap_row
from tests.helpers import read, written
from widgets.forms import Form


@pytest.fixture
def hand(windows, tmp_path, qtbot):
    path = tmp_path / "vale.toml"
    path.write_text(VALE, encoding="utf-8", newline="")
    window = windows.edit_file(path)
    window.resize(1280, 720)
    yield (hand := Hand(window, qtbot))
    assert read(written(hand.board)) == hand.board
    window.document.history.setIndex(0)
    assert written(hand.board) == VALE


def held(hand, cell):
    return position_of(hand.board).at(cell)


def stamp(hand, label):
    choices = hand.window.palette_panel.choices
    (item,) = choices.findItems(label, Qt.MatchFlag.MatchExactly)
    choices.scrollToItem(item)
    tap_row(choices, choices.row(item))


def click_cell(table, row, column):
    index = table.model().index(row, column)
    table.scrollTo(index)
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(index).center())


def type_cell(table, row, column, text):
    click_cell(table, row, column)
    QTest.keyClick(table, Qt.Key.Key_Return)
    fill(table.focusWidget(), text, enter=True)
    QApplication.processEvents()


def join(dialog, *ends):
    for end in ends:
        QTest.mouseClick(dialog.hex_editor, LEFT, pos=dialog.hex_editor.spot_of(end).toPoint())


def test_stamps(hand):
    hand.press("P", "6")
    hand.drag((2, 0), (2, 2))
    hand.press("2")
    hand.click((2, 2))
    hand.type("Thun")
    assert hand.board.place("Thun").at == (2, 2)
    assert hand.window.inspector.editor_of("@name").text() == "Thun"
    assert str(held(hand, (2, 2)).track) == "town=revenue:0;upgrade=cost:1,terrain:mountain"
    assert held(hand, (2, 1)).track.cost == 1 and hand.steps == 3
    hand.press("5")
    hand.click((0, 0))
    hand.press("Esc")
    assert held(hand, (0, 0)).track.exits == {0, 5}
    stamp(hand, "Tile 9")
    hand.click((4, 2))
    hand.click((4, 2))
    assert held(hand, (4, 2)).track.exits == {1, 4}
    hand.click((4, 2), button=RIGHT)
    stamp(hand, "Home of HB")
    hand.click((3, 2))
    assert column(hand.board, "companies", "home")[1] == (3, 2) and held(hand, (3, 2)).track.cities
    assert (4, 2) not in hand.board.details


def test_a_hex_is_found_inspected_moved_turned_copied_and_erased(hand):
    fill(hand.window.finder, "d4", enter=True)
    assert hand.window.state.selected_item.at == (3, 1)
    fill(hand.window.inspector.editor_of("tokens"), "HB")
    assert held(hand, (3, 1)).tokens == (("HB",),)
    hand.canvas.setFocus()
    hand.press("Ctrl+0", "V")
    hand.drag((3, 1), (3, 2))
    assert column(hand.board, "companies", "home")[1] == (3, 2)
    assert column(hand.board, "bonuses", "needs")[1][1] == [(3, 2), (5, 1)]
    assert hand.window.status.spot.text().startswith(("D6", "6 × 4"))
    hand.click((5, 1))
    hand.press(".")
    assert held(hand, (5, 1)).track.exits == {2}
    hand.press("Ctrl+C", "Ctrl+V")
    hand.click((4, 2))
    assert held(hand, (4, 2)) == held(hand, (5, 1))
    hand.press("E")
    hand.click((5, 1))
    assert (5, 1) not in hand.board.details


def test_designing_a_hex_by_clicks_and_by_typing(hand):
    def design(dialog):
        tap_button(dialog, "City")
        join(dialog, 0, 6, 6, 2, 3, 4, 4, 3)
        fill(dialog.centre.widgets["revenue"], 20, enter=True)
        dialog.centre.widgets["by_phase"].click()
        fill(dialog.phases.widgets["brown"], 60)
        fill(dialog.form.widgets["label"], "Z")
        fill(dialog.form.widgets["name"], "Brim")
        assert dialog.height() <= 680
        QTest.keyClicks(dialog.notation, ";path=a:9,b:1")
        tap_button(dialog, "OK")
        assert dialog.isVisible() and dialog.fault.text().startswith('Part 5, "path=a:9,b:1"')
        QTest.keyClick(dialog.notation, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
        tap_button(dialog, "OK")

    with answering(design):
        QTest.mouseDClick(hand.canvas, LEFT, pos=hand.on_screen((2, 2)))
    assert str(held(hand, (2, 2)).track) == (
        "city=revenue:yellow_20|brown_60;path=a:0,b:_0;path=a:2,b:_0;label=Z"
    )
    hand.press("V")
    hand.drag((2, 2), (2, 0))
    assert hand.board.place("Brim").at == (2, 0) and held(hand, (2, 0)).track.labels == ("Z",)


def test_the_maps_rules_fit_the_inspector_and_leave_the_lists_to_their_panel(hand):
    inspector = hand.window.inspector
    keys = {key for form in inspector.forms for key in form.widgets}
    assert "bank" in keys and not keys & {"companies", "market"}
    assert inspector.widget().minimumSizeHint().width() <= inspector.viewport().width()


def test_the_rules_stand_under_headings_and_an_unused_cash_is_not_shown_as_0(hand):
    inspector = hand.window.inspector
    titles = [label.text() for label in inspector.findChildren(QLabel) if label.font().bold()]
    assert titles[-10:-7] == ["The board", "Money", "Shares"] and titles[-1] == "Rounds and the end"
    cash = inspector.editor_of("start_cash")
    assert cash.text() == "Not used"
    cash.setValue(300)
    assert hand.board.table("rules")["start_cash"] == 300 and cash.text() == "300"


def test_a_form_of_records_gives_back_what_a_file_may_hold(qtbot):
    field = Field("companies", "Companies", "records", (), parts=COMPANIES.fields)
    qtbot.addWidget(form := Form([field], {"companies": [{"name": "VR", "home": (1, 1)}]}))
    (row,) = form.findChildren(Form)
    fill(row.widgets["tokens"], "0, 50", enter=True)
    fill(row.widgets["tokens"], "0, lots", enter=True)
    fill(row.widgets["home"], "", enter=True)
    (company,) = read_value(field, form.value("companies"))
    assert company["tokens"] == [0, 50] and "home" not in company


def test_tables_are_typed_picked_pasted_and_reordered(hand):
    hand.press("Ctrl+L")
    panel = hand.window.game_panels["lists"]
    tap_button(panel, "Add")
    fill(panel.table.focusWidget(), "BLS", enter=True)
    QApplication.processEvents()
    tap_button(panel, "Pick")
    hand.click((2, 2))
    panel.buttons["up"].click()
    assert column(hand.board, "companies", "name") == ["VR", "BLS", "HB"]
    assert panel.rows.text(1, 4) == "C5" and hand.problems() == ["home-without-city"]
    type_cell(panel.table, 1, 4, "Q")
    assert '"Q"' in hand.window.status.text.text() and panel.rows.text(1, 4) == "C5"
    tap_button(panel, "Remove")
    QApplication.clipboard().setText("name\thome\nGB\tB4\n")
    tap_button(panel, "Paste")
    assert column(hand.board, "companies", "home") == [(1, 1), (3, 1), (1, 1)]
    panel.tabs.setCurrentIndex([k.name for k in panel.state.game.lists].index("bonuses"))
    click_cell(panel.table, 0, 0)
    tap_button(panel, "Pick")
    hand.click((1, 1))
    hand.click((3, 1), keys=SHIFT)
    hand.click((5, 1))
    hand.click((1, 1), button=RIGHT)
    assert panel.rows.text(0, 3) == "D4; F4"


def test_the_supply_and_its_chart(hand):
    hand.press("Ctrl+T")
    panel = hand.window.game_panels["tiles"]

    def choose(dialog):
        tap_row(dialog.gallery, 0)
        tap_button(dialog, "Add")

    def design(dialog):
        join(dialog, 1, 4)
        fill(dialog.form.widgets["name"], "57")
        tap_button(dialog, "OK")
        assert 'called "57"' in dialog.fault.text()
        fill(dialog.form.widgets["name"], "X9")
        dialog.form.widgets["color"].setCurrentText("Green")
        tap_button(dialog, "OK")

    with answering(choose):
        tap_button(panel, "Standard")
    tap_row(panel.gallery, 1)
    fill(panel.count, 7, enter=True)
    with answering(design):
        tap_button(panel, "Design a copy")
    tiles = supply(hand.board)
    assert len(tiles) == 5 and tiles["9"].count == 7 and tiles["X9"].track.exits == {0, 1, 3, 4}
    panel.tabs.setCurrentIndex(1)
    hand.qtbot.waitUntil(lambda: bool(panel.upgrades.rows))
    chart = {row[0].text: [tile.text for tile in row[1:]] for row in panel.upgrades.rows}
    assert chart["9 →"] == ["X9"] and chart["57 →"] == chart["B4 →"] == ["X1"]


def test_the_market_and_the_loan_track(hand):
    hand.press("Ctrl+M")
    panel = hand.window.game_panels["market"]
    type_cell(panel.table, 2, 1, "40")
    tap_button(panel, "Brown")
    type_cell(panel.table, 0, 0, "cheap")
    assert "Row 1" in hand.window.status.text.text()
    click_cell(panel.table, 0, 4)
    QApplication.clipboard().setText("100\t120e\n")
    hand.press("Ctrl+V")
    fill(panel.loans.widgets["loan_track"], "0, 50, 40")
    assert "must start at 0 and rise" in hand.window.status.text.text()
    fill(panel.loans.widgets["loan_track"], "0 50 70")
    assert hand.board.table("rules") == {
        "market": ["60 70p 80 90 100 120e", "50y 60p 70", "- 40b"],
        "loan_track": [0, 50, 70],
    }


def test_an_edit_in_a_table_redraws_the_hexes_that_it_touches(hand):
    hand.press("Ctrl+L")
    type_cell(hand.window.game_panels["lists"].table, 1, 4, "B4")
    fresh = build_scene(hand.board).drawn
    for detail in hand.board.hexes:
        shown = hand.canvas.scene.drawn[detail.id].figures
        assert [part.shapes for part in shown] == [p.shapes for p in fresh[detail.id].figures]


def test_a_new_map_can_be_played(windows, tmp_path):
    def choose(dialog):
        dialog.form.widgets["game"].setCurrentText("18xx")
        dialog.form.widgets["layout"].setCurrentIndex(1)
        tap_button(dialog, "Create")

    with answering(choose):
        windows.new_map()
    board = windows.editors[0].document.board
    assert board.grid.flat and board.grid.rows == ("." * 12,) * 9 and "57" in supply(board)
    with new_game(tmp_path / "new.game", ["Ann", "Bo"], board=board) as game:
        assert len(game.state.rules.trains) == 6 and game.state.rules.market


def test_the_inspector_has_a_hexs_figures_in_place_of_its_notation(hand):
    inspector = hand.window.inspector
    hand.press("P", "5")
    hand.click((0, 0))
    hand.type("Far")
    assert "track" not in inspector.forms[0].widgets
    fill(inspector.editor_of("0 revenue brown"), 70)
    pick(inspector.editor_of("color"), "gray")
    far = held(hand, (0, 0))
    assert (far.color, far.track.nodes[0].revenues) == ("gray", (("yellow", 30), ("brown", 70)))
    assert far.track.paths


def test_a_new_map_has_tiles_and_phases_and_no_problems():
    fresh = blank_map(game_named("18xx"))
    assert check_map(fresh) == []
    assert fresh.listed("tiles") and fresh.listed("phases") and read(written(fresh)) == fresh
