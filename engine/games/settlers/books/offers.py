"""What a Settlers player may do now. Every kind of card is offered, so the list tells no hand."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from engine.board.hexes import Cell
from engine.books.actions import END, Offer
from engine.books.ledger import BANK
from engine.games.settlers.books import (
    building,
    development,
    hands,
    proposals,
    robber,
    trading,
    turns,
)
from engine.games.settlers.books.development import BuildPlant, BuyCard, PlayCard, UsePlant
from engine.games.settlers.books.events import THINGS
from engine.games.settlers.books.options import (
    BRIBE,
    FACE_DOWN,
    GOODS,
    LEAST_ROAD,
    PLANT_CARDS,
    UNKNOWN,
)
from engine.games.settlers.books.scoring import Count
from engine.games.settlers.books.state import SettlersState

DICE, BUY, PLAY, PLANT, USE, TRADE = "dice", "buy", "play", "plant", "use", "trade"
BANK_TRADE, DISCARD, SEND_AWAY, COUNT, MEND = "bank", "discard", "bribe", "count", "mend"
"""The groups."""

_CARDS = {
    "knight": "Knight: move the robber",
    "point": "Point: show it",
    "road_building": "Road building: two free roads",
    "plenty": "Plenty: two cards from the bank",
    "monopoly": "Monopoly: everyone’s cards of one resource",
}


def _most_plentiful(state: SettlersState, player: str, count: int) -> tuple[str, ...]:
    held, given = hands.hand(state, player), Counter[str]()
    for _ in range(min(count, held.total())):
        given[(held - given).most_common(1)[0][0]] += 1
    return tuple(given.elements())


def _development(state: SettlersState, player: str) -> Iterator[Offer]:
    if state.keeps_hands:
        yield Offer("Buy a card that the app deals", BuyCard(player=player), group=BUY)
    label = "Buy a card from our own deck" if state.keeps_hands else "Buy a card"
    yield Offer(label, BuyCard(FACE_DOWN, player=player), group=BUY)
    for card, label in _CARDS.items():
        take = (
            {"plenty": GOODS[:2], "monopoly": GOODS[:1]}.get(card, ()) if state.keeps_hands else ()
        )
        asks = ("take", "loot") if card == "monopoly" and state.has_unknown_cards else ("take",)
        play = PlayCard(card, take, player=player)
        choices = {"take": GOODS} if len(take) == 1 else {}
        yield Offer(label, play, asks=asks if take else (), choices=choices, group=PLAY)


def _trades(state: SettlersState, player: str) -> Iterator[Offer]:
    refusals = turns.untimely(state, player) or trading.too_late(state)
    trade, against = trading.Trade((), (), player=player), refusals[0].reason if refusals else ""
    yield Offer("Trade", trade, asks=("with", "give", "get"), group=TRADE, against=against)
    held = hands.hand(state, player)
    for give, rate in trading.rates(state, player).items():
        for get in (goods for goods in GOODS if goods != give and held[give] >= rate):
            trade = trading.Trade((f"{rate} {give}",), (get,), player=player)
            yield Offer(
                f"Trade {rate} {give} for 1 {get}",
                trade,
                group=BANK_TRADE,
                topic=f"{rate} {give} to the bank",
            )


def _turn(state: SettlersState, player: str) -> Iterator[Offer]:
    yield from _development(state, player)
    if state.rules.plants:
        yield Offer("Build a plant", BuildPlant(player=player), asks=("at",), group=PLANT)
        for goods in state.plants_of(player):
            yield Offer(f"Use the {goods} plant", UsePlant(goods, player=player), group=USE)
    if state.keeps_hands:
        yield from _trades(state, player)
    if state.rules.bribe_robber:
        bribe = robber.Bribe(_most_plentiful(state, player, BRIBE), player=player)
        asks = ("cards",) if state.keeps_hands else ()
        yield Offer(f"Any {BRIBE} cards send the robber away", bribe, asks=asks, group=SEND_AWAY)


def _counts(state: SettlersState, player: str) -> Iterator[Offer]:
    rules, on_the_board = state.rules, ("settlement", "city", "longest_road")
    kept = {
        **dict.fromkeys(on_the_board, not state.has_board),
        "knight": rules.largest_army or state.has_board,
        "point_card": True,
        "king_chit": rules.king,
        "point_chit": rules.plants,
    }
    for thing in filter(kept.get, kept):
        now, noun = state.counts[player, thing], THINGS[thing][0]
        more, fewer = 1, -1
        if thing == "longest_road":  # a shorter road scores nothing
            more, fewer = max(1, LEAST_ROAD - now), -1 if now > LEAST_ROAD else -now
        yield Offer(f"One more {noun}", Count(player, thing, more), group=COUNT)
        if now:
            yield Offer(f"One {noun} fewer", Count(player, thing, fewer), group=COUNT)


def offers(state: SettlersState, player: str) -> Iterator[Offer]:
    is_playing = not state.winner and state.acting in (player, "")
    owed = dict(turns.discards_due(state))
    if is_playing and state.follows_turns:
        yield Offer("End turn", turns.EndTurn(), group=END)
    if is_playing and not state.setting_up:
        is_second = state.follows_turns and bool(state.this_turn.rolled)
        yield Offer("Roll", turns.Roll(next_turn=is_second), group=DICE)
        yield Offer("Real dice", turns.Roll(next_turn=is_second), asks=("total",), group=DICE)
        if state.has_board and not owed:
            yield from _turn(state, player)
    if count := owed.get(player):
        discard = robber.Discard(_most_plentiful(state, player, count), player=player)
        yield Offer(f"{player} discards {count}", discard, asks=("cards",), group=DISCARD)
    yield from proposals.offers(state, player)
    yield from _counts(state, player)
    if state.rules.plants and not state.has_board:
        for goods in (goods for goods in GOODS if goods not in state.plants):
            yield Offer(
                f"{goods.capitalize()} plant",
                BuildPlant(resource=goods, player=player),
                group=PLANT,
            )
    if state.keeps_hands:
        yield Offer(
            "Correct this hand", trading.GiveCards(BANK, player, ()), asks=("cards",), group=MEND
        )


def placings(state: SettlersState, player: str, piece: str) -> Iterator[Offer]:
    """Everywhere that the board allows it, whatever the hand or the moment."""
    label, place = f"Place a {piece}", partial(building.Place, piece, player=player)
    if piece == "road":
        yield from (Offer(label, place(*lane)) for lane in building.legal_lanes(state, player))
    else:
        yield from (Offer(label, place(at)) for at in building.legal_corners(state, player, piece))


def robberies(state: SettlersState, player: str, cell: Cell) -> Iterator[Offer]:
    """Who is robbed matters only if hands are kept."""
    victims = (
        robber.victims(state, player, cell) if state.keeps_hands and cell != state.robber else []
    )
    for victim in victims:
        theft, cards = robber.MoveRobber(cell, victim, player=player), ("", UNKNOWN, *GOODS)
        yield Offer(f"Rob {victim}", theft, asks=("card",), choices={"card": cards})
    if not victims:
        yield Offer("Move the robber", robber.MoveRobber(cell, player=player))


def plant_on(state: SettlersState, player: str, cell: Cell) -> Offer:
    """Asking only when the cards are mixed would tell onlookers that they are."""
    has_choice = state.keeps_hands and hands.development_cards(state, player).total() > PLANT_CARDS
    return Offer(
        "Build a plant", BuildPlant(cell, player=player), asks=("cards",) if has_choice else ()
    )


def spots(state: SettlersState, player: str) -> Iterator[Offer]:
    """Those that are lit on the board."""
    if not state.this_turn.robber_due:
        for piece in building.pieces_due(state, player):
            yield from placings(state, player, piece)
    elif not turns.discards_due(state):
        for cell in robber.legal_cells(state):
            yield from robberies(state, player, cell)


def board_offers(state: SettlersState, player: str) -> Iterator[Offer]:
    if state.has_board and state.acting in (player, ""):
        yield from spots(state, player)
        if state.rules.plants:
            yield from (
                plant_on(state, player, at) for at in development.plant_cells(state, player)
            )
