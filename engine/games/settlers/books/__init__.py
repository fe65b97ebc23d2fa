"""The books of a game of Settlers."""
