"""What a game tells its players in words, and its spare markers."""

from collections.abc import Iterable, Iterator

from engine.core import names
from engine.core.fields import MAX_TEXT, Values
from engine.games.rails18xx.maker.colors import hex_digits
from engine.games.rails18xx.maker.market import StockMarket
from engine.games.rails18xx.maker.source import JsonObject, spaced, words
from engine.games.rails18xx.maker.train_list import TrainList


def _sentences(texts: Iterable[str]) -> str:
    return " ".join(text if text.endswith(".") else f"{text}." for text in texts if text)


def pool_notes(game: JsonObject) -> dict[str, list[str]]:
    return {
        pool.text("name", "The pool"): [n.text("note") for n in pool.children("notes", "notes", 50)]
        for pool in game.children("pools", "pools", 20)
    }


def movements(game: JsonObject) -> dict[str, list[str]]:
    """The causes, by the way that the price then moves."""
    stock = game.child("stock", "the market")
    stock.ignore(*stock.data)
    movement = stock.child("movement", "the market’s movement")
    return {words(movement.at(way), way): movement.texts(way) for way in list(movement.data)[:20]}


def _told(game: JsonObject, timetable: TrainList, market: StockMarket) -> Iterator[tuple[str, str]]:
    for turn in game.children("turns", "turns", 20):
        steps = turn.texts("steps")
        if turn.raw("ordered"):
            steps = [f"({number}) {step}" for number, step in enumerate(steps, 1)]
        optional = (f"At any time: {step}" for step in turn.texts("optional"))
        yield turn.text("name", "A turn"), _sentences([*steps, *optional])
    for name, notes in pool_notes(game).items():
        yield name, _sentences(notes)
    moves = (
        f"{spaced(way).capitalize()}: {'; '.join(why)}" for way, why in movements(game).items()
    )
    yield "Share prices", _sentences(moves)
    yield "Stock market", _sentences(market.legend())
    for row in timetable.phases:
        yield f"Phase {row['name']}", _sentences(timetable.notes[row["name"]])
    yield "Trains", _sentences(timetable.descriptions())


def reminders(game: JsonObject, timetable: TrainList, market: StockMarket) -> Iterator[Values]:
    for heading, text in _told(game, timetable, market):
        if text:
            yield {"heading": heading, "text": names.shorten(text, MAX_TEXT)}


def markers(game: JsonObject) -> Iterator[Values]:
    for index, given in enumerate(game.items("tokens", 200)):
        data = given if isinstance(given, dict) else {"label": given}
        marker = game.inner(data, f"{game.at('tokens')}[{index}]", "markers")
        marker.styling(*marker.data.keys() - {"label", "quantity"})
        text = marker.text("label") or marker.text("icon") or marker.text("logo").split("/")[-1]
        is_counted = isinstance(marker.raw("quantity"), int)
        count = marker.whole("print", 0, 0, 100) or (marker.whole("quantity") if is_counted else 1)
        if text and count:
            color = hex_digits(marker.text("color"), game)
            yield {"text": text, "count": min(count, 100), **({"color": color} if color else {})}
