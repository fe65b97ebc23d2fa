"""What to generate, and the functions that do it. Importing this loads no geography."""

from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from engine.board.model import Map
from engine.core import fields
from engine.core.errors import BoardwrightError
from engine.core.fields import Field
from engine.core.progress import Progress, no_progress
from engine.formats.map_writer import map_text
from engine.generate.invented import recipe
from engine.generate.invented.recipe import World
from engine.geo.boxes import read_box
from engine.plugin.game import Game
from engine.plugin.registry import game_named, games_with, has_module, module_of

SIZE = Field("size", "Size", "number", 1.0, low=0.25, high=20)
CITIES = Field("cities", "Cities", "whole", 0, low=1, high=1000)
SEED = Field("seed", "Seed", "whole", 1, high=999_999_999)
_FIGURES = (SIZE, SEED, CITIES)
_KEPT_TABLES = ("rules", "symbols", "look", "print", "templates")


@dataclass(frozen=True)
class CityChoice:
    """A town that the maker may tick."""

    full_name: str
    name: str
    population: int
    kind: str
    """What the draft made of it. Empty if it is left out."""


@dataclass(frozen=True)
class Request:
    """A game, and one of a region's name, a box written `west,south,east,north` and a world."""

    game: str
    region: str = ""
    bbox: str = ""
    seed: int = SEED.default
    size: float = SIZE.default
    """The board's area, in usual boards of the game."""
    cities: int | None = None
    """None takes as many as suit the board."""
    title: str = ""
    world: World | None = None
    ticked: tuple[tuple[str, str], ...] = ()
    """Just these cities of a real region, each a `CityChoice.full_name` with a kind of place."""


@dataclass(frozen=True)
class Draft:
    text: str
    """That of its file."""
    choices: tuple[CityChoice, ...]


def can_generate(game: Game) -> bool:
    return has_module(game, "generating")


def games_that_generate() -> list[Game]:
    return games_with("generating")


def generate_map(request: Request, progress: Progress = no_progress) -> Map:
    """A first draft of a game in a real or invented region. The same request gives the same map."""
    return _generate(request, progress)[0]


def _generate(request: Request, progress: Progress) -> tuple[Map, list[CityChoice]]:
    game = game_named(request.game)
    if not can_generate(game):
        raise BoardwrightError(f"{game.title} cannot be generated. Draw its map in the editor.")
    if sum(map(bool, (request.region.strip(), request.bbox.strip(), request.world))) != 1:
        raise BoardwrightError("Give either the name of a region or a box, or invent a world.")
    try:
        for setting in _FIGURES:
            if (value := getattr(request, setting.key)) is not None:
                fields.read_value(setting, value)
        title = fields.text("title", request.title)
        world = request.world and request.world.checked()
    except fields.FieldError as error:
        raise BoardwrightError(str(error)) from None
    box = read_box(request.bbox) if request.bbox.strip() else None
    progress(0, 100)
    if world:
        from engine.generate.invented.area import invented_area

        map_area = invented_area(
            game, world, request.seed, title, request.size, request.cities, progress
        )
    else:
        from engine.generate.atlas import RealAtlas
        from engine.generate.map_area import MapArea
        from engine.geo.regions import Region, find_region

        region, rng = Region("", box) if box else find_region(request.region), Random(request.seed)
        map_area = MapArea(
            game, region, title, request.size, request.cities, rng, progress, RealAtlas(), rng
        )
        map_area = replace(map_area, ticked=request.ticked)
        map_area.refuse_unfit()
    board: Map = module_of(game, "generating").generate(map_area)
    if world:
        figures = {s.key: value for s in _FIGURES if (value := getattr(request, s.key)) is not None}
        board = board.with_table(recipe.KEY, figures | dict(world.as_table()))
    progress(100, 100)
    return board, map_area.choices


def in_place_of(old: Map, draft: Map) -> Map:
    """The draft, with what the maker had chosen that does not depend on the ground."""
    kept = {name: {**old.table(name), **draft.table(name)} for name in _KEPT_TABLES}
    tables = {name: table for name, table in {**draft.tables, **kept}.items() if table}
    return replace(draft, tables=tables, source=old.source, underlay=old.underlay)


def generate_draft(request: Request, progress: Progress = no_progress) -> Draft:
    """For another process. Items get their ids per process, so a `Map` must not cross one."""
    board, choices = _generate(request, progress)
    return Draft(map_text(board, Path()), tuple(choices))


def request_of(board: Map) -> Request | None:
    """What an invented map was made from, as its `[world]` tells. None for any other map."""
    if not (table := board.table(recipe.KEY)):
        return None
    try:
        size, seed, cities = (
            fields.read_value(setting, table[setting.key])
            if setting.key in table
            else setting.default
            for setting in _FIGURES
        )
        world = recipe.read_world(table)
    except fields.FieldError as error:
        raise BoardwrightError(f"In the map's [{recipe.KEY}], {error}") from None
    return Request(board.game, seed=seed, size=size, cities=cities or None, world=world)
