"""Checks and edits of a map that need to know its game."""
