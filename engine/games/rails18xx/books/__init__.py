"""The books of an 18xx game. They never read the board."""
