"""An entry late in a long game of 18xx, against one at its start.

Each saved game that is named is played again too.
"""

import statistics
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.measuring import print_table, seconds
from boardwright import Session, new_game
from engine.core.fields import Values
from engine.formats.boxes import find_box

PLAYERS, RULES, SAMPLE = ["Ann", "Bo", "Cy", "Di"], find_box("1830").rules, 100
Line = dict[str, Any]


def _made_up() -> Iterator[Line]:
    """Eight companies of 1830 run until there are about 1,500 entries."""
    yield {"do": "set_option", "option": "bank", "value": 10**6}
    for player in PLAYERS:
        yield {"do": "transfer", "from": "bank", "to": player, "amount": 2000}
    for company in RULES["companies"]:
        yield {"do": "par", "company": company["name"], "price": 100}
        yield from [{"do": "buy", "company": company["name"]}] * 4
    yield {"do": "next_round"}
    yield from [{"do": "buy_train"}, {"do": "end_turn"}] * 8
    for _ in range(40):
        yield from [{"do": "pass"}] * 4
        for _ in range(16):
            yield {"do": "revenue", "amount": 60}
            yield {"do": "end_turn"}


def _enter(game: Session, action: Line) -> None:
    outcome = game.do(action)
    assert outcome, (action, outcome.reason)


def _measure(players: list[str], options: Values, actions: list[Line]) -> dict[str, float]:
    """The two take turns, so that a slow spell of the machine falls on both."""
    start = partial(new_game, players=players, rules="18xx", options=options)
    with (
        tempfile.TemporaryDirectory() as scratch,
        start(Path(scratch) / "young.game") as young,
        start(Path(scratch) / "old.game") as old,
    ):
        for action in actions[:-SAMPLE]:
            _enter(old, action)
        taken = [
            (seconds(partial(_enter, young, first)), seconds(partial(_enter, old, last)))
            for first, last in zip(actions, actions[-SAMPLE:], strict=False)
        ]
    early, late = map(statistics.mean, zip(*taken, strict=True))
    return {
        "entries": len(actions),
        "the first 100 (ms each)": early * 1000,
        "the last 100 (ms each)": late * 1000,
        "times as long": late / early,
    }


def main() -> None:
    columns = {"made up": _measure(PLAYERS, RULES, list(_made_up()))}
    for path in (Path(name) for name in sys.argv[1:] if name.endswith(".game")):
        with Session(path) as saved:
            actions = [dict(entry.action or {}) for entry in saved.entries[1:]]
            columns[path.stem] = _measure(list(saved.state.players), saved.state.options, actions)
    print_table(columns)


if __name__ == "__main__":
    main()
