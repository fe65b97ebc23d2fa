"""The rules of shares, as far as the English of a game's notes tells them."""

import re
from typing import Any

from engine.games.rails18xx.maker.reminders import movements, pool_notes
from engine.games.rails18xx.maker.source import JsonObject, printable

_SOLD_OUT = r"sold out|all shares|fully owned|100% held"
_USUAL = {
    "up": _SOLD_OUT,
    "down": r"sold|sale",
    "left": r"withh|no dividend|sold|sale",
    "right": rf"paid|pay|distribut|{_SOLD_OUT}",
}
_MULTIPLES = {300: "three times", 200: "two times|twice", 50: "half|1/2", 100: "at least|equal|≥"}
_NOTES: dict[str, dict[str, Any]] = {
    r"cannot be sold during the first stock round": {"first_round_sales": False},
    r"market pay dividends to the bank": {"pool_pays": False},
    r"issue/redeem .* one value": {"issues": "a step off", "redemptions": "a step off"},
}


def _from_movement(game: JsonObject) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for way, causes in movements(game).items():
        for cause in (text.lower().partition("but less than")[0] for text in causes):
            percent = next((n for n, sign in _MULTIPLES.items() if re.search(sign, cause)), 0)
            if way.endswith("right") and percent:
                found["rises_at"] = sorted({*found.get("rises_at", ()), percent})
                if least := re.search(r"when \D?([0-9]{1,5}) or more", cause):
                    found["last_rise_from"] = int(least[1])
            elif way == "left" and percent == 50:
                found["falls_below"] = 50
            elif way in ("left", "down") and re.search(r"(president|director) (sells|sold)", cause):
                found["sale_moves"] = "once, for the president"
            elif way in ("left", "down") and "shares in the market" in cause:
                found["pool_falls"] = True
            elif way not in _USUAL or not re.search(_USUAL[way], cause):
                game.report.skip("moves of the market that the books do not know", printable(cause))
    return found


def share_rules(game: JsonObject, info: JsonObject) -> dict[str, Any]:
    found = _from_movement(game)
    told = " ".join(note for notes in pool_notes(game).values() for note in notes).lower()[:5000]
    for sign, rules in _NOTES.items():
        found |= rules if re.search(sign, told) else {}
    if most := re.search(r"no more than ([0-9]{1,2})% of .{0,30} in the market", told):
        found["pool_percent"] = int(most[1])
    return found | ({"block_sales": True} if info.raw("mustSellInBlocks") else {})
