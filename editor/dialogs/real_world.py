"""A new map from the real world: where, which game and how large, with a preview."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QWidget,
)

from editor.dialogs.city_list import CityList
from editor.dialogs.draft_preview import DraftPreview, draft_form
from editor.dialogs.region_box import RegionBox
from editor.dialogs.world_picker import WorldPicker
from engine.generate.request import (
    Draft,
    Request,
)
from engine.geo.boxes import GeoBox, read_box
from engine.geo.earth import earth_of
from engine.plugin.registry import game_named
from engine.render.scene import Scene
from widgets import controls, layouts
from widgets.forms import Form
from widgets.help_menu import add_help_key
from widgets.layouts import STRETCH


def _subject(request: Request) -> object:
    """Ticks outlast a change of size or seed, but of nothing else."""
    return request.game, request.region, request.bbox, request.cities


class RealWorldDialog(QDialog):
    def __init__(self, parent: QWidget | None, world: Scene) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("New map from the real world"))
        self.picker, self.region, self.box = WorldPicker(world), RegionBox(), QLineEdit()
        self.box.setAccessibleName(self.tr("Box"))
        self.box.setPlaceholderText(self.tr("west,south,east,north"))
        self.form, self.cities = self._settings(), CityList()
        self._listed: Request | None = None
        """What the list of cities is for."""
        self.preview = DraftPreview(self)
        self.stop_button = controls.button(self.tr("Cancel the preview"), self._stop)
        self.again_button = controls.button(self.tr("Preview"), self._schedule)
        self.buttons = controls.ok_and_cancel(self, self.tr("Create"))
        self.create_button = self.buttons.button(QDialogButtonBox.StandardButton.Ok)
        self._lay_out()
        self._connect()
        self.preview.tell(self.tr("Drag a box, or type a region's name."))
        self.region.setFocus()
        self.resize(1260, 660)
        add_help_key(self, "generate.md")

    def _settings(self) -> Form:
        form = draft_form((), {}, {})
        rows = form.layout()
        assert isinstance(rows, QFormLayout)
        rows.insertRow(0, controls.label(self.tr("Region")), self.region)
        rows.insertRow(1, controls.label(self.tr("or box")), self.box)
        return form

    def _lay_out(self) -> None:
        hint = self.tr("Drag a box. The wheel zooms; the right button pans.")
        order: list[QWidget] = []
        for art, tip, run in (
            ("zoom-in", self.tr("Zoom in"), partial(self.picker.zoom_by, 1.6)),
            ("zoom-out", self.tr("Zoom out"), partial(self.picker.zoom_by, 1 / 1.6)),
            ("maximize", self.tr("Whole world"), self.picker.fit),
        ):
            order.append(controls.button("", run, art, tip))
        zooms = layouts.row((controls.label(hint, muted=True), 1), *order)
        left = layouts.column((self.picker, 1), zooms, self.form)
        status = (self.preview.summary, 1), (self.preview.progress, 1)
        foot = layouts.row(STRETCH, *status, self.stop_button, self.again_button, self.buttons)
        grid = QGridLayout(self)
        grid.addLayout(left, 0, 0, 2, 1)
        grid.addWidget(self.preview, 0, 1)
        grid.addWidget(self.cities, 0, 2)
        grid.addLayout(foot, 1, 1, 1, 2)
        grid.setColumnStretch(0, 4)
        grid.setColumnStretch(1, 5)
        order += [self.region, self.box, *self.form.widgets.values(), self.preview.choices]
        order += [self.cities.search, self.cities.reset_button, self.cities.tree]
        controls.tab_order(*order, self.stop_button, self.again_button, *self.buttons.buttons())

    def _connect(self) -> None:
        self.picker.picked.connect(self._take_box)
        for typed, other in ((self.region, self.box), (self.box, self.region)):
            typed.textEdited.connect(other.clear)
            typed.textEdited.connect(self.preview.drop)
            typed.editingFinished.connect(self._schedule)
        self.region.returnPressed.connect(self._take_offer)
        if offers := self.region.completer():
            offers.activated.connect(self._take_name)
        self.preview.choices.itemClicked.connect(lambda item: self._take_name(item.text()))
        self.preview.choices.itemActivated.connect(lambda item: self._take_name(item.text()))
        self.form.edited.connect(self._schedule)
        self.cities.edited.connect(self._schedule)
        self.preview.drafted.connect(self._take_draft)
        self.preview.changed.connect(self._follow)

    def _take_draft(self, draft: Draft) -> None:
        self._listed = self.preview.asked
        labels = {kind.name: kind.label for kind in game_named(self.form.values()["game"]).places}
        used = (choice.kind for choice in draft.choices if choice.kind)
        sizes = {kind: labels.get(kind, kind.capitalize()) for kind in used}
        self.cities.show_choices(draft.choices, sizes)

    def _take_box(self, box: GeoBox) -> None:
        self.region.clear()
        self.box.setText(str(box))
        self._schedule()

    def _take_name(self, name: str) -> None:
        self.box.clear()
        self.region.setText(name)
        self._schedule()

    def _take_offer(self) -> None:
        """Enter again says yes to “Did you mean…?”"""
        if self.preview.choices.isVisible() and self._request() == self.preview.asked:
            self._take_name(self.preview.choices.currentItem().text())

    def _request(self) -> Request | None:
        values = self.form.values()
        region, box = self.region.text().strip(), self.box.text().strip()
        asked = Request(
            values["game"], region, box, values["seed"], values["size"], values["cities"] or None
        )
        if self._listed and _subject(self._listed) == _subject(asked):
            asked = replace(asked, ticked=self.cities.ticked)
        return asked if region or box else None

    def _follow(self) -> None:
        preview, scene = self.preview, self.preview.scene
        self.stop_button.setVisible(preview.is_busy)
        self.again_button.setVisible(not preview.asked and self._request() is not None)
        self.create_button.setEnabled(scene is not None)
        if scene and not self.box.text() and (earth := earth_of(scene.board)):
            self.picker.show_box(earth.box_under((0, 0, *scene.board.size)))

    def _stop(self) -> None:
        self.preview.drop()
        self.preview.tell(self.tr("The preview was cancelled."))

    def _schedule(self) -> None:
        if not self.isVisible() or (request := self._request()) == self.preview.asked:
            return
        if request is None:
            self.preview.drop()
            return
        if self._listed and _subject(self._listed) != _subject(request):
            self.cities.forget()
        self.preview.ask(request, keep_last=bool(request.ticked))
        with controls.reporting(self.preview.tell):
            self.picker.show_box(read_box(request.bbox) if request.bbox else None)

    def accept(self) -> None:
        """A figure that is still being typed counts, and then wants a preview of its own."""
        self._schedule()
        if self.preview.scene:
            super().accept()
