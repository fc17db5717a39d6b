"""Feature maps, and the tables of the first lesson."""

import itertools
import math
from fractions import Fraction as F

import pytest

from minireg import Fourier, fit, monomials
from minireg.features import count_monomials, polynomial, term_name

from ..support import design_rows, exact_fit


@pytest.mark.parametrize("D", range(5))
@pytest.mark.parametrize("M", range(6))
def test_monomials(D, M):
    pick = itertools.combinations_with_replacement
    assert monomials(D, M) == [term for k in range(M + 1) for term in pick(range(D), k)]
    assert count_monomials(D, M) == len(monomials(D, M)) == math.comb(D + M, M)


def test_table_1():
    rows = [polynomial([x], 3) for x in (1, 2, 3, 4)]
    assert rows == [[1, 1, 1, 1], [1, 2, 4, 8], [1, 3, 9, 27], [1, 4, 16, 64]]
    # By Newton's differences: 3 + 4.1(x−1) + 1.85(x−1)(x−2) + 0.8(x−1)(x−2)(x−3).
    model = fit([1, 2, 3, 4], [F(3), F("7.1"), F("14.9"), F("31.2")], 3)
    assert model.coefficients == [F("-2.2"), F("7.35"), F("-2.95"), F("0.8")]


def test_table_2():
    X, y = [[7, 12], [9, 6], [10, 18]], [4.3, 2.8, 7.6]
    names = [term_name(term, ["x1", "x2"]) for term in monomials(2, 2)]
    assert dict(zip(names, zip(*(polynomial(x, 2) for x in X)))) == {
        "1": (1, 1, 1),
        "x1": (7, 9, 10),
        "x2": (12, 6, 18),
        "x1*x2": (84, 54, 180),
        "x1^2": (49, 81, 100),
        "x2^2": (144, 36, 324),
    }
    with pytest.raises(ValueError, match=r"6 terms.*3 rows.*ridge"):
        fit(X, y, 2)
    expected, _ = exact_fit(design_rows(X, 2), y, ridge=1)
    assert fit(X, y, 2, ridge=1, scale=False).coefficients == pytest.approx(expected)


def test_fourier_keeps_its_phase_far_from_zero():
    assert Fourier(2, 12)([12 * 10**13 + 3]) == pytest.approx([1, 1, 0, 0, -1], abs=1e-15)


def test_the_waves_and_their_names():
    waves, angle = Fourier(3, 2.5), 2 * math.pi * 0.7 / 2.5
    expected = [f(k * angle) for k in (1, 2, 3) for f in (math.sin, math.cos)]
    assert waves([0.7]) == pytest.approx([1, *expected])
    pasted = [eval(name, vars(math) | {"t": 0.7}) for name in waves.names("t")]
    assert pasted == pytest.approx(expected)
    assert Fourier(1, 1).names("t") == ["sin(2*pi*t)", "cos(2*pi*t)"]
    assert Fourier(1, 0.5).names("t")[0] == "sin(2*pi*t/0.5)"
    assert Fourier(1, 12.0).names("t")[0] == "sin(2*pi*t/12)"


def test_the_limits_can_be_reached():
    assert len(Fourier(499, 10**17 + 1)([1])) == 999 and Fourier(1, 10**17 + 1).period % 10 == 1
    assert monomials(0, 10_000) == [()] and len(monomials(1, 3161)) == 3162
