"""Scaling, and the way back."""

import math
from fractions import Fraction as F

import pytest
from hypothesis import given

from minireg import monomials
from minireg.cost import hypothesis
from minireg.features import polynomial
from minireg.scaling import Scaler, mean, square_root, z_scores

from ..strategies import vectors


def test_z_scores_reuse_the_training_statistics():
    X = [F(v) for v in (2, 4, 4, 4, 5, 5, 7, 9)]  # mean 5, Σ(x − 5)² = 32
    assert z_scores(X, sample=False)([F(10)]) == [[F(5, 2)]]
    assert z_scores(X)([10])[0] == pytest.approx([5 / math.sqrt(32 / 7)])
    with pytest.raises(ValueError, match="x2 is constant"):
        z_scores([[1, 0.1], [2, 0.1], [3, 0.1]])


@given(vectors(10), vectors(2))
def test_unscaling_keeps_the_polynomial(b, x):
    scaler = Scaler([F(11, 2), F(-2)], [F(5, 2), F(3)])
    raw = scaler.unscale(b, monomials(2, 3))
    assert hypothesis(polynomial(x, 3), raw) == hypothesis(polynomial(scaler([x])[0], 3), b)


def test_a_deviation_is_a_fraction_where_it_can_be():
    assert z_scores([F(0), F(3, 7), F(6, 7)]).spreads == [F(3, 7)]
    for a in (F(1), F(3), F(1, 3)):
        assert z_scores([0, a]).spreads == pytest.approx([a / math.sqrt(2)])


def test_unscaling_about_any_centre():
    for centre in (-1, 0, 1):  # 1 + 6·(x − centre)/2
        assert Scaler([centre], [2]).unscale([1, 6], [(), (0,)]) == [1 - 3 * centre, 3]


def test_z_scores_of_large_ints():
    x = [10**18 + k for k in (1, 3, 5)]
    assert z_scores(x)(x) == [[-1], [0], [1]]


def test_only_a_square_has_a_fraction_for_its_root():
    assert square_root(F(4, 9)) == F(2, 3)
    assert [square_root(v) for v in (F(2), F(1, 2), 2.25)] == [2**0.5, 0.5**0.5, 1.5]


def test_unscaling_needs_the_lower_terms_unless_the_centre_is_zero():
    assert Scaler([0], [2]).unscale([8], [(0, 0)]) == [2]
    with pytest.raises(ValueError, match="lower terms"):
        Scaler([1], [2]).unscale([8], [(0, 0)])


def test_rows_and_coefficients_must_fit_the_scaler():
    scaler = Scaler([0, 0], [1, 1])
    for work in (
        lambda: scaler([[1]]),
        lambda: scaler([[1, 2, 3]]),
        lambda: scaler.unscale([1, 2], [()]),
    ):
        with pytest.raises(ValueError, match=r"takes rows of 2|each needs one"):
            work()


def test_the_mean_of_floats_is_a_float():
    assert f"{mean([1.0, 2.5]):.2f}" == "1.75" and mean([F(1), 2, 2]) == F(5, 3)
