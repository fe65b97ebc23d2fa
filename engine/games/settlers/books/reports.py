"""The game in words and figures. They tell as much of a hand as the view that they are given."""

from collections import Counter
from collections.abc import Iterable

from engine.board.hexes import Cell
from engine.board.model import Map
from engine.board.shapes import Shape
from engine.books.ledger import BANK
from engine.books.ruleset import Holdings, Thing
from engine.books.state import REFEREE, Table
from engine.core.fields import Values
from engine.core.names import counted, listing, shorten
from engine.games.settlers import land
from engine.games.settlers.books import development, hands, options, scoring, trading, turns
from engine.games.settlers.books.events import THINGS, who_takes
from engine.games.settlers.books.island import island_of
from engine.games.settlers.books.options import keeps_hands
from engine.games.settlers.books.state import setting_up, state_of, turn_of


def headline(table: Table) -> str:
    if winner := state_of(table).winner:
        return f"{shorten(winner, 20)} won with {scoring.points(table, winner)} points"
    if due := setting_up(table):
        return f"Set-up: {shorten(due, 20)}’s turn"
    return f"{shorten(table.turn, 20)}’s turn, round {table.round}" if table.follows_turns else ""


def _countable(table: Table, player: str) -> list[str]:
    """What anyone at the table could count."""
    counts, words = state_of(table).counts, []
    if keeps_hands(table):
        words.append(counted(hands.hand(table, player).total(), "card"))
    if unplayed := hands.development_cards(table, player).total():
        words.append(f"{unplayed} development")
    if length := counts[player, "longest_road"]:
        words.append(f"road {length}")
    for thing in ("knight", "king_chit"):
        words += [counted(counts[player, thing], *THINGS[thing])] * bool(counts[player, thing])
    return words + [f"{goods} plant" for goods in state_of(table).plants_of(player)]


def secrets(table: Table, player: str) -> str:
    held = hands.hand(table, player) + hands.development_cards(table, player)
    words = [hands.in_words({card: count}) for card, count in held.items()]
    return listing(words, len(words)) if table.shows_secrets_of(player) else ""


def awards(table: Table, player: str) -> list[str]:
    return [card for card, holder in state_of(table).awards.items() if holder == player]


def status(table: Table, player: str) -> str:
    return " · ".join([*awards(table, player), *_countable(table, player)])


def points_in_words(table: Table, player: str, with_secrets: bool = False) -> str:
    found = scoring.sources(table, player, with_secrets)
    return ", ".join(f"{worth} for {source}" for source, worth in found.items())


def costs(table: Table) -> dict[str, str]:
    listed = {
        thing.capitalize(): ", ".join(f"{n} {g}" if n > 1 else g for g, n in cost.items())
        for thing, cost in options.COSTS.items()
        if thing != "river settlement" or table.is_on("rivers")
    }
    if table.is_on("plants"):
        listed["Plant"] = f"{options.PLANT_CARDS} unplayed development cards"
        listed["Point chit"] = f"{options.PLANT_INPUT} of the plant’s resource"
    if table.is_on("bribe_robber"):
        listed["Robber away"] = f"any {options.BRIBE} resource cards"
    return listed


def rates_in_words(table: Table, player: str) -> str:
    if not table.board():
        return ""
    rates = trading.rates(table, player)
    usual = max(rates.values())
    better = "".join(f", {goods} {rate}:1" for goods, rate in rates.items() if rate < usual)
    return f"{shorten(player, 16)} trades with the bank at {usual}:1{better}"


def dice_against_odds(table: Table) -> dict[int, tuple[int, float]]:
    """For each total, how often it came and how often it should have."""
    rolls = state_of(table).rolls
    return {n: (rolls[n], rolls.total() * (6 - abs(7 - n)) / 36) for n in range(2, 13)}


def facts(table: Table, player: str) -> Values:
    state = state_of(table)
    found = {
        "points": scoring.points(table, player),
        "points_from": scoring.sources(table, player),
        "longest_road": state.counts[player, "longest_road"],
        "roads": state.counts[player, "road"],
        "settlements": state.counts[player, "settlement"],
        "cities": state.counts[player, "city"],
        "knights": state.counts[player, "knight"],
        "king_chits": state.counts[player, "king_chit"],
        "point_chits": state.counts[player, "point_chit"],
        "plants": state.plants_of(player),
        "development_count": hands.development_cards(table, player).total(),
        "won": player == state.winner,
    }
    if keeps_hands(table):
        found["hand_size"] = hands.hand(table, player).total()
    if table.shows_secrets_of(player):
        found["development"] = dict(hands.development_cards(table, player))
        found |= {"hand": dict(hands.hand(table, player))} if keeps_hands(table) else {}
    return found | ({"rates": trading.rates(table, player)} if table.board() else {})


def overview(table: Table) -> Values:
    is_revealed = keeps_hands(table) and table.viewer == REFEREE
    state = state_of(table)
    return {
        "setting_up": bool(setting_up(table)),
        "robber": state.robber and list(state.robber),
        "awards": {card: holder for card, holder in state.awards.items() if holder},
        "rolls": {str(total): count for total, count in sorted(state.rolls.items())},
        "takes": [list(take) for take in turn_of(table).takes],
        "bank": dict(hands.hand(table, BANK)) if is_revealed else None,
        "development_left": development.cards_left(table),
        "winner": state.winner or None,
    }


def _where(table: Table, cells: Iterable[Cell]) -> str:
    """A printed board has no coordinates, so hexes are also told by resource and number."""
    island = island_of(table)
    return " / ".join(
        f"{island.resource(cell) or 'barren'} {land.number_at(island.board, cell) or ''}".strip()
        + f" {list(cell)}"
        if island.grid.is_land(cell)
        else f"sea {list(cell)}"
        for cell in cells
    )


def pieces(table: Table, player: str) -> list[str]:
    state = state_of(table)
    lines = [f"Points: {points_in_words(table, player) or 'nothing yet'}"]
    lines += [
        f"{state.buildings[corner].piece.capitalize()}: {_where(table, corner)}"
        for corner in state.corners_of(player)
    ]
    roads = [
        _where(table, sorted(edge, key=lambda cell: cell != bank))
        + " (on the first’s bank)" * bool(bank)
        for edge, bank in state.roads_of(player)
    ]
    lines += [f"Roads: {'; '.join(roads)}"] * bool(roads)
    return lines + [
        f"Plant: {_where(table, [plant.at])}"
        for plant in state.plants.values()
        if plant.owner == player and plant.at
    ]


def holdings(table: Table, account: str) -> Holdings:
    state = state_of(table)
    if account == BANK:
        return Holdings(facts={"the robber": _where(table, [state.robber]) if state.robber else ""})
    backs = {
        options.UNKNOWN: Thing("a card", "cards"),
        options.FACE_DOWN: Thing("a development card", "development cards"),
    }
    things = Counter(
        {
            backs.get(card, Thing(f"1 {card}", card)): count
            for (player, card), count in state.seen_to_get.items()
            if player == account
        }
    )
    for thing, (one, several) in {**THINGS, "road": ("road", "roads")}.items():
        if thing != "longest_road":
            things[Thing(f"a {one}", several)] = state.counts[account, thing]
    things.update(Thing(f"the {card} card") for card in awards(table, account))
    things.update(Thing(f"the {goods} plant") for goods in state.plants_of(account))
    return Holdings(things, {"points": str(sum(scoring.sources(table, account, False).values()))})


def on_the_board(table: Table) -> list[str]:
    robber = state_of(table).robber
    return [f"Robber: {_where(table, [robber])}"] if robber else []


def roll_in_words(table: Table, between: str = " ") -> str:
    """What everyone sees being handed out. It is gone with the turn."""
    turn = turn_of(table)
    if not turn.rolled or turn.rolled == turns.ROBBER_ROLL or not table.board():
        return ""
    shares = [f"{name} takes {cards}." for name, cards in who_takes(turn.takes).items()]
    return between.join(shares) or f"The {turn.rolled} pays nobody."


def in_force(table: Table) -> list[str]:
    waiting = turns.untimely(table, setting_up(table) or table.turn)
    lines = [] if keeps_hands(table) else [roll_in_words(table)]
    lines += [refusal.reason for refusal in waiting]
    if free := turn_of(table).free_roads:
        lines.append(f"{table.turn} may place {counted(free, 'free road')}.")
    return list(filter(None, lines))


def picture(table: Table) -> tuple[Map, list[Shape]] | None:
    from engine.games.settlers.position import piece_shapes

    return (table.board(), list(piece_shapes(table))) if table.board().grid else None
