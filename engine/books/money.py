"""Payments."""

from engine.books.events import Transfer
from engine.books.ruleset import Action, Decision, overdraft
from engine.books.state import Table
from engine.core.errors import Impossible
from engine.core.fields import Field, Values


def _transfer(table: Table, action: Values) -> Decision:
    source, target, amount = action["from"], action["to"], action["amount"]
    if source == target:
        raise Impossible("The payer and the payee are the same. Name two different accounts.")
    return Decision(
        [Transfer(source, target, amount, action["for"])], overdraft(table, source, amount)
    )


TRANSFER = Action(
    "transfer",
    "Pay",
    (
        Field("from", "From", "text", refers="accounts"),
        Field("to", "To", "text", refers="accounts"),
        Field("amount", "Amount", "whole", low=1),
        Field("for", "For", "text", ""),
    ),
    _transfer,
    figure="amount",
    any_time=True,
)
