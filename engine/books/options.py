"""What a table may choose in a game's books."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from engine.board.model import Map
from engine.core.declared import Ask, fields_of
from engine.core.fields import Field, Values

MONEY = "Money"
"""The heading of the options that every game with money has."""
SWITCH = "<switch>"
"""As the heading of an option: something that the table may choose to keep track of."""
BOARD_SWITCH = "<board switch>"
"""The same, for games on a map only. These are on at first."""
SWITCHES = (SWITCH, BOARD_SWITCH)
START_CASH = Ask("Cash at the start", heading=MONEY)
CURRENCY = Ask("Currency sign", heading=MONEY)
TURNS = Ask("Follow whose turn it is", heading=SWITCH)
DICE = Ask("Dice", heading=SWITCH)
CARDS = Ask("Cards in hand", heading=SWITCH)


@dataclass(frozen=True)
class Options:
    kind: type
    """A declared dataclass, which becomes the state's `rules`. Without `turns`, they are always
    followed."""
    from_map: Callable[[Map], Values] = lambda board: {}
    """Those that follow from what is on a map, where its `[rules]` do not say."""
    implied: Callable[[Values], Values] = lambda chosen: {}
    """Figures that follow from a variant, where the table has not changed them."""
    faults: Callable[[Values], Iterable[str]] = lambda options: ()
    """Sentences about options that are well formed but cannot be played with."""
    unknown_names: Callable[[Values], Iterable[str]] = lambda options: ()
    """Where one list names what another lacks. A box is refused for that. A table may do it, as it
    changes one list at a time."""
    needs: Mapping[str, str] = field(default_factory=dict)
    """For a switch that is of no use alone, the one that comes on with it."""
    opt_in: tuple[str, ...] = ()
    """Board switches that stay off in the companion until the table asks."""
    opening_cash: Callable[[Values, int], int] = lambda options, players: options.get(
        "start_cash", 0
    )
    """What each of so many players starts with."""

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        return fields_of(self.kind)
