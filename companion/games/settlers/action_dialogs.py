"""The entries that need a question or two first."""

from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from companion.banker import Banker
from companion.games.settlers.dialogs import (
    CardPicker,
    Choice,
    EntryDialog,
    Peek,
    card_name,
    choose,
)
from engine.board.hexes import Cell
from engine.books.events import TurnBegan
from engine.books.ledger import BANK
from engine.core.names import shorten
from engine.games.settlers.books import corrections, hands, reports, robber, trading, turns
from engine.games.settlers.books.events import Thrown
from engine.games.settlers.books.options import (
    BRIBE,
    DECK,
    FACE_DOWN,
    GOODS,
    PIECES,
    PLANT_CARDS,
    UNKNOWN,
    keeps_hands,
)
from engine.games.settlers.books.state import acting, setting_up, state_of
from engine.play.session import Outcome
from widgets import controls

_ROLLS_LISTED = 18
_RESOURCES = {goods: goods.capitalize() for goods in GOODS}
_EFFECTS = {
    "knight": "move the robber",
    "point": "show it",
    "road_building": "two free roads",
    "plenty": "two cards from the bank",
    "monopoly": "everyone’s cards of one resource",
}


class Deeds(QObject):
    piece_missed = Signal(str, str)

    def __init__(self, banker: Banker, page: QWidget) -> None:
        super().__init__(page)
        self._banker, self._page = banker, page
        self.chosen = ""
        """Who was last tapped, for a table that does not follow turns."""

    @property
    def player(self) -> str:
        table = self._banker.table
        return acting(table) or (self.chosen if self.chosen in table.seats else table.seats[0])

    def enter(self, name: str, **values: Any) -> Outcome:
        return self._banker.enter({"do": name, "player": self.player, **values})

    def _with_cards(self, title: str, key: str, action: dict[str, Any]) -> None:
        picker = CardPicker(self.tr("Tap each card"), may_be_unseen=key == "cards")
        peek = Peek(self._banker, action["player"])
        controls.run_dialog(
            EntryDialog(
                self._page,
                self._banker,
                title,
                lambda: action | {key: picker.listed()},
                picker,
                peek,
            )
        )

    def _offer_a_look(self, title: str, since: int) -> None:
        """At the card that the app has just picked, if it did. Nobody else has seen it."""
        entry = self._banker.last_entry
        is_secret = entry.number > since and not state_of(self._banker.table).winner
        if is_secret and any(event.draws() for event in entry.events):
            peek = Peek(self._banker, self.player, one_card=True)
            choose(self._page, title.format(shorten(self.player, 20)), {}, peek)

    def look_at(self, player: str) -> None:
        table = self._banker.table
        lines = [self.tr("Points: {}.").format(reports.points_in_words(table, player) or "–")]
        lines += [reports.status(table, player), reports.rates_in_words(table, player)]
        about = controls.label("\n".join(filter(None, lines)), 12, wrap=True)
        options = {"hand": self.tr("Correct this hand…")} if keeps_hands(table) else {}
        options |= {"count": self.tr("Correct knights or chits…")} if table.board() else {}
        if table.board() and not setting_up(table):
            options["piece"] = self.tr("Add a piece that was missed…")
        if wish := choose(self._page, player, options, about, Peek(self._banker, player)):
            {"hand": self._correct, "count": self._recount, "piece": self._add_piece}[wish](player)

    def _add_piece(self, player: str) -> None:
        title = self.tr("What did {} build?").format(shorten(player, 20))
        if piece := choose(self._page, title, {piece: piece.capitalize() for piece in PIECES}):
            self.piece_missed.emit(player, piece)

    def fix_roll(self) -> None:
        labels, entered = {}, {}
        for entry in corrections.rolls(self._banker.session.entries)[::-1][:_ROLLS_LISTED]:
            thrown, began = entry.first(Thrown), entry.first(TurnBegan)
            assert thrown
            roller = began.player if began else entry.turn.who if entry.turn else ""
            labels[str(entry.number)] = f"{shorten(roller, 10)} {thrown.total}".strip()
            entered[str(entry.number)] = str(thrown.total)
        which, total = Choice(labels), Choice({str(n): str(n) for n in range(2, 13)})
        which.changed.connect(lambda: total.buttons[entered[which.value]].click())
        which.changed.emit()
        dialog = EntryDialog(
            self._page,
            self._banker,
            self.tr("Correct a roll"),
            lambda: {"do": "fix_roll", "entry": int(which.value), "total": int(total.value)},
            controls.label(self.tr("Which roll? The newest is first."), 11, bold=True),
            which,
            controls.label(self.tr("The dice really showed"), 11, bold=True),
            total,
        )
        controls.run_dialog(dialog)

    def _recount(self, player: str) -> None:
        table = self._banker.table
        things = ["knight", "point_card"]
        things += ["king_chit"] * table.is_on("king") + ["point_chit"] * table.is_on("plants")
        thing = Choice({thing: card_name(thing) for thing in things})
        change = Choice({"-1": self.tr("One fewer"), "1": self.tr("One more")})

        def action() -> dict[str, Any]:
            return {
                "do": "count",
                "player": player,
                "what": thing.value,
                "change": int(change.value),
            }

        title = self.tr("Correct {}’s count").format(shorten(player, 20))
        dialog = EntryDialog(self._page, self._banker, title, action, thing, change)
        dialog.tell_story()
        controls.run_dialog(dialog)

    def _correct(self, player: str) -> None:
        way = Choice({"to": self.tr("From the bank"), "from": self.tr("To the bank")})
        picker = CardPicker(self.tr("Tap each card"), may_be_unseen=True)

        def action() -> dict[str, Any]:
            ends = {"from": BANK, "to": BANK, way.value: player}
            return {"do": "give_cards", "cards": picker.listed(), **ends}

        title = self.tr("Correct {}’s hand").format(shorten(player, 20))
        peek = Peek(self._banker, player)
        controls.run_dialog(EntryDialog(self._page, self._banker, title, action, way, picker, peek))

    def discard(self) -> None:
        player, count = turns.discards_due(self._banker.table)[0]
        title = self.tr("{} discards {}").format(shorten(player, 20), count)
        self._with_cards(title, "cards", {"do": "discard", "player": player})

    def bribe(self) -> None:
        if keeps_hands(self._banker.table):
            title = self.tr("Any {} cards send the robber away").format(BRIBE)
            self._with_cards(title, "cards", {"do": "bribe", "player": self.player})
        else:
            self.enter("bribe")

    def rob(self, cell: Cell) -> None:
        table = self._banker.table
        beside = robber.victims(table, self.player, cell)
        if not beside or not keeps_hands(table) or cell == state_of(table).robber:
            self.enter("robber", at=cell)
            return
        victim = Choice({name: name for name in beside})
        card = Choice(
            {"": self.tr("The app picks"), UNKNOWN: self.tr("A real card, unseen"), **_RESOURCES}
        )
        action = {"do": "robber", "player": self.player, "at": cell}
        dialog = EntryDialog(
            self._page,
            self._banker,
            self.tr("Steal from"),
            lambda: action | {"victim": victim.value, "card": card.value},
            victim,
            controls.label(self.tr("The card"), 11, bold=True),
            card,
        )
        before = table.entry
        controls.run_dialog(dialog)
        self._offer_a_look(self.tr("The card that {} stole"), before)

    def trade(self) -> None:
        table, player = self._banker.table, self.player
        partner = Choice({BANK: self.tr("The bank")} | {n: n for n in table.seats if n != player})
        name = shorten(player, 20)
        give, get = (CardPicker(self.tr(side).format(name)) for side in ("{} gives", "{} gets"))
        rates = controls.label(points=11, muted=True)

        def change_partner() -> None:
            with_bank = partner.value == BANK
            if with_bank or give.steps:
                give.clear()
            give.steps = trading.rates(table, player) if with_bank else {}
            rates.setText(reports.rates_in_words(table, player) * with_bank)

        def action() -> dict[str, Any]:
            deal = {"with": partner.value, "give": give.listed(), "get": get.listed()}
            return {"do": "trade", "player": player, **deal}

        partner.changed.connect(change_partner)
        change_partner()
        title = self.tr("{} trades with").format(name)
        rows = partner, give, get, rates, Peek(self._banker, player)
        dialog = EntryDialog(self._page, self._banker, title, action, *rows)
        if against := turns.untimely(table, player) or trading.too_late(table):
            dialog.say(against[0].reason, is_refusal=True)
        controls.run_dialog(dialog)

    def buy_card(self) -> None:
        decks = {"": self.tr("The app deals it"), FACE_DOWN: self.tr("From our own deck")}
        card: str | None = FACE_DOWN
        if keeps_hands(self._banker.table):
            card = choose(self._page, self.tr("Buy a development card"), decks)
        if card is not None:
            before = self._banker.table.entry
            self.enter("buy_card", **({"card": card} if card else {}))
            self._offer_a_look(self.tr("The card that {} bought"), before)

    def play_card(self) -> None:
        """Every kind is offered, so that the list tells an onlooker nothing."""
        kinds = {card: f"{card_name(card)}: {self.tr(_EFFECTS[card])}" for card in DECK}
        peek = Peek(self._banker, self.player)
        card = choose(self._page, self.tr("Play a development card"), kinds, peek)
        is_tracked = keeps_hands(self._banker.table)
        if card == "plenty" and is_tracked:
            action = {"do": "play_card", "player": self.player, "card": card}
            self._with_cards(self.tr("Take two cards from the bank"), "take", action)
        elif card == "monopoly" and is_tracked:
            if goods := choose(self._page, self.tr("Take everyone’s"), _RESOURCES):
                self._monopolise(goods)
        elif card:
            self.enter("play_card", card=card)

    def _monopolise(self, goods: str) -> None:
        """Once unseen cards have changed hands, the books cannot tell who holds how many."""
        table = self._banker.table
        action = {"do": "play_card", "player": self.player, "card": "monopoly", "take": [goods]}
        if not state_of(table).has_unknown_cards:
            self._banker.enter(action)
            return
        counts, rows = dict[str, Choice](), list[QWidget]()
        for rival in table.seats:
            if rival != self.player and (size := hands.hand(table, rival).total()):
                counts[rival] = Choice({str(n): str(n) for n in range(min(size, 11) + 1)})
                rows += [controls.label(shorten(rival, 20), 11, bold=True), counts[rival]]

        def with_loot() -> dict[str, Any]:
            loot = [{"player": name, "count": int(n.value)} for name, n in counts.items()]
            return action | {"loot": loot}

        title = self.tr("How much {} does each hand over?").format(goods)
        controls.run_dialog(EntryDialog(self._page, self._banker, title, with_loot, *rows))

    def build_plant(self, cell: Cell) -> None:
        """Asking only when the cards are mixed would tell onlookers that they are."""
        held = hands.development_cards(self._banker.table, self.player)
        if held.total() <= PLANT_CARDS or not keeps_hands(self._banker.table):
            self.enter("build_plant", at=cell)
            return
        kinds = {card: card_name(card) for card in (*DECK, FACE_DOWN)}
        picks = [Choice(kinds) for _ in range(PLANT_CARDS)]
        action = {"do": "build_plant", "player": self.player, "at": cell}
        dialog = EntryDialog(
            self._page,
            self._banker,
            self.tr("The two cards that pay for the plant"),
            lambda: action | {"cards": [pick.value for pick in picks]},
            *picks,
            Peek(self._banker, self.player),
        )
        controls.run_dialog(dialog)

    def note_plant(self, player: str) -> None:
        """Books only. With no board, a plant is known by its resource."""
        built = state_of(self._banker.table).plants
        free = {goods: name for goods, name in _RESOURCES.items() if goods not in built}
        if goods := choose(self._page, self.tr("A plant for {}").format(shorten(player, 20)), free):
            self.enter("build_plant", player=player, resource=goods)

    def use_plant(self) -> None:
        own = state_of(self._banker.table).plants_of(self.player)
        plants = {goods: _RESOURCES[goods] for goods in own}
        goods = own[0] if len(own) == 1 else choose(self._page, self.tr("Which plant?"), plants)
        if goods:
            self.enter("use_plant", resource=goods)
