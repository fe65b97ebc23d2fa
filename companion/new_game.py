"""Starting a game: what is played, by whom, and under which options."""

import time
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from companion.dialogs import TableDialog
from companion.games import ask_for_layout, is_laid_out
from companion.options_form import OptionsForm, in_step, rules_of
from companion.seats import Seats
from companion.touch_controls import make_finger_sized
from engine.board.model import Map
from engine.books.state import MAX_NAME
from engine.core import files, folders, names
from engine.core.declared import field_of
from engine.core.errors import BoardwrightError
from engine.core.fields import Field, Values, under
from engine.formats.boxes import Box, all_boxes, read_box, save_box
from engine.formats.mapfile import PATTERNS, SUFFIXES, bundled_maps, load_map
from engine.play.journal import SUFFIX
from engine.play.start import check_box, new_game
from engine.plugin.game import Game
from engine.plugin.options import resolve_options
from engine.plugin.registry import all_games, game_named
from widgets import controls, layouts, settings
from widgets.appearance import ERROR
from widgets.forms import Form
from widgets.layouts import Scroller
from widgets.tasks import wait_for

_RECENT_MAPS = 4


class NewGameDialog(QDialog):
    def __init__(self, parent: QWidget | None, first: Map | Game | None) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Start a game"))
        controls.set_font(self, 11)
        self.path: Path | None = None
        """Where the game goes: the user's choice, and once accepted the file that was made."""
        recent = [path for path in settings.recent_files() if path.suffix.lower() in SUFFIXES]
        usual: list[Map | Game | Path] = [*all_games(), *recent[:_RECENT_MAPS]]
        usual += map(load_map, bundled_maps().values())
        self._bases: list[Map | Game | Path] = [*filter(None, [first])]
        self._bases += [other for other in usual if other != first]
        self.basis = controls.combo_box(self.tr("What is played"))
        self.boxes = controls.combo_box(self.tr("Title or box"))
        for basis in self._bases:
            self.basis.addItem(self._describe(basis))
        self.basis.addItem(self.tr("On another map…"))
        self.boxes.setMaxVisibleItems(14)
        self.seats = Seats()
        self.options = OptionsForm((), {})
        self._scroller = Scroller(sideways=False)
        self._scroller.setMinimumSize(330, 340)
        self.trouble = controls.label(wrap=True)
        self.trouble.setStyleSheet(f"color: {ERROR}")
        self._where = controls.label(
            self.tr("Saved after every entry, in Boardwright’s own folder."), muted=True
        )
        self._lay_out()
        make_finger_sized(self)
        self.resize(1100, 660)
        self._basis_chosen(0)
        self.basis.currentIndexChanged.connect(self._basis_chosen)
        self.boxes.activated.connect(self._box_chosen)
        self.seats.changed.connect(self._follow_cash)
        self.seats[0].name.setFocus()

    def _describe(self, basis: Map | Game | Path) -> str:
        if isinstance(basis, Path):
            return self.tr("On your map {}").format(names.shorten(basis.name, 40))
        if isinstance(basis, Game):
            return self.tr("{}, books only, for a boxed copy").format(basis.title)
        game = game_named(basis.game).title
        return self.tr("{}, on the map “{}”").format(game, names.shorten(basis.title, 40))

    def _lay_out(self) -> None:
        self._all_button, self._none_button = (
            controls.button(self.tr(text), partial(self._tick_all, ticked))
            for text, ticked in (("Keep track of everything", True), ("Only the books", False))
        )
        both = layouts.row((self._all_button, 1), (self._none_button, 1))
        save = controls.button(self.tr("Save these as a box…"), self._save_box)
        box = layouts.row(controls.label(self.tr("Title or box")), (self.boxes, 1), save)
        middle = layouts.row((self.seats, 3), (layouts.column(box, both, self._scroller), 4))
        middle.insertSpacing(1, 18)
        elsewhere = controls.button(self.tr("Elsewhere…"), self._choose_file)
        answers = controls.ok_and_cancel(self, self.tr("Start"))
        bottom = layouts.row(self._where, elsewhere, (answers, 1))
        start = answers.button(answers.StandardButton.Ok)
        self.seats.again_button.clicked.connect(lambda: start.setFocus())
        self.layout_button = controls.button(
            self.tr("Tap in tonight’s board…"), self._tap_in_board, "hexagon"
        )
        top = layouts.row((self.basis, 1), self.layout_button)
        layouts.column(top, middle, self.trouble, bottom, on=self)

    def _open_map(self, index: int) -> int:
        """A recent one, or any. Returns its row, or the first if it did not open."""
        listed = self._bases[index] if index < len(self._bases) else None
        title, kinds = self.tr("Play on a map"), f"{self.tr('Maps')} ({PATTERNS})"
        path = (
            listed
            if isinstance(listed, Path)
            else controls.ask_open_path(self, title, settings.last_folder(), kinds)
        )
        board = None
        with controls.reporting(self):
            board = path and wait_for(
                self, self.tr("Opening…"), lambda _: load_map(path), can_cancel=False
            )
        if not board:
            return 0
        self._bases[index : index + 1] = [board]
        if listed:
            self.basis.removeItem(index)
        self.basis.insertItem(index, self._describe(board))
        return index

    def _basis_chosen(self, index: int) -> None:
        if index == len(self._bases) or isinstance(self._bases[index], Path):
            self.basis.blockSignals(True)
            self.basis.setCurrentIndex(index := self._open_map(index))
            self.basis.blockSignals(False)
        basis = self._bases[index]
        assert not isinstance(basis, Path)
        self._board = basis if isinstance(basis, Map) else None
        self._game = game_named(basis.game) if isinstance(basis, Map) else basis
        books = self._game.books
        self.seats.ask_for_cash(books.has_money)
        is_playable = not self._board or self._board.grid is not None
        self.layout_button.setVisible(is_laid_out(self._game) and is_playable)
        switches = [s for s in books.all_switches if self._board or s not in books.board_switches]
        self.options = OptionsForm([*under("Keep track of", *switches), *rules_of(books)], {})
        for button in (self._all_button, self._none_button):
            button.setVisible(len(switches) > 1)
        self.options.edited.connect(self._tick_what_follows)
        self._scroller.setWidget(self.options)
        self._scroller.setMinimumWidth(max(330, self.options.minimumSizeHint().width() + 24))
        self._list_boxes()
        if (
            self._boxes
            and not self._board
            and books.has_money
            and not field_of(self._game.options.kind, "start_cash").default
        ):
            self.boxes.setCurrentIndex(1)  # with no box there would be no money to play with
        self._box_chosen()
        # The options are made afresh, which would put them after Start and Cancel.
        controls.tab_order(self._none_button, *self.options.widgets.values())

    def _tap_in_board(self) -> None:
        if not (board := ask_for_layout(self, self._game, self._board)):
            return
        index, chosen = self.basis.currentIndex(), self.options.values() if self._board else {}
        self._bases.insert(index, board)
        self.basis.blockSignals(True)
        self.basis.insertItem(index, self.tr("{}, on tonight’s board").format(self._game.title))
        self.basis.setCurrentIndex(index)
        self.basis.blockSignals(False)
        self._basis_chosen(index)
        self.options.set_values(self.options.values() | chosen)

    def _tick_all(self, ticked: bool) -> None:
        ticks = {
            switch.key: (ticked and switch.key != "dice") or switch.default
            for switch in self._game.books.all_switches
        }
        self.options.set_values(self.options.values() | ticks)

    def _tick_what_follows(self, key: str) -> None:
        self.options.set_values(in_step(self._game.books, self.options.values(), key))
        self._follow_cash()

    def _list_boxes(self, *opened: Box) -> None:
        self._boxes = [*opened, *(box for box in all_boxes() if box.game == self._game.name)]
        self.boxes.clear()
        self.boxes.addItem(self.tr("The map’s own rules" if self._board else "The usual rules"))
        self.boxes.addItems([names.shorten(box.name, 30) for box in self._boxes])
        self.boxes.addItem(self.tr("A box in a file…"))

    def _open_box(self) -> None:
        kinds, chosen = f"{self.tr('Boxes')} (*.toml)", 0
        path = controls.ask_open_path(self, self.tr("Open a box"), settings.last_folder(), kinds)
        with controls.reporting(self):
            if path:
                self._list_boxes(read_box(path))
                chosen = 1
        self.boxes.setCurrentIndex(chosen)

    def _box_rules(self) -> Values:
        return self._boxes[self.boxes.currentIndex() - 1].rules if self.boxes.currentIndex() else {}

    def _box_chosen(self) -> None:
        if self.boxes.currentIndex() > len(self._boxes):
            self._open_box()
        books, given = self._game.books, self._box_rules()
        try:
            if self.boxes.currentIndex():
                check_box(self._boxes[self.boxes.currentIndex() - 1], self._game, self._board)
            if self._board:
                given = {**books.board_switched_on(self._board), **given}
            options = resolve_options(self._game, self._board, given)
        except BoardwrightError as error:
            if self.boxes.currentIndex():
                self.boxes.setCurrentIndex(0)
                self._box_chosen()
            self.trouble.setText(str(error))
            return
        self.options.set_values(in_step(books, options))
        self._follow_cash()

    def _follow_cash(self) -> None:
        with controls.reporting(self.trouble.setText):
            options = resolve_options(self._game, self._board, self._chosen_options())
            self.trouble.clear()
            players = max(1, len(self.seats.taken))
            self.seats.follow_cash(self._game.options.opening_cash(options, players))

    def _chosen_options(self) -> Values:
        return {**self._box_rules(), **self.options.values()}

    def _save_box(self) -> None:
        form = Form([Field("name", self.tr("Name"), "text", "")], {})
        note = self.tr("These options will be in the list of boxes next time.")
        accepted = controls.run_dialog(TableDialog(self, self.tr("Save a box"), form, note))
        if accepted and (name := form.value("name")[:MAX_NAME].strip()):
            with controls.reporting(self.trouble.setText):
                save_box(Box(name, self._game.name, self._chosen_options()))
                self._list_boxes()
                self.boxes.setCurrentIndex(1 + [box.name for box in self._boxes].index(name))

    def _title(self) -> str:
        if self.boxes.currentIndex() and not self._board:
            return self._boxes[self.boxes.currentIndex() - 1].name
        return (self._board or self._game).title

    def _stem(self) -> str:
        return f"{names.file_stem(self._title())}-{time.strftime('%Y-%m-%d')}"

    def _choose_file(self) -> None:
        suggested = settings.last_folder() / (self._stem() + SUFFIX)
        if path := controls.ask_save_path(
            self, self.tr("Where to keep the game"), suggested, self.tr("Games"), replace=False
        ):
            self.path = path
            self._where.setText(
                self.tr("Saved after every entry, as {}.").format(names.shorten(path.name, 30))
            )

    def accept(self) -> None:
        self.setFocus()  # so that a figure still being typed counts
        seats = self.seats.taken
        if not seats:
            self.trouble.setText(self.tr("Type the players’ names."))
            self.seats[0].name.setFocus()
            return
        start = partial(
            new_game,
            players=[name for name, _ in seats],
            board=self._board,
            rules=None if self._board else self._game.name,
            options=self._chosen_options(),
            cash={name: seat.cash.value() for name, seat in seats if self._game.books.has_money},
            colors={name: seat.color.currentText() for name, seat in seats},
            title=self._title(),
        )
        with controls.reporting(self.trouble.setText):
            path = self.path or files.unused_path(
                folders.user_folder() / "games", self._stem(), SUFFIX
            )
            wait_for(self, self.tr("Starting…"), lambda _: start(path).close(), can_cancel=False)
            self.path = path
            self.seats.remember()
            super().accept()
