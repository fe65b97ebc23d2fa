"""The saved 18xx map that the editor's tests start from."""

from tests.helpers import FIXTURES, read

VALE = (FIXTURES / "format-1-18xx.toml").read_text("utf-8")


def vale(old="", new=""):
    assert old in VALE
    return read(VALE.replace(old, new, 1) if old else VALE + new)


def column(board, key, field):
    return [record.fields.get(field) for record in board.listed(key)]
