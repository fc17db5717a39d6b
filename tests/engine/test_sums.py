"""A table's sums are exact, however long or wide it is."""

import math
import random
from fractions import Fraction as F

import pytest

from minireg import Fourier, RunningFit, fit

from ..support import cases, close, exact_fit


def weighted_fit(rows, y, roots):
    """The exact b, where each row's weight is the square of its root."""
    rows = [[root * F(value) for value in (1, *x)] for root, x in zip(roots, rows)]
    return exact_fit(rows, [root * F(value) for root, value in zip(roots, y)])[0]


@pytest.mark.parametrize("weighted", [False, True])
def test_each_part_of_a_long_table_may_need_another_unit(weighted):
    rng, parts = random.Random(1), [2 + i // 700 for i in range(2100)]
    a, b, y, roots = ([F(rng.randint(1, 30), d + j) for d in parts] for j in range(4))
    model = fit(list(zip(a, b)), y, sample_weight=[r * r for r in roots] if weighted else None)
    assert model.coefficients == weighted_fit(zip(a, b), y, roots if weighted else [1] * 2100)
    assert model.bounds == [(min(column), max(column)) for column in (a, b, y)] and model.m == 2100


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("D", [22, 23, 47])
def test_a_wide_table(D, weighted):
    rng = random.Random(D)
    sizes = [rng.choice([1, 1000, -(2**20)]) for _ in range(D)]
    X = [[size * rng.randint(-9, 99) / 4 for size in sizes] for _ in range(D + 4)]
    y, roots = [rng.randint(-99, 99) for _ in X], [rng.randint(1, 1 + 8 * weighted) for _ in X]
    model = fit(X, y, sample_weight=[root * root for root in roots] if weighted else None)
    assert model.coefficients == list(map(float, weighted_fit(X, y, roots)))


def test_a_wide_table_whose_totals_are_as_large_as_they_can_be():
    X = [[255 if (i & j).bit_count() % 2 else -255 for j in range(1, 32)] for i in range(32)]
    assert fit(X, [x[4] for x in X]).coefficients == [j == 5 for j in range(32)]


@cases("small, is_kept", kept=(2.0**-200, True), lost=(2.0**-201, False))
def test_200_bits_are_kept_below_a_columns_largest_value(small, is_kept):
    assert fit([0, 1], [small, 1.0]).coefficients == [small * is_kept, 1]
    assert fit([0, 1], [F(small), 1]).coefficients[0] == small


@pytest.mark.parametrize("row", [0, 2, 4])
def test_rounding_is_looked_for_at_both_ends_and_the_middle_of_a_table(row):
    def psi(x):
        return [1, math.sin(math.pi * x[0]) if x[0] > 9 else 0]

    x = [i + 10 * (i == row) for i in range(5)]
    with pytest.raises(ValueError, match="dust"):
        fit(x, [3, 1, 4, 1, 5], features=psi)


@cases("size, is_lost", far_below=(2**-60, True), below=(2**-43, True), above=(2**-41, False))
def test_a_term_is_only_rounding_if_a_thousand_roundings_of_x_would_swamp_it(size, is_lost):
    """At x = 1 the term has a slope of 1, and 1000ε is about 2⁻⁴²."""
    model = fit([1, 1], [1, 2], features=lambda x: [1, x[0] - 1 + size], ridge=1)
    assert model.bounds[1] == ((-1, 1) if is_lost else (size, size))


@cases(
    "x, options, centre, spread",
    plain=([2, 5, 9], {}, 5.5, 3.5),
    constant=([3, 3, 3], {"ridge": 1}, 3, 1),
    no_intercept=([-9, 2, 5], {"intercept": False}, 0, 9),
    unscaled=([2, 5, 9], {"scale": False}, 0, 1),
    waves=([2, 5, 9], {"features": Fourier(1, 4), "ridge": 1}, 5.5, 3.5),
    long_ints=([2**60 + 3, 2**60 + 5, 2**60 + 10], {}, 2**60 + 6, 3.5),
    below_zero=([-(2**60) - 10, -(2**60) - 5, -(2**60) - 3], {}, -(2**60) - 7, 3.5),
    far_apart=([3, 4, 2**52 + 8], {}, 2**51 + 5, 2**51 + 2.5),
    halves_still_fit=([2**51 - 7, 2**51 - 5, 2**51], {}, 2**51 - 3.5, 3.5),
)
def test_the_scaling_runs_from_minus_one_to_one(x, options, centre, spread):
    scaler, waves = fit(x, [3, 1, 4], **options).scaler, 2 * ("features" in options)
    assert (scaler.centres, scaler.spreads) == ([centre] + [0] * waves, [spread] + [1] * waves)


def test_one_rounded_reading_makes_the_last_digits_of_its_input_doubtful():
    stream = RunningFit(1)
    for k in range(3):
        stream.add(2**51 + k, k)
    assert stream.model().predict([2**51]) == close([0])
    stream.add(2**51 + 0.5, 1)
    with pytest.raises(ValueError, match="last digits"):
        stream.model()
