"""The splits, and the error on held-back rows."""

import itertools
from collections import Counter
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minireg import Matrix
from minireg.cross_validation import (
    deal,
    hold_out,
    k_fold,
    leave_one_out,
    pick,
    shuffled,
    validation_mse,
)
from minireg.further.ridge import ridge_equations

X, Y = [[1, 1], [1, 2], [1, 3]], [F(4), F(3), F(8)]


def test_three_points_by_hand():
    # The line through the other two points misses each in turn by 6, 3 and 6.
    assert validation_mse(X, Y, leave_one_out(3)) == F(36 + 9 + 36, 3)
    assert validation_mse(X, Y, [([0, 2], [1])]) == 9


def test_every_held_back_row_counts_alike_however_large_its_fold():
    assert validation_mse([[1]] * 3, Y, [([0], [1, 2]), ([1, 2], [0])]) == (1 + 16 + F(9, 4)) / 3


def test_another_solver():
    # On (1, 4) and (2, 3), λ = 1/4 halves the slope, and the line gives 11/4 at x = 3.
    error = validation_mse(X, Y, [([0, 1], [2])], lambda X, y: ridge_equations(X, y, F(1, 4)))
    assert error == (8 - F(11, 4)) ** 2


@given(st.integers(2, 30), st.integers(2, 30), st.integers(0, 99))
def test_folds_share_out_the_rows_evenly(a, b, seed):
    k, m = sorted([a, b])
    folds = deal(m, k, seed)
    assert sorted(i for fold in folds for i in fold) == list(range(m))
    assert len(folds) == k and {len(fold) for fold in folds} <= {m // k, -(-m // k)}
    assert k_fold(m, k, seed) == [([i for i in range(m) if i not in f], f) for f in folds]


def test_holding_out():
    for m, share, held in (50, 0.3, 15), (10, 0.26, 3), (10, 0.01, 1), (2, 0.5, 1):
        [(training, validation)] = hold_out(m, share, seed=4)
        assert validation == sorted(shuffled(m, 4)[:held])
        assert training == [i for i in range(m) if i not in validation]


def test_the_defaults():
    assert (hold_out(50), k_fold(20)) == (hold_out(50, 0.2, 0), k_fold(20, 5, 0))
    assert (deal(20, 3), shuffled(20)) == (deal(20, 3, 0), shuffled(20, 0))


def test_over_many_seeds_every_order_is_as_likely():
    counts = Counter(tuple(shuffled(3, seed)) for seed in range(6000))
    assert set(counts) == set(itertools.permutations(range(3)))
    assert all(abs(count - 1000) < 87 for count in counts.values())  # 3 deviations


def test_a_seed_gives_the_order_of_knuths_generator():
    """A published choice of degree must be the same next year, so the order is held to MMIX's."""
    for seed in (0, 1, 6):
        state, left, from_the_end = seed + 1, list(range(40)), []
        while left:
            state = (0x5851F42D4C957F2D * state + 0x14057B7EF767814F) & 0xFFFFFFFFFFFFFFFF
            j = state // 2**32 % len(left)
            from_the_end.append(left[j])
            left[j] = left[-1]
            left.pop()
        assert shuffled(40, seed) == from_the_end[::-1]


@pytest.mark.parametrize("k", [0, 1, 4])
def test_three_rows_make_only_two_or_three_folds(k):
    with pytest.raises(ValueError, match=f"3 rows cannot make {k} folds"):
        k_fold(3, k)


@pytest.mark.parametrize("share", [-0.5, 0, 0.95, 1, 2])
def test_holding_out_must_leave_rows_on_both_sides(share):
    with pytest.raises(ValueError, match="some on each side"):
        hold_out(5, share)


@pytest.mark.parametrize("row", [-1, 3, 4, True, 1.0])
def test_a_split_must_name_rows_that_exist(row):
    with pytest.raises(ValueError, match=r"row numbers from 0 to 2\."):
        validation_mse(X, Y, [([0, 2], [row])])


def test_picking_rows_of_a_long_table():
    X, y = [[i] for i in range(300)], range(300, 600)
    assert pick(X, y, [299, 0]) == (Matrix([[299], [0]]), [599, 300])
    with pytest.raises(ValueError, match=r"from 0 to 299\."):
        pick(X, y, [300])
