"""A small game in 18xx-maker's format, model-written for the tests."""


def _spikes(*sides):
    return [{"type": "offboard", "side": side} for side in sides]


def _city(name, *homes, **more):
    return {"name": {"name": name}, "companies": list(homes), **more}


def moor():
    """Flat. Column B runs from Ash (B2) down through a town to the Coast (B8 and C9)."""
    coast = [{"color": "yellow", "cost": "30"}, {"color": "brown", "value": 50}]
    coast.append({"color": "black", "cost": "D90"})
    hexes = [
        {"hexes": ["A3", "A5", "C5", "C7"], "color": "plain"},
        {
            "hexes": ["B2"],
            "color": "yellow",
            "cities": [_city("Ash", "AR")],
            "values": [{"value": 20}],
            "track": [{"side": 1}],
        },
        {
            "hexes": ["B4"],
            "color": "gray",
            "towns": [{"name": {"name": "Birk"}}],
            "values": [{"value": 10}],
            "track": [{"type": "straight", "side": 1}],
        },
        {"hexes": ["B6"], "color": "gray", "track": [{"type": "straight", "side": 4}]},
        {"hexes": ["B8"], "color": "offboard", "track": _spikes(4), "removeBorders": [6]},
        {
            "hexes": ["C9"],
            "color": "offboard",
            "track": _spikes(4),
            "offBoardRevenue": {"name": {"name": "Coast"}, "revenues": coast},
        },
        {
            "hexes": ["C3"],
            "cities": [_city("Cray")],
            "terrain": [{"type": "mountain", "cost": 60}],
            "icons": [{"type": "port"}],
        },
        {"hexes": ["D4"], "copy": "C3", "cities": [_city("Dun", "DR")]},
    ]
    first = {
        "name": "Moor",
        "hexes": hexes,
        "borders": [{"color": "black", "coords": ["C5p2", "C5p3"]}],
        "borderTexts": [{"coord": "C7s4", "cost": 25}],
    }
    second = {"name": "Dale", "copy": 0, "remove": ["A5"], "hexes": [{"hexes": ["D6", "D8"]}]}
    twin = {
        "color": "green",
        "cities": [{"angle": 30, "percent": 0.55}, {"angle": 210, "percent": 0.55, "size": 2}],
        "values": [{"value": 60, "angle": 200, "percent": 1}, {"value": 40, "percent": 0.9}],
        "track": [{"type": "sharp", "side": 1}, {"type": "sharp", "side": 4}],
    }
    return {
        "info": {"title": "18Moor", "orientation": "horizontal", "currency": "£#"},
        "bank": 5000,
        "floatPercent": 50,
        "players": [
            {"number": 3, "capital": 400, "certLimit": 12},
            {"number": 4, "capital": 350, "certLimit": 10},
        ],
        "tokenTypes": {"default": ["Free", 40]},
        "companies": [
            {"name": "Ash Railway", "abbrev": "AR", "color": "darkGreen"},
            {"name": "Dun Railway", "abbrev": "DR", "color": "#123456", "tokens": [0, 50, 90]},
            {"name": "Cray Railway", "abbrev": "CR", "tokens": ["C3", "60"]},
        ],
        "privates": [{"name": "Tramway", "price": 40, "revenue": [10, 20]}],
        "trains": [
            {"name": "2", "quantity": 3, "price": 80, "rust": [{"on": "D"}, "4E"]},
            {"name": "4E", "quantity": 2, "price": 300},
            {"name": "D", "quantity": "∞", "price": 900, "available": "4E"},
        ],
        "phases": [
            {"name": "2", "limit": 4, "tiles": "yellow"},
            {"name": "Late", "on": "4E", "limit": "∞", "rounds": 2, "tiles": "brown"}
            | {"events": {"close_companies": True}},
        ],
        "stock": {
            "type": "2D",
            "par": {"values": [70]},
            "market": [[60, 70, {"value": 80, "par": True}], [None, {"label": "50", "legend": 0}]],
            "legend": [{"description": "These do not count toward the limit"}],
        },
        "tiles": {"9": 4, "57|2": 2, "S": {"tile": "8", "quantity": 3}, "T": twin, "Q9": 1},
        "map": [first, second],
    }
