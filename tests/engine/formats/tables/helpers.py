import io
import zipfile

from openpyxl import Workbook


def deck(board, name):
    return [dict(card.fields) for card in board.cards if card.deck == name]


def workbook(change=lambda book: None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    change(book)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def with_xml(content, change):
    """The workbook with the XML of its sheets rewritten."""
    result = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            part = old.read(name)
            new.writestr(name, change(part) if "worksheets/" in name else part)
    return result.getvalue()
