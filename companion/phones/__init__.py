"""Serves each player’s view and offers to the browser of their phone. It has no Qt."""
