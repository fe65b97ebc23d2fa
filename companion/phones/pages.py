"""What a phone shows, as JSON. Each part is made from one view, and from nothing else."""

from collections.abc import Iterable

from companion.phones.offered import Sifter
from engine.board.shapes import Shape
from engine.books.actions import END
from engine.books.pawns import ink_for
from engine.books.seat import Sketch
from engine.books.state import PLAYER_COLORS, GameState
from engine.core.fields import Values
from engine.play.history_rows import history_rows
from engine.play.session import Session

_HISTORY = 30


def moment(state: GameState, player: str) -> str:
    """Which of the player's turns it is, if any. A tap made in one must not count in the next."""
    turn = state.turn_id  # alike for all of a player's turns in one stock round
    return f"{turn.round}/{turn.who}/{state.turn_began}" if state.acting == player else ""


def colors(state: GameState, account: str) -> Values:
    fill = PLAYER_COLORS.get(state.color(account), state.color(account))
    return {"fill": fill, "ink": ink_for(fill)}


def history(session: Session) -> list[Values]:
    money = session.state.money
    return [
        vars(row)
        | {
            "amount": f"{'+' if row.amount > 0 else '−'}{money(abs(row.amount))}"
            if row.amount
            else "",
            "balance": "" if row.balance is None else money(row.balance),
        }
        for row in history_rows(session, _HISTORY)
    ]


def table(session: Session) -> Values:
    """The same for everybody."""
    state, books = session.view(), session.game.books
    reports = books.reports

    def account(name: str) -> Values:
        figure, status = reports.figure(state, name), reports.status(state, name)
        unit = reports.standing(state, name).removeprefix(figure).strip()
        return {
            "name": name,
            "figure": figure,
            "unit": unit,
            "status": status,
            **colors(state, name),
        }

    return {
        "title": session.title,
        "headline": reports.headline(state),
        "acting": state.acting,
        "players": list(map(account, state.seats)),
        "companies": list(map(account, reports.companies(state))),
        "news": reports.in_force(state),
        "has_board": session.has_board,
    }


def sheets(session: Session) -> Values:
    state, books = session.view(), session.game.books
    return {
        "tables": [sheet._asdict() for sheet in books.reports.sheets(state)],
        "market": [[s and s._asdict() for s in row] for row in books.seat.market(state)],
    }


def seat(session: Session, view: GameState, player: str) -> tuple[Values, Values]:
    """The player's hand and offers, and the names that their forms complete."""
    screen, sifter = session.game.books.seat, Sifter(session.referee, view, player)
    hand = list(screen.hand(view, player))
    on_cards = [row.offer.action for card in hand for row in card.rows if row.offer]
    listed = screen.offers(view, player, list(session.referee.offers(view, player)))
    offers = sifter.all(offer for offer in listed if offer.action not in on_cards)
    sections: dict[str, list[Values]] = {heading: [] for heading in screen.headings.values()}
    order = {group: place for place, group in enumerate(screen.headings)}
    more, ends = list[Values](), list[Values]()
    for offer in sorted(offers, key=lambda offer: order.get(offer["group"], 0)):
        if offer["group"] == END:
            ends.append(offer)
        else:
            heading = screen.headings.get(offer["group"], "")
            sections.get(heading, more).append(offer)
    cards = [
        card._asdict()
        | {"rows": [row._asdict() | {"offer": sifter.one(row.offer)} for row in card.rows]}
        for card in hand
    ]
    page = {
        "player": player,
        "moment": moment(view, player),
        "call": screen.call(view, player),
        "board_link": screen.board_link(view, player),
        "cards": cards,
        "sections": [{"heading": key, "offers": found} for key, found in sections.items() if found],
        "more": more,
        "ends": ends,
    }
    return page, {refers: list(screen.names(view, refers)) for refers in sorted(sifter.refers)}


def _rounded(value: object) -> object:
    if isinstance(value, float):
        return round(value, 2)
    return [_rounded(item) for item in value] if isinstance(value, tuple) else value


def shapes(drawn: Iterable[Shape]) -> list[Values]:
    return [
        {"kind": type(shape).__name__.lower()}
        | {key: _rounded(value) for key, value in shape._asdict().items()}
        for shape in drawn
    ]


def sketch(made: Sketch, sifter: Sifter) -> Values:
    return made._asdict() | {"shapes": shapes(made.shapes), "offers": sifter.all(made.offers)}


def plans(session: Session, view: GameState, player: str) -> Values:
    """What is lit on the board for one player. It may take a while."""
    screen, sifter = session.game.books.seat, Sifter(session.referee, view, player)
    spots = (s._asdict() | {"offers": sifter.all(s.offers)} for s in screen.spots(view, player))
    return {
        "spots": [spot for spot in spots if spot["offers"]],
        "sketches": [sketch(each, sifter) for each in screen.sketches(view, player)],
    }
