"""The figures, variants and switches of crayon rails."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from engine.books.options import (
    BOARD_SWITCH,
    CARDS,
    CURRENCY,
    DICE,
    MONEY,
    START_CASH,
    SWITCH,
    TURNS,
    Options,
)
from engine.core.declared import Ask, field_of

_variant = partial(Ask, heading="Variants")
_table = partial(Ask, heading="At the table")
_building = partial(Ask, heading="Building")
_winning = partial(Ask, heading="Winning")
_trains = partial(Ask, heading="Trains")
_cards = partial(Ask, heading="Cards and loads")


@dataclass(frozen=True)
class Rules:
    start_cash: Annotated[int, START_CASH] = 50
    currency: Annotated[str, CURRENCY] = "$"

    fast_game: Annotated[bool, _variant("Fast game")] = False
    loans: Annotated[bool, _variant("Loans")] = False
    highest_starts: Annotated[bool, _variant("The highest payoff starts")] = False
    extra_card: Annotated[bool, _variant("Keep three of four cards")] = False
    swap: Annotated[bool, _variant("Trains may be swapped")] = False
    anyone_wins: Annotated[bool, _variant("Anyone may win the last round")] = False

    printed_deck: Annotated[bool, _table("Use the printed deck")] = False
    secret_hands: Annotated[bool, _table("Keep hands secret")] = False
    edition: Annotated[str, _table("Name of the boxed game")] = ""
    turn_seconds: Annotated[int, _table("Turn timer, seconds", high=3600)] = 0

    build_limit: Annotated[int, _building("Building limit a turn")] = 20
    opening_rounds: Annotated[int, _building("Opening rounds", high=100)] = 2
    major_starts: Annotated[int, _building("Starts from major cities")] = 2
    small_city_players: Annotated[int, _building("Players in a small city")] = 2
    medium_city_players: Annotated[int, _building("Players in a medium city")] = 3
    city_sections: Annotated[int, _building("Sections each in a city")] = 3
    ferry_players: Annotated[int, _building("Players on a ferry")] = 2

    win_cash: Annotated[int, _winning("Cash to win")] = 250
    tie_step: Annotated[int, _winning("More after a tie")] = 50
    major_cities: Annotated[int, _winning("Major cities, with no map", high=100)] = 8
    majors_spared: Annotated[int, _winning("Major cities not needed", high=100)] = 1

    upgrade_cost: Annotated[int, _trains("Upgrade")] = 20
    swap_cost: Annotated[int, _trains("Swap")] = 5
    slow_speed: Annotated[int, _trains("Speed", high=100)] = 9
    fast_speed: Annotated[int, _trains("Speed, upgraded", high=100)] = 12
    small_hold: Annotated[int, _trains("Loads on a train", high=10)] = 2
    large_hold: Annotated[int, _trains("Loads, upgraded", high=10)] = 3

    track_fee: Annotated[int, Ask("Track fee", heading=MONEY)] = 4
    loan_limit: Annotated[int, Ask("Loan limit", heading=MONEY)] = 20
    loan_factor: Annotated[int, Ask("Loans are repaid times", high=100, heading=MONEY)] = 2

    hand_size: Annotated[int, _cards("Cards in hand", high=10)] = 3
    chips: Annotated[int, _cards("Chips of a load")] = 3

    turns: Annotated[bool, TURNS] = False
    dice: Annotated[bool, DICE] = False
    cards: Annotated[bool, CARDS] = False
    trains: Annotated[bool, Ask("Upgrades", heading=SWITCH)] = False
    loads: Annotated[bool, Ask("Loads on trains", heading=SWITCH)] = False
    fees: Annotated[bool, Ask("Track fees", heading=SWITCH)] = False
    events: Annotated[bool, Ask("Events", heading=SWITCH)] = False
    winning: Annotated[bool, Ask("Major cities and the win", heading=SWITCH)] = False
    track: Annotated[bool, Ask("Build on the board", heading=BOARD_SWITCH)] = False
    moves: Annotated[bool, Ask("Move trains on the board", heading=BOARD_SWITCH)] = False
    planner: Annotated[bool, Ask("Planner", heading=BOARD_SWITCH)] = False

    def speed(self, is_fast: bool) -> int:
        return self.fast_speed if is_fast else self.slow_speed

    def hold(self, is_large: bool) -> int:
        return self.large_hold if is_large else self.small_hold


WIN_CASH = field_of(Rules, "win_cash")
FAST_GAME = {"start_cash": 70, "opening_rounds": 3, "slow_speed": 12, "fast_speed": 16}
OPTIONS = Options(
    Rules,
    implied=lambda chosen: FAST_GAME if chosen.get("fast_game") else {},
    needs={"moves": "turns", "winning": "turns", "planner": "cards", "secret_hands": "cards"},
)
