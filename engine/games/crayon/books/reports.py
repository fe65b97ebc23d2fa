"""The state of a crayon game in words, for the companion, `game show` and the pack-up sheet."""

import math
from collections import Counter
from typing import Any

from engine.board.hexes import Cell
from engine.board.model import Map
from engine.board.shapes import Shape
from engine.books.ledger import BANK
from engine.books.ruleset import Holdings, Thing
from engine.books.state import Table
from engine.core.names import counted, listing
from engine.games.crayon.books import spending
from engine.games.crayon.books import state as facts
from engine.games.crayon.books.event_cards import summary
from engine.games.crayon.books.options import figure
from engine.games.crayon.books.state import Happening, state_of, turn_of
from engine.games.crayon.books.turns import title_of
from engine.games.crayon.cards import DEMAND


def status(table: Table, player: str) -> str:
    state, words = state_of(table), []
    if player == state.winner:
        return "the winner"
    if table.follows_turns and player == table.turn and not state.winner:
        words.append(f"{table.money(spending.left_to_build(table))} left to build")
    if fees := spending.set_aside(table, player):
        words.append(f"fee {table.money(fees)}")
    if table.is_on("trains"):
        words.append(f"train {facts.speed(table, player)}/{facts.hold(table, player)}")
    words += state.train(player).loads
    if table.is_on("winning") and (joined := state.majors.get(player)):
        needed = facts.majors_needed(table)
        words.append(
            f"{joined} of " * (joined < needed) + counted(max(joined, needed), "city", "cities")
        )
    if debt := state.debts.get(player):
        words.append(f"owes {table.money(debt)}")
    return " · ".join(words + ["declared"] * (player in state.declared))


def player_facts(table: Table, player: str) -> dict[str, Any]:
    state = state_of(table)
    train = state.train(player)
    return {
        "speed": facts.speed(table, player),
        "hold": facts.hold(table, player),
        "loads": list(train.loads),
        "at": train.at and list(train.at),
        "demands": [demand._asdict() for demand in facts.demands_of(table, player)],
        "sections": sum(owner == player for owner in state.track.values()),
        "majors": state.majors.get(player, 0),
        "debt": state.debts.get(player, 0),
        "declared": player in state.declared,
        "won": player == state.winner,
    }


def _bearing(table: Table, start: Cell, end: Cell) -> str:
    (x1, y1), (x2, y2) = map(table.board().grid.centre, (start, end))
    points = "east south-east south south-west west north-west north north-east"
    return points.split()[round(math.atan2(y2 - y1, x2 - x1) / math.tau * 8) % 8]


def _whereabouts(table: Table, at: Cell) -> str:
    """A printed board has no coordinates, so a milepost is told from the nearest place."""
    from engine.games.crayon.prices import prices_of

    prices = prices_of(table.board())
    near = [(prices.grid.distance(at, p.at), p.name, p.at) for p in prices.places if p.at]
    if not near:
        return f"at {list(at)}"
    steps, name, centre = min(near)
    if not steps:
        return f"in {name}"
    where = f"{counted(steps, 'milepost')} {_bearing(table, centre, at)} of"
    return f"{where} {'the centre of ' * (at in prices.major_at)}{name}, at {list(at)}"


def holdings(table: Table, account: str) -> Holdings:
    state = state_of(table)
    if account == BANK:
        titles = [title_of(happening.card) for happening in state.happenings]
        return Holdings(facts={"events in force": listing(titles)})
    train = state.train(account)
    things = Counter(Thing(load) for load in train.loads)
    things[Thing("a section of track", "sections of track")] = [*state.track.values()].count(
        account
    )
    things[Thing("a ferry", "ferries")] = sum(account in own for own in state.ferries.values())
    owed = turn_of(table).owed if account == table.turn else ()
    return Holdings(
        things,
        {
            "debt": table.money(state.debts.get(account, 0)),
            "train": f"{facts.speed(table, account)}/{facts.hold(table, account)}",
            "place": _whereabouts(table, train.at) if train.at else "",
            "major cities joined": str(state.majors.get(account, 0)),
            "fees due to": listing(owed),
        },
    )


def card_face(table: Table, deck: str, card: str) -> list[str]:
    demands = facts.demands_on(table, card) if deck == DEMAND else []
    return [f"{d.load} to {d.city} {table.money(d.pay)}" for d in demands]


def goal(table: Table) -> str:
    if not table.is_on("winning") or state_of(table).winner:
        return ""
    cities = counted(facts.majors_needed(table), "major city", "major cities")
    return f"To win: {table.money(facts.win_mark(table))} and {cities} joined."


def pieces(table: Table, player: str) -> list[str]:
    train, lines = state_of(table).train(player), []
    for card in facts.hand(table, player):
        lines.append(f"Card {card}: {', '.join(card_face(table, DEMAND, card))}")
    if train.at:
        words = [f"Train {_whereabouts(table, train.at)}"]
        if train.came_from:
            words.append(f"heading {_bearing(table, train.came_from, train.at)}")
        lines.append(", ".join(words + ["at half speed off the ferry"] * (train.ferried >= 0)))
    if player == table.turn:
        turn = turn_of(table)
        if turn.steps_left:
            lines.append(f"{counted(turn.steps_left, 'milepost')} left to move this turn")
        if turn.owed:
            lines.append(f"Owes the track fee to {listing(turn.owed, len(turn.owed))}")
    return lines


def _lasting(table: Table, happening: Happening) -> str:
    drawer = happening.drawer
    is_ending = drawer == table.turn and happening.drawn <= table.turn_began
    until = " Until this turn ends." if is_ending else f" Until {drawer}’s next turn ends."
    return summary(happening.card, drawer) + until * table.follows_turns


def in_force(table: Table) -> list[str]:
    """Events come first, in the order that `end_event` counts them."""
    state = state_of(table)
    if state.winner:
        return []
    lines = [_lasting(table, happening) for happening in state.happenings]
    if facts.is_opening(table):
        lines.append(
            f"Opening round {table.round} of {figure(table, 'opening_rounds')}: building only."
        )
    if state.declared:
        lines.append(f"This is the last round: {listing(state.declared)} declared.")
    if state.ties:
        lines.append(f"After a tie, it takes {table.money(facts.win_mark(table))} to win.")
    return lines


def picture(table: Table) -> tuple[Map, list[Shape]] | None:
    from engine.games.crayon.position import piece_shapes

    shapes = list(piece_shapes(table)) if table.board().grid else []
    return (table.board(), shapes) if shapes else None
