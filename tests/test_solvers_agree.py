"""The central test: gradient descent and the normal equations find the same coefficients.

One walks downhill on J, and the other jumps to where J is flat. They share nothing but the design
matrix X, so a slip in either shows as a disagreement. Hypothesis draws the problems: how many
inputs, what degree, and the rows. If one fails, it looks for the smallest that does.

The first test runs the loop in floats. The others say why it must arrive. They are in Fractions,
which never round, so they can use == and hold for any rows at all.
"""

import itertools
import math
from fractions import Fraction

import pytest
from hypothesis import assume, example, given, reject, settings
from hypothesis import strategies as st

from minireg import Matrix, fit
from minireg.descent import step_by_coefficient, step_by_matrix
from minireg.elimination import SingularError
from minireg.features import count_monomials, polynomial
from minireg.further.step_size import safe_alpha, step_by_sums
from minireg.least_squares import normal_equations

NUMBERS = st.integers(-60, 60).map(lambda n: Fraction(n, 12))


def lists(values, n):
    return st.lists(values, min_size=n, max_size=n)


def grid(D, M):
    """Evenly spread points. They keep J's valley wide: along a narrow one, descent takes hours."""
    levels = [-1.4, -0.6, 0.6, 1.4] if M > 1 else [-1, 1]
    points = list(itertools.product(levels, repeat=D))
    return points[::3] if len(points) > 100 else points


@st.composite
def rows_in_floats(draw):
    """Inputs, targets and a degree. The inputs are a shaken grid, and a few more anywhere."""
    D = draw(st.integers(1, 4))
    M = draw(st.integers(0, 3 if D <= 2 else 1))
    inputs = [[x + draw(st.floats(-0.1, 0.1)) for x in point] for point in grid(D, M)]
    inputs += draw(st.lists(lists(st.floats(-1.5, 1.5), D), max_size=5))
    return inputs, [draw(st.integers(-500, 500)) / 100 for _ in inputs], M


def large(D, M):
    """A problem with too many terms to be drawn again and again."""
    return grid(D, M), [5 * math.sin(i * i) for i in range(len(grid(D, M)))], M


def descend_until_still(X, y):
    """Step from b = 0 until b stops moving. Any α up to twice the safe one still goes downhill."""
    alpha, b = 1.8 * safe_alpha(X.T @ X, len(y)), [0.0] * X.shape[1]
    for _ in range(20_000):
        before, b = b, step_by_coefficient(X, y, b, alpha)
        if math.dist(before, b) < 1e-8:
            return b
    pytest.fail("the loop never came to rest")


@settings(max_examples=30)
@given(rows_in_floats())
@example(large(D=3, M=3))
@example(large(D=4, M=3))
def test_the_plain_loop_reaches_the_plain_normal_equations(problem):
    inputs, y, M = problem
    X = Matrix(polynomial(x, M) for x in inputs)
    solved = normal_equations(X, y)
    assert descend_until_still(X, y) == pytest.approx(solved, abs=1e-5)

    # The library's two solvers are faster ways to the same place.
    assert fit(inputs, y, M).coefficients == pytest.approx(solved, abs=1e-9)
    assert fit(inputs, y, M, solver="gd").coefficients == pytest.approx(solved, abs=1e-6)


@st.composite
def rows_in_fractions(draw):
    """A design matrix X, its targets y, and a guess b."""
    D = draw(st.integers(1, 3))
    M = draw(st.integers(0, 4 - D))
    p = count_monomials(D, M)
    inputs = draw(st.lists(lists(NUMBERS, D), min_size=p, max_size=p + 3, unique_by=tuple))
    X = Matrix(polynomial(x, M) for x in inputs) * Fraction(1)  # the 1s become Fractions too
    return X, draw(lists(NUMBERS, len(X))), draw(lists(NUMBERS, p))


def solution(X, y):
    try:
        return normal_equations(X, y)
    except SingularError:  # these rows have no one best b, so ask for others
        reject()


@given(rows_in_fractions(), NUMBERS)
def test_the_three_forms_of_the_step_agree(problem, alpha):
    """The loop over j is a matrix product, and that product multiplies out into two sums."""
    X, y, b = problem
    A, c = X.T @ X, (X.T @ Matrix.column(y)).flat()
    by_coefficient = step_by_coefficient(X, y, b, alpha)
    assert step_by_matrix(X, y, b, alpha) == by_coefficient
    assert step_by_sums(A, c, len(y), b, alpha) == by_coefficient


@given(rows_in_fractions(), NUMBERS)
def test_the_solved_b_is_a_fixed_point_of_the_step(problem, alpha):
    """The step is α/m · (XᵀX·b − Xᵀy), and the normal equations say that this is zero."""
    X, y, _ = problem
    solved = solution(X, y)
    assert step_by_coefficient(X, y, solved, alpha) == solved


@given(rows_in_fractions())
def test_from_anywhere_else_a_safe_step_comes_closer_to_it(problem):
    """So there is no other place for the loop to rest."""
    X, y, b = problem
    solved = solution(X, y)
    assume(b != solved)
    stepped = step_by_coefficient(X, y, b, safe_alpha(X.T @ X, len(y)))
    before, after = (sum((u - v) ** 2 for u, v in zip(end, solved)) for end in (b, stepped))
    assert after < before
