"""The print window's form. It shows only what matters for what is being printed."""

from dataclasses import asdict
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDoubleSpinBox, QLineEdit, QWidget

from engine.board import themes
from engine.board.hexes import Point
from engine.board.model import Map
from engine.components import printer_shift, settings
from engine.core.errors import BoardwrightError
from engine.core.fields import Field
from engine.plugin.pieces import SIZES
from engine.render.pages import PAPER_NAMES
from engine.render.print.job import GROUPS_OF
from widgets import controls, layouts
from widgets import settings as remembered
from widgets.forms import Form
from widgets.layouts import STRETCH

LOOK_FIELDS = (settings.THEME, settings.LEGEND)
SIZE_LABELS = {
    name: f"{name.title()}, {cut.width:.0f} × {cut.height:.0f} mm" for name, cut in SIZES.items()
}
LABELS = (
    PAPER_NAMES
    | SIZE_LABELS
    | {name: themes.palette(name).title for name in themes.NAMES}
    | {
        "board": "The board",
        "cards": "Cards",
        "tiles": "Tiles and tokens",
        "pieces": "All pieces but the cards",
        "all": "The whole game",
        "calibration": "A calibration sheet",
        "overlap": "Overlap, to glue",
        "butt": "Butt, to laminate",
        themes.OWN: "As on the screen",
        "": "As designed",
        "custom": "Custom",
        "fronts": "Fronts only",
        "long-edge": "Both, long edge",
        "short-edge": "Both, short edge",
        "fold": "Fold-over",
        "shared": "Shared cuts",
        "marks": "Bleed and crop marks",
    }
)
_SHIFTS = tuple(
    Field(
        key, label, "number", 0.0, low=-printer_shift.MOST_MM, high=printer_shift.MOST_MM, unit="mm"
    )
    for key, label in (("right", "Shift backs right"), ("down", "Shift backs down"))
)
_TIPS = {
    "join": "How the board’s pages are put together.",
    "hex_mm": "Prints the board larger or smaller. Tiles keep their size.",
    "full_rectangle": "Prints the full rectangle, with the pages that have nothing to play on.",
    "only": "For a reprint: numbers, ranges, titles or sets, with commas between.",
    "sides": "Fold-over gives cards their backs on a printer that prints one side only.",
    "cuts": "With shared cuts, one cut parts two cards. Crop marks take more paper and cuts.",
    "bleed_mm": "Colour beyond the cut, so that a slip of the scissors leaves no white.",
    "safe_mm": "You are told of text that is nearer to the cut than this.",
    "margin_mm": "The rim of the paper that your printer cannot reach.",
    "guides": "Draws the safe zone on every card, for a proof.",
}


class PrintOptionsForm(QWidget):
    changed = Signal()
    failed = Signal(str)

    def __init__(self, board: Map) -> None:
        super().__init__()
        self._has_grid = bool(board.grid)
        self.edits: dict[str, object] = {}
        """The settings that the user has changed, to keep in the map."""
        self._has_optional = False
        values = asdict(settings.settings_of(board, {}, remembered.usual_paper()))
        size = values["card_size"]
        values["size"] = size if size in ("", *SIZES) else "custom"
        fields = (
            Field("what", "Print", "choice", "board", choices=tuple(GROUPS_OF)),
            settings.PAPER,
            settings.THEME,
            *settings.BOARD_FIELDS,
            settings.OPTIONAL,
            Field("only", "Only these", "text", ""),
            Field("size", "Card size", "choice", "", choices=("", *SIZES, "custom")),
            Field("card_size", "Width × height", "text", ""),
            *settings.SHEET_FIELDS[1:2],
            Field("turn", "Sides", "choice", settings.TWO_SIDED[0], choices=settings.TWO_SIDED),
            *_SHIFTS,
            *settings.SHEET_FIELDS[2:],
        )
        self.form = Form(fields, values, labels=LABELS)
        for key, widget in self.form.widgets.items():
            if isinstance(widget, QLineEdit):
                widget.setPlaceholderText(
                    self.tr("All. Or numbers and titles: 1-9, Tax") if key == "only" else "60 x 90"
                )
            elif isinstance(widget, QDoubleSpinBox):
                widget.setSingleStep(0.5)
                widget.setSpecialValueText(self.tr("As drawn") if key == "hex_mm" else "")
        for key, tip in _TIPS.items():
            self.form.widgets[key].setToolTip(controls.tooltip(self.tr(tip)))
        self.advice = controls.label(muted=True, wrap=True)
        self.form.edited.connect(self._edited)
        layouts.column(self.form, self.advice, STRETCH, on=self).setContentsMargins(0, 0, 4, 0)
        self._follow()

    @property
    def what(self) -> str:
        return str(self.form.value("what"))

    @property
    def only(self) -> str:
        return str(self.form.value("only")) if GROUPS_OF[self.what] else ""

    @property
    def shift(self) -> Point:
        return self.form.value("right"), self.form.value("down")

    @property
    def edge(self) -> str:
        sides = str(self.form.value("turn" if self.what == "calibration" else "sides"))
        return sides if sides in settings.TWO_SIDED else settings.TWO_SIDED[0]

    def values(self) -> dict[str, Any]:
        values = self.form.values()
        if values["size"] != "custom":
            values["card_size"] = values["size"]
        if self.what == "calibration":
            values["sides"] = self.edge
        return {field.key: values[field.key] for field in settings.FIELDS}

    def offer_optional(self, labels: list[str]) -> None:
        """The tick is there only for a game that has such sheets, and its tip names them."""
        self._has_optional = bool(labels)
        self.form.widgets["optional"].setToolTip(controls.tooltip(", ".join(labels)))
        self._follow(keep_shift=True)

    def _edited(self, key: str) -> None:
        values = self.values()
        key = "card_size" if key == "size" else key
        if key in values:
            self.edits[key] = values[key]
        if key == "what":
            self._offer_edge()
        if key == "paper" and values["paper"] != "single":
            remembered.settings().setValue("print/paper", values["paper"])
        try:
            if key in ("right", "down"):
                printer_shift.remember_shift(self.edge, self.shift)
        except BoardwrightError as error:
            self.failed.emit(str(error))
        self._follow(keep_shift=key in ("right", "down"))
        self.changed.emit()

    def _offer_edge(self) -> None:
        """A calibration sheet starts out turned the way that the cards are."""
        if (sides := self.form.value("sides")) in settings.TWO_SIDED:
            self.form.set_values(self.form.values() | {"turn": sides})

    def _follow(self, keep_shift: bool = False) -> None:
        values, shown = self.form.values(), {"what", "paper"}
        if not keep_shift:
            try:
                right, down = printer_shift.remembered_shift(self.edge)
                self.form.set_values(values | {"right": right, "down": down})
            except BoardwrightError as error:
                self.failed.emit(str(error))
        if self.what in ("board", "all"):
            shown |= {"theme", "legend"} | ({"hex_mm"} if self._has_grid else set())
            shown |= {"join", "full_rectangle"} if values["paper"] != "single" else set()
        if self.what == "all" and self._has_optional:
            shown.add("optional")
        if GROUPS_OF[self.what]:
            shown |= {"theme", "only", *(field.key for field in settings.SHEET_FIELDS[1:])}
        if "cards" in GROUPS_OF[self.what]:
            shown |= {"size", "card_size"} if values["size"] == "custom" else {"size"}
        if self.what == "calibration":
            shown |= {"turn", "right", "down"}
        elif "sides" in shown and values["sides"] in settings.TWO_SIDED:
            shown |= {"right", "down"}
        self.form.show_only(shown)
        self.advice.setText(self._advice(is_two_sided="right" in shown))

    def _advice(self, is_two_sided: bool) -> str:
        if self.what == "calibration":
            return self.tr(
                "Print this on both sides of one sheet, and hold it against a light. Enter its two "
                "figures above: they are remembered for your printer."
            )
        if is_two_sided:
            return self.tr("If backs miss their fronts, choose “A calibration sheet” under Print.")
        if self.what == "board":
            return self.tr("For the cards and pieces too, choose “The whole game” under Print.")
        return ""
