"""How a train runs. 18xx-maker says so only by its name, so the usual meanings are taken."""

import re
from collections.abc import Collection, Mapping
from functools import cache

from engine.core import folders
from engine.core.fields import Values
from engine.formats.boxes import read_box
from engine.games.rails18xx.maker.source import ENDLESS
from engine.games.rails18xx.title import ANY_DISTANCE, ANY_TOWNS

_KEYS = ("stops", "skip", "multiplier", "towns", "visits", "multiplies_towns")


@cache
def _bundled_titles() -> Mapping[str, Mapping[str, Values]]:
    boxes = map(read_box, sorted((folders.bundled("resources") / "boxes").glob("18*.toml")))
    return {
        box.name.casefold(): {
            row["name"]: {key: row[key] for key in _KEYS if key in row}
            for row in box.rules["trains"]
        }
        for box in boxes
    }


def of_known_title(title: str, trains: Collection[str]) -> Mapping[str, Values]:
    """From the bundled box of that title, or of one with the very same unusual trains."""
    titles = _bundled_titles()
    if title.casefold() in titles:
        return titles[title.casefold()]
    if all(is_plain(name) or name.endswith("D") for name in trains):
        return {}
    return next((known for known in titles.values() if known.keys() == set(trains)), {})


def is_plain(name: str) -> bool:
    """Whether the routes read the name by themselves."""
    return bool(re.fullmatch(r"[1-9][0-9]?|[dD]", name))


def from_name(name: str, has_narrow_trains: bool) -> Values | None:
    """None for a name that tells nothing."""
    if name.lower() in ("d", "diesel", "e", "electric", ENDLESS):
        return {"stops": ANY_DISTANCE}
    if re.search(r"(?i)pullman|caboose|\b(car|wagon)\b", name):
        return {"car": True}
    if not (found := re.search(r"([1-9][0-9]?)(.*)", name)):
        return None
    count, rest = int(found[1]), found[2].upper().replace(" ", "")
    if rest == "M":
        return {"stops": count, "towns": ANY_TOWNS, "gauge": "narrow"}
    reach: dict[str, object] = {"hexes": count} if rest == "H" else {"stops": count}
    if rest.endswith("E") or (rest == "D" and has_narrow_trains):
        reach["skip"] = "towns" if has_narrow_trains else "any"
    elif visits := re.fullmatch(r"/([1-9][0-9]?)", rest):
        reach |= {"skip": "any", "visits": max(count, int(visits[1]))}
    elif towns := re.fullmatch(r"\+([1-9][0-9]?)?", rest):
        reach["towns"] = int(towns[1] or ANY_TOWNS)
    if rest in ("D", f"+{count}E"):
        reach["multiplier"] = 2
    return reach | ({"gauge": "broad"} if has_narrow_trains else {})
