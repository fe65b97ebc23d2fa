"""The way in: a `MapArea` for an invented world, which a game drafts as it would a real one."""

from dataclasses import dataclass, replace
from random import Random

from engine.core.errors import BoardwrightError
from engine.core.progress import Progress
from engine.generate.invented.atlas import InventedAtlas
from engine.generate.invented.geography import Geography
from engine.generate.invented.recipe import ANY, LATITUDES, SHAPES, STYLES, World
from engine.generate.map_area import MapArea
from engine.geo.regions import Region
from engine.plugin.game import Game

_USUAL_STYLES = {
    "cold": ("norse", "slavic", "celtic", "english"),
    "temperate": tuple(style for style in STYLES if style != "desert"),
    "warm": ("latin", "desert", "eastern", "elvish"),
    "tropical": ("latin", "desert", "elvish"),
}


@dataclass(frozen=True)
class InventedArea(MapArea):
    """Its refusals cannot advise another box on Earth."""

    @property
    def _advice(self) -> str:
        return (
            "Paint more land, in one piece."
            if self.sketch
            else "Try a larger size or another seed."
        )

    def too_little_land(self) -> BoardwrightError:
        return BoardwrightError(f"This world has too little land for a board. {self._advice}")

    def require_towns(self, found: int, needed: int) -> None:
        if found < needed:
            raise BoardwrightError(
                f"This world has too few towns: {found:,} can stand apart on the board, and "
                f"{self.game.title} needs {needed}. {self._advice}"
            )


def _settled(world: World, seed: int) -> World:
    """What is left to chance follows from the seed alone, so that no roll changes it."""
    rng = Random(f"{seed} choices")
    shape, climate = rng.choice(SHAPES), rng.choice([*LATITUDES, "temperate", "warm"])
    climate = climate if world.climate == ANY else world.climate
    return replace(
        world,
        shape=shape if world.shape == ANY else world.shape,
        climate=climate,
        names=rng.choice(_USUAL_STYLES[climate]) if world.names == ANY else world.names,
    )


def invented_area(
    game: Game,
    world: World,
    seed: int,
    title: str,
    size: float,
    cities: int | None,
    progress: Progress,
) -> MapArea:
    world = _settled(world, seed)
    is_exact = game.has_grid and world.sketch is not None and world.sketch.game == game.name
    geography = Geography(world, seed, size, is_exact)
    progress(15, 100)
    atlas = InventedAtlas(geography, world.names, world.chance(seed, "names"))
    return InventedArea(
        game,
        Region(atlas.name, geography.box),
        title,
        1.0 if is_exact else size,
        cities,
        world.chance(seed, "goods"),
        progress,
        atlas,
        town_rng=world.chance(seed, "cities"),
        sketch=world.sketch.grid if world.sketch and is_exact else None,
    )
