"""Bias and variance."""

from hypothesis import given

from minireg.cost import mse
from minireg.further.bias import bias_and_variance

from ..strategies import matrices, vectors


@given(matrices(3, 4), vectors(4))
def test_the_curves_mean_error_is_their_squared_bias_plus_their_variance(curves, truth):
    mean, bias, variance = bias_and_variance(curves, truth)
    assert mean == [(a + b + c) / 3 for a, b, c in zip(*curves)]
    assert bias == mse(truth, mean)
    assert bias + variance == sum(mse(truth, curve) for curve in curves) / 3
