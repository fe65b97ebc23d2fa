import numpy as np
import pytest

from engine.photo.pixels import sample


@pytest.mark.parametrize("number", [np.complex64, np.complex128])
def test_colours_are_sampled_as_each_band_alone_is_even_off_the_edge(number):
    chance = np.random.default_rng(1)
    picture = chance.integers(0, 256, (9, 14, 3), np.uint8)[:, 1:]
    anywhere = chance.uniform(-3, 16, 400) + 1j * chance.uniform(-3, 12, 400)
    points = np.r_[anywhere, 0, 12, 8j, 12 + 8j].astype(number).reshape(4, -1)
    alone = np.stack([sample(picture[..., band], points) for band in range(3)], axis=-1)
    assert sample(picture, points) == pytest.approx(alone, abs=1e-3)
