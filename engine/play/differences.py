"""Who gives and gets what, to turn one state of the table into another."""

from collections import Counter
from typing import Any

from engine.books.ledger import BANK
from engine.books.ruleset import Holdings, RuleSet, Thing
from engine.books.state import TABLE, GameState
from engine.core.names import listing

_MOST_NAMED = 12


def _holdings(rules: RuleSet[Any], state: GameState, account: str) -> Holdings:
    if account not in state.accounts:
        return Holdings()
    own = rules.correcting.holdings(state, account)
    things, facts = Counter(own.things), dict(own.facts)
    seen = rules.secrets.view(state, TABLE)
    for deck in seen.holders:
        things.update(Thing(f"{deck} card {card}") for card in seen.cards_of(account, deck))
    if player := state.players.get(account):
        facts |= {"colour": player.color, "turns to miss": str(player.turns_to_miss)}
    if account == BANK:
        facts |= {"seats": listing(state.seats, len(state.seats))}
    return Holdings(things, facts)


def _in_words(state: GameState, cash: int, things: Counter[Thing]) -> str:
    words = [state.money(cash)] if cash > 0 else []
    return listing(words + [thing.counted(n) for thing, n in things.items()], _MOST_NAMED)


def _changes(rules: RuleSet[Any], before: GameState, after: GameState, account: str) -> list[str]:
    was, now = _holdings(rules, before, account), _holdings(rules, after, account)
    changes = []
    if account != BANK:
        cash, things = after.cash(account) - before.cash(account), now.things.copy()
        things.subtract(was.things)
        gives, gets = _in_words(after, -cash, -things), _in_words(after, cash, +things)
        sides = [f"{verb} {what}" for verb, what in (("gives back", gives), ("gets", gets)) if what]
        changes += [", and ".join(sides)] if sides else []
    return changes + [
        f"{label}: {value or 'none'}, not {was.facts[label] or 'none'}"
        for label, value in now.facts.items()
        if was.facts.get(label, value) != value
    ]


def differences(rules: RuleSet[Any], before: GameState, after: GameState) -> list[list[str]]:
    """Rows of an account and what changes for it. The bank stands for the game as a whole."""
    rows = [
        [account, *changes]
        for account in dict.fromkeys([*before.accounts, *after.accounts])
        if (changes := _changes(rules, before, after, account))
    ]
    if (headline := rules.reports.headline(after)) != rules.reports.headline(before) and headline:
        rows.append([BANK, f"now: {headline}"])
    return rows
