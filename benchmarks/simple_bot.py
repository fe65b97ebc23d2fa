"""The yardstick for the playtest's crayon bot: one delivery at a time, on its own track."""

from collections import deque
from collections.abc import Callable, Iterable

from engine.board.hexes import Cell, Edge, edge_of
from engine.board.model import Map
from engine.core.fields import Values
from engine.core.names import find
from engine.games.crayon.books import state as facts
from engine.games.crayon.books.hauling import stops
from engine.games.crayon.books.state import CrayonState, Demand
from engine.games.crayon.playtest import TESTER
from engine.games.crayon.playtest.bot import SensibleBot
from engine.games.crayon.rails.building import Quote
from engine.games.crayon.rails.network import Network
from engine.games.crayon.rails.planner import Plan, Planner
from engine.games.crayon.rails.trains import Driver, Run
from engine.play.session import Outcome
from engine.playtest.match import Match

_RESERVE = 40
"""Cash kept for the next delivery's track."""
_PATIENCE = 4
"""Turns with no move and no building, after which it gives a delivery up."""


class SimpleBot:
    """`do` must change `state`, as a session does."""

    def __init__(self, state: CrayonState, player: str, do: Callable[[Values], Outcome]) -> None:
        self.state, self.player, self.do = state, player, do
        self._aim: Demand | None = None
        self._avoid: set[Edge] = set()
        self._idle_turns = 0

    @property
    def _train(self) -> facts.Train:
        return self.state.train(self.player)

    def _plan(self) -> Plan | None:
        state, planner = self.state, Planner(self.state, self.player, self._avoid)
        demands, cash = state.demands_of(self.player), state.cash(self.player)
        if (
            self._aim in demands
            and self._aim
            and (plan := planner.plan(self._aim))
            and plan.cost <= cash
        ):
            return plan
        plans = [p for p in map(planner.plan, demands) if p and p.cost <= cash]
        plans = [p for p in plans if not p.supplier or state.chips_left(p.demand.load) > 0]
        # Track keeps its worth, so only part of its cost counts against one delivery.
        plan = max(plans, key=lambda p: (p.demand.pay - p.cost / 2) / (p.turns + 1), default=None)
        self._aim = plan.demand if plan else None
        return plan

    def play_turn(self) -> None:
        state, began, plan = self.state, self.state.entry, self._plan()
        if not state.is_opening:
            if plan is None or self._idle_turns >= _PATIENCE:
                self._idle_turns, self._aim = 0, None
                self.do({"do": "new_hand"})
                return
            for _ in range(6):
                if not plan or (went := self._travel(plan)) is False:
                    break
                if went is None:
                    return
                plan = self._plan()
        self._spend(plan)
        self._idle_turns = self._idle_turns + 1 if state.entry == began else 0
        self.do({"do": "end_turn", "force": True})

    def _travel(self, plan: Plan) -> bool | None:
        """True if it loaded or delivered, and None if that took the whole turn."""
        state, goal, load = self.state, plan.supplier or plan.demand.city, plan.demand.load
        if self._train.at is None and (
            plan.to_build or not self.do({"do": "place_train", "city": goal})
        ):
            return False
        if not find(goal, stops(state, self.player) or ()):
            driver = Driver(state, self.player)
            run = driver.start()
            goals = driver.prices.cells_of[find(goal, driver.prices.cells_of) or goal]
            route = self._route(driver, run, goals)
            if not route and self._route(driver, run._replace(behind=None), goals):
                return None if self.do({"do": "reverse"}) else False
            for cell in route:
                after, refusals = driver.step(run, cell)
                if refusals:
                    break
                run = after
            if (
                len(run.path) < 2
                or not self.do({"do": "move", "path": run.path})
                or run.path[-1] not in goals
            ):
                return False
        if not plan.supplier:
            return self.do(
                {"do": "deliver", "card": plan.demand.card, "load": load, "city": goal}
            ).ok
        if len(self._train.loads) >= state.hold(self.player):
            self.do({"do": "drop", "load": self._train.loads[0]})
        return self.do({"do": "pick_up", "load": load}).ok

    def _route(self, driver: Driver, run: Run, goals: Iterable[Cell]) -> list[Cell]:
        """The shortest way on its own track, however many turns it takes."""
        own = {edge_of(*line) for line in Network(self.state).lines_of(self.player)}
        prices = driver.prices
        waiting = deque([(run.path[0], run.behind, list[Cell]())])
        seen = set()
        while waiting:
            cell, behind, route = waiting.popleft()
            if cell in goals:
                return route
            for near in driver.ways_from(cell):
                is_own = edge_of(cell, near) in own or prices.within_major(cell, near)
                if (
                    is_own
                    and (near != behind or cell in prices.place_at)
                    and (near, cell) not in seen
                ):
                    seen.add((near, cell))
                    waiting.append((near, cell, [*route, near]))
        return []

    def _spend(self, plan: Plan | None) -> None:
        state, player = self.state, self.player
        spare = state.cash(player) - _RESERVE
        if plan and plan.cost:
            self._build(plan.route)
        elif not self._train.fast and spare >= state.rules.upgrade_cost:
            self.do({"do": "upgrade", "to": "speed"})
        elif spare > state.win_mark / 4 and state.majors.get(player, 0) < state.majors_needed:
            planner = Planner(state, player, self._avoid)
            joined = planner.network.majors_joined(player)
            goals = [cell for cell, city in planner.prices.major_at.items() if city not in joined]
            self._build(
                planner.cheapest_line(
                    [city.at for city in joined if city.at] or planner.origins(), goals
                )
            )

    def _build(self, route: list[Cell]) -> None:
        """As far along as the rules allow. After a flood it may have to start from the far end."""
        state, player = self.state, self.player
        budget = min(state.left_to_build, state.cash(player))
        for way in (route, route[::-1]):
            end = len(way)
            while end > 1 and (quote := Quote(state, player, way[:end])).charges:
                if quote.cost <= budget:
                    outcome = self.do({"do": "build", "path": way[:end]})
                    if outcome:
                        return
                    if len(quote.sections) == 1 and {"shut-out", "city-sections"} & set(
                        outcome.rules
                    ):
                        self._avoid.add(edge_of(*quote.sections[0]))
                    if "not-joined" in outcome.rules:
                        break
                end -= 1
            else:
                return


def sensible_bot_wins(board: Map, seed: int) -> bool:
    """It moves first with an even seed. An unfinished game is not a win."""
    match = Match(board, 2, seed)
    state = match.state
    hero = state.seats[seed % 2]
    bots: dict[str, SensibleBot | SimpleBot] = {
        name: (SensibleBot if name == hero else SimpleBot)(state, name, match.do)
        for name in state.seats
    }
    for _ in range(2 * TESTER.most_turns):
        bots[state.turn].play_turn()
        if winner := state.winner:
            return bool(winner == hero)
    return False
