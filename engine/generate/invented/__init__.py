"""Worlds that never were.

A `World` (`recipe`) says what to invent. Each layer is made from those before it, on a raster:
`land`, `ranges`, `weather`, `drainage`, `settlement` and `naming`. `atlas` offers the result to a
draft in the same form as the real Earth. Only `recipe` may be imported at start-up.
"""
