"""Minibatch descent, against the batch step."""

import sys
from fractions import Fraction as F

import pytest
from hypothesis import given

from minireg.cross_validation import shuffled
from minireg.descent import step_by_coefficient
from minireg.further.minibatch import epoch

from ..strategies import designs, vectors


@given(designs, vectors(5), vectors(3))
def test_one_batch_of_all_the_rows_is_the_batch_step(X, y, b):
    assert epoch(X, y, b, F(1, 10), size=5) == step_by_coefficient(X, y, b, F(1, 10))


def test_each_batch_starts_where_the_last_ended():
    assert epoch([[1]] * 5, [8] * 5, [0], 0.5, size=2) == [7]  # 4, 6, 7: the odd row counts


def test_the_rows_come_in_the_order_of_the_seed():
    for seed, options in ((0, {}), (2, {"seed": 2})):
        order = shuffled(6, seed)
        expected = sum(F(i, 2 ** (6 - k)) for k, i in enumerate(order))  # each step goes halfway
        assert epoch([[1]] * 6, range(6), [0], F(1, 2), size=1, **options) == [expected]


@pytest.mark.parametrize("size", [0, -1])
def test_a_batch_needs_a_row(size):
    with pytest.raises(ValueError, match="1 or more"):
        epoch([[1]], [1], [0], 1, size)


def test_a_long_table():
    assert epoch([[1]] * 300, [8] * 300, [0], 0.5, size=150) == [6]


def test_with_no_seed_the_rows_keep_their_order():
    """The walkthrough's two steps by hand."""
    assert epoch([[1, 1], [1, 2]], [4, 3], [0, 0], F(1, 10), 1, None) == [F(58, 100), F(76, 100)]


def test_twice_the_rows_take_twice_the_work():
    def calls(m):
        events, profiler = [], sys.getprofile()
        sys.setprofile(lambda *event: events.append(1))
        try:
            epoch([[1, i / m] for i in range(m)], [0] * m, [0, 0], 0.1, size=1)
        finally:
            sys.setprofile(profiler)
        return len(events)

    assert calls(200) < 2.1 * calls(100)
