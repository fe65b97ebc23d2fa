"""The figures of an 18xx map's `[rules]` that belong to the board."""

from engine.core.fields import Field, under

ONE_STOP_PER_HEX = Field("one_stop_per_hex", "A route visits one centre of a hex", "flag", True)
FIRST_NUMBER = Field("first_number", "Number of the top left hex", "whole", 1, low=-1, high=1000)
DESIGNER = Field("designer", "Designed by", "text", "")
BOARD_RULES = under("The board", ONE_STOP_PER_HEX, FIRST_NUMBER, DESIGNER)
