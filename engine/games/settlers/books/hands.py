"""Cards in the ledger. The bank's balance is minus what it has given out.

A hand is the cards that the player surely holds, and those of `UNKNOWN` kind. An unknown card can
be spent as any resource, so the books never refuse what the real cards allow.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated

from engine.books.actions import Refusal
from engine.books.events import Event
from engine.books.ledger import BANK
from engine.core import names
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.games.settlers import land
from engine.games.settlers.books.events import RESORTED, Handed
from engine.games.settlers.books.options import BANK_STOCK, DECK, FACE_DOWN, GOODS, UNKNOWN
from engine.games.settlers.books.state import SettlersState

Cards = Mapping[str, int]
Listed = Annotated[tuple[str, ...], Ask("Cards", refers="resources")]
"""As an action names them."""


def in_the_bank(state: SettlersState, goods: str) -> int:
    return max(0, BANK_STOCK + state.ledger.balance(BANK, goods))


def hand(state: SettlersState, account: str) -> Counter[str]:
    balance = state.ledger.balance
    if account == BANK:
        return +Counter({goods: in_the_bank(state, goods) for goods in GOODS})
    return +Counter({goods: balance(account, goods) for goods in (*GOODS, UNKNOWN)})


def development_cards(state: SettlersState, player: str) -> Counter[str]:
    return +Counter({card: state.ledger.balance(player, card) for card in (*DECK, FACE_DOWN)})


def in_words(cards: Cards) -> str:
    words = [f"{count} {card.replace('_', ' ')}" for card, count in cards.items() if count]
    return names.listing(words) or "nothing"


def resource_named(word: str) -> str:
    goods = UNKNOWN if names.fold(word) == UNKNOWN else land.harbor_goods(word)
    if goods not in (*GOODS, UNKNOWN):
        raise Impossible(f'"{names.shorten(word)}" is not a resource. {names.hint(word, GOODS)}')
    return goods


def read_cards(listed: Iterable[str]) -> Counter[str]:
    """From `["wood", "wood", "ore"]` or `["2 wood", "ore"]`."""
    cards: Counter[str] = Counter()
    for item in listed:
        count, _, rest = item.partition(" ")
        is_counted = bool(rest) and count.isdecimal() and len(count) < 4
        cards[resource_named(rest if is_counted else item)] += int(count) if is_counted else 1
    return +cards


def open_cards(listed: Iterable[str]) -> Counter[str]:
    """For cards that change hands face up."""
    cards = read_cards(listed)
    if cards[UNKNOWN]:
        raise Impossible("Everyone sees these cards. Name their resources.")
    return cards


def _payable(state: SettlersState, account: str, cards: Cards) -> Counter[str]:
    """As many of the cards as the account may hold."""
    held, wanted = hand(state, account), Counter(cards)
    unnamed, spare = wanted.pop(UNKNOWN, 0), held[UNKNOWN]
    paid = wanted & held
    for goods, missing in (wanted - held).items():
        paid[goods] += min(missing, spare)
        spare -= min(missing, spare)
    paid[UNKNOWN] = min(unnamed, held.total() - paid.total())
    return +paid


def _resorted(state: SettlersState, player: str, paid: Counter[str]) -> list[Event]:
    """Unknown cards that are shown turn known. Giving one unseen casts doubt on every kind."""
    held, events = hand(state, player), list[Event]()
    for goods in GOODS:
        shown = max(0, paid[goods] - held[goods])
        doubted = min(paid[UNKNOWN], max(0, held[goods] - paid[goods]))
        if shown or doubted:
            was, now = (UNKNOWN, goods) if shown else (goods, UNKNOWN)
            events.append(Handed(player, BANK, shown or doubted, RESORTED, was))
            events.append(Handed(BANK, player, shown or doubted, RESORTED, now))
    return events


def move(state: SettlersState, source: str, target: str, cards: Cards, purpose: str) -> list[Event]:
    """As many of them as the source has, so that an overruled payment leaves no hand below 0."""
    if not state.keeps_hands:
        return []
    paid = _payable(state, source, cards)
    events = [] if source == BANK else _resorted(state, source, paid)
    return events + [Handed(source, target, n, purpose, goods) for goods, n in paid.items()]


def shortage(state: SettlersState, account: str, cards: Cards, what: str) -> list[Refusal]:
    """It says neither which cards are missing nor how many, since others may be reading."""
    if not state.keeps_hands or _payable(state, account, cards) == +Counter(cards):
        return []
    who = "the bank" if account == BANK else account
    return [Refusal("cards-short", f"{what} takes cards that {who} does not have.")]
