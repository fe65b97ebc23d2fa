"""Random evenings of each game. Dice and cards are real ones, so that one can be repeated."""

from engine.board.model import Card
from engine.formats.boxes import find_box
from engine.games.settlers.books import building, robber, turns
from engine.games.settlers.books.hands import hand
from engine.games.settlers.books.options import DECK, GOODS
from engine.games.travel import bot
from engine.games.travel.routes import FACES
from engine.play.start import new_game
from tests.engine.games.crayon.table import CARDS, ISLES
from tests.engine.games.settlers.table import island
from tests.engine.games.travel.quiz import LOOP

PLAYERS = ["Ann", "Bo", "Cy"]


def _payment(random, state):
    source, target = random.sample(state.accounts[:3] + ["bank"] * 2, 2)
    return {"do": "transfer", "from": source, "to": target, "amount": random.randint(1, 40)}


def _crayon(random, state):
    grid, player = ISLES.grid, state.turn
    own = [cell for edge, owner in state.track.items() if owner == player for cell in edge]
    path = [random.choice([(2, 2), (14, 2), *own])]
    for _ in range(random.randint(1, 5)):
        path.append(random.choice([(path[-1][0] + 1, 2), *grid.neighbours(path[-1])]))
    city, load = random.choice(["West", "Mine", "Mill", "East"]), random.choice(["Coal", "Beer"])
    return random.choice(
        [
            *[{"do": "end_turn"}] * 2,
            {"do": "build", "path": path},
            {"do": "build", "path": [(x, 2) for x in range(2, 7)]},
            {"do": "upgrade", "to": random.choice(["speed", "hold"])},
            {"do": "borrow", "amount": random.randint(1, 12)},
            {"do": "repay", "amount": random.randint(1, 9)},
            {"do": "place_train", "city": city},
            *[{"do": "move", "to": city}] * 2,
            {"do": "pick_up", "load": load},
            {"do": "deliver", "load": load},
            {"do": "deliver", "load": load, "pay": random.randint(5, 60)},
            {"do": "draw", "card": str(random.randint(1, 12))},
            {"do": "event", "kind": random.choice(["tax", "flood", "storm"]), "river": "Ald"},
            _payment(random, state),
        ]
    )


def _18xx(random, state):
    company = random.choice(["PRR", "NYC", "B&O"])
    if state.company_turn.company:
        how = random.choice(["pay", "withhold"])
        moves = [
            *[{"do": "revenue", "amount": 10 * random.randint(1, 20), "how": how}] * 3,
            {"do": "buy_train"},
            {"do": "pay_terrain", "amount": 40},
            {"do": "take_loan"},
            *[{"do": "end_turn"}] * 2,
        ]
    else:
        moves = [
            {"do": "par", "company": company, "price": random.choice([67, 82, 100])},
            *[{"do": "buy", "company": company}] * 4,
            {"do": "sell", "company": company},
            *[{"do": "end_turn"}] * 2,
            {"do": "next_round"},
        ]
    return random.choice([*moves, _payment(random, state)])


def _settlers(random, state):
    player, turn = state.acting, state.this_turn
    if owed := turns.discards_due(state):
        held = list(hand(state, owed[0][0]).elements())
        return {"do": "discard", "player": owed[0][0], "cards": random.sample(held, owed[0][1])}
    if turn.robber_due:
        cell = random.choice(robber.legal_cells(state))
        victim = "".join(robber.victims(state, player, cell)[:1])
        theft = (
            {"victim": victim, "card": random.choice(list(hand(state, victim)))} if victim else {}
        )
        return {"do": "robber", "at": cell, **theft}
    pieces = [
        {"do": "place", "piece": piece, "at": spot.edge if piece == "road" else spot}
        for piece in building.pieces_due(state, player)
        for spot in (
            building.legal_lanes(state, player)
            if piece == "road"
            else building.legal_corners(state, player, piece)
        )
    ]
    give, get = random.sample(GOODS, 2)
    return random.choice(
        [
            *random.sample(pieces, min(3, len(pieces))),
            *[{"do": "roll", "total": random.choice([5, 5, 5, 7, 9])}] * 2,
            {"do": "end_turn"},
            {"do": "give_cards", "from": "bank", "to": player, "cards": random.sample(GOODS, 3)},
            {"do": "trade", "with": random.choice(PLAYERS), "give": [give], "get": [get]},
            {"do": "buy_card", "card": random.choice(list(DECK))},
            {"do": "play_card", "card": random.choice(["knight", "monopoly"]), "take": [get]},
        ]
    )


def _travel(random, state):
    action = bot.choose(state).as_json()
    if action["do"] == "roll":
        return action | {"faces": random.choices(FACES, k=2)}
    if random.random() < 0.15:
        return {"do": "put", "player": random.choice(PLAYERS), "to": random.choice("ABCDEF")}
    return action


_DEALT = ISLES.with_items(*(Card(deck, fields=face) for deck, face in CARDS))
_LOANS = {"loan_track": [0, 100, 110, 120, 135, 150, 165, 180]}
GAMES = {
    "crayon": (
        _crayon,
        {"board": _DEALT, "options": {"printed_deck": True, "loans": True, "opening_rounds": 0}},
    ),
    "18xx": (_18xx, {"rules": "18xx", "options": dict(find_box("1830").rules) | _LOANS}),
    "settlers": (_settlers, {"board": island()}),
    "travel": (_travel, {"board": LOOP}),
}


def start(kind, path):
    return new_game(path, PLAYERS, seed=7, **GAMES[kind][1])


def accepted_action(kind, random, game):
    """Enters one, if it can find one."""
    for _ in range(60):
        if game.summary().get("winner"):
            break
        action = GAMES[kind][0](random, game.state)
        if game.do(action):
            return action
    return None
