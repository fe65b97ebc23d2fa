from pathlib import Path

import pytest

from engine.core.errors import BoardwrightError
from engine.formats.tables.importing import import_table


@pytest.fixture
def bring(board):
    """Import a file with this content."""

    def call(content, name="loot.csv", into=None, **options):
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        return import_table(into or board, name, **options)

    return call


@pytest.fixture
def refusal(bring):
    def call(*arguments, **options):
        with pytest.raises(BoardwrightError) as caught:
            bring(*arguments, **options)
        return str(caught.value)

    return call
