from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest

from engine.formats.mapfile import bundled_maps
from engine.games.crayon.deck_making import make_deck
from tests.hands import LEFT, SHIFT, Hand, answering, fill, settle, tap, tap_button, tap_row
from tests.helpers import pixels


@pytest.fixture
def isles(windows, qtbot):
    window = windows.edit_file(bundled_maps()["wend-isles"])
    window.resize(1280, 720)
    return Hand(window, qtbot)


def opened(hand, key):
    panel = hand.window.game_panels[key]
    hand.press(panel.shortcut)
    hand.qtbot.waitUntil(panel.isVisible)
    settle()
    assert (hand.window.width(), hand.window.height()) == (1280, 720)
    return panel


def measured(hand, *names):
    for name in names:
        hand.click(hand.board.place(name).at)
    ruler = hand.window.toolbox.current
    hand.qtbot.waitUntil(lambda: ruler.measurement is not None)
    return ruler.measurement.tag


def click_cell(panel, row, column, keys=Qt.KeyboardModifier.NoModifier):
    spot = panel.table.visualRect(panel.rows.index(row, column)).center()
    QTest.mouseClick(panel.table.viewport(), LEFT, keys, spot)


def type_into(hand, panel, row, column, text):
    click_cell(panel, row, column)
    panel.table.setFocus()
    hand.press(text[0])
    hand.type(text[1:])
    settle()


def test_the_ruler_prices_a_line_either_way_and_changes_nothing(hand):
    hand.press("U")
    bare = hand.screenshot()
    assert measured(hand, "Crown", "Brim") == "7"
    assert hand.window.status.text.text() == "Crown to Brim costs 7."
    assert hand.screenshot() != bare
    assert measured(hand, "Aldport", "Crown") == "8"
    hand.click((9, 4))
    assert "Click on land" in hand.window.status.text.text()
    hand.press("Esc")
    assert hand.screenshot() == bare and hand.steps == 0


def test_the_ruler_says_whether_a_network_is_exact(isles):
    names = [place.name for place in isles.board.places]
    isles.press("U", "2")
    eight = measured(isles, *names[:8])
    assert eight.endswith(", exact")
    assert measured(isles, names[8]).endswith(", close")
    assert measured(isles, names[8]) == eight


def test_the_ruler_says_when_there_is_no_way_and_forgets_when_the_map_changes(hand):
    hand.window.state.commit("No ferry", hand.board.without([hand.board.links[0].id]))
    hand.press("U")
    assert measured(hand, "Crown", "Brim") == "no way"
    hand.press("Ctrl+Z")
    assert hand.window.toolbox.current.measurement is None


def test_cards_are_edited_in_the_table(isles, qtbot):
    panel, before = opened(isles, "cards"), isles.board
    type_into(isles, panel, 1, 4, "77")
    qtbot.waitUntil(lambda: isles.board.cards[1].fields["demands"][0]["pay"] == 77)
    for column, typed, said in (
        (2, "Skery", '"Skerry"'),
        (4, "lots", "whole"),
        (1, "3", "already"),
    ):
        type_into(isles, panel, 0, column, typed)
        qtbot.waitUntil(lambda said=said: said in isles.window.status.text.text())
    assert isles.steps == 1
    type_into(isles, panel, 0, 2, "lindholm")
    qtbot.waitUntil(lambda: isles.steps == 2)
    type_into(isles, panel, 0, 3, "oil")
    qtbot.waitUntil(lambda: isles.steps == 3)
    demand = isles.board.cards[0].fields["demands"][0]
    assert demand == {"city": "Lindholm", "load": "Oil", "pay": 28, "cost": 38}
    isles.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert isles.board is before
    assert panel.rows.index(1, 4).data() == str(before.cards[1].fields["demands"][0]["pay"])


def test_cards_are_added_removed_locked_and_made_again(isles):
    panel = opened(isles, "cards")
    box = panel.table.visualRect(panel.rows.index(0, 0))
    QTest.mouseClick(panel.table.viewport(), LEFT, pos=QPoint(box.left() + 9, box.center().y()))
    isles.qtbot.waitUntil(lambda: isles.steps == 1)
    click_cell(panel, 2, 1)
    click_cell(panel, 3, 1, SHIFT)
    tap_button(panel, "Lock")
    assert [c.fields["number"] for c in isles.board.cards if c.fields.get("locked")] == [1, 3, 4]
    click_cell(panel, 1, 1)
    tap_button(panel, "Remove")
    side = panel.table.verticalHeader()
    QTest.mouseClick(side.viewport(), LEFT, pos=QPoint(5, side.sectionViewportPosition(3) + 5))
    panel.table.setFocus()
    isles.press("Del")
    assert panel.decks.currentText() == "Demand (28)"
    tap_button(panel, "Add")
    assert isles.window.state.selected_item.fields["number"] == 2
    assert panel.table.currentIndex().row() == 28
    before = isles.board

    def ask(dialog):
        fill(dialog.form.widgets["cards"], 12)
        fill(dialog.form.widgets["seed"], 5)
        tap_button(dialog, "Make")

    with answering(ask):
        tap_button(panel, "Make a deck")
    assert isles.board == make_deck(before, 12, 5) and panel.rows.rowCount() == 12
    QTest.keyClick(panel.decks, Qt.Key.Key_Down)
    tap_button(panel, "Add")
    assert panel.decks.currentText() == "Event (7)"


@pytest.mark.parametrize("way", ["fix", "button"])
def test_one_click_reprices_stale_cards(isles, way):
    hilly = isles.board.with_grid(isles.board.grid.replaced(".", "m"))
    isles.window.state.commit("Hills", hilly)
    assert isles.problems() == ["stale-payoff"]
    if way == "fix":
        tap_row(isles.window.problems.rows, 0)
        tap(isles.window.problems.fix_button)
    else:
        tap_button(opened(isles, "cards"), "Reprice")
    assert isles.problems() == [] and isles.steps == 2


def test_one_click_tops_up_the_deck(isles):
    before, town = isles.board, isles.board.place("Vinham")
    loads = [*town.fields["loads"], "Amber"]
    isles.window.state.commit("Amber", before.with_items(replace(town, fields={"loads": loads})))
    assert isles.problems() == ["load-on-no-card"]
    tap_row(isles.window.problems.rows, 0)
    tap(isles.window.problems.fix_button)
    assert isles.problems() == [] and isles.board.cards[: len(before.cards)] == before.cards


def test_the_balance_follows_the_deck_and_shows_likely_track(isles, qtbot):
    panel = opened(isles, "balance")
    qtbot.waitUntil(lambda: panel.is_current)
    settle()
    plot, haul = panel.chart.plot, max(panel.chart.hauls, key=lambda haul: haul.cost)
    assert len(panel.chart.hauls) == 90
    dot = plot.mapFromScene(plot.getViewBox().mapViewToScene(QPointF(haul.cost, haul.pay)))
    QTest.mouseClick(plot.viewport(), LEFT, pos=dot)
    assert haul.pay in [d["pay"] for d in isles.window.state.selected_item.fields["demands"]]
    for tab, count in ((1, 14), (2, 16)):
        QTest.mouseClick(panel.views, LEFT, pos=panel.views.tabRect(tab).center())
        assert len(panel.chart.shares) == count
        assert sum(share.demands for share in panel.chart.shares) == 90
    bare = pixels(isles.screenshot())
    tap(panel.heat_box)
    assert (pixels(isles.screenshot()) != bare).any(axis=2).sum() > 1000
    isles.window.state.commit("No cards", isles.board.without(c.id for c in isles.board.cards))
    qtbot.waitUntil(lambda: panel.is_current)
    QTest.mouseClick(panel.views, LEFT, pos=panel.views.tabRect(0).center())
    assert "no demand cards" in panel.summary.text()
    assert (pixels(isles.screenshot()) == bare).all()


@pytest.mark.parametrize("typed", [0, 1])
def test_a_small_boards_first_deck_is_whole_and_lowers_the_cash_to_win(isles, typed):
    isles.window.state.commit("No deck", replace(isles.board, cards=isles.board.cards[:typed]))
    with answering(lambda dialog: tap_button(dialog, "Make")):
        tap_button(opened(isles, "cards"), "Make a deck")
    assert 150 <= isles.board.table("rules")["win_cash"] <= 200 and isles.problems() == []
