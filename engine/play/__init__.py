"""A game in progress: its file, its history, corrections and typed lines."""
