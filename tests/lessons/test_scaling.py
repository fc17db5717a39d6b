"""Scaling, and the way back."""

import math
from fractions import Fraction as F

import pytest
from hypothesis import given

from minireg import monomials
from minireg.cost import hypothesis
from minireg.features import polynomial
from minireg.scaling import unit_range, z_scores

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
