"""For the maker of a Settlers board: numbers, harbours, and how fair it is."""

from editor.games.extensions import EditorExtension
from editor.games.settlers.fairness_panel import FairnessPanel
from editor.games.settlers.tools import HarborTool, NumberTool

EXTENSION = EditorExtension(tools=(NumberTool, HarborTool), panels=(FairnessPanel,))
