"""Tail areas, against the closed forms that some degrees of freedom have."""

import math
from fractions import Fraction as F

import pytest

from minireg.engine.distributions import chi_squared_tail, critical_t, f_tail, t_tail


def near(expected):
    return pytest.approx(expected, rel=2e-13, abs=0)


@pytest.mark.parametrize("t", [1e-9, 0.3, 1, 2.5, 40, 1e9])
def test_t_with_one_or_two_degrees_of_freedom(t):
    assert t_tail(t, 1) == t_tail(-t, 1) == near(2 * math.atan(1 / t) / math.pi)
    root = math.sqrt(2 + t * t)
    assert t_tail(t, 2) == near(2 / (root * (root + t)))


@pytest.mark.parametrize("df1", [2, 6, 30])
@pytest.mark.parametrize("df2", [2, 8, 32, 200])
def test_f_with_even_degrees_of_freedom_is_a_binomial_tail(df1, df2):
    n = (df1 + df2) // 2 - 1
    for value in (F(1, 64), F(3, 4), F(1), F(3, 2), F(20)):
        x = df2 / (df2 + df1 * value)
        chance = sum(math.comb(n, k) * x**k * (1 - x) ** (n - k) for k in range(df2 // 2, n + 1))
        assert f_tail(float(value), df1, df2) == near(float(chance))


@pytest.mark.parametrize("df", [2, 10, 60])
def test_chi_squared_with_even_degrees_of_freedom_is_a_poisson_tail(df):
    for value in (df / 4, df, 3 * df):
        terms = [(value / 2) ** k / math.factorial(k) for k in range(df // 2)]
        assert chi_squared_tail(value, df) == near(math.exp(-value / 2) * sum(terms))


@pytest.mark.parametrize("level", [0.01, 0.5, 0.95])
def test_critical_values(level):
    assert critical_t(level, 1) == near(math.tan(math.pi * level / 2))
    assert critical_t(level, 2) == near(level * math.sqrt(2 / (1 - level * level)))


def test_the_ends():
    assert [f_tail(value, 3, 4) for value in (-1, 0, math.inf)] == [1, 1, 0]
