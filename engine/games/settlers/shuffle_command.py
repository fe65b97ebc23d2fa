"""`boardwright shuffle`."""

import secrets
from dataclasses import asdict

from engine.board.model import Map
from engine.core import fields
from engine.core.errors import BoardwrightError
from engine.core.progress import Progress
from engine.games.settlers.fairness import fairness_of
from engine.games.settlers.shuffling import MAX_SEED, PARTS, shuffled
from engine.plugin.game import Answer, Argument, Command


def _shuffle(board: Map, options: fields.Values, progress: Progress) -> Answer:
    seed, only = options["seed"], options["only"]
    try:
        seed = secrets.randbelow(10_000) if seed is None else seed
        fields.whole("--seed", seed, 0, MAX_SEED)
        words = PARTS if only is None else only.lower().replace("harbour", "harbor").split(",")
        parts = [fields.choice("--only", word, PARTS) for word in words]
    except fields.FieldError as error:
        raise BoardwrightError(str(error)) from None
    after = shuffled(board, seed, parts, progress)
    fairness = fairness_of(after)
    return Answer(
        {"seed": seed, "verdict": fairness.verdict.lower(), **asdict(fairness)},
        [f"Shuffled with seed {seed}.", *fairness.in_words(), "A pip is one card in 36 rolls."],
        board=after,
    )


SHUFFLE = Command(
    "shuffle",
    "shuffle terrain, numbers and harbours fairly",
    _shuffle,
    (
        Argument("--seed", "N", "the same map and seed give the same board", read=int),
        Argument("--only", "PARTS", "some of terrain,numbers,harbors"),
    ),
    writes_map=True,
)
