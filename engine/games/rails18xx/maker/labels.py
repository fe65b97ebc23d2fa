"""Which of a hex's labels a tile must have, and from which colour on."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping

from engine.games.rails18xx.laying.upgrades import centres, later_colors
from engine.games.rails18xx.maker.hex_contents import HexContents, keyword
from engine.games.rails18xx.tiles import Tile

LONGEST_LABEL = 4


TileKinds = Mapping[frozenset[object], Collection[str]]
"""The colours of the tiles with these labels. One with no label is known by its centres."""


def tile_kinds(tiles: Iterable[Tile]) -> TileKinds:
    colors: dict[frozenset[object], set[str]] = defaultdict(set)
    for tile in tiles:
        colors[frozenset(tile.track.labels or centres(tile.track).items())].add(tile.color)
    return colors


def fit_labels(face: HexContents, color: str, tiles: TileKinds) -> None:
    """A label that only later tiles have is a future one. One that none has is a note."""
    colors, kinds = later_colors(color), Counter(stop.kind for stop in face.stops)

    def first_rank(labels: Collection[str]) -> int | None:
        fitting = tiles.get(frozenset(labels or kinds.items()), ())
        return next((rank for rank, later in enumerate(colors) if later in fitting), None)

    if not face.labels or (len(face.labels) > 1 and first_rank(face.labels) is not None):
        return
    ranks = {label: first_rank([label]) for label in face.labels}
    by_rank = {rank: label for label, rank in reversed(ranks.items()) if rank is not None}
    plain, kept = first_rank(()), list[str]()
    for rank, label in sorted(by_rank.items()):
        if kept or (plain is not None and plain < rank):
            face.more.append(f"future_label=label:{keyword(label)},color:{colors[rank]}")
        else:
            kept.append(label)
    others = [label for label in face.labels if label not in by_rank.values()]
    if plain is None and not by_rank:  # no tile fits either way, so the designer may yet add one
        kept = [label for label in others if len(label) <= LONGEST_LABEL and label[0].isalpha()][:1]
    face.labels, face.notes = kept, [*face.notes, *(x for x in others if x not in kept)]
