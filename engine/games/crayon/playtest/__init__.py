"""Bots that play crayon rails well enough to judge a map by, and what their games show."""

from engine.games.crayon.playtest.tester import TESTER

__all__ = ["TESTER"]
