"""Taking a wrongly entered line off the board, turns later, and paying its price back."""

from engine.board.hexes import Cell, Edge
from engine.books.events import Amended, Event
from engine.books.ruleset import Decision, Impossible, Refusal
from engine.books.table import Table
from engine.games.crayon.books import events
from engine.games.crayon.books.state import Line, state_of
from engine.games.crayon.rails.network import Network
from engine.names import counted, listing


def standing(table: Table, entry: int) -> list[Edge]:
    """An entry's sections, but for those that a flood took or that were built again since."""
    state = state_of(table)
    rebuilt = {edge for n, line in state.lines.items() if n > entry for edge in line.sections}
    return [e for e in state.lines[entry].sections if e in state.track and e not in rebuilt]


def _adrift(network: Network, player: str) -> set[Edge]:
    """A player's sections that their own track does not join to any major city."""
    onward: dict[Cell, list[Cell]] = {}
    for one, other in network.lines_of(player):
        onward.setdefault(one, []).append(other)
        onward.setdefault(other, []).append(one)
    reached = list(network.prices.major_at)
    for cell in reached:
        reached += onward.pop(cell, ())
    return {edge for edge, owner in network.track.items() if owner == player and edge[0] in onward}


def _left_hanging(before: Network, after: Network, line: Line) -> list[Refusal]:
    table, refusals = before.table, []
    if cut := _adrift(after, line.player) - _adrift(before, line.player):
        reason = f"That would cut off {counted(len(cut), 'section')} of {line.player}’s track."
        refusals.append(Refusal("built-on", reason))
    stranded = [
        name
        for name in table.seats
        if (at := state_of(table).train(name).at)
        and at not in after.prices.city_at
        and before.owners_at(at)
        and not after.owners_at(at)
    ]
    if stranded:
        reason = f"That would leave {listing(stranded)} with no track under the train."
        refusals.append(Refusal("train-there", reason))
    return refusals


def strike_out(table: Table, entry: int) -> Decision:
    state = state_of(table)
    if not (line := state.lines.get(entry)):
        raise Impossible(f"Entry {entry} has no track on the board.")
    gone, before, after = standing(table, entry), Network(table), Network(table)
    after.track = {edge: owner for edge, owner in before.track.items() if edge not in gone}
    for number in line.ferries:
        after.ferries[number] = tuple(o for o in after.ferries[number] if o != line.player)
    done: list[Event] = [events.Unbuilt(entry, line.player, [[list(a), list(b)] for a, b in gone])]
    if (paid := table.payments[entry][0]).amount:
        done.append(Amended(entry, paid.source, paid.target, paid.amount, 0))
    if (count := len(after.majors_joined(line.player))) != state.majors.get(line.player, 0):
        done.append(events.MajorsJoined(line.player, count))
    return Decision(done, _left_hanging(before, after, line))
