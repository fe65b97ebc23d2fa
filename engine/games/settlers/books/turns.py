"""The order of a turn, and the roll."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from engine.books.draft import Draft
from engine.books.events import Event, Rolled
from engine.books.ledger import BANK
from engine.books.ruleset import Decision, Refusal, RuleSet, player_in_turn
from engine.books.seating import next_turn
from engine.books.state import Table
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.core.names import listing
from engine.games.settlers import land
from engine.games.settlers.books import hands
from engine.games.settlers.books.events import Opened, Thrown
from engine.games.settlers.books.island import island_of
from engine.games.settlers.books.options import SAFE_HAND, keeps_hands
from engine.games.settlers.books.state import acting, setting_up, state_of, turn_of

ROBBER_ROLL = 7
_FACES = tuple("123456")


def actor(table: Table, action: Values) -> str:
    if not (player := action["player"] or acting(table)):
        raise Impossible('Turns are not followed in this game. Name the "player".')
    return str(player)


def out_of_turn(table: Table, player: str) -> list[Refusal]:
    if winner := state_of(table).winner:
        return [Refusal("game-over", f"The game is over: {winner} won.")]
    if (due := acting(table)) and due != player:
        return [Refusal("out-of-turn", f"It is {due}’s turn, not {player}’s.")]
    return []


def discards_due(table: Table) -> list[tuple[str, int]]:
    owed = turn_of(table).discards if keeps_hands(table) else ()
    return [(name, count) for name, count in owed if name in table.seats]


def discards_first(table: Table) -> list[Refusal]:
    owed = [f"{name} must discard {count}" for name, count in discards_due(table)]
    return [Refusal("discard-first", f"First {listing(owed, 8)}.")] if owed else []


def untimely(table: Table, player: str, needs_roll: bool = True) -> list[Refusal]:
    """Why a player may not do the ordinary business of a turn just now."""
    turn = turn_of(table)
    if refusals := out_of_turn(table, player) or discards_first(table):
        return refusals
    if due := setting_up(table):
        piece = "road" if due in state_of(table).awaits_road else "settlement"
        return [Refusal("set-up", f"The set-up is not over: {due} places a {piece}.")]
    if turn.robber_due:
        return [Refusal("robber-first", "Move the robber first.")]
    if needs_roll and not turn.rolled and table.follows_turns and table.board():
        return [Refusal("roll-first", "Roll the dice first.")]
    return []


def production(table: Table, total: int) -> list[tuple[str, str, int]]:
    """Who takes how many of what."""
    island, state = island_of(table), state_of(table)
    owed: dict[str, Counter[str]] = defaultdict(Counter)
    for corner, (owner, piece) in state.buildings.items():
        for cell in corner:
            pays = cell != state.robber and land.number_at(island.board, cell) == total
            if pays and owner in table.seats and (goods := island.resource(cell)):
                owed[goods][owner] += 2 if piece == "city" else 1
    if keeps_hands(table):
        stock = hands.hand(table, BANK)
        for goods, shares in owed.items():
            if shares.total() > stock[goods]:
                owed[goods] = Counter(dict.fromkeys(shares, stock[goods] * (len(shares) == 1)))
    return [(name, g, owed[g][name]) for name in table.seats for g in owed if owed[g][name]]


def _total_of(faces: Sequence[str]) -> int:
    return sum(int(face) for face in faces if face in _FACES)


def _dice(table: Table, action: Values) -> tuple[int, list[Event]]:
    faces = action["faces"]
    if table.replay and action["total"]:  # the total stands, with its faces if they still make it
        shown = faces or [draw.value for die in range(2) if (draw := table.drawn_before(die))]
        if len(shown) != 2 or _total_of(shown) != action["total"]:
            return action["total"], []
    elif action["total"] and not faces:
        return action["total"], []
    if len(faces) == 1 and faces[0] in map(str, range(2, 13)):
        return int(faces[0]), []
    if faces and (len(faces) != 2 or not set(faces) <= set(_FACES)):
        raise Impossible("Give two faces from 1 to 6, or their total from 2 to 12.")
    shown = faces or [table.roll(_FACES, die) for die in range(2)]
    total = _total_of(shown)
    if action["total"] not in (0, total):
        raise Impossible(f"The faces make {total}, not {action['total']}. Give one or the other.")
    return total, [Rolled(shown, by_app=not faces)]


def over_the_limit(table: Table) -> list[tuple[str, int]]:
    """Who loses how many cards to a seven."""
    sizes = {name: hands.hand(table, name).total() for name in table.seats if keeps_hands(table)}
    return [(name, size // 2) for name, size in sizes.items() if size > SAFE_HAND]


def roll(rules: RuleSet, table: Table, action: Values) -> Decision:
    if not action["next_turn"]:
        return _roll(table, action)
    ending, draft = end_turn(rules, table), Draft(table)
    draft.add(*ending.events)
    rolled = _roll(draft.table, action)
    events = [*ending.events, *rolled.events]
    return Decision(events, ending.refusals or rolled.refusals, rolled.settled)


def _roll(table: Table, action: Values) -> Decision:
    total, events = _dice(table, action)
    refusals, settled = untimely(table, acting(table), needs_roll=False), {"total": total}
    if table.follows_turns and (earlier := turn_of(table).rolled):
        refusals.append(Refusal("one-roll", f"{table.turn} has rolled {earlier} in this turn."))
    if table.board() is None:
        return Decision([*events, Thrown(total)], refusals, settled)
    if total == ROBBER_ROLL:
        thrown = Thrown(total, discards=over_the_limit(table), robber_due=True)
        return Decision([*events, thrown], refusals, settled)
    takes = production(table, total)
    events.append(Thrown(total, takes))
    for name, goods, count in takes:
        events += hands.move(table, BANK, name, {goods: count}, f"a roll of {total}")
    return Decision(events, refusals, settled)


def end_turn(rules: RuleSet, table: Table) -> Decision:
    """Overruled during the set-up, it passes over the player's round of it."""
    if due := setting_up(table):
        return Decision([Opened(due)], untimely(table, due))
    return Decision(next_turn(rules, table), untimely(table, player_in_turn(table)))
