"""Standard errors and intervals: by hand, against NIST and scipy, and by simulation."""

import math
import random
from fractions import Fraction as F

import pytest

from minireg import Refusal, RunningFit, choose_degree, fit
from minireg.cross_validation import leave_one_out
from minireg.engine.distributions import ENDLESS, chi_squared_tail, critical_t, f_tail, t_tail

from ..support import NIST, cases, read_nist, reference, streamed

X, Y = [1, 2, 3], [4, 3, 8]


@pytest.mark.parametrize("y", [Y, list(map(F, Y))], ids=["floats", "fractions"])
@pytest.mark.parametrize("way", [fit, streamed])
def test_three_points_by_hand(way, y):
    model = way([[x] for x in X], y, 1)
    s = model.summary()
    assert s.standard_errors == pytest.approx([math.sqrt(14), math.sqrt(3)])
    assert (s.residual_sd**2, s.r2, s.adjusted_r2, s.f) == pytest.approx((6, 4 / 7, 1 / 7, 4 / 3))
    cauchy = 1 - 2 * math.atan(2 / math.sqrt(3)) / math.pi  # t with one degree of freedom
    assert (s.p[1], s.f_p, s.vif[1]) == pytest.approx((cauchy, cauchy, 1))
    assert s.leverage(X) == pytest.approx([5 / 6, 1 / 3, 5 / 6])
    assert model.interval([2], 0.5, mean=True)[0] == pytest.approx((5 - 2**0.5, 5 + 2**0.5))
    assert model.interval(iter([2]), 0.5)[0] == pytest.approx((5 - 8**0.5, 5 + 8**0.5))


def test_variance_inflation_is_one_over_one_less_r_squared():
    s = fit([[1, 1], [2, 3], [3, 2], [4, 4]], [1, 0, 4, 4]).summary()  # the inputs have r = 0.8
    assert s.vif == [None, pytest.approx(1 / 0.36), pytest.approx(1 / 0.36)]


@pytest.mark.parametrize("name", NIST)
def test_certified_standard_deviations(name):
    path = reference(f"nist/{name}.dat")
    X, y, options, _ = read_nist(path, float)
    rows = [line.split() for line in path.read_text().splitlines()[30:60]]
    certified = [float(w[2]) for w in rows if w and w[0][0] == "B" and w[0][1:].isdigit()]
    found = fit(X, y, **options).summary().standard_errors
    assert found == pytest.approx(certified, rel=1e-12, abs=0 if any(certified) else 1e-14)


@pytest.mark.parametrize("df", [1, 2, 3, 7, 30, 197, 10**4, 10**7])
def test_tails_against_scipy(df):
    stats = pytest.importorskip("scipy.stats")
    for p in (0.999, 0.5, 0.05, 1e-3, 1e-9, 1e-30, 1e-100):
        t = stats.t.isf(p / 2, df)
        assert t_tail(t, df) == pytest.approx(2 * stats.t.sf(t, df), rel=1e-9, abs=0)
        for tested in (2, 5, 40):
            value = t * t / 2
            expected = stats.f.sf(value, tested, df)
            assert f_tail(value, tested, df) == pytest.approx(expected, rel=1e-8, abs=1e-300)
        value = stats.chi2.isf(p, df)
        assert chi_squared_tail(value, df) == pytest.approx(
            stats.chi2.sf(value, df), rel=1e-7, abs=0
        )
    assert critical_t(0.95, df) == pytest.approx(stats.t.isf(0.025, df), rel=1e-10)


def test_the_normal_is_the_last_t():
    assert t_tail(3, ENDLESS) == pytest.approx(math.erfc(3 / math.sqrt(2)), rel=1e-12)
    assert (t_tail(0, 5), t_tail(1e200, 5), t_tail(1e150, ENDLESS)) == (1, 0, 0)


@pytest.mark.sweep
def test_95_per_cent_intervals_cover_the_truth_95_times_in_100():
    rng, x, hits, runs = random.Random(1), range(2000, 2007), [0, 0, 0], 1000

    def truth(x):
        return 3 + (x - 2000) ** 2 / 2

    for _ in range(runs):
        s = fit(x, [truth(v) + rng.gauss(0, 1) for v in x], 2).summary()
        ranges = s.intervals[2], s.interval([2008], mean=True)[0], s.interval([2008])[0]
        for k, value in enumerate([0.5, truth(2008), truth(2008) + rng.gauss(0, 1)]):
            hits[k] += ranges[k][0] < value < ranges[k][1]
    assert [count / runs for count in hits] == pytest.approx([0.95] * 3, abs=0.021)  # 3 deviations


def faded():
    running = RunningFit(forget=0.9)
    for x, y in zip(X, Y):
        running.add(x, y)
    return running.model()


@cases(
    "work, message",
    ridge=(lambda: fit(X, Y, ridge=1).summary(), "Ridge biases"),
    unconverged=(lambda: fit(X, Y, solver="gd", steps=1).summary(), "not converged"),
    no_spare_rows=(lambda: fit(X, Y, 2).interval(X), "none is left"),
    faded=(lambda: faded().summary(), "Faded"),
    per_cent=(lambda: fit(X, Y).summary(95), "0.95 for 95%"),
    unknown_error_bar=(lambda: fit(X, Y, sigma=[1, 1, 1]).interval(X), "mean=True"),
    negative=(lambda: fit(X, Y, sample_weight=[1, -1, 1]), "-1 in row 2"),
    missing=(lambda: fit(X, Y, sample_weight=[1, 1, None]), "missing in row 3"),
    all_zero=(lambda: fit(X, Y, sample_weight=[0, 0, 0]), "0 in every row"),
    zero_sigma=(lambda: fit(X, Y, sigma=[0, 1, 1]), "0 in row 1"),
    short=(lambda: fit(X, Y, sigma=[1, 1]), "length of 3, not 2"),
    both=(lambda: fit(X, Y, sigma=X, sample_weight=X), "only one"),
)
def test_where_the_formulas_do_not_hold(work, message):
    with pytest.raises(Refusal, match=message):
        work()


def test_an_exact_fit_has_no_t():
    s = fit(X, [3, 5, 7]).summary()
    assert (s.standard_errors, s.p, s.f) == ([0, 0], [None, None], None) and "exact" in str(s)


@cases("options", normal={}, descent={"solver": "gd"}, ridge={"ridge": 0.3}, curve={"degree": 2})
def test_a_weight_of_2_is_a_repeated_row_and_one_of_0_is_none(options):
    repeated = fit([1, 2, 2, 3], [4, 3, 3, 8], **options).coefficients
    weighted = fit([*X, 99], [*Y, 1e9], sample_weight=[1, 2, 1, 0], **options)
    assert weighted.coefficients == pytest.approx(repeated, rel=1e-12)


def test_relative_weights_are_rescaled_and_error_bars_are_not():
    plain = [math.sqrt(14), math.sqrt(3)]
    assert fit(X, Y, sample_weight=[7] * 3).summary().standard_errors == pytest.approx(plain)
    s = fit(X, Y, sigma=[2] * 3).summary()
    assert s.standard_errors == pytest.approx([2 * math.sqrt(7 / 3), math.sqrt(2)])
    assert (s.chi_squared, s.chi_squared_p) == pytest.approx((1.5, math.erfc(math.sqrt(0.75))))


def test_validation_weighs_both_the_fit_and_its_errors():
    choice = choose_degree(X, Y, [0], sample_weight=[1, 2, 1], splits=leave_one_out(3))
    misses = 4 - 14 / 3, 3 - 6, 8 - 10 / 3  # from the weighted mean of the other two
    assert choice.validation[0] == pytest.approx((misses[0] ** 2 + 2 * 9 + misses[2] ** 2) / 4)


@pytest.mark.parametrize("weight", [0.25, 3])
def test_a_new_row_brings_noise_in_inverse_proportion_to_its_weight(weight):
    half = math.sqrt(6 * (1 / weight + 1 / 3))  # s² = 6 and h = 1/3, and half of t is within ±1
    assert fit(X, Y).interval([2], 0.5, weights=[weight])[0] == pytest.approx((5 - half, 5 + half))


def test_statistics_after_descent_are_those_of_the_exact_solution():
    s = fit(range(10), [1 + 2 * x for x in range(10)], 2, solver="gd").summary()
    assert (s.coefficients, s.standard_errors, s.p) == ([1, 2, 0], [0, 0, 0], [None] * 3)


def test_no_degrees_of_freedom_are_plural():
    assert "on 0 degrees of" in str(fit([0, 1], [1, 2], sigma=[1, 1]).summary())


def test_the_f_is_printed_with_both_its_degrees_of_freedom():
    assert "on 1 and 3 degrees of freedom" in str(fit(range(5), [1, 3, 2, 5, 4]).summary())


def test_an_interval_that_fails_names_its_row():
    model = fit(range(5), [1, 3, 2, 5, 4], features=lambda x: [1, 1 / (x[0] - 9)])
    with pytest.raises(ValueError, match="on row 2"):
        model.interval([1, 9])
