"""The goods that countries, provinces and towns are known for, the most famous first."""

from functools import cache
from typing import Any

from engine.core import folders, toml_values
from engine.geo.layers import layer
from engine.geo.towns import Town, towns_called

Goods = tuple[str, ...]


def listed(text: str) -> Goods:
    """The names in a list that is written with commas."""
    return tuple(" ".join(name.split()) for name in text.split(","))


@cache
def table() -> dict[str, Any]:
    path = folders.bundled("resources") / "geo" / "known-for.toml"
    return toml_values.parse(path.read_text("utf-8"), str(path))


def of_country(country: str) -> Goods:
    """Nothing for an invented one."""
    return listed(table()["countries"][country]) if country in table()["countries"] else ()


@cache
def of_provinces(country: str) -> dict[str, Goods]:
    """Those that have a line of their own, or lie in a region that has."""
    found = dict(table()["provinces"].get(country, {}))
    if regions := table()["regions"].get(country):
        for province in layer("provinces").features:
            for region in province.within if province.country == country else ():
                if region in regions:
                    found.setdefault(province.name, regions[region])
    return {name: listed(goods) for name, goods in found.items()}


@cache
def _of_towns() -> dict[str, dict[Town, Goods]]:
    rows = table()["towns"]
    found: dict[str, dict[str, Town]] = {country: {} for country in rows}
    for town in towns_called({key.split(", ")[0] for keys in rows.values() for key in keys}):
        for key in (town.name, f"{town.name}, {town.province}"):
            if key in rows.get(town.country, ()):
                found[town.country].setdefault(key, town)
    return {
        country: {town: listed(rows[country][key]) for key, town in towns.items()}
        for country, towns in found.items()
    }


def of_towns(country: str) -> dict[Town, Goods]:
    return _of_towns().get(country, {}) if country in table()["towns"] else {}
