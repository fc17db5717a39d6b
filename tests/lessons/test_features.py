"""Feature maps, and the tables of the first lesson."""

import itertools
import math
from fractions import Fraction as F

import pytest

from minireg import Fourier, fit, monomials
from minireg.features import count_monomials, polynomial

from ..support import design_rows, exact_fit


@pytest.mark.parametrize("D", range(5))
@pytest.mark.parametrize("M", range(6))
def test_monomials(D, M):
    picks = (pick for k in range(M + 1) for pick in itertools.product(range(D), repeat=k))
    assert monomials(D, M) == [pick for pick in picks if list(pick) == sorted(pick)]
    assert count_monomials(D, M) == len(monomials(D, M)) == math.comb(D + M, M)


def test_table_1():
    rows = [polynomial([x], 3) for x in (1, 2, 3, 4)]
    assert rows == [[1, 1, 1, 1], [1, 2, 4, 8], [1, 3, 9, 27], [1, 4, 16, 64]]
    # By Newton's differences: 3 + 4.1(x−1) + 1.85(x−1)(x−2) + 0.8(x−1)(x−2)(x−3).
    model = fit([1, 2, 3, 4], [F(3), F("7.1"), F("14.9"), F("31.2")], 3)
    assert model.coefficients == [F("-2.2"), F("7.35"), F("-2.95"), F("0.8")]


def test_table_2():
    X, y = [[7, 12], [9, 6], [10, 18]], [4.3, 2.8, 7.6]
    assert dict(zip(monomials(2, 2), zip(*(polynomial(x, 2) for x in X)))) == {
        (): (1, 1, 1),
        (0,): (7, 9, 10),
        (1,): (12, 6, 18),
        (0, 1): (84, 54, 180),
        (0, 0): (49, 81, 100),
        (1, 1): (144, 36, 324),
    }
    with pytest.raises(ValueError, match=r"6 terms.*3 rows.*ridge"):
        fit(X, y, 2)
    expected, _ = exact_fit(design_rows(X, 2), y, ridge=1)
    assert fit(X, y, 2, ridge=1, scale=False).coefficients == pytest.approx(expected)


def test_fourier_keeps_its_phase_far_from_zero():
    assert Fourier(2, 12)([12 * 10**13 + 3]) == pytest.approx([1, 1, 0, 0, -1], abs=1e-15)


def test_the_waves():
    waves, angle = Fourier(3, 2.5), 2 * math.pi * 0.7 / 2.5
    expected = [f(k * angle) for k in (1, 2, 3) for f in (math.sin, math.cos)]
    assert waves([0.7]) == pytest.approx([1, *expected])
    assert Fourier(1.0, 0.5)([0.125]) == pytest.approx([1, 1, 0], abs=1e-15)


def test_a_whole_period_keeps_all_its_digits():
    assert Fourier(1, 10**17 + 1)([(10**17 + 1) * 10**16]) == [1, 0, 1]


@pytest.mark.parametrize(
    "options", [(0, 1), (-1, 1), (1.5, 1), (1, 0), (1, -2), (1, math.inf), (1, math.nan)]
)
def test_waves_that_make_no_sense_are_refused(options):
    with pytest.raises(ValueError, match="whole number from 1, and period above 0"):
        Fourier(*options)


def test_a_list_too_long_to_hold_is_refused():
    assert len(monomials(1, 3161)) == 3162  # 3161 · 3162 is just under ten million
    for D, M in (1, 3162), (30, 8):
        with pytest.raises(ValueError, match="too many terms"):
            monomials(D, M)
