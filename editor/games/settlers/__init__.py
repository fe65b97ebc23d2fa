"""For the maker of a Settlers board: numbers, harbours, and how fair it is."""

from editor.games.extensions import Extras
from editor.games.settlers.fairness_panel import FairnessPanel
from editor.games.settlers.tools import HarborTool, NumberTool

EXTRAS = Extras(tools=(NumberTool, HarborTool), panels=(FairnessPanel,))
