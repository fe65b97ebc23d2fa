"""The entries that need a question or two first."""

from collections.abc import Callable, Sequence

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
from engine.books.actions import Offer
from engine.books.events import TurnBegan
from engine.books.ledger import BANK
from engine.core.fields import Values
from engine.core.names import shorten
from engine.games.settlers.books import (
    corrections,
    hands,
    offers,
    proposals,
    reports,
    robber,
    trading,
)
from engine.games.settlers.books.events import Thrown
from engine.games.settlers.books.options import DECK, FACE_DOWN, GOODS, PIECES, PLANT_CARDS, UNKNOWN
from engine.games.settlers.books.state import SettlersState
from widgets import controls

_ROLLS_LISTED = 18
_RESOURCES = {goods: goods.capitalize() for goods in GOODS}


class Prompts(QObject):
    piece_missed = Signal(str, str)

    def __init__(self, banker: Banker[SettlersState], page: QWidget) -> None:
        super().__init__(page)
        self._banker, self._page = banker, page
        self.chosen = ""
        """Who was last tapped, for a table that does not follow turns."""

    @property
    def player(self) -> str:
        state = self._banker.state
        return state.acting or (self.chosen if self.chosen in state.seats else state.seats[0])

    def offers(self, *groups: str) -> list[Offer]:
        return self._banker.offers(self.player, *groups)

    def _pick(self, title: str, among: Sequence[Offer], *above: QWidget) -> Offer | None:
        """With no question where there is only one."""
        if len(among) == 1:
            return among[0]
        labelled = {offer.label: offer for offer in among}
        return labelled.get(
            choose(self._page, title, {text: text for text in labelled}, *above) or ""
        )

    def _ask(self, title: str, offer: Offer, values: Callable[[], Values], *rows: QWidget) -> None:
        dialog = EntryDialog(
            self._page, self._banker, title, lambda: offer.action.as_json() | dict(values()), *rows
        )
        dialog.say(offer.against, is_refusal=True)
        controls.run_dialog(dialog)

    def _with_cards(self, title: str, offer: Offer, player: str) -> None:
        if not offer.asks:
            self._banker.enter(offer.action)
            return
        picker = CardPicker(self.tr("Tap each card"), may_be_unseen=offer.asks[0] == "cards")
        peek = Peek(self._banker, player)
        self._ask(title, offer, lambda: {offer.asks[0]: picker.listed()}, picker, peek)

    def _offer_a_look(self, title: str, since: int) -> None:
        """At the card that the app has just picked, if it did. Nobody else has seen it."""
        entry = self._banker.last_entry
        is_secret = entry.number > since and not self._banker.state.winner
        if is_secret and entry.draws:
            peek = Peek(self._banker, self.player, one_card=True)
            choose(self._page, title.format(shorten(self.player, 20)), {}, peek)

    def look_at(self, player: str) -> None:
        state = self._banker.state
        lines = [self.tr("Points: {}.").format(reports.points_in_words(state, player) or "–")]
        lines += [reports.status(state, player), reports.rates_in_words(state, player)]
        about = controls.label("\n".join(filter(None, lines)), 12, wrap=True)
        options = (
            {"hand": self.tr("Correct this hand…")}
            if self._banker.offers(player, offers.MEND)
            else {}
        )
        options |= {"count": self.tr("Correct knights or chits…")} if state.has_board else {}
        if state.has_board and not state.setting_up:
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
            lambda: corrections.FixRoll(int(total.value), int(which.value)).as_json(),
            controls.label(self.tr("Which roll? The newest is first."), 11, bold=True),
            which,
            controls.label(self.tr("The dice really showed"), 11, bold=True),
            total,
        )
        controls.run_dialog(dialog)

    def _recount(self, player: str) -> None:
        title = self.tr("Correct {}’s count").format(shorten(player, 20))
        if count := self._pick(title, self._banker.offers(player, offers.COUNT)):
            self._banker.enter(count.action)

    def _correct(self, player: str) -> None:
        way = Choice({"to": self.tr("From the bank"), "from": self.tr("To the bank")})
        picker = CardPicker(self.tr("Tap each card"), may_be_unseen=True)
        self._ask(
            self.tr("Correct {}’s hand").format(shorten(player, 20)),
            self._banker.offers(player, offers.MEND)[0],
            lambda: {"cards": picker.listed(), "from": BANK, "to": BANK, way.value: player},
            way,
            picker,
            Peek(self._banker, player),
        )

    def discards(self) -> dict[str, Offer]:
        seats = self._banker.state.seats
        return {name: due for name in seats for due in self._banker.offers(name, offers.DISCARD)}

    def discard(self) -> None:
        player, offer = next(iter(self.discards().items()))
        self._with_cards(offer.label, offer, player)

    def bribe(self) -> None:
        for offer in self.offers(offers.SEND_AWAY):
            self._with_cards(offer.label, offer, self.player)

    def rob(self, cell: Cell) -> None:
        state = self._banker.state
        thefts = list(offers.robberies(state, self.player, cell))
        if not thefts[0].asks:
            self._banker.enter(thefts[0].action)
            return
        victim = Choice({name: name for name in robber.victims(state, self.player, cell)})
        card = Choice(
            {"": self.tr("The app picks"), UNKNOWN: self.tr("A real card, unseen"), **_RESOURCES}
        )
        before = state.entry
        rows = (victim, controls.label(self.tr("The card"), 11, bold=True), card)
        self._ask(
            self.tr("Steal from"),
            thefts[0],
            lambda: {"victim": victim.value, "card": card.value},
            *rows,
        )
        self._offer_a_look(self.tr("The card that {} stole"), before)

    def trade(self) -> None:
        """A player with no phone answers a proposal here."""
        state, player = self._banker.state, self.player
        answers = {
            f"{shorten(name, 12)}: {offer.label}": offer
            for name in state.seats
            for offer in self._banker.offers(name, proposals.ANSWER)
        }
        if answers:
            other = self.tr("Another trade…")
            wish = choose(
                self._page, self.tr("Proposed"), {each: each for each in (*answers, other)}
            )
            if wish in answers:
                self._banker.enter(answers[wish].action)
            if wish != other:
                return
        partner = Choice({BANK: self.tr("The bank")} | {n: n for n in state.seats if n != player})
        name = shorten(player, 20)
        give, get = (CardPicker(self.tr(side).format(name)) for side in ("{} gives", "{} gets"))
        rates = controls.label(points=11, muted=True)

        def change_partner() -> None:
            with_bank = partner.value == BANK
            if with_bank or give.steps:
                give.clear()
            give.steps = trading.rates(state, player) if with_bank else {}
            rates.setText(reports.rates_in_words(state, player) if with_bank else "")

        def deal() -> Values:
            return {"with": partner.value, "give": give.listed(), "get": get.listed()}

        partner.changed.connect(change_partner)
        change_partner()
        rows = partner, give, get, rates, Peek(self._banker, player)
        self._ask(self.tr("{} trades with").format(name), self.offers(offers.TRADE)[0], deal, *rows)

    def buy_card(self) -> None:
        if purchase := self._pick(self.tr("Buy a development card"), self.offers(offers.BUY)):
            before = self._banker.state.entry
            self._banker.enter(purchase.action)
            self._offer_a_look(self.tr("The card that {} bought"), before)

    def play_card(self) -> None:
        peek = Peek(self._banker, self.player)
        play = self._pick(self.tr("Play a development card"), self.offers(offers.PLAY), peek)
        if play and "take" in play.choices:
            if goods := choose(self._page, self.tr("Take everyone’s"), _RESOURCES):
                self._monopolise(play, goods)
        elif play:
            self._with_cards(self.tr("Take two cards from the bank"), play, self.player)

    def _monopolise(self, offer: Offer, goods: str) -> None:
        """Once unseen cards have changed hands, the books cannot tell who holds how many."""
        state = self._banker.state
        if "loot" not in offer.asks:
            self._banker.enter(offer.action.as_json() | {"take": [goods]})
            return
        counts, rows = dict[str, Choice](), list[QWidget]()
        for rival in state.seats:
            if rival != self.player and (size := hands.hand(state, rival).total()):
                counts[rival] = Choice({str(n): str(n) for n in range(min(size, 11) + 1)})
                rows += [controls.label(shorten(rival, 20), 11, bold=True), counts[rival]]

        def with_loot() -> Values:
            loot = [{"player": name, "count": int(n.value)} for name, n in counts.items()]
            return {"take": [goods], "loot": loot}

        self._ask(
            self.tr("How much {} does each hand over?").format(goods), offer, with_loot, *rows
        )

    def build_plant(self, cell: Cell) -> None:
        offer = offers.plant_on(self._banker.state, self.player, cell)
        if not offer.asks:
            self._banker.enter(offer.action)
            return
        kinds = {card: card_name(card) for card in (*DECK, FACE_DOWN)}
        picks = [Choice(kinds) for _ in range(PLANT_CARDS)]
        title = self.tr("The two cards that pay for the plant")
        peek = Peek(self._banker, self.player)
        self._ask(title, offer, lambda: {"cards": [pick.value for pick in picks]}, *picks, peek)

    def note_plant(self, player: str) -> None:
        """Books only. With no board, a plant is known by its resource."""
        title = self.tr("A plant for {}").format(shorten(player, 20))
        if plant := self._pick(title, self._banker.offers(player, offers.PLANT)):
            self._banker.enter(plant.action)

    def use_plant(self) -> None:
        if use := self._pick(self.tr("Which plant?"), self.offers(offers.USE)):
            self._banker.enter(use.action)
