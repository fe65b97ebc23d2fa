"""Choosing pictures for loads, and the maker's own art, in the editor."""

from tests.hands import answering, fill, tap, tap_button


def open_loads(hand):
    hand.window.docks["loads"].raise_()
    panel = hand.window.catalogs[0]
    panel.table.setCurrentCell(0, 0)
    return panel, panel.table.item(0, 0).text()


def test_a_loads_picture_is_found_by_search_and_given_back_to_its_name(hand):
    panel, load = open_loads(hand)

    def search(dialog):
        fill(dialog.search, "zzz")
        assert dialog.list.count() == 0
        fill(dialog.search, "Caribou", enter=True)

    with answering(search):
        tap(panel.picture_button)
    assert hand.board.table("symbols")[load] == "reindeer"
    with answering(lambda dialog: tap_button(dialog, "Go by its name")):
        tap(panel.picture_button)
    assert load not in hand.board.table("symbols")
