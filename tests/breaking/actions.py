"""Random actions that are near enough to sense for many to be accepted."""

from tests.breaking.mangling import NUMBERS, odd_value

_SMALL = [0, 1, 1, 1, 2, 2, 3, 4, 5, 7, 10, 20, 67, 100, 500]


def _texts_in(data):
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict):
        yield from _texts_in([*data, *data.values()])
    elif isinstance(data, list | tuple):
        for item in data:
            yield from _texts_in(item)


class Actor:
    """Learns which actions work, from the declared fields and the words of the game's state."""

    def __init__(self, random, session):
        self.random, self.session, self.board = random, session, session.board
        self.actions = list(session.referee.actions.values())
        self.options = session.game.options.fields
        self.known = {}
        self.cell = (2, 2)
        self.look()

    def look(self):
        summary = self.session.summary()
        options = summary.pop("options")
        self.words = list(_texts_in(summary)) + list(_texts_in(list(options.values())))[:300]
        self.words += list("123456")

    def accepted(self, action):
        for key, value in action.items():
            self.known.setdefault(key, []).append(value)

    def action(self):
        random = self.random
        action = random.choice(self.actions)
        if action.do == "leave" and random.random() < 0.6:
            action = random.choice(self.actions)
        made = {"do": action.do, "force": random.random() < 0.7} | self._values(action.fields())
        if action.do == "set_option":
            option = random.choice(self.options)
            made |= {"option": option.key, "value": self._value(option)}
        elif action.do == "answer":
            made["player"] = random.choice([None, *self.session.state.players])
        return made

    def _values(self, fields):
        given = (f for f in fields if self.random.random() < (0.99 if f.default is None else 0.5))
        return {field.key: self._value(field) for field in given}

    def _value(self, field):
        random, some = self.random, range(self.random.choice([0, 1, 1, 2, 2, 3, 4]))
        if random.random() < 0.03:
            return odd_value(random)
        if field.key in self.known and random.random() < 0.2:
            return random.choice(self.known[field.key])
        makers = {
            "flag": lambda: random.random() < 0.5,
            "choice": lambda: random.choice(field.choices),
            "color": lambda: "red",
            "text": lambda: self._word(field),
            "names": lambda: [self._word(field) for _ in some],
            "name_lists": lambda: [[self._word(field) for _ in some] for _ in some],
            "wholes": lambda: [random.choice(_SMALL) for _ in some],
            "cell": lambda: self._cells(1)[0],
            "cells": lambda: self._cells(len(some)),
            "cell_lists": lambda: [self._cells(len(some)) for _ in some],
            "records": lambda: [self._values(field.parts) for _ in some],
        }
        if field.type in makers:
            return makers[field.type]()
        if field.key == "seconds":
            return 0.1
        if field.key == "entry":
            return random.randint(0, self.session.state.entry + 1)
        return random.choice(_SMALL if random.random() < 0.85 else [*NUMBERS, -2, field.high])

    def _word(self, field):
        state, board = self.session.state, self.board
        pools = {
            "players": list(state.players),
            "accounts": state.accounts,
            "companies": list(state.company_colors),
            "decks": list(state.holders),
        }
        any_pool = [self.words, self.words, state.accounts, list("23456789")]
        any_pool += [list(cards) for cards in state.holders.values()]
        if board:
            any_pool += [[place.name for place in board.places]] * 2
        if field.key in ("cards", "give", "get", "take"):
            any_pool += [["wood", "brick", "wool", "grain", "ore"]] * 6
        return self.random.choice(pools.get(field.refers) or self.random.choice(any_pool) or ["x"])

    def _cells(self, count):
        """A walk that starts at a place, or near where the last one ended."""
        random, grid = self.random, self.board and self.board.grid
        spots = grid and [*self.board.places, *self.board.hexes]
        if spots and random.random() < 0.3:
            self.cell = random.choice(spots).at
        cells = [self.cell]
        while len(cells) < count:
            step = random.choice([(0, 1), (1, 0), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1)])
            cells.append((cells[-1][0] + step[0], cells[-1][1] + step[1]))
        self.cell = random.choice(cells)
        return [list(cell) for cell in cells]
