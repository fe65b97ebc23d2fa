"""The symbol for each `icon=image:NAME` that is drawn, by the names that designers use."""

# fmt: off
ICONS = {
    "port": "anchor", "boat": "sailboat", "ferry": "ship", "steamboat": "ship", "fish": "fish",
    "coal": "pickaxe", "coalcar": "pickaxe", "mine": "pickaxe", "mining": "pickaxe",
    "steel": "anvil", "oilbarrel": "barrel", "oil-derrick": "fuel", "refinery": "factory",
    "meat": "ham", "cow-skull": "cow-head", "orange": "citrus", "wheat": "wheat", "tree": "trees",
    "mail": "mail", "goods": "package", "home": "house", "lock": "key", "cannon": "swords",
    "mountain": "mountain", "tunnel": "mountain", "water": "waves-horizontal",
    "train": "train-front", "tracks": "route", "noenter": "triangle-alert", "share": "receipt",
}
# fmt: on
