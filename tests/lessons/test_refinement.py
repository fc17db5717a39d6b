"""Refinement, and Kahan's sum."""

import math
from fractions import Fraction as F

from hypothesis import assume, given

from minireg.further.refinement import add_compensated, refine

from ..strategies import designs, vectors
from ..support import digits, exact_fit


@given(designs, vectors(5), vectors(3))
def test_in_fractions_one_refinement_takes_any_b_to_the_best(X, y, b):
    assume(exact_fit(X, y))
    assert refine(X, y, b) == exact_fit(X, y)[0]


def test_in_floats_it_wins_back_the_lost_digits():
    X, y = [[1, x, x * x] for x in range(8)], [0.3, 1.1, 4.2, 8.7, 16.4, 24.9, 36.5, 48.8]
    exact, _ = exact_fit(X, y)
    assert digits(refine(X, y, [round(float(b_j), 2) for b_j in exact]), exact) >= 12


def test_what_one_addition_loses_is_put_back_by_the_next():
    assert add_compensated(1e16, 1.0, 1.0) == (1e16 + 2, 0)
    assert add_compensated(1e16, 0.0, 1.5) == (1e16 + 2, -0.5)


def test_a_long_sum_does_not_drift():
    plain, total, lost = 0.0, 0.0, 0.0
    for _ in range(10_000):
        plain += 0.1
        total, lost = add_compensated(total, lost, 0.1)
    assert abs(total - 10_000 * F(0.1)) <= math.ulp(1000) < abs(plain - 1000) / 1000


def test_one_float_in_b_makes_every_answer_a_float():
    assert list(map(type, refine([[1, 1], [1, 2], [1, 3]], [4, 3, 8], [1, 2.1]))) == [float, float]
