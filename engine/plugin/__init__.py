"""What a game declares, and the registry that finds the games."""
