"""Choosing by validation."""

from fractions import Fraction as F

import pytest
from hypothesis import given, settings

from minireg import Fourier, choose_degree, choose_ridge, fit
from minireg.cross_validation import hold_out, k_fold, leave_one_out
from minireg.engine import Choice

from ..strategies import points
from ..support import close, design_rows, exact_fit


def test_of_degrees_that_tie_but_for_rounding_the_lowest_wins():
    # In floats these are not quite lines, and some higher degree fits their rounding better.
    for k in range(1, 12):
        x = [i / 7 for i in range(10 + k)]
        assert choose_degree(x, [0.1 * k + 0.3 * value for value in x], range(6)).degree == 1
    # A bend of 10⁻¹² is below what counts as a difference, and one of 10⁻⁶ is not.
    for bend, degree in ((1e-12, 1), (1e-6, 2)):
        assert choose_degree(range(12), [x + bend * x * x for x in range(12)]).degree == degree


@given(points)
def test_training_error_never_rises_with_the_degree(points):
    X, y = [F(x) for x, _ in points], [t for _, t in points]
    training = choose_degree(X, y, range(4)).training
    assert training[0] >= training[1] >= training[2] >= training[3]


@settings(max_examples=20)
@given(points)
def test_validation_pools_squared_errors_over_unequal_folds(points):
    X, y = [[x] for x, _ in points], [t for _, t in points]
    choice = choose_degree(X, y, range(3), splits=k_fold(len(y), 4, seed=3))
    for M in range(3):
        rows, total = design_rows(X, M), 0
        for train, held in k_fold(len(y), 4, seed=3):
            b, _ = exact_fit([rows[i] for i in train], [y[i] for i in train])
            total += sum((y[i] - sum(map(F.__mul__, rows[i], b))) ** 2 for i in held)
        assert [choice.validation[M]] == close([total / len(y)])


def test_validation_with_seasons_indicators_and_ridge_equals_separate_fits():
    X, y = [[i % 2, i] for i in range(30)], [i * i % 11 for i in range(30)]
    options = {"features": Fourier(1, 7), "indicators": [0], "ridge": 0.1}
    [(train, held)] = splits = hold_out(30)
    choice = choose_degree(X, y, range(4), splits=splits, **options)
    for M in range(4):
        model = fit([X[i] for i in train], [y[i] for i in train], M, **options)
        errors = [(model.predict([X[i]])[0] - y[i]) ** 2 for i in held]
        assert choice.validation[M] == pytest.approx(sum(errors) / 6)


def test_an_unsupported_degree_is_left_out_with_its_reason():
    choice = choose_degree([1, 2, 3] * 4, [1, 4, 9] * 4, range(12), splits=leave_one_out(12))
    assert (choice.degree, sorted(choice.validation)) == (2, [0, 1, 2])
    assert "4 distinct values of x, but there are only 3" in choice.skipped[3]
    assert "12 terms" in choice.skipped[11]


def test_a_flag_that_one_fold_lacks_does_not_sink_a_degree():
    X = [[x, int(x == 3)] for x in range(10)]
    choice = choose_degree(X, [2 * x + 5 * flag for x, flag in X], splits=leave_one_out(10))
    assert choice.degree == 1 and choice.validation[1] == pytest.approx(25 / 10)
    assert str(choice).count("left out") <= 2 < len(choice.skipped)


def test_ridge_is_chosen_by_its_validation_error():
    choice = choose_ridge([1, 2, 3], [4, 3, 8], ridges=[0, 10**9], splits=leave_one_out(3))
    assert choice.validation == pytest.approx({0: 27, 10**9: 10.5}) and choice.ridge == 10**9


def test_with_one_split_the_standard_error_is_that_of_normal_noise():
    choice = Choice(degree=4)
    choice.held, choice.rounding = 32, 0.5  # so the standard error is a quarter of the least
    choice.validation = {0: 10.51, 1: 10.5, 2: 8.6, 3: 8.5, 4: 8}
    assert [choice.is_close(M) for M in range(5)] == [False, True, True, True, True]
    assert choice.winner() == 3


def test_with_several_splits_the_standard_error_is_measured():
    """A constant misses by 1.5, 3 and 4.5. The squares have mean 10.5, and variance 82.6875."""
    choice = choose_degree([1, 2, 3], [4, 3, 8], [0], splits=leave_one_out(3))
    assert choice.standard_error() == pytest.approx((82.6875 / 3) ** 0.5)


def test_a_larger_split_counts_for_more_in_the_standard_error():
    """The constants are 4 and 1, so the MSEs are 10 on two rows and 9 on one."""
    splits = [([2], [0, 1]), ([0, 1], [2])]
    choice = choose_degree([1, 2, 3], [0, 2, 4], [0], splits=splits)
    assert choice.standard_error() == pytest.approx((2 / 9) ** 0.5)


def test_rounding_is_a_billionth_of_the_range_of_y():
    choice = choose_degree(range(4), [0, 3000, 1, 2], [0], splits=[([0, 1], [2, 3])])
    assert choice.rounding == pytest.approx((3000 / 10**9) ** 2, rel=1e-9, abs=0)


def test_five_folds_are_the_default():
    assert len(list(k_fold(10))) == 5
    x, y = range(10), [i * i % 7 for i in range(10)]
    assert choose_degree(x, y).validation == choose_degree(x, y, splits=k_fold(10, 5)).validation


def test_held_back_rows_have_an_r_squared():
    """Left out in turn, they leave an SSE of 31.5 or 81, and SST is 14. One row has no SST."""
    x, y = [1, 2, 3], [4, 3, 8]
    r2 = choose_degree(x, y, [0, 1], splits=leave_one_out(3)).r2
    assert r2 == pytest.approx({0: 1 - 31.5 / 14, 1: 1 - 81 / 14})
    assert choose_degree(x, y, [0], splits=[([0, 1], [2])]).r2 == {}
    # A constant of 3.5 misses 8 and 2 by 4.5 and 1.5. At weights 1 and 2 their mean is 4.
    splits, weights = [([0, 1], [2, 3])], [1, 1, 1, 2]
    choice = choose_degree([*x, 4], [*y, 2], [0], splits=splits, sample_weight=weights)
    assert choice.r2 == pytest.approx({0: 1 - (20.25 + 4.5) / (16 + 8)})


@pytest.mark.parametrize("far", [9.0, -50.0, 1e70])
@pytest.mark.parametrize("row", [0, 3])
def test_a_fold_learns_nothing_from_the_rows_that_it_holds_back(far, row):
    """Neither its scaling, which ridge feels, nor the rounding that a huge value brings."""
    x, y = [0.1, 0.7, 0.3, 0.9, 0.4, 0.2], [3, 1, 4, 1.5, 9, 2.6]
    x[row], splits = far, [([i for i in range(6) if i != k], [k]) for k in range(6)]
    misses = [
        fit([x[i] for i in rest], [y[i] for i in rest], ridge=0.5)(x[k]) - y[k]
        for rest, [k] in splits
    ]
    choice = choose_degree(x, y, [1], splits=splits, ridge=0.5)
    assert choice.validation[1] == pytest.approx(sum(miss**2 for miss in misses) / 6)


def test_each_candidate_is_fitted_to_all_the_rows():
    x, y = range(6), [3, 1, 4, 1, 5, 9]
    by_degree, by_ridge = choose_degree(x, y, [0, 2], ridge=0.5), choose_ridge(x, y, 2, [0, 3])
    by_degree.ridges = {2: 7}
    found = [*by_degree.models().values(), *by_ridge.models().values()]
    wanted = [fit(x, y, M, ridge=ridge) for M, ridge in ((0, 0.5), (2, 7), (2, 0), (2, 3))]
    assert [model.coefficients for model in found] == [model.coefficients for model in wanted]
    by_degree.ridges[0] = 1
    starts = [line.split()[:2] for line in str(by_degree).splitlines()]
    assert starts == [["degree", "ridge"], ["0", "1"], ["2", "7"]]


def test_leave_one_out_reads_each_row_a_fixed_number_of_times():
    read = []

    def line(x):
        read.append(x)
        return [1, x[0]]

    choose_ridge(
        range(300), [x % 7 for x in range(300)], None, [0], features=line, splits=leave_one_out(300)
    )
    assert 300 <= len(read) <= 12 * 300


@pytest.mark.parametrize("splits", [5, "loo", [0, 1, 2], ([0, 1, 2], [3]), object()])
def test_splits_that_are_not_pairs_are_refused_with_a_way_to_make_them(splits):
    with pytest.raises(ValueError, match=r"k_fold\(4, k\) from minireg.cross_validation"):
        choose_degree(range(4), [1, 3, 5, 7], splits=splits)


def test_a_splitter_is_refused_but_its_splits_serve():
    splitter, x = pytest.importorskip("sklearn.model_selection").KFold(3), [1, 2, 3]
    with pytest.raises(ValueError, match=r"splitter's .split\(X\)"):
        choose_degree(x, [4, 3, 8], [0], splits=splitter)
    assert choose_degree(x, [4, 3, 8], [0], splits=splitter.split(x)).validation == {0: 10.5}


def test_one_ridge_is_not_a_list_to_try():
    with pytest.raises(ValueError, match=r"Write \[0.1\]"):
        choose_ridge(range(4), [1, 3, 5, 7], ridges=0.1)


def test_holding_back_a_huge_row_gives_the_small_ones_their_digits_again():
    """Beside 1e70 the others are lost in the sums. Alone, they lie on a line through all three."""
    x, y = [0.1, 0.2, 0.4, 1e70], [0.1, 0.2, 0.4, 1e70]
    choice = choose_degree(x, y, [1], splits=[([1, 2, 3], [0]), ([0, 1, 2], [3])])
    assert choice.validation[1] == pytest.approx(0, abs=1e100)


def test_a_candidate_that_drops_out_of_a_split_does_not_take_the_next_with_it():
    """Two rows cannot fix a parabola. Huge ridge leaves a constant, which misses by 1.5, 3, 4.5."""
    choice = choose_ridge([1, 2, 3], [4, 3, 8], 2, [0, 10**9], splits=leave_one_out(3))
    assert list(choice.skipped) == [0] and choice.validation == pytest.approx({10**9: 10.5})
