"""Charters, share certificates, and the cards of trains and private companies."""

from collections.abc import Iterator, Sequence

from engine.board.model import Map
from engine.board.shapes import Box, Circle, Pen, around
from engine.components.common_pieces import HEADING, banner, money_text
from engine.core.declared import build
from engine.core.fields import Values
from engine.core.names import counted, fold
from engine.games.rails18xx import drawing, lists
from engine.games.rails18xx.books.options import Rules
from engine.games.rails18xx.phase_marks import DARK, FILLS, swatch
from engine.games.rails18xx.position import cell_name
from engine.games.rails18xx.title import ANY_DISTANCE, ANY_TOWNS
from engine.plugin.game import RecordList
from engine.plugin.pieces import (
    CONTRAST,
    Cut,
    Engraving,
    Panel,
    Part,
    Piece,
    PieceSet,
    PieceSide,
    Words,
    inset,
)

CHARTER = Cut("card", 186.0, 124.0)
CARD = Cut("card", 63.5, 42.0)
ENDLESS = 12
"""How many are printed of a train whose supply never ends."""
_RULE = Pen("cards.rule", 0.25)
_SKIPS = {"towns": "may skip towns", "any": "may skip any stop"}


def _full(rules: Values, kind: RecordList) -> list[Values]:
    return [{field.key: field.of(row) for field in kind.fields} for row in rules[kind.name]]


def _companies(rules: Values) -> list[Values]:
    rows = enumerate(_full(rules, lists.COMPANIES))
    return [{**row, "color": row["color"] or lists.company_color(n)} for n, row in rows]


def _emblem(company: Values, x: float, y: float, radius: float) -> list[Part]:
    shapes = drawing.token_shapes(company["name"], complex(x, y), radius, company["color"])
    return [Circle((x, y), radius * 1.04, "white"), *shapes]


def _area(title: str, box: Box) -> list[Part]:
    left, top, right, _ = box
    heading = Words(title, (left + 2.5, top + 1, right - 2, top + 7), 3.8, "title", HEADING, "left")
    return [Panel(box, "white", _RULE, 1.5), heading]


def _table(rows: Sequence[Sequence[str]], box: Box, phases: Sequence[str]) -> Iterator[Part]:
    """The second column shows the colour of each phase."""
    left, top, right, bottom = box
    width, height = (right - left) / len(rows[0]), min(4.6, (bottom - top) / len(rows))
    for index, row in enumerate(rows):
        y = top + index * height
        if 0 < index <= len(phases):
            centre = left + 1.5 * width, y + height / 2
            yield from swatch(phases[index - 1], centre, height * 0.8, width * 0.86)
        for column, text in enumerate(row):
            cell = left + column * width, y, left + (column + 1) * width, y + height
            yield Words(
                text, cell, 2.7, "regular" if index else "bold", "ink", source=rows[0][column]
            )


def _phases(rules: Values, box: Box) -> Iterator[Part]:
    phases, trains = _full(rules, lists.PHASES), _full(rules, lists.TRAINS)
    rows = [("Phase", "", "Tiles", "Trains", "Rounds", "Rusts")]
    for phase in phases:
        gone = [
            t["name"]
            for t in trains
            if t["rusts_on"] and fold(t["rusts_on"]) == fold(phase["train"])
        ]
        figures = phase["name"], phase["color"], phase["train_limit"], phase["rounds"]
        name, color, limit, rounds = map(str, figures)
        rows.append((name, "", color, limit, rounds, ", ".join(gone) or "–"))
    return _table(rows, box, [phase["color"] for phase in phases])


def _points(board: Map, rules: Values, company: Values) -> str:
    kinds = _full(rules, lists.CLASSES)
    kind = next((row for row in kinds if fold(row["name"]) == fold(company["class"])), None)
    if kind is None:
        return ""
    paid = (
        f"{kind[key]} at {money_text(board, rules[f'{key}_point'])}"
        for key in ("cheap", "dear")
        if kind[key]
    )
    steps = ", ".join([f"{kind['free']} free", *paid])
    return f"Construction points in a turn: {steps}."


def _charter(board: Map, rules: Values, company: Values) -> PieceSide:
    width, height = CHARTER[1:]
    home = tuple(company["home"])
    named = next((place.name for place in board.places if place.at == home), "")
    facts = [f"Class {company['class']}"] if company["class"] else []
    facts += [f"Home: {named} {cell_name(board, (home[0], home[1]))}"] if home else []
    parts: list[Part] = [
        *banner((4, 4, width - 4, 26), company["color"]),
        *_emblem(company, 16, 15, 8.5),
        Words(
            company["title"] or company["name"],
            (28, 5, width - 8, 18),
            8.5,
            "title",
            align="left",
            source="title",
        ),
        Words(" · ".join(facts), (28, 17.5, width - 8, 24.5), 3.8, align="left", source="class"),
        *_area("Stations", (4, 29, 108, 56)),
        *_area("Trains", (4, 59, 108, height - 12)),
        Engraving("locomotive", around((56, 88), 30, 15), "cards.watermark"),
        Words(
            _points(board, rules, company),
            (6, height - 11, width - 6, height - 4),
            3.4,
            align="left",
            source="class",
        ),
    ]
    pitch = min(16.5, 100 / max(len(company["tokens"]), 1))
    for index, price in enumerate(company["tokens"]):
        x = 6 + (index + 0.5) * pitch
        text = money_text(board, price) if price else "Home" if home and not index else "Free"
        parts += [
            Circle((x, 43), min(6.2, pitch / 2.1), pen=Pen(company["color"], 0.4, dash=(2, 2))),
            Words(text, around((x, 52.3), pitch / 2, 2.4), 2.9, source="tokens"),
        ]
    split = 31 + min(44.0, 4.6 * (len(rules["phases"]) + 1)) + 2 if rules["phases"] else 26
    if rules["phases"]:
        parts += [Panel((111, 29, width - 4, split), "white", _RULE, 1.5)]
        parts += _phases(rules, (113, 31, width - 6, split - 2))
    treasury = 111, split + 3, width - 4, height - 12
    radius = min(18.0, (treasury[3] - treasury[1]) / 2 - 5)
    seal = around(((111 + width - 4) / 2, (treasury[1] + treasury[3]) / 2 + 2), radius, radius)
    return PieceSide(
        [*parts, *_area("Treasury", treasury), Engraving("medallion", seal, "cards.watermark")]
    )


def charters(board: Map, rules: Values) -> PieceSet:
    pieces = [
        Piece(f"the charter of {row['name']}", _charter(board, rules, row), keys=("", row["name"]))
        for row in _companies(rules)
    ]
    return PieceSet("charters", "Charters", CHARTER, pieces)


def _certificate(company: Values, shares: int, size: int, is_presidents: bool) -> PieceSide:
    width, height = CARD[1:]
    color = company["color"]
    return PieceSide(
        [
            Panel(inset(CARD, 3), "white"),
            Panel((4.8, 4.8, 19.5, height - 4.8), color),
            Engraving("braid", inset(CARD, 3), color),
            *(
                part
                for y in ((height / 2,) if not is_presidents else (13.5, height - 13.5))
                for part in _emblem(company, 12.15, y, 5.8)
            ),
            Engraving("rule", (27, 17.6, width - 11, 18.8), color),
            Words(
                company["title"] or company["name"],
                (21, 5.5, width - 6, 17.3),
                3.9,
                "title",
                source="title",
            ),
            Words(f"{100 * shares / size:.3g}%", (21, 19, width - 6, 31), 9.5, "title", "ink"),
            Words(
                f"President · {counted(shares, 'share')}" if is_presidents else "One share",
                (21, 31, width - 6, 36.5),
                3,
                "italic",
            ),
        ]
    )


def _private(board: Map, private: Values) -> PieceSide:
    width = CARD.width
    closes = f"Closes with the first {private['closes_on']} train" if private["closes_on"] else ""
    if private["text"]:
        price, income = (money_text(board, private[key]) for key in ("price", "income"))
        return PieceSide(
            [
                *banner((3, 3, width - 3, 9.5)),
                Words(private["name"], (5, 3.3, width - 5, 9.2), 3.8, "title", source="name"),
                Words(private["text"], (3.5, 10.2, width - 3.5, 31), 2.8),
                Words(f"Price {price} · Income {income}", (4, 31.2, width - 4, 36), 3.3, "title"),
                Words(closes, (4, 36, width - 4, 39.5), 2.4, "italic", source="closes_on"),
            ]
        )
    parts: list[Part] = [
        *banner((3, 3, width - 3, 16)),
        Words(private["name"], (5, 3.5, width - 5, 15.5), 4.8, "title", source="name"),
        Words(closes, (4, 33, width - 4, 38.5), 2.8, "italic", source="closes_on"),
    ]
    for index, key in enumerate(("price", "income")):
        left, right = 4 + index * (width - 8) / 2, 4 + (index + 1) * (width - 8) / 2
        parts += [
            Words(key.title(), (left, 18, right, 22.5), 2.9, color="muted"),
            Words(
                money_text(board, private[key]), (left, 22.5, right, 31), 5.4, "title", source=key
            ),
        ]
    return PieceSide(parts)


def certificates(board: Map, rules: Values) -> PieceSet:
    pieces, typed = [], build(Rules, rules)
    for row in _companies(rules):
        kind, name = typed.kind_named(row["kind"]), row["name"]
        singles = kind.shares - kind.presidents_shares
        pieces += [
            Piece(
                f"the certificate of {name}",
                _certificate(row, shares, kind.shares, is_presidents),
                None,
                count,
                ("", name),
            )
            for shares, count, is_presidents in (
                (kind.presidents_shares, 1, True),
                (1, singles, False),
            )
            if kind.shares and count
        ]
    pieces += [
        Piece(f"the card of {row['name']}", _private(board, row), keys=("", row["name"]))
        for row in _full(rules, lists.PRIVATES)
    ]
    return PieceSet("shares", "Share certificates and privates", CARD, pieces, "cards")


def _train(board: Map, train: Values, color: str) -> PieceSide:
    width = CARD.width
    ink = CONTRAST if color in DARK else "ink"
    size = min(14, 42 / max(map(len, train["name"].split()), default=1))  # no word is broken
    stops = "any distance" if train["stops"] >= ANY_DISTANCE else counted(train["stops"], "stop")
    notes = [stops] if train["stops"] else []
    notes += ["A car, which runs no route of its own"] if train["car"] else []
    notes += [_SKIPS[train["skip"]]] if train["skip"] in _SKIPS else []
    if train["visits"] and train["stops"]:
        notes = [f"the best {train['stops']} of {counted(train['visits'], 'stop')}"]
    if towns := train["towns"]:
        notes.append(f"{'any towns' if towns >= ANY_TOWNS else counted(towns, 'town')} besides")
    notes += [counted(train["hexes"], "hex", "hexes")] if train["hexes"] else []
    notes += [f"{train['gauge']} gauge"] if train["gauge"] != "any" else []
    if train["multiplier"] > 1:
        notes.append(f"{'pays' if train['multiplies_towns'] else 'cities'} × {train['multiplier']}")
    fates = [f"Obsolete with the first {train['obsolete_on']}"] if train["obsolete_on"] else []
    fates += [f"Rusts with the first {train['rusts_on']} train"] if train["rusts_on"] else []
    fates += [f"Rusts after {train['rusts_after']}"] if train["rusts_after"] else []
    rusts = (
        f"The other side of a {train['side_of']} train" if train["side_of"] else " · ".join(fates)
    )
    return PieceSide(
        [
            *banner((3, 3, width - 3, 25), FILLS[color]),
            Words(train["name"], (5, 3.5, 29, 20.5), size, "title", ink, "left", source="name"),
            *swatch(color, (11, 22), 3.6, 11),
            Engraving("locomotive", (width - 31, 4.6, width - 5, 17.6), ink),
            Words(
                money_text(board, train["price"]),
                (30, 17.8, width - 5, 24.6),
                4.6,
                "title",
                ink,
                "right",
            ),
            Words(" · ".join(notes), (4, 26.5, width - 4, 32.5), 3.1, source="skip"),
            Words(
                rusts or "Never rusts", (4, 32.5, width - 4, 38.5), 3.1, "italic", source="rusts_on"
            ),
        ]
    )


def trains(board: Map, rules: Values) -> PieceSet:
    begins = {
        fold(phase["train"]): phase["color"] for phase in reversed(_full(rules, lists.PHASES))
    }
    pieces, color, typed = [], begins.get("", "yellow"), build(Rules, rules)
    colors: dict[str, str] = {}
    for row in _full(rules, lists.TRAINS):
        color = begins.get(fold(row["name"]), color)
        colors[fold(row["name"])] = color
        comes_with = colors.get(fold(row["available_on"])) if row["car"] else ""
        face = _train(board, row, comes_with or color)
        front = typed.front_of(row["name"])
        if row["price"] or row["reserved"]:
            pieces.append(
                Piece(
                    f"the {row['name']} train",
                    face,
                    None,
                    max(front.counts, default=front.count) or ENDLESS,
                    ("", row["name"]),
                )
            )
    return PieceSet("trains", "Trains", CARD, pieces, "cards")
