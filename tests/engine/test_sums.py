"""A table's sums are exact, however its rows fall into blocks."""

import math
import random
from fractions import Fraction as F

import pytest
from minireg._engine import blocks
from minireg._engine.blocks import over_one_denominator

from minireg import Fourier, RunningFit, fit

from ..support import cases


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_each_block_may_need_another_unit(monkeypatch, seed, weighted):
    monkeypatch.setattr(blocks, "BLOCK", 2)
    rng = random.Random(seed)
    rows = [[F(rng.randint(1, 30), rng.randint(1, 7)) for _ in range(4)] for _ in range(9)]
    a, b, y, weights = zip(*rows)
    sums = fit(list(zip(a, b)), y, 2, sample_weight=weights if weighted else None).sums
    for term, total in sums.totals.items():
        unit = math.prod(sums.units[j] for j in term) * sums.units[-1]
        products = (math.prod(row[j] for j in term) * (row[3] if weighted else 1) for row in rows)
        assert type(total) is int and F(total, unit) == sum(products)
    assert sums.bounds == [(min(column), max(column)) for column in (a, b, y)] and sums.m == 9


@cases(
    "values, counts, unit",
    just_kept=([1.0, 2.0**-200], [2**200, 1], 2**200),
    just_lost=([1.0, 2.0**-201], [2**200, 0], 2**200),
    cut_down=([1.0, 7 * 2.0**-202], [2**200, 1], 2**200),
    negative=([-8.0, 2.0**-199], [-(2**200), 0], 2**197),
    all_small=([0.0, 2.0**-50, 2.0**-300], [0, 2**200, 0], 2**250),
    units_are_kept=([2.0**300, 3.5], [2**300, 3], 1),
    zeros=([0.0, 0], [0, 0], 1),
)
def test_200_bits_are_kept_below_the_largest_value(values, counts, unit):
    found = over_one_denominator(values, exact=False)
    assert found == (counts, unit) and {type(count) for count in found[0]} == {int}
    counts, unit = over_one_denominator(values)
    assert [F(count, unit) for count in counts] == values


@pytest.mark.parametrize("row", [0, 2, 4])
def test_dust_is_looked_for_at_both_ends_and_the_middle_of_a_block(row):
    def psi(x):
        return [1, math.sin(math.pi * x[0]) if x[0] > 9 else 0]

    x = [i + 10 * (i == row) for i in range(5)]
    with pytest.raises(ValueError, match="dust"):
        fit(x, [3, 1, 4, 1, 5], features=psi)


@cases("size, is_dust", far_below=(2**-60, True), below=(2**-43, True), above=(2**-41, False))
def test_dust_is_what_a_thousand_roundings_of_x_would_swamp(size, is_dust):
    """At x = 1 the term has a slope of 1, and 1000ε is about 2⁻⁴²."""
    model = fit([1, 1], [1, 2], features=lambda x: [1, x[0] - 1 + size], ridge=1)
    assert model.bounds[1] == ((-1, 1) if is_dust else (size, size))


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
    model = fit(x, [3, 1, 4], **options)
    waves = 2 * ("features" in options)
    expected = [centre] + [0] * waves, [spread] + [1] * waves
    for scaler in (model.scaler, model.system().scaler, model.system().wide_scaler):
        assert (list(scaler.centres), list(scaler.spreads)) == expected


@pytest.mark.parametrize(
    "x, rounded", [([0.1, 1.0, 2.0], True), ([F(1, 10), 1, 2], False), ([0.0, 1.0, 2.0], False)]
)
def test_one_rounded_reading_marks_its_input_for_good(x, rounded):
    stream = RunningFit(1)
    for value in x:
        stream.add(value, 1)
    assert stream.sums.rounded[0] is rounded
