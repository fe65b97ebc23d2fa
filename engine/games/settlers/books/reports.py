"""The game in words and figures. They tell as much of a hand as the view that they are given."""

from collections import Counter
from collections.abc import Iterable

from engine.board.hexes import Cell
from engine.board.model import Map
from engine.board.shapes import Shape
from engine.books.ledger import BANK
from engine.books.ruleset import Holdings, Reports, Thing
from engine.books.state import REFEREE
from engine.core.fields import Values
from engine.core.names import counted, listing, shorten
from engine.games.settlers import land
from engine.games.settlers.books import development, hands, options, scoring, trading, turns
from engine.games.settlers.books.events import THINGS, who_takes
from engine.games.settlers.books.state import SettlersState
from engine.games.settlers.position import piece_shapes


def headline(state: SettlersState) -> str:
    if winner := state.winner:
        return f"{shorten(winner, 20)} won with {scoring.points(state, winner)} points"
    if due := state.setting_up:
        return f"Set-up: {shorten(due, 20)}’s turn"
    return f"{shorten(state.turn, 20)}’s turn, round {state.round}" if state.follows_turns else ""


def _countable(state: SettlersState, player: str) -> list[str]:
    """What anyone at the table could count."""
    counts, words = state.counts, []
    if state.keeps_hands:
        words.append(counted(hands.hand(state, player).total(), "card"))
    if unplayed := hands.development_cards(state, player).total():
        words.append(f"{unplayed} development")
    if length := counts[player, "longest_road"]:
        words.append(f"road {length}")
    for thing in ("knight", "king_chit"):
        if count := counts[player, thing]:
            words.append(counted(count, *THINGS[thing]))
    return words + [f"{goods} plant" for goods in state.plants_of(player)]


def secrets(state: SettlersState, player: str) -> str:
    held = hands.hand(state, player) + hands.development_cards(state, player)
    words = [hands.in_words({card: count}) for card, count in held.items()]
    return listing(words, len(words)) if state.shows_secrets_of(player) else ""


def awards(state: SettlersState, player: str) -> list[str]:
    return [card for card, holder in state.awards.items() if holder == player]


def status(state: SettlersState, player: str) -> str:
    return " · ".join([*awards(state, player), *_countable(state, player)])


def points_in_words(state: SettlersState, player: str) -> str:
    found = scoring.sources(state, player, with_secrets=False)
    return ", ".join(f"{worth} for {source}" for source, worth in found.items())


def costs(state: SettlersState) -> dict[str, str]:
    listed = {
        thing.capitalize(): ", ".join(f"{n} {g}" if n > 1 else g for g, n in cost.items())
        for thing, cost in options.COSTS.items()
        if thing != "river settlement" or state.rules.rivers
    }
    if state.rules.plants:
        listed["Plant"] = f"{options.PLANT_CARDS} unplayed development cards"
        listed["Point chit"] = f"{options.PLANT_INPUT} of the plant’s resource"
    if state.rules.bribe_robber:
        listed["Robber away"] = f"any {options.BRIBE} resource cards"
    return listed


def rates_in_words(state: SettlersState, player: str) -> str:
    if not state.has_board:
        return ""
    rates = trading.rates(state, player)
    usual = max(rates.values())
    better = "".join(f", {goods} {rate}:1" for goods, rate in rates.items() if rate < usual)
    return f"{shorten(player, 16)} trades with the bank at {usual}:1{better}"


def dice_against_odds(state: SettlersState) -> dict[int, tuple[int, float]]:
    """For each total, how often it came and how often it should have."""
    rolls = state.rolls
    return {n: (rolls[n], rolls.total() * (6 - abs(7 - n)) / 36) for n in range(2, 13)}


def facts(state: SettlersState, player: str) -> Values:
    found = {
        "points": scoring.points(state, player),
        "points_from": scoring.sources(state, player),
        "longest_road": state.counts[player, "longest_road"],
        "roads": state.counts[player, "road"],
        "settlements": state.counts[player, "settlement"],
        "cities": state.counts[player, "city"],
        "knights": state.counts[player, "knight"],
        "king_chits": state.counts[player, "king_chit"],
        "point_chits": state.counts[player, "point_chit"],
        "plants": state.plants_of(player),
        "development_count": hands.development_cards(state, player).total(),
        "won": player == state.winner,
    }
    if state.keeps_hands:
        found["hand_size"] = hands.hand(state, player).total()
    if state.shows_secrets_of(player):
        found["development"] = dict(hands.development_cards(state, player))
        found |= {"hand": dict(hands.hand(state, player))} if state.keeps_hands else {}
    return found | ({"rates": trading.rates(state, player)} if state.has_board else {})


def overview(state: SettlersState) -> Values:
    is_revealed = state.keeps_hands and state.viewer == REFEREE
    return {
        "setting_up": bool(state.setting_up),
        "robber": state.robber and list(state.robber),
        "awards": {card: holder for card, holder in state.awards.items() if holder},
        "rolls": {str(total): count for total, count in sorted(state.rolls.items())},
        "takes": [list(take) for take in state.this_turn.takes],
        "bank": dict(hands.hand(state, BANK)) if is_revealed else None,
        "development_left": development.cards_left(state),
        "winner": state.winner or None,
    }


def _where(state: SettlersState, cells: Iterable[Cell]) -> str:
    """A printed board has no coordinates, so hexes are also told by resource and number."""
    island = state.island
    return " / ".join(
        f"{island.resource(cell) or 'barren'} {land.number_at(island.board, cell) or ''}".strip()
        + f" {list(cell)}"
        if island.grid.is_land(cell)
        else f"sea {list(cell)}"
        for cell in cells
    )


def pieces(state: SettlersState, player: str) -> list[str]:
    lines = [f"Points: {points_in_words(state, player) or 'nothing yet'}"]
    lines += [
        f"{state.buildings[corner].piece.capitalize()}: {_where(state, corner)}"
        for corner in state.corners_of(player)
    ]
    roads = [
        _where(state, sorted(edge, key=lambda cell: cell != bank))
        + (" (on the first’s bank)" if bank else "")
        for edge, bank in state.roads_of(player)
    ]
    if roads:
        lines.append(f"Roads: {'; '.join(roads)}")
    return lines + [
        f"Plant: {_where(state, [plant.at])}"
        for plant in state.plants.values()
        if plant.owner == player and plant.at
    ]


def holdings(state: SettlersState, account: str) -> Holdings:
    if account == BANK:
        return Holdings(facts={"the robber": _where(state, [state.robber]) if state.robber else ""})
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
    things.update(Thing(f"the {card} card") for card in awards(state, account))
    things.update(Thing(f"the {goods} plant") for goods in state.plants_of(account))
    return Holdings(things, {"points": str(sum(scoring.sources(state, account, False).values()))})


def on_the_board(state: SettlersState) -> list[str]:
    robber = state.robber
    return [f"Robber: {_where(state, [robber])}"] if robber else []


def roll_in_words(state: SettlersState, between: str = " ") -> str:
    """What everyone sees being handed out. It is gone with the turn."""
    turn = state.this_turn
    if not turn.rolled or turn.rolled == turns.ROBBER_ROLL or not state.has_board:
        return ""
    shares = [f"{name} takes {cards}." for name, cards in who_takes(turn.takes).items()]
    return between.join(shares) or f"The {turn.rolled} pays nobody."


def in_force(state: SettlersState) -> list[str]:
    waiting = turns.untimely(state, state.setting_up or state.turn)
    lines = [] if state.keeps_hands else [roll_in_words(state)]
    lines += [refusal.reason for refusal in waiting]
    for player, _, give, get in state.this_turn.proposals:
        lines.append(f"{player} offers {listing(give, 5)} for {listing(get, 5)}.")
    if free := state.this_turn.free_roads:
        lines.append(f"{state.turn} may place {counted(free, 'free road')}.")
    return list(filter(None, lines))


def next_step(state: SettlersState, player: str) -> str:
    """What a player should do now on the app's board."""
    turn, name = state.this_turn, shorten(player, 16)
    if due := state.setting_up:
        if state.opened[due] and due not in state.awaits_road:
            return f"{name}: tap a lit spot for your second settlement. It takes its resources."
        piece = "road" if due in state.awaits_road else "settlement"
        return f"{name}: tap a lit spot for your {piece}."
    if owed := turns.discards_due(state):
        return f"{shorten(owed[0][0], 16)} must discard {owed[0][1]}."
    if turn.robber_due:
        is_owed = turn.rolled == turns.ROBBER_ROLL and not state.keeps_hands
        return (
            f"{'Hands over seven lose half. ' if is_owed else ''}{name}: tap a hex for the robber."
        )
    if turn.proposals:
        return f"{shorten(turn.proposals[0].player, 16)} proposes a trade. Answer under Trade."
    if turn.free_roads:
        return f"{name}: place {counted(turn.free_roads, 'free road')}."
    if not turn.rolled:
        return f"{name}: tap the total of the dice, or let the app roll."
    if trading.too_late(state):
        return f"{name}: build more, or end the turn."
    return f"{name}: trade, tap a lit spot to build, or end the turn."


def picture(state: SettlersState) -> tuple[Map, list[Shape]] | None:
    return (state.board, list(piece_shapes(state))) if state.board.grid else None


REPORTS = Reports(
    headline,
    status,
    in_force,
    scoring.open_points,
    facts=facts,
    overview=overview,
    pieces=pieces,
    on_the_board=on_the_board,
    picture=picture,
)
