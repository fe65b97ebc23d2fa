"""From a photo of a board to a map, step by step."""
