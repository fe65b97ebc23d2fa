"""Short ways to play 18xx in a test."""

from engine.formats.boxes import find_box
from engine.play.start import new_game


class Books:
    def __init__(self, path, box="", players=("Ann", "Bo", "Cy"), **options):
        rules = dict(find_box(box).rules) if box else {}
        self.session = new_game(path, players, rules="18xx", options=rules | options)

    def attempt(self, do, **values):
        return self.session.do({"do": do} | {k.rstrip("_"): v for k, v in values.items()})

    def do(self, do, **values):
        outcome = self.attempt(do, **values)
        assert outcome, outcome.reason
        return outcome.story

    def refused(self, do, **values):
        """The rules against it, or the reason if it is impossible."""
        before = self.shown
        outcome = self.attempt(do, **values)
        assert not outcome and self.shown == before
        return outcome.rules or outcome.reason

    @property
    def shown(self):
        return self.session.summary()

    def __getitem__(self, name):
        return (self.shown["players"] | self.shown["companies"])[name]

    def cash(self, *names):
        return [self[name]["cash"] for name in names]

    def start(self, company, price, president, *buyers):
        self.do("par", player=president, company=company, price=price)
        for buyer in buyers:
            self.do("buy", player=buyer, company=company)

    def set_cash(self, name, amount):
        gap = amount - self[name]["cash"]
        ends = ("bank", name) if gap > 0 else (name, "bank")
        if gap:
            self.do("transfer", from_=ends[0], to=ends[1], amount=abs(gap))

    def skip_to(self, stage):
        """Past turns that the test is not about."""
        while self.shown["stage"] != stage:
            self.do("next_round", force=True)

    def line(self, typed):
        outcome = self.session.do(self.session.read_line(typed))
        assert outcome, outcome.reason
        return outcome.story
