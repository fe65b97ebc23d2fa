"""The papers, as the windows and the printed pages name them."""

PAPER_NAMES = {"a4": "A4", "letter": "Letter", "a3": "A3", "single": "One large sheet"}
