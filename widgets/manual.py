"""The manual in a window."""

import re
from functools import cache

from PySide6.QtCore import QPoint, QSize, Qt, QUrl
from PySide6.QtGui import (
    QDesktopServices,
    QImage,
    QKeySequence,
    QPixmap,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import (
    QDialog,
    QLineEdit,
    QListWidgetItem,
    QTextBrowser,
    QWidget,
)

from engine.core import folders, names
from widgets import controls, layouts

INDEX = "README.md"
_PAGE = Qt.ItemDataRole.UserRole
_PICTURE_WIDTH = 680


def anchor(heading: str) -> str:
    """As a link names it."""
    return re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")


@cache
def pages() -> dict[str, str]:
    """The text of each by its file's name, in the order of the index."""
    folder = folders.bundled("docs")
    linked = re.findall(r"\]\(([\w-]+\.md)", (folder / INDEX).read_text("utf-8"))
    found = (folder / name for name in (INDEX, *linked))
    return {path.name: path.read_text("utf-8") for path in found if path.is_file()}


def _mend_header(table: QTextTable) -> None:
    """Straight after a block of code, Qt starts the first cell with an empty paragraph."""
    cell = table.cellAt(0, 0)
    cursor = cell.firstCursorPosition()
    if cursor.block() != cell.lastCursorPosition().block():
        cursor.deleteChar()
        cursor.setBlockFormat(QTextBlockFormat())


class _Reader(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        picture = QImage(str(folders.bundled("docs") / QUrl(name).path()))
        ratio = self.devicePixelRatioF()
        width = min(picture.width(), round(_PICTURE_WIDTH * ratio))
        scaled = QPixmap.fromImage(
            picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        )
        scaled.setDevicePixelRatio(ratio)
        return scaled

    def show_text(self, text: str, is_index: bool) -> None:
        document = self.document()
        document.setLayoutEnabled(False)  # or each change below lays the page out again
        document.setMarkdown(text)
        document.setDocumentMargin(18)
        while not (escaped := document.find("\\|")).isNull():
            escaped.insertText("|")  # Qt leaves a table's escape inside code
        block = document.begin()
        while block.isValid():
            cursor, look = QTextCursor(block), block.blockFormat()
            look.setNonBreakableLines(False)
            if look.headingLevel() > 1:
                look.setTopMargin(20)
            if look.headingLevel():
                look.setBottomMargin(8)
            cursor.setBlockFormat(look)
            block = block.next()
        for table in document.rootFrame().childFrames():
            if isinstance(table, QTextTable):
                _mend_header(table)
                rules = table.format()
                rules.setBorderCollapse(True)
                rules.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                rules.setBorderBrush(self.palette().mid())
                rules.setCellPadding(5)
                rules.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
                rules.setTopMargin(4)
                rules.setBottomMargin(10)
                if is_index:  # its tables read as one
                    halves = [QTextLength(QTextLength.Type.PercentageLength, 50)] * 2
                    rules.setColumnWidthConstraints(halves)
                table.setFormat(rules)
        document.setLayoutEnabled(True)

    def go_to(self, wanted: str) -> None:
        block = self.document().begin()
        while block.isValid():
            if block.blockFormat().headingLevel() and anchor(block.text()) == wanted:
                top = self.document().documentLayout().blockBoundingRect(block).top()
                self.verticalScrollBar().setValue(round(top))
                return
            block = block.next()


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(self.tr("Boardwright manual"))
        self.page, self._trail = "", list[str]()
        self.search = QLineEdit(
            placeholderText=self.tr("Search the manual"), clearButtonEnabled=True
        )
        self.search.setAccessibleName(self.tr("Search the manual"))
        self.contents = controls.listing(self.tr("Pages"), wrap=False)
        self.reader = _Reader(openLinks=False)
        self.reader.setAccessibleName(self.tr("The page"))
        self.contents.setFixedWidth(230)
        for name, text in pages().items():
            item = QListWidgetItem(text.partition("\n")[0].lstrip("# "), self.contents)
            item.setData(_PAGE, name)
            item.setSizeHint(QSize(0, 24))
        self._none_found = controls.add_note(self.contents, self.tr("No page has that."))
        self._none_found.setHidden(True)
        self._searched_from = 0
        self.back = controls.button(self.tr("Back"), self._go_back, "arrow-left")
        left = layouts.column(self.search, self.contents, self.back)
        layouts.row(left, (self.reader, 1), on=self)
        self.contents.currentItemChanged.connect(self._pick)
        self.reader.anchorClicked.connect(self._follow)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._find_next)
        controls.add_action(self, "", self.search.setFocus, QKeySequence.StandardKey.Find)
        controls.add_action(self, "", self.back.click, "Alt+Left")
        controls.add_action(self, "", self.close, "Ctrl+W")
        room = self.screen().availableGeometry()
        self.resize(1020, min(760, room.height() - 60))
        # Over the middle of a small dialog, its title bar could be off the screen.
        self.move(room.center() - self.rect().center() - QPoint(0, 15))

    def open_page(self, link: str) -> None:
        name, _, heading = link.partition("#")
        name = name or self.page
        if name != self.page:
            if self.page:
                self._trail.append(self.page)
            self.page = name
            self.reader.show_text(pages()[name], name == INDEX)
            self.contents.setCurrentRow(list(pages()).index(name))
            self.back.setEnabled(bool(self._trail))
            self._find_next()
        self.reader.go_to(heading)

    def _pick(self, item: QListWidgetItem | None) -> None:
        if item:
            self.open_page(item.data(_PAGE))

    def _go_back(self) -> None:
        self.page = ""
        self.open_page(self._trail.pop())

    def _follow(self, url: QUrl) -> None:
        if url.scheme():
            QDesktopServices.openUrl(url)
        elif url.path() in pages() or not url.path():
            self.open_page(f"{url.path()}#{url.fragment()}")

    def _filter(self, typed: str) -> None:
        having = [name for name, text in pages().items() if names.fold(typed) in names.fold(text)]
        for row, name in enumerate(pages()):
            self.contents.setRowHidden(row, name not in having)
        self._none_found.setHidden(bool(having))
        if len(typed) <= 1:
            self._searched_from = len(self._trail)
        if having and self.page not in having:
            self.open_page(having[0])
            del self._trail[self._searched_from + 1 :]  # the pages that half a word led to
        self.reader.moveCursor(QTextCursor.MoveOperation.Start)
        self._find_next()

    def _find_next(self) -> None:
        wanted, plainly = self.search.text().strip(), QTextDocument.FindFlag(0)
        if wanted and not self.reader.find(wanted, plainly):
            self.reader.moveCursor(QTextCursor.MoveOperation.Start)
            self.reader.find(wanted, plainly)


def show_manual(window: QWidget, link: str) -> Manual:
    own = Qt.FindChildOption.FindDirectChildrenOnly
    manual = window.findChild(Manual, options=own) or Manual(window)
    manual.show()
    manual.raise_()
    manual.activateWindow()
    manual.open_page(link if link.partition("#")[0] in pages() else INDEX)
    return manual
