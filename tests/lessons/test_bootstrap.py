"""The bootstrap."""

import math

import pytest

from minireg.further.bootstrap import bootstrap


def test_it_is_the_deviation_over_refits():
    """Each sample has two of the points, so b is (5, −1), (2, 2) and (−7, 5)."""
    X, y, samples = [[1, 1], [1, 2], [1, 3]], [4, 3, 8], [[0, 1, 1], [0, 0, 2], [2, 1, 2]]
    assert bootstrap(X, y, samples) == pytest.approx([math.sqrt(78 / 2), 3])


def test_a_sample_with_one_x_is_left_out_unless_most_are_like_it():
    X, y, samples = [[1, 1], [1, 2], [1, 3]], [4, 3, 8], [[0, 1, 1], [0, 0, 2], [2, 1, 2]]
    assert bootstrap(X, y, [[1, 1, 1]] * 3 + samples) == pytest.approx([math.sqrt(78 / 2), 3])
    for few in ([[1, 1, 1]] * 4 + samples, samples[:1]):
        with pytest.raises(ValueError, match="of the samples have a fit"):
            bootstrap(X, y, few)
