import json
from pathlib import Path

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QImage

from boardwright import BoardwrightError, export_map
from tests.engine.render.print.test_sheets import deck


def test_every_card_has_a_slot_of_its_own_on_a_sheet_that_exists():
    export_map(deck(71, {"width_mm": 20, "height_mm": 30, "front": [], "back": []}), "my game.json")
    board, *stacks = json.loads(Path("my game.json").read_text())["ObjectStates"]
    picture = QImage(QUrl(board["CustomImage"]["ImageURL"]).toLocalFile())
    assert board["Locked"] and max(picture.width(), picture.height()) == 4096
    assert stacks[0]["DeckIDs"] == [*range(100, 169), 200, 201]
    for stack in stacks:
        for card in stack.get("ContainedObjects", [stack]):
            number, slot = divmod(card["CardID"], 100)
            sheet = card["CustomDeck"][str(number)]
            assert sheet == stack["CustomDeck"][str(number)]
            assert slot < sheet["NumWidth"] * sheet["NumHeight"] - 1 <= 69
            assert all(Path(QUrl(sheet[k]).toLocalFile()).is_file() for k in ("FaceURL", "BackURL"))
    spots = {(thing["Transform"]["posX"], thing["Transform"]["posZ"]) for thing in (board, *stacks)}
    assert len(spots) == len(stacks) + 1


def test_pictures_can_be_named_on_the_web(stones):
    from engine.board.model import Map

    export_map(Map("Pond", "stones", sheet=(400, 10)), "a.json", url="https://example.org/pond/")
    (board,) = json.loads(Path("a.json").read_text())["ObjectStates"]
    assert board["CustomImage"]["ImageURL"] == "https://example.org/pond/board.png"
    with pytest.raises(BoardwrightError, match="not a web address"):
        export_map(Map("Pond", "stones"), "b.json", url="pond")
    assert not Path("b.json").exists()
