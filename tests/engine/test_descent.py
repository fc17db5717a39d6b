"""When descent stops, and what it says if it cannot."""

import re
from fractions import Fraction
from fractions import Fraction as F

import pytest

from minireg import Refusal, fit

from ..support import design_rows, exact_fit, worst_gap


def test_divergence_names_a_step_that_works():
    X, y, options = [1, 2, 3, 4], [3, 7.1, 14.9, 31.2], {"solver": "gd", "scale": False}
    with pytest.raises(ValueError, match="J rose at step 1,") as refusal:
        fit(X, y, 2, alpha=0.1, steps=10**6, **options)
    alpha = float(re.search(r"alpha=(\S+) is safe", str(refusal.value))[1])
    expected, _ = exact_fit(design_rows([[x] for x in X], 2), y)
    assert fit(X, y, 2, alpha=alpha, **options).coefficients == pytest.approx(expected)


def test_stopping_short_never_passes_for_converged():
    years, y = [2000, 2001, 2002], [1, 2, 4]  # J is flat after a few steps, far from the optimum
    assert not fit(years, y, solver="gd", scale=False, steps=5000).converged
    assert fit(years, y, solver="gd", steps=200).converged
    assert not fit([[1, 1], [2, 2]], [1, 2], solver="gd", steps=200).converged
    for options in ({"scale": False}, {"alpha": 1e-12}, {"alpha": 2}):
        with pytest.raises(ValueError, match="will not converge"):
            fit(years, y, solver="gd", **options)


@pytest.mark.parametrize("alpha", [5e-324, F(1, 10**400)], ids=["smallest float", "below floats"])
def test_an_alpha_that_underflows_is_refused(alpha):
    with pytest.raises(Refusal, match="alpha"):
        fit([1, 2, 3], [4, 3, 8], solver="gd", alpha=alpha)


def test_descent_returns_the_iterate_of_the_step_that_it_reports():
    # At x = ±1, A is 4 times the identity, so each step closes the share α of the gap to (4, 2).
    model = fit([-1, -1, 1, 1], [1, 3, 5, 7], solver="gd", alpha=0.05)
    left = float(F(19, 20) ** model.steps)
    assert 1e-13 < left < 1e-6
    gaps = [4 - model.coefficients[0], 2 - model.coefficients[1]]
    assert gaps == pytest.approx([4 * left, 2 * left], rel=0.02, abs=0)


def test_converged_means_within_a_millionth_of_the_range_of_y():
    X, y = [[x] for x in range(6)], [3, 1, 4, 1, 5, 9]
    _, exact = exact_fit(design_rows(X, 2), y)
    verdicts = set()
    for steps in range(0, 400, 5):
        model = fit(X, y, 2, solver="gd", steps=steps)
        gap = worst_gap(model.predict(X), exact, y)
        assert gap <= 1e-6 if model.converged else gap > 1e-8
        verdicts.add(model.converged)
    assert verdicts == {False, True}


@pytest.mark.parametrize("steps", [None, 100_000])
def test_an_exact_descent_that_is_too_long_is_refused_in_its_first_steps(monkeypatch, steps):
    """A Fraction is never allowed to grow past a small part of the limit."""
    longest, new = [0], Fraction.__sub__

    def subtract(a, b):
        longest[0] = max(longest[0], a.denominator.bit_length())
        return new(a, b)

    monkeypatch.setattr(Fraction, "__sub__", subtract)
    x = [Fraction(v, 997) for v in (1, 2, 3, 4, 5, 6, 7, 800)] + [
        Fraction(k, 91) for k in range(40)
    ]
    with pytest.raises(ValueError, match="30000 digits"):
        fit(x, [v * v for v in x], 2, solver="gd", steps=steps)
    assert 0 < longest[0] < 15_000
