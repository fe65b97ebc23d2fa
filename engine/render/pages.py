"""The papers, as the windows and the printed pages name them."""

from engine.shop.imposition import PAPERS as PAPERS

PAPER_NAMES = {"a4": "A4", "letter": "Letter", "a3": "A3", "single": "One large sheet"}
