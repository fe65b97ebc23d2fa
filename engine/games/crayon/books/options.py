"""The figures, variants and switches of crayon rails."""

from engine.books.ruleset import MONEY
from engine.books.state import Table
from engine.core.fields import Field, under


def _figure(key: str, label: str, default: int, high: int = 10**9) -> Field:
    return Field(key, label, "whole", default, high=high)


def _flag(key: str, label: str) -> Field:
    return Field(key, label, "flag", False)


FAST_GAME = {"start_cash": 70, "opening_rounds": 3, "slow_speed": 12, "fast_speed": 16}
WIN_CASH = _figure("win_cash", "Cash to win", 250)

OPTIONS = (
    *under(
        "Variants",
        _flag("fast_game", "Fast game"),
        _flag("loans", "Loans"),
        _flag("highest_starts", "The highest payoff starts"),
        _flag("extra_card", "Keep three of four cards"),
        _flag("swap", "Trains may be swapped"),
        _flag("anyone_wins", "Anyone may win the last round"),
    ),
    *under(
        "At the table",
        _flag("printed_deck", "Use the printed deck"),
        Field("edition", "Name of the boxed game", "text", ""),
        _figure("turn_seconds", "Turn timer, seconds", 0, 3600),
    ),
    *under(
        "Building",
        _figure("build_limit", "Building limit a turn", 20),
        _figure("opening_rounds", "Opening rounds", 2, 100),
        _figure("major_starts", "Starts from major cities", 2),
        _figure("small_city_players", "Players in a small city", 2),
        _figure("medium_city_players", "Players in a medium city", 3),
        _figure("city_sections", "Sections each in a city", 3),
        _figure("ferry_players", "Players on a ferry", 2),
    ),
    *under(
        "Winning",
        WIN_CASH,
        _figure("tie_step", "More after a tie", 50),
        _figure("major_cities", "Major cities, with no map", 8, 100),
        _figure("majors_spared", "Major cities not needed", 1, 100),
    ),
    *under(
        "Trains",
        _figure("upgrade_cost", "Upgrade", 20),
        _figure("swap_cost", "Swap", 5),
        _figure("slow_speed", "Speed", 9, 100),
        _figure("fast_speed", "Speed, upgraded", 12, 100),
        _figure("small_hold", "Loads on a train", 2, 10),
        _figure("large_hold", "Loads, upgraded", 3, 10),
    ),
    *under(
        MONEY,
        _figure("track_fee", "Track fee", 4),
        _figure("loan_limit", "Loan limit", 20),
        _figure("loan_factor", "Loans are repaid times", 2, 100),
    ),
    *under(
        "Cards and loads",
        _figure("hand_size", "Cards in hand", 3, 10),
        _figure("chips", "Chips of a load", 3),
    ),
)
SWITCHES = (
    _flag("trains", "Upgrades"),
    _flag("loads", "Loads on trains"),
    _flag("fees", "Track fees"),
    _flag("events", "Events"),
    _flag("winning", "Major cities and the win"),
)
BOARD_SWITCHES = (
    _flag("track", "Build on the board"),
    _flag("moves", "Move trains on the board"),
    _flag("planner", "Planner"),
)
NEEDS = {"moves": "turns", "winning": "turns", "planner": "cards"}


def figure(table: Table, key: str) -> int:
    return int(table.options[key])
