"""A hex in the Inspector: its figures as plain fields, in place of the notation."""

from dataclasses import replace
from typing import Any

from editor.panels.properties import Section
from engine.board.model import HexDetail, Map
from engine.core.fields import Field
from engine.games.rails18xx import track_edits
from engine.games.rails18xx.lists import HEX_COLORS
from engine.games.rails18xx.position import hex_of
from engine.games.rails18xx.track import Track, TrackError

_COLOR = Field("color", "Colour", "choice", choices=HEX_COLORS)
_COST = Field("cost", "Terrain cost", "whole", 0)
_LABELS = Field("label", "Labels", "names", ())
_NOUNS = {"city": "City", "town": "Town", "offboard": "Area"}


def _figures(track: Track) -> dict[Field, int]:
    """Each key has the number of a centre, then `slots` or `revenue` and a phase."""
    figures: dict[Field, int] = {}
    stops = [(number, node) for number, node in enumerate(track.nodes) if node.kind in _NOUNS]
    for place, (number, node) in enumerate(stops, 1):
        which = f"{_NOUNS[node.kind]} {place}: " if len(stops) > 1 else ""
        for phase, figure in node.revenues or (("", 0),):
            label = (f"{which}revenue, {phase}" if phase else f"{which}revenue").capitalize()
            figures[Field(f"{number} revenue {phase}", label, "whole", high=100_000)] = figure
        if node.kind == "city":
            slots = Field(f"{number} slots ", f"{which}slots".capitalize(), "whole", high=12)
            figures[slots] = node.slots
    return figures


def _with_figure(track: Track, key: str, figure: int) -> Track:
    number, part, phase = key.split(" ")
    text = str(figure)
    if phase:
        figures = {**dict(track.nodes[int(number)].revenues), phase: figure}
        text = "|".join(f"{name}_{each}" for name, each in figures.items())
    return track_edits.with_node_keys(track, int(number), {part: text})


def hex_section(usual: Section, detail: HexDetail) -> Section:
    """Faulty notation is shown as it was written, to be corrected."""
    try:
        held = hex_of(detail)
    except TrackError:
        return usual
    track, figures = held.track, _figures(held.track)

    def change(board: Map, key: str, value: Any) -> Map:
        if key == _COLOR.key:
            return track_edits.printed(board, detail.at, value, track)
        if key == _COST.key:
            after = track_edits.with_terrain(track, value, "|".join(track.terrains))
        elif key == _LABELS.key:
            after = track_edits.with_parts(track, key, value)
        elif any(field.key == key for field in figures):
            after = _with_figure(track, key, value)
        else:
            return usual.change(board, key, value)
        return track_edits.printed(board, detail.at, held.color, after, tile="")

    name, *rest = (field for field in usual.fields if field.key not in ("color", "track"))
    if not track.cities:
        rest = [field for field in rest if field.key != "tokens"]
    color = replace(_COLOR, choices=tuple(dict.fromkeys((*HEX_COLORS, held.color))))
    values = {"color": held.color, "cost": track.cost, "label": track.labels}
    return replace(
        usual,
        fields=(name, color, *figures, _COST, _LABELS, *rest),
        values={**usual.values, **values, **{f.key: figure for f, figure in figures.items()}},
        change=change,
        labels={color: color.capitalize() for color in HEX_COLORS},
    )
