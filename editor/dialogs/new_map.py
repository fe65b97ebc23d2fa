"""Starting a map: its game, and its size in hexes or in centimetres."""

import random
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QVBoxLayout, QWidget

from editor.dialogs.background import PLAIN, REGION, WORLD, BackgroundRows
from engine.board.grid import NO_CELL, SEA
from engine.board.hexes import LAYOUTS, Hexes, Point
from engine.board.model import Map
from engine.board.shapes import Box, grown
from engine.components.pages import plan_pages
from engine.core.errors import BoardwrightError
from engine.core.fields import Field
from engine.core.names import counted
from engine.editing import edits
from engine.formats.map_reader import SIZE_MM
from engine.generate.request import Request, can_generate
from engine.plugin.game import Game
from engine.plugin.registry import all_games, game_named
from engine.render.pages import PAPER_NAMES
from engine.render.scene import RIM_MM
from widgets import controls, layouts, settings
from widgets.forms import Form
from widgets.help_menu import add_help_key
from widgets.tasks import LatestJob, wait_for

_GRID_KEYS = ("layout", "size_mm", "columns", "rows", "ground")
_REGION_CM, _WORLD_CM = 38, 80
_SEEDS = 10_000
LAYOUT_NAMES = {"pointy": "Pointy top, in rows", "flat": "Flat top, in columns"}
_LABELS = LAYOUT_NAMES | {"sea": "Sea, to paint land on", "land": "Land"}


def blank_map(game: Game | None = None) -> Map:
    game = game or all_games()[0]
    return game.furnish(
        edits.new_map(
            game, "Untitled", *game.usual_cells, terrain=_ground(game, _usual_ground(game))
        )
    )


def _usual_ground(game: Game) -> str:
    return "sea" if game.bare_ground == SEA and not game.ready_made else "land"


def _ground(game: Game, wanted: str) -> str:
    letters = [terrain.letter for terrain in game.terrains] or [NO_CELL]
    return SEA if wanted == "sea" and SEA in letters else letters[0]


def pages_for(sheet: Box) -> str:
    """Without the legend, which goes on the overview when it would cost a page."""
    paper = settings.usual_paper()
    plan = plan_pages(sheet, paper, "overlap", lambda box: False)
    return f"{counted(len(plan.pages), 'page')} of {PAPER_NAMES[paper]}"


class NewMapDialog(QDialog):
    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("New map"))
        games = {game.name: game.title for game in all_games()}
        fields = (
            Field("title", "Title", "text", "Untitled"),
            Field("game", "Game", "choice", choices=tuple(games)),
            Field("layout", "Hexes", "choice", choices=LAYOUTS),
            SIZE_MM,
            Field("columns", "Columns", "whole", 40, low=1, high=100_000),
            Field("rows", "Rows", "whole", 30, low=1, high=100_000),
            Field("width", "Width", "number", 40, low=1, high=10_000, unit="cm"),
            Field("height", "Height", "number", 28, low=1, high=10_000, unit="cm"),
            Field("longer", "Longer side", "number", _REGION_CM, low=10, high=500, unit="cm"),
            Field("ground", "Start with", "choice", choices=("sea", "land")),
        )
        self.form = Form(fields, {}, labels=games | _LABELS, live=True)
        self.form.edited.connect(self._follow)
        rows = self.form.layout()
        assert isinstance(rows, QFormLayout)
        self.background, self._size_job = BackgroundRows(rows, 2), LatestJob(self)
        self.background.changed.connect(partial(self._follow, "background"))
        self.summary = controls.label(muted=True, wrap=True)
        self.summary.setMinimumSize(350, 56)
        order = [*self.form.widgets.values()]
        order[2:2] = self.background.kind, self.background.region, self.background.picture
        controls.tab_order(*order)
        buttons = controls.ok_and_cancel(self, self.tr("Create"))
        self.invent_button = controls.button(self.tr("Invent a world…"), self._invent, "dices")
        foot = layouts.row(self.invent_button, (buttons, 1))
        column = layouts.column(self.form, self.summary, foot, on=self)
        column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetFixedSize)
        add_help_key(self, "first-map.md")
        self._was_world = False
        self.board: Map | None = None
        self.to_invent: Request | None = None
        """In place of a board, if the maker would rather have a world invented."""
        self._follow("game")
        self.form.widgets["title"].setFocus()
        self.form.widgets["title"].selectAll()  # type: ignore[attr-defined]

    def _follow(self, changed: str) -> None:
        """Hexes and centimetres follow each other, whichever is typed."""
        values = self.form.values()
        game = game_named(values["game"])
        if changed == "game":
            values["size_mm"] = game.usual_size_mm
            values["columns"], values["rows"] = game.usual_cells
            values["ground"] = _usual_ground(game)
            self.background.choose(REGION if can_generate(game) else PLAIN)

            self.invent_button.setEnabled(can_generate(game))
            grounds = self.form.widgets["ground"]
            assert isinstance(grounds, QComboBox)
            grounds.setItemText(1, self.tr(game.ready_made or _LABELS["land"]))
        if (self.background.chosen == WORLD) != self._was_world:
            self._was_world = not self._was_world
            values["longer"] = _WORLD_CM if self._was_world else _REGION_CM
            self.form.set_values(values)
        is_shaped = not game.has_grid and self.background.chosen != PLAIN
        sizes = ("longer",) if is_shaped else ("width", "height")
        self.form.show_only(("title", "game", *sizes, *(_GRID_KEYS if game.has_grid else ())))
        self.background.show(not game.has_grid)
        self._size_job.forget()
        if is_shaped:
            self.summary.clear()
            self._size_job.run(self._maker(), lambda made: self._describe(made.size), self._refuse)
            return
        size = values["width"] * 10, values["height"] * 10
        if game.has_grid:
            hexes = Hexes(values["layout"], values["size_mm"])
            if changed in ("width", "height"):
                values["columns"], values["rows"] = hexes.cells_to_fill(
                    size[0] + 0.05, size[1] + 0.05
                )
            size = hexes.extent(values["columns"], values["rows"])
            if changed not in ("width", "height"):
                values["width"], values["height"] = size[0] / 10, size[1] / 10
        self.form.set_values(values)
        with controls.reporting(self.summary.setText):
            if game.has_grid:
                edits.refuse_past_limit(values["columns"], values["rows"])
            self._describe(size)

    def _refuse(self, error: BoardwrightError) -> None:
        self.summary.setText(str(error))

    def _describe(self, size: Point) -> None:
        with controls.reporting(self.summary.setText):
            text = self.tr("{:.1f} by {:.1f} cm: about {}. You can resize it later.")
            pages = pages_for(grown((0, 0, *size), RIM_MM))
            self.summary.setText(text.format(size[0] / 10, size[1] / 10, pages))

    def _maker(self) -> Callable[[], Map]:
        """What the form says, for any thread to make."""
        values, lay = self.form.values(), self.background.background_edit()
        game = game_named(values["game"])
        sides = ("width", "height") if self.background.chosen == PLAIN else ("longer", "longer")

        def make() -> Map:
            board = edits.new_map(
                game,
                values["title"] or "Untitled",
                values["columns"],
                values["rows"],
                values["layout"],
                values["size_mm"],
                _ground(game, values["ground"]),
                (round(values[sides[0]] * 10, 1), round(values[sides[1]] * 10, 1)),
            )
            return game.furnish(board if game.has_grid else lay(board))

        return make

    def _invent(self) -> None:
        game, title = self.form.value("game"), self.form.value("title")
        seed = random.randrange(1, _SEEDS)
        self.to_invent = Request(game, seed=seed, title="" if title == "Untitled" else title)
        super().accept()

    def accept(self) -> None:
        self.setFocus()  # so that a figure still being typed counts
        make = self._maker()
        with controls.reporting(self.summary.setText):
            self.board = wait_for(self, self.tr("Making the map…"), lambda _: make())
            super().accept()
