"""Using the board's widgets with real clicks."""

from PySide6.QtTest import QTest

from tests.hands import LEFT, tap, tap_row


class BoardHand:
    def __init__(self, bench, qtbot):
        self.bench, self.qtbot = bench, qtbot
        self.site, self.canvas = bench.site, bench.canvas

    @property
    def runs(self):
        return self.bench.runs

    def click(self, *cells):
        for cell in cells:
            spot = self.canvas.to_screen(self.canvas.grid.centre(cell)).toPoint()
            QTest.mouseClick(self.canvas, LEFT, pos=spot)

    def pick(self, row):
        self.site.tiles.scrollToItem(self.site.tiles.item(row))
        tap_row(self.site.tiles, row)

    def lay(self, cell, *towards):
        """The first tile on offer whose track leads to just these hexes."""
        if self.site.cell != cell:
            self.click(cell)
        exits = {self.canvas.grid.sides(cell).index(near) for near in towards}
        offered = [lay.after.track.exits for lay in self.site.lays]
        assert exits in offered, self.site.note.text()
        self.pick(offered.index(exits))
        tap(self.site.lay_button)

    def best_run(self):
        tap(self.bench.run_button)
        tap(self.runs.best_button)
        return self.answer()

    def answer(self):
        self.qtbot.waitUntil(lambda: not self.runs.search.busy)
        return self.runs.run
