"""Scaling by the ends of the range."""

from fractions import Fraction as F

import pytest

from minireg.further.min_max import min_max, unit_range


def test_min_max_maps_each_training_column_to_0_and_1():
    assert min_max([[3, -8], [7, 2], [4, 0]])([[3, 2], [9, -3]]) == [[0, 1], [1.5, 0.5]]


@pytest.mark.parametrize("j", range(4))
def test_min_max_names_a_constant_column(j):
    with pytest.raises(ValueError, match=f"x{j + 1} is constant"):
        min_max([[5] * 4, [5 if k == j else 6 for k in range(4)]])


def test_the_ends_of_the_range_go_to_minus_one_and_one():
    for low, high in (3, 8), (-0.5, 0.25), (F(1, 3), F(1, 2)), (-(2**60), 2**60):
        assert unit_range([(low, high)])([low, high]) == [[-1], [1]]
    for far in (10**18, -(10**18), 2**53):  # floats cannot tell these ends apart
        assert unit_range([(far + 1, far + 8)])([far + 1, far + 8]) == [[-1], [1]]


def test_a_constant_input_is_only_moved():
    for value in (5, 10**18 + 1):
        assert unit_range([(value, value)])([value, value + 3]) == [[0], [3]]


def test_bounds_come_in_pairs():
    with pytest.raises(ValueError, match="too many values"):
        unit_range([(0, 1, 2)])
