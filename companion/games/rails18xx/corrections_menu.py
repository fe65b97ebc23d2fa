"""The ways to put right a mistake that is found turns later."""

from functools import partial

from PySide6.QtWidgets import QWidget

from companion.banker import Banker
from companion.games.rails18xx.controls import Panel
from companion.menus import Choice, offer
from engine.games.rails18xx.books.state import Company, by_price, market_of
from engine.games.rails18xx.laying.in_play import is_followed
from widgets import controls

_STEPS = {"Left": (0, -1), "Right": (0, 1), "Up": (-1, 0), "Down": (1, 0)}


def price_choices(panel: Panel, company: Company) -> list[Choice]:
    """A step each way from its square, or any price."""
    market, name, choices = market_of(panel.table), company.name, list[Choice]()
    for way, (down, right) in _STEPS.items() if company.spot else ():
        assert company.spot
        row, column = company.spot[0] + down, company.spot[1] + right
        if square := market.at((row, column)):
            step = panel.entry("set_price", company=name, row=row + 1, column=column + 1)
            choices.append((panel.tr("{}, to {}").format(panel.tr(way), square.price), step))
    typed = panel.form("set_price", company=name, price=company.price)
    return [*choices, (panel.tr("Type a price…"), typed)]


def _mend_board(parent: QWidget, banker: Banker) -> None:
    from companion.games.rails18xx.board.hex_dialog import MendingDialog

    controls.run_dialog(MendingDialog(parent, banker))


def mending_choices(panel: Panel, button: QWidget) -> list[Choice]:
    table, tr, window = panel.table, panel.tr, panel.window()
    markers: list[Choice] = [
        (
            tr("{} at {}…").format(company.name, company.price),
            partial(offer, window, button, price_choices(panel, company)),
        )
        for company in by_price(table)
        if company.price
    ]
    floated = [company for company in by_price(table) if company.floated]
    debts: list[Choice] = [
        (f"{c.name}…", panel.form("set_debt", company=c.name, amount=c.debt)) for c in floated
    ]
    trains: list[Choice] = [
        (f"{c.name}…", panel.form("set_trains", company=c.name, trains=list(c.trains)))
        for c in floated
    ]
    choices: list[Choice] = [(tr("An earlier entry"), panel.banker.history_wanted.emit)]
    if floated:
        choices.append((tr("A company’s trains…"), partial(offer, window, button, trains)))
    if floated and table.options["loan_track"]:
        choices.append((tr("A company’s debt…"), partial(offer, window, button, debts)))
    if markers:
        choices.append((tr("A share price…"), partial(offer, window, button, markers)))
    if is_followed(table):
        choices.append((tr("A tile or a token…"), partial(_mend_board, window, panel.banker)))
    return choices
