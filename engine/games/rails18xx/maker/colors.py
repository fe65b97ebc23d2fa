"""18xx-maker names its colours by words, of its themes or of the game's own `colors`."""

import colorsys
import re

from engine.games.rails18xx.maker.source import JsonObject
from engine.games.rails18xx.track import color_name

# fmt: off
_PALETTE = {
    "black": "#2b2b2b", "blue": "#2472c4", "brown": "#84532d", "cyan": "#35b8d8", "gold": "#d4a72c",
    "gray": "#94979b", "grey": "#94979b", "green": "#2c8a45", "inky": "#33336b", "lime": "#a2cc3a",
    "lavender": "#b3a0d6", "natural": "#e6d3ae", "navy": "#1c3570", "navyblue": "#1c3570",
    "orange": "#ee8a24", "pink": "#ec8fb5", "purple": "#7a3f9d", "red": "#cf2e2e", "tan": "#c9a273",
    "turquoise": "#1fa99c", "violet": "#8d4bbb", "white": "#ffffff", "yellow": "#f4d530",
    "cherry": "#a81e3c", "fuchsia": "#d6359b", "maroon": "#74222c", "teal": "#1a7f80",
}
# fmt: on
_SHADES = {"dark": 0.68, "light": 1.45, "bright": 1.2}
_TILE_WORDS = {word: word for word in ("yellow", "green", "brown", "gray")} | {
    "grey": "gray",
    "orange": "brown",
    "russet": "brown",
    "water": "blue",
    "blue": "blue",
    "beige": "beige",
}


def hex_digits(written: str, game: JsonObject) -> str:
    """Empty for a colour that we do not know."""
    own = game.raw("colors")
    meant = own.get(written) if isinstance(own, dict) else None
    word = (meant if isinstance(meant, str) else written).lower()
    if re.fullmatch(r"#([0-9a-f]{3}){1,2}", word):
        return word
    shade = next((shade for shade in _SHADES if word.startswith(shade)), "")
    if not (base := _PALETTE.get(word.removeprefix(shade))):
        return ""
    hue, light, strength = colorsys.rgb_to_hls(*(byte / 255 for byte in bytes.fromhex(base[1:])))
    shaded = colorsys.hls_to_rgb(hue, min(1, light * _SHADES.get(shade, 1)), strength)
    return "#" + bytes(round(part * 255) for part in shaded).hex()


def tile_color(written: str) -> str:
    """The first colour of tile in such as `green/brown` or `train_green`. Empty if none is."""
    found = re.search("|".join(_TILE_WORDS), color_name(written))
    return _TILE_WORDS[found[0]] if found else ""
