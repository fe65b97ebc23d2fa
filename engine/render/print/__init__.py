"""Painting cards, pieces and their sheets."""
