"""Telling a real difference from luck."""

import math
from collections.abc import Sequence

FALSE_ALARMS = 0.01
"""How often luck alone may raise a finding of one kind, over all the things compared."""
_Z = 1.959964


def share_span(hits: int, tries: int) -> tuple[float, float]:
    """Wilson's 95% interval."""
    if not tries:
        return 0.0, 1.0
    middle = hits + _Z**2 / 2
    half = _Z * math.sqrt(hits * (tries - hits) / tries + _Z**2 / 4)
    return max(0.0, (middle - half) / (tries + _Z**2)), min(1.0, (middle + half) / (tries + _Z**2))


def at_most(hits: int, tries: int, share: float) -> float:
    """The chance of so few hits or fewer."""
    from scipy.special import bdtr

    return float(bdtr(min(hits, tries), tries, share)) if tries else 1.0


def is_below(hits: int, tries: int, share: float, compared: int = 1) -> bool:
    """`compared` is how many things are tested alike, each a chance of a false alarm."""
    return at_most(hits, tries, min(1.0, share)) < FALSE_ALARMS / max(1, compared)


def is_above(hits: int, tries: int, share: float, compared: int = 1) -> bool:
    return is_below(tries - hits, tries, max(0.0, 1 - share), compared)


def median_span(values: Sequence[int]) -> tuple[int, int] | None:
    """A 95% interval that assumes nothing of their spread. None if they are too few."""
    ordered, count = sorted(values), len(values)
    outside = math.floor((count - _Z * math.sqrt(count) + 1) / 2)
    return (ordered[outside - 1], ordered[-outside]) if count >= 6 and outside > 0 else None
