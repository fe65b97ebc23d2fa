"""From a place on Earth to a map.

`request` is the way in: `generate_map(Request(...), progress)`, or `generate_draft` from another
process. It hands a `MapArea` to the game's `generate`, which drafts its board with the rest.
"""
