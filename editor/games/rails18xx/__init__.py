"""For the maker of an 18xx board: printed hexes, tiles, the market and the loan track."""

from editor.games.extensions import EditorExtension
from editor.games.rails18xx.designer import design_hex
from editor.games.rails18xx.hex_section import hex_section
from editor.games.rails18xx.hex_tool import HexTool
from editor.games.rails18xx.market_panel import MarketPanel
from editor.games.rails18xx.tiles_panel import TilesPanel
from engine.board.model import Map
from engine.games.rails18xx.lists import COMPANIES


def _next_step(board: Map) -> str:
    companies = board.listed(COMPANIES.name)
    if not any("city" in detail.fields.get("track", "") for detail in board.hexes):
        return "press P and click where the cities are."
    if not companies:
        return "press Ctrl+L and add a company."
    if not any(company.fields.get("home") for company in companies):
        return "give each company a home. Press P, and pick it in the Palette."
    return ""


EXTENSION = EditorExtension(
    tools=(HexTool,),
    panels=(TilesPanel, MarketPanel),
    design_hex=design_hex,
    hex_section=hex_section,
    next_step=_next_step,
)
