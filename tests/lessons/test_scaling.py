"""Scaling, and the way back."""

import math
from fractions import Fraction as F

import pytest
from hypothesis import given

from minireg import monomials
from minireg.cost import hypothesis
from minireg.features import polynomial
from minireg.scaling import Scaler, unit_range, z_scores

from ..strategies import vectors


def test_z_scores_reuse_the_training_statistics():
    X = [F(v) for v in (2, 4, 4, 4, 5, 5, 7, 9)]  # mean 5, Σ(x − 5)² = 32
    assert z_scores(X, sample=False)([F(10)]) == [[F(5, 2)]]
    assert z_scores(X)([10])[0] == pytest.approx([5 / math.sqrt(32 / 7)])
    with pytest.raises(ValueError, match="x2 is constant"):
        z_scores([[1, 0.1], [2, 0.1], [3, 0.1]])


@given(vectors(10), vectors(2))
def test_unscaling_keeps_the_polynomial(b, x):
    scaler = unit_range([(F(3), F(8)), (F(-5), F(1))])
    raw = scaler.unscale(b, monomials(2, 3))
    assert hypothesis(polynomial(x, 3), raw) == hypothesis(polynomial(scaler([x])[0], 3), b)


def test_the_ends_of_the_range_go_to_minus_one_and_one():
    for low, high in (
        (3, 8),
        (-0.5, 0.25),
        (F(1, 3), F(1, 2)),
        (-1.7e308, 1.7e308),
        (-(2**60), 2**60),
    ):
        assert unit_range([(low, high)])([low, high]) == [[-1], [1]]
    for far in (10**18, -(10**18), 2**53):  # floats cannot tell these ends apart
        assert unit_range([(far + 1, far + 7)])([far + 1, far + 7]) == [[-1], [1]]
    assert unit_range([(10**18, 10**18 + 3)]).spreads == [1.5]


def test_a_constant_input_is_only_moved():
    for value in (5, 10**18 + 1):
        assert unit_range([(value, value)])([value, value + 3]) == [[0], [3]]


def test_a_deviation_is_a_fraction_where_it_can_be():
    assert z_scores([F(0), F(3, 7), F(6, 7)]).spreads == [F(3, 7)]
    for a in (F(1), F(3), F(1, 3)):
        assert z_scores([0, a]).spreads == pytest.approx([a / math.sqrt(2)])


def test_unscaling_about_any_centre():
    for centre in (-1, 0, 1):  # 1 + 6·(x − centre)/2
        assert Scaler([centre], [2]).unscale([1, 6], [(), (0,)]) == [1 - 3 * centre, 3]
