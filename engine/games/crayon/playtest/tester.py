"""Crayon rails as the playtest sees it."""

from collections.abc import Callable, Collection, Mapping

from engine.books.chance import decks_on
from engine.core.names import fold
from engine.games.crayon.cards import DEMAND, DEMANDS
from engine.games.crayon.payoffs import demand_cards
from engine.games.crayon.playtest import findings
from engine.games.crayon.playtest.bot import SensibleBot
from engine.games.crayon.playtest.findings import Uptake
from engine.games.crayon.playtest.obstacles import obstacles
from engine.games.crayon.playtest.survey import Survey
from engine.games.crayon.playtest.tallies import tally
from engine.games.crayon.prices import prices_of
from engine.playtest.match import Match
from engine.playtest.playtester import Bar, Chart, Playtester, Run, Stretch, Study
from engine.playtest.report import share_bar


def _seat_bots(match: Match) -> Callable[[], object]:
    state, survey = match.state, Survey(match.state)
    bots = {name: SensibleBot(state, name, match.do, survey) for name in state.seats}
    return lambda: bots[state.turn].play_turn()


def _uptake_chart(
    title: str, note: str, uptake: Uptake, spelt: Mapping[str, str], marked: Collection[str]
) -> Chart:
    bars = [
        share_bar(name, uptake.met[key], uptake.asked[key], name in marked)
        for key, name in spelt.items()
        if uptake.asked[key]
    ]
    bars.sort(key=lambda bar: -bar.value)
    return Chart(title, note, "% of demands met", bars, 100 * uptake.others())


def _study(run: Run) -> Study:
    board, prices, cards = run.board, prices_of(run.board), demand_cards(run.board)
    loads = {fold(d["load"]): d["load"] for card in cards for d in DEMANDS.of(card.fields)}
    cities = {fold(city.name): city.name for city in prices.cities}
    by_load = Uptake(run.total("load delivered"), run.total("load asked"))
    by_city = Uptake(run.total("city served"), run.total("city asked"))
    by_card = Uptake(run.total("card used"), run.total("card drawn"))
    of_cities = list(findings.city_findings(board, by_city))
    walled = {it.subject for it in of_cities if it.code == findings.WALLED}
    of_loads = list(findings.load_findings(board, by_load, loads, walled))
    odd_loads, odd_cities = ({it.subject for it in found} for found in (of_loads, of_cities))
    earned, loaded, games = run.total("load earned"), run.total("city loaded"), len(run.results)
    earnings = [
        Bar(name, earned[key] / games, stands_out=name in odd_loads) for key, name in loads.items()
    ]
    how_often = "How often a demand in hand was met, with 95% intervals. The line is the average."
    charts = [
        Chart(
            "Earnings",
            "What each load paid all players together. The line is the average.",
            "Cash a game",
            sorted(earnings, key=lambda bar: -bar.value),
            earned.total() / games / len(loads),
        ),
        _uptake_chart("Loads", how_often, by_load, loads, odd_loads),
        _uptake_chart("Cities", how_often, by_city, cities, odd_cities),
    ]
    heat = [
        Stretch([prices.grid.centre(cell) for cell in edge], runs / games)
        for edge, runs in sorted(run.total("runs").items())
        if not prices.within_major(*edge)
    ]
    deck = decks_on(board)[DEMAND]
    unused = {
        "Cities": [name for key, name in cities.items() if not by_city.met[key] + loaded[key]],
        "Loads": [name for key, name in loads.items() if not by_load.met[key]],
        "Cards": [name for name in deck if by_card.asked[name] and not by_card.met[name]],
    }
    found = [*of_loads, *of_cities, *findings.card_findings(board, by_card)]
    return Study(found, charts, heat, "Track that trains ran on", unused)


TESTER = Playtester(
    obstacles,
    _seat_bots,
    lambda match: match.state.winner,
    tally,
    _study,
    most_turns=250,
    long_game=100,
    to_shorten="Raise the payoffs, lower `win_cash`, or switch on `fast_game`.",
    to_even_seats="Switch on `highest_starts`, or let more players into each city.",
)
