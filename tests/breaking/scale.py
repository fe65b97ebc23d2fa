"""How long the checks run, and the limits that every case must keep.

`BREAK_SCALE=50 pytest tests/breaking` runs fifty times as many seeds, and longer games.
`BREAK_SEED` is the first seed.
"""

import os
import random
import signal
import sys
import time
import traceback
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import pytest

from engine.core.errors import BoardwrightError

SCALE = int(os.environ.get("BREAK_SCALE", "1"))
FIRST_SEED = int(os.environ.get("BREAK_SEED", "0"))
IS_LONG = SCALE > 1
MOST_SECONDS = 20
MOST_LETTERS = 1000
MOST_BYTES = 1_500_000_000

COUNTS = Counter()
"""What was done, for the summary at the end of a run."""


def seeds(quick=1):
    return range(FIRST_SEED, FIRST_SEED + quick * SCALE)


class Endless(BaseException):
    """Not an `Exception`, so that nothing under test can swallow it."""


def _stop(*signalled):
    raise Endless(f"still running after {MOST_SECONDS} s of processor time")


def wind_up():
    """Processor time is counted, so a busy machine fails nothing. Windows has no such timer."""
    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, _stop)
        signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)


def wind_down():
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, 0)


@contextmanager
def within_limits():
    if sys.platform == "win32":  # which has neither limit
        yield
        return
    import resource

    before = resource.getrlimit(resource.RLIMIT_AS)
    if (sizes := Path("/proc/self/statm")).exists():
        used = int(sizes.read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + MOST_BYTES, before[1]))
    wind_up()
    try:
        yield
    finally:
        wind_down()
        resource.setrlimit(resource.RLIMIT_AS, before)


def survive(kind, quick, case, most_letters=MOST_LETTERS):
    """Run `case` with each seed. It may end in a user's error, and in nothing else.

    One failure is listed for each place in the code, with the seed that `BREAK_SEED` repeats.
    """
    failures, results = {}, 0
    for seed in seeds(quick):
        began = time.process_time()
        try:
            with within_limits():
                case(random.Random(f"{kind} {seed}"))
            results += 1
        except BoardwrightError as error:
            if not 10 < len(str(error)) < most_letters:
                failures.setdefault(str(error)[-30:], f"seed {seed}: unclear: {str(error)[:300]}")
        except (Exception, Endless) as error:
            frames = traceback.extract_tb(error.__traceback__)
            told = f"seed {seed}: {''.join(traceback.format_exception(error, limit=-7))[-2500:]}"
            failures.setdefault(str(frames[-1]), told)
        COUNTS[f"{kind}: inputs"] += 1
        slowest = f"{kind}: ms for the slowest"
        COUNTS[slowest] = max(COUNTS[slowest], round(1000 * (time.process_time() - began)))
    COUNTS[f"{kind}: with a result"] += results
    if failures:
        pytest.fail("\n".join(failures.values()), pytrace=False)
