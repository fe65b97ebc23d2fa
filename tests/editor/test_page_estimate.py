import pytest

from editor.dialogs.new_map import NewMapDialog
from engine.editing import edits
from engine.plugin.registry import game_named
from engine.render.printing import Printout
from engine.render.scene import build_scene


@pytest.mark.parametrize(("columns", "rows"), [(26, 20), (27, 20), (79, 66), (80, 66)])
def test_a_new_map_takes_the_pages_that_it_was_said_to(qtbot, columns, rows):
    qtbot.addWidget(dialog := NewMapDialog(None))
    dialog.form.widgets["columns"].setValue(columns)
    dialog.form.widgets["rows"].setValue(rows)
    board = edits.new_map(game_named("crayon"), "Land", columns, rows, terrain=".")
    pages = Printout(build_scene(board), "a4", "overlap", "color", legend=True).plan.pages
    assert f"about {len(pages)} page" in dialog.summary.text()
