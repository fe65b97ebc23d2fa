"""The papers that a user chooses between."""

import os

from PySide6.QtCore import QLocale

PAPER_NAMES = {"a4": "A4", "letter": "Letter", "a3": "A3", "single": "One large sheet"}
_LETTER_COUNTRIES = "BZ CA CL CO CR GT MX NI PA PH PR SV US VE"


def locale_paper() -> str:
    """Qt does not read LC_PAPER, which is how a Linux desktop says it."""
    named = os.environ.get("LC_ALL") or os.environ.get("LC_PAPER")
    country = QLocale.territoryToCode((QLocale(named) if named else QLocale.system()).territory())
    return "letter" if country in _LETTER_COUNTRIES.split() else "a4"
