from types import SimpleNamespace

import numpy as np

from engine.photo.mileposts import _matches
from engine.photo.patches import OFFSETS


def test_a_mark_at_the_rim_of_its_cell_is_matched_there():
    mark = np.zeros(len(OFFSETS))
    mark[np.argmax(OFFSETS.real)] = 1
    cells = SimpleNamespace(ink=np.array([mark, 0 * mark]), colors=np.zeros((2, len(OFFSETS), 3)))
    (marked, bare), strength, _ = _matches(cells, mark)
    assert marked > 0.9 and bare == 0 and strength.round(3).tolist() == [1, 0]
