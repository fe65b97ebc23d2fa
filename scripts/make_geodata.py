"""Makes `resources/geo` from public data. The same sources give the same bytes.

Needs pyshp, shapely and scipy. `resources/geo/README.md` says where the sources are, and
`engine/geo/store.py` reads what this writes.
"""

import argparse
import importlib
import json
import math
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtGui import QImage
from scipy.io import netcdf_file
from scipy.spatial import KDTree
from shapely.geometry import shape

Row = dict[str, Any]
STEPS_IN_A_DEGREE = 1000
ROWS_IN_A_BAND = 120
LANGUAGES = ("name_en", "name_de", "name_fr", "name_es", "name_it", "name_pt", "name_nl")
CAPITALS = {"US": "Washington", "IL": "Jerusalem", "PW": "Ngerulmud", "MN": "Ulan Bator"}
"""Where the list of countries names none, or not as the list of towns does."""
REMOTE_KM = 20
TOWN_REACH_KM = 0.006
"""Times the root of a town's population: 18 km for nine million, 2 km for a hundred thousand."""


def plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if letter.isalnum())


def other_names(name: str, names: Iterable[str]) -> list[str]:
    found = {plain(name): name}
    for other in names:
        found.setdefault(plain(other), other.strip())
    return [other for key, other in found.items() if key and other != name]


def named(row: Row, first: str, *more: str) -> Row:
    name = " ".join((row.get(first) or row.get("name") or row.get("name_en") or "").split())
    keys = ("name", *more, *LANGUAGES, "name_alt", "namealt")
    others = other_names(name, (part for key in keys for part in (row.get(key) or "").split("|")))
    return {"name": name, "also": others}


def feature(row: Row) -> Row:
    return named(row, "name_en") | {"kind": row["featurecla"].lower()}


def lake(row: Row) -> Row:
    return named(row, "name") | {"kind": row["featurecla"].lower(), "rank": row["scalerank"]}


def river(row: Row) -> Row:
    return feature(row) | {"rank": row["scalerank"]}


def country(row: Row) -> Row:
    usual = "name_en" if "." in row["name"] else "name"
    names = named(row, usual, "admin", "name_long", "formal_en", "abbrev", "iso_a3_eh")
    names["also"] = [name for name in names["also"] if name != "-99"]
    code = "" if row["iso_a2_eh"] == "-99" else row["iso_a2_eh"]
    return names | {"country": code, "within": [row["continent"], row["subregion"]]}


def province(row: Row) -> Row:
    within = [row["admin"], row["geonunit"], row["region"]]
    return named(row, "name_en", "woe_name") | {"country": row["iso_a2"], "within": within}


def nothing(row: Row) -> Row:
    return {}


LAYERS: dict[str, tuple[str, Callable[[Row], Row]]] = {
    "land": ("physical/ne_10m_land", nothing),
    "land-coarse": ("physical/ne_50m_land", nothing),
    "lakes": ("physical/ne_10m_lakes", lake),
    "lakes-coarse": ("physical/ne_50m_lakes", lake),
    "borders": ("cultural/ne_10m_admin_0_boundary_lines_land", nothing),
    "borders-coarse": ("cultural/ne_50m_admin_0_boundary_lines_land", nothing),
    "ice": ("physical/ne_50m_glaciated_areas", nothing),
    "rivers": ("physical/ne_10m_rivers_lake_centerlines", river),
    "areas": ("physical/ne_10m_geography_regions_polys", feature),
    "seas": ("physical/ne_10m_geography_marine_polys", feature),
    "countries": ("cultural/ne_10m_admin_0_countries", country),
    "provinces": ("cultural/ne_10m_admin_1_states_provinces_lakes", province),
}


def records(path: Path) -> Iterable[tuple[Row, Any]]:
    with importlib.import_module("shapefile").Reader(str(path)) as reader:
        for record in reader.iterShapeRecords():
            row = {key.lower(): value for key, value in record.record.as_dict().items()}
            if record.shape.points and row.get("featurecla") != "Null island":
                yield row, shape(record.shape.__geo_interface__)


def simple_parts(geometry: Any) -> list[Any]:
    """Valid polygons or lines, which stay valid at the precision that is stored."""
    dimensions = shapely.get_dimensions(geometry)
    snapped = shapely.set_precision(shapely.make_valid(geometry), 1 / STEPS_IN_A_DEGREE)
    parts = shapely.get_parts(shapely.get_parts(snapped))
    return [p for p in parts if not p.is_empty and shapely.get_dimensions(p) == dimensions]


def packed(heading: Row, numbers: NDArray[Any]) -> bytes:
    """A line of JSON, then the numbers: all their first bytes, then all their second, and so on."""
    planes = np.ascontiguousarray(numbers).reshape(-1, 1).view(np.uint8).T
    line = json.dumps(heading, ensure_ascii=False, separators=(",", ":")).encode()
    return line + b"\n" + planes.tobytes()


def write(path: Path, heading: Row, numbers: NDArray[Any]) -> None:
    path.write_bytes(zlib.compress(packed(heading, numbers), 9))


def write_raster(path: Path, numbers: NDArray[Any], is_in_steps: bool) -> None:
    """In bands of rows. Smooth figures pack smaller as steps from one to the next."""
    heading = {"columns": numbers.shape[1], "is_in_steps": is_in_steps}
    if is_in_steps:
        numbers = np.diff(numbers, axis=1, prepend=0).astype(numbers.dtype)
    with zipfile.ZipFile(path, "w") as bands:
        for number, top in enumerate(range(0, len(numbers), ROWS_IN_A_BAND)):
            band = packed(heading, numbers[top : top + ROWS_IN_A_BAND])
            bands.writestr(zipfile.ZipInfo(str(number)), band, zipfile.ZIP_DEFLATED, 9)


def write_layer(path: Path, shapes: Iterable[tuple[Row, list[Any]]]) -> None:
    """Each feature with its parts."""
    features: list[Row] = []
    parts: list[Any] = []
    owners: list[int] = []
    for row, found in shapes:
        if found:
            parts += found
            owners += [len(features)] * len(found)
            features.append(row)
    kind, points, offsets = shapely.to_ragged_array(parts)
    steps = np.diff(np.round(points * STEPS_IN_A_DEGREE), axis=0, prepend=0).T
    heading = {"features": features, "owners": owners, "type": int(kind)}
    write(path, heading | {"offsets": [o.tolist() for o in offsets]}, steps.astype("<i4"))


def write_relief(path: Path, source: Path) -> None:
    with netcdf_file(source, mmap=False) as file:
        metres = np.maximum(np.array(file.variables["ROSE"].data), 0).round()
    write_raster(path, metres.astype("<i2"), is_in_steps=True)


def write_cover(path: Path, source: Path) -> None:
    image = QImage(str(source))  # a grey TIFF whose shades are the classes
    classes = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width())
    write_raster(path, np.where(classes > 16, 0, classes).astype("u1"), is_in_steps=False)


def capitals(towns: list[Row], countries: dict[str, Row]) -> set[int]:
    found = set()
    for code, facts in countries.items():
        wanted = plain(CAPITALS.get(code) or facts["capital"])
        own = [town for town in towns if town["countrycode"] == code and wanted]
        matches = [town for town in own if plain(town["name"]) == wanted]
        matches = matches or [town for town in own if wanted in map(plain, town["alternatenames"])]
        found |= {town["geonameid"] for town in matches[:1]}
    return found


def on_globe(towns: list[Row]) -> NDArray[np.float64]:
    """In kilometres from its centre."""
    north, east = np.radians([(town["latitude"], town["longitude"]) for town in towns]).T
    ring = np.cos(north)
    axes = ring * np.cos(east), ring * np.sin(east), np.sin(north)
    return np.asarray(6371 * np.column_stack(axes))


def with_remote_villages(towns: list[Row], villages: list[Row]) -> list[Row]:
    """Without them Iceland or the outback would have too few places for a board."""
    gaps = np.asarray(KDTree(on_globe(towns)).query(on_globe(villages))[0])
    remote = [village for village, gap in zip(villages, gaps, strict=True) if gap > REMOTE_KM]
    points, kept, crowded = on_globe(remote), list(towns), set[int]()
    tree = KDTree(points)
    for index, village in enumerate(remote):
        if index not in crowded:
            kept.append(village)
            crowded.update(tree.query_ball_point(points[index], REMOTE_KM))
    return largest_first(kept)


def largest_first(towns: Iterable[Row]) -> list[Row]:
    return sorted(towns, key=lambda town: (-town["population"], town["geonameid"]))


def boroughs(towns: list[Row], exempt: set[int]) -> dict[int, int]:
    """For each town within the reach of a larger one in its country, that one. Both by index."""
    points = on_globe(towns)
    tree, parents = KDTree(points), dict[int, int]()
    for index, town in enumerate(towns):
        if index in parents:
            continue
        reach = TOWN_REACH_KM * math.sqrt(town["population"])
        for near in tree.query_ball_point(points[index], reach):
            is_same_country = towns[near]["countrycode"] == town["countrycode"]
            if near > index and is_same_country and towns[near]["geonameid"] not in exempt:
                parents.setdefault(near, index)
    return parents


def usual_names(town: Row) -> list[str]:
    """Names in lower case are machine transliterations. Other scripts are kept for large towns."""

    def is_usual(name: str) -> bool:
        if name[:1].islower() or (name.isupper() and len(name) > 3) or len(name) > 30:
            return False
        is_latin = max(name, default="") < "\u0250"
        return not is_airport_code(name) and (is_latin or town["population"] >= 300_000)

    return other_names(town["name"], filter(is_usual, town["alternatenames"]))


def is_airport_code(name: str) -> bool:
    return bool(re.fullmatch("[A-Z]{3}", name))


def write_towns(folder: Path, geonames: Path, provinces: Path) -> None:
    towns, villages = (
        largest_first(json.loads((geonames / f"cities{least}.json").read_text("utf-8")).values())
        for least in (5000, 500)
    )
    towns = with_remote_villages(towns, villages)
    countries = json.loads((geonames / "countries.json").read_text("utf-8"))
    seats = capitals(towns, countries)
    parents = boroughs(towns, seats)
    rows, outlines = zip(*records(provinces), strict=True)
    spots = shapely.points([(town["longitude"], town["latitude"]) for town in towns])
    inside = shapely.STRtree(spots).query(np.array(outlines), predicate="intersects")
    province_of = {town: province(rows[index])["name"] for index, town in sorted(inside.T.tolist())}
    province_names = ["", *sorted(set(province_of.values()) - {""})]
    province_number = {name: number for number, name in enumerate(province_names)}
    codes, others = sorted(countries), list(map(usual_names, towns))
    numbers = [
        (
            round(town["latitude"] * STEPS_IN_A_DEGREE),
            round(town["longitude"] * STEPS_IN_A_DEGREE),
            town["population"],
            codes.index(town["countrycode"]),
            province_number[province_of.get(index, "")],
            town["geonameid"] in seats,
            any(map(is_airport_code, town["alternatenames"])),
            len(others[index]),
            parents.get(index, -1),
        )
        for index, town in enumerate(towns)
    ]
    heading = {
        "names": [town["name"] for town in towns],
        "countries": [(code, countries[code]["name"].strip()) for code in codes],
        "provinces": province_names,
    }
    write(folder / "towns.bin", heading, np.array(numbers, dtype="<i4").T)
    also = {"names": list(map("|".join, others))}
    write(folder / "town-names.bin", also, np.zeros(0, dtype="<i4"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("natural_earth", type=Path, help="holds physical/ and cultural/")
    parser.add_argument(
        "geonames", type=Path, help="holds cities5000, cities500 and countries.json"
    )
    parser.add_argument("etopo", type=Path, help="holds etopo5.cdf")
    parser.add_argument("modis", type=Path, help="the TIFF of MCD12C1")
    parser.add_argument("-o", type=Path, default=Path(__file__).parent.parent / "resources/geo")
    given = parser.parse_args()
    given.o.mkdir(parents=True, exist_ok=True)
    for name, (source, describe) in LAYERS.items():
        found = records(given.natural_earth / source)
        write_layer(given.o / f"{name}.bin", ((describe(r), simple_parts(g)) for r, g in found))
    write_relief(given.o / "relief.zip", given.etopo / "etopo5.cdf")
    write_cover(given.o / "cover.zip", given.modis)
    write_towns(given.o, given.geonames, given.natural_earth / LAYERS["provinces"][0])


if __name__ == "__main__":
    main()
