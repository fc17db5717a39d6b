"""A board's stand-ins are plain Python, so here they meet the desktop's exact arithmetic."""

import math
import operator
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minireg._engine.standins import Wide, lcm, mul, quotient, size

whole = st.integers(-(10**70), 10**70)
wides = st.builds(Wide, whole, st.integers(-300, 300))


def exact(value):
    return F(*value.as_integer_ratio())


@given(whole, whole.filter(bool))
def test_whole_numbers(n, d):
    assert quotient(n, abs(d)) == pytest.approx(n / abs(d), rel=2**-52, abs=0)
    assert (lcm(abs(n), abs(d)), mul(n, d)) == (math.lcm(n, d), n * d)
    assert size(d) == d.bit_length()


def test_a_quotient_is_the_nearest_float():
    for n in range(-30, 30):
        assert quotient(n * 10**400, 7 * 10**400) == n / 7
        assert float(Wide(n) / 11) == quotient(n, 11) == n / 11


@pytest.mark.parametrize("operation", [operator.add, operator.sub, operator.mul, operator.truediv])
@given(a=wides, b=wides | whole)
def test_arithmetic_keeps_186_bits(operation, a, b):
    if exact(b):
        expected = operation(exact(a), exact(b))
        scale = abs(expected) + (abs(exact(a)) if operation in (operator.add, operator.sub) else 0)
        assert abs(exact(operation(a, b)) - expected) <= scale / 2**186


@given(st.integers(-9, 9), st.integers(-9, 9), st.integers(-250, 250))
def test_small_numbers_are_exact_and_in_order(i, j, e):
    a, b = Wide(i, e), Wide(j, e)
    assert (exact(a), exact(abs(a))) == (i * F(2) ** e, abs(i) * F(2) ** e)
    assert (a < b, a == b, a > b, a == Wide(2 * i, e - 1)) == (i < j, i == j, i > j, True)
    assert exact(j - Wide(i)) == j - i
