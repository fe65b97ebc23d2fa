"""The options of building. The defaults are those of 18CH."""

from engine.core.fields import Field, under
from engine.games.rails18xx.books.options import BUILDING

BOARD = Field("board", "Tiles and tokens on the board", "flag", False)
BEST_RUN = Field("best_run", "Find the best run", "flag", False)
SWITCHES = (BOARD, BEST_RUN)

TILE_POINTS = Field(
    "tile_points", "Points for a tile, beige to grey", "wholes", (1, 1, 1, 2, 3, 4), high=1000
)
ONE_TILE = Field("one_tile_a_turn", "One tile a turn, and no points", "flag", False)
TERRAIN_IN_CASH = Field("terrain_in_cash", "Terrain is paid in cash", "flag", False)
NO_NEW_TRACK = Field("upgrade_without_new_track", "Upgrades need no new track", "flag", False)
ONE_TOKEN = Field("one_token_a_turn", "One token a turn", "flag", True)
OPTIONS = under(BUILDING, TILE_POINTS, ONE_TILE, TERRAIN_IN_CASH, NO_NEW_TRACK, ONE_TOKEN)
