"""Double entry: whatever one account gains, another loses, so all balances sum to nothing."""

from dataclasses import dataclass, field
from typing import NamedTuple

BANK = "bank"
CASH = "cash"


class Payment(NamedTuple):
    entry: int
    source: str
    target: str
    amount: int
    purpose: str


@dataclass
class Ledger:
    balances: dict[str, dict[str, int]] = field(default_factory=dict)
    """By asset, then by account."""

    def post(self, source: str, target: str, amount: int, asset: str = CASH) -> None:
        held = self.balances.setdefault(asset, {})
        held[source] = held.get(source, 0) - amount
        held[target] = held.get(target, 0) + amount

    def copy(self) -> "Ledger":
        return Ledger({asset: held.copy() for asset, held in self.balances.items()})

    def balance(self, account: str, asset: str = CASH) -> int:
        return self.balances.get(asset, {}).get(account, 0)
