"""Private companies, named for the towns and rivers of the map."""

from itertools import cycle

from engine.board.model import Record
from engine.games.rails18xx import lists
from engine.generate.towns import PlaceNamer

RULES = {"private_prices": [50, 200], "privates_from_phase": "3"}
_FIGURES = ((20, 5), (40, 10), (60, 15), (90, 20), (150, 20))
"""The price and the income of each. The last comes with a share."""
_CLOSING_TRAIN = "5"


def privates_of(towns: list[str], rivers: list[str], companies: list[Record]) -> list[Record]:
    """With their powers. `towns` has the largest first."""
    namer, small = PlaceNamer(), cycle(reversed(towns))
    river = next(filter(None, rivers), "")
    names = (
        f"{next(small)} Wagonway",
        f"{river} Bridge Company" if river else f"{next(small)} Turnpike",
        f"{next(small)} Coach Company",
        f"{towns[1]} Tramways",
        f"Bank of {towns[0]}",
    )
    rows = [
        {"name": namer.name(name), "price": price, "income": income, "closes_on": _CLOSING_TRAIN}
        for name, (price, income) in zip(names, _FIGURES, strict=True)
    ]
    company = companies[0].fields
    rows[-1]["text"] = f"Its buyer also gets one share of the {company['title']}."
    power = {"private": rows[-1]["name"], "does": "shares", "companies": [company["name"]]}
    privates = [Record(lists.PRIVATES.name, fields=row) for row in rows]
    return [*privates, Record(lists.POWERS.name, fields=power | {"amount": 1})]
