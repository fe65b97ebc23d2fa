"""What to generate, and the functions that do it. Importing this loads no geography."""

from pathlib import Path
from random import Random

from engine import fields
from engine.board.model import Map
from engine.errors import BoardwrightError
from engine.fields import Field
from engine.frozen import frozen
from engine.games import all_games, game_named
from engine.games.plugin import Game
from engine.geo.boxes import read_box
from engine.progress import Progress, no_progress

SIZE = Field("size", "Size", "number", 1.0, low=0.25, high=20)
CITIES = Field("cities", "Cities", "whole", 0, low=1, high=1000)
SEED = Field("seed", "Seed", "whole", 1, high=999_999_999)


@frozen
class Request:
    """A game, and either the name of a region or a box written `west,south,east,north`."""

    game: str
    region: str = ""
    bbox: str = ""
    seed: int = SEED.default
    size: float = SIZE.default
    """The board's area, in usual boards of the game."""
    cities: int | None = None
    """None takes as many as suit the board."""
    title: str = ""


def games_that_generate() -> list[Game]:
    return [game for game in all_games() if game.generate]


def generate_map(request: Request, progress: Progress = no_progress) -> Map:
    """A first draft of a game in a real region. The same request gives the same map."""
    game = game_named(request.game)
    if not game.generate:
        raise BoardwrightError(f"{game.title} cannot be generated. Draw its map in the editor.")
    if bool(request.region.strip()) == bool(request.bbox.strip()):
        raise BoardwrightError("Give either the name of a region or a box.")
    try:
        for setting in (SIZE, SEED, CITIES):
            if (value := getattr(request, setting.key)) is not None:
                fields.read_value(setting, value)
        title = fields.text("title", request.title)
    except fields.FieldError as error:
        raise BoardwrightError(str(error)) from None
    box = read_box(request.bbox) if request.bbox.strip() else None
    progress(0, 100)
    from engine.generate.site import Site
    from engine.geo.regions import Region, find_region

    region = Region("", box) if box else find_region(request.region)
    site = Site(game, region, title, request.size, request.cities, Random(request.seed), progress)
    site.refuse_unfit()
    board = game.generate(site)
    progress(100, 100)
    return board


def generate_text(request: Request, progress: Progress = no_progress) -> str:
    """As the text of its file. Items get their ids per process, so a `Map` must not cross one."""
    from engine.formats.map_writer import map_text

    return map_text(generate_map(request, progress), Path())
