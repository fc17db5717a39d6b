import math
from fractions import Fraction as F

import pytest
from minireg.further.in_brief import bootstrap, mae, min_max


def test_misses_of_either_sign_add():
    assert mae([F(4), 3, 8], [3, 5, 7]) == F(4, 3)


def test_min_max_maps_each_training_column_to_0_and_1():
    assert min_max([[3, -8], [7, 2], [4, 0]])([[3, 2], [9, -3]]) == [[0, 1], [1.5, 0.5]]


def test_the_bootstrap_is_the_deviation_over_refits():
    """Each sample has two of the points, so b is (5, −1), (2, 2) and (−7, 5)."""
    X, y, samples = [[1, 1], [1, 2], [1, 3]], [4, 3, 8], [[0, 1, 1], [0, 0, 2], [2, 1, 2]]
    assert bootstrap(X, y, samples) == pytest.approx([math.sqrt(78 / 2), 3])
