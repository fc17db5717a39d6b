"""What callers may pass in, and how the rest is refused."""

import array
import copy
import math
from decimal import Decimal
from fractions import Fraction as F

import pytest

from minireg import Fourier, Matrix, Refusal, RunningFit, choose_degree, fit
from minireg.cross_validation import deal
from minireg.engine import Folds

from ..support import cases, close

LONG = [F(k, 10**3000) + 1 for k in range(9)] + [5]


class Array:
    """As much of a numpy array or scalar as minireg relies on."""

    def __init__(self, values):
        self.values, self.shape = values, (len(values),) if isinstance(values, list) else ()

    def tolist(self):
        return self.values


@pytest.mark.parametrize(
    "X",
    [
        (1, 2, 3),
        range(1, 4),
        [(1,), range(2, 3), [3.0]],
        [Decimal(1), Decimal("2.0"), 3],
        array.array("f", [1, 2, 3]),
        Array([[1], [2], [3]]),
        [Array([1]), Array([2]), Array([3])],
        [Array(1), Array(2), Array(3)],
        Matrix([[1], [2], [3]]),
    ],
)
def test_any_sequence_of_numbers_will_do(X):
    model = fit(X, (Decimal("2.5"), 4.5, F(13, 2)))
    assert model.coefficients == close([0.5, 2])
    assert {type(value) for value in model.coefficients + model.predict(X)} == {float}


def test_inputs_are_left_alone():
    X, y = [[1, 2], [2, 1], [3, 5], [4, 3]], [9, 8, 22, 18]
    before = copy.deepcopy((X, y))
    fit(X, y, features=lambda row: [1, row.pop(), row.pop()]).predict(X)
    choose_degree(X, y)
    assert (X, y) == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"degree": -1}, "degree must be a whole number"),
        ({"degree": 1.5}, "degree must be a whole number"),
        ({"degree": 10**9}, "1000000001 terms"),
        ({"degree": 10**9, "ridge": 1}, "limit is 1000 terms"),
        ({"degree": 0, "intercept": False}, "no terms"),
        ({"solver": "sgd"}, "'normal' or 'gd'"),
        ({"alpha": 0.1}, "belong to gradient descent"),
        ({"solver": "gd", "alpha": 0}, "alpha must be"),
        ({"solver": "gd", "steps": 10**9}, "limit is 1000000 steps"),
        ({"ridge": -1}, "ridge must be"),
        ({"ridge": math.nan}, "ridge must be"),
        ({"features": "cubic"}, "features must be"),
        ({"features": lambda x: 1}, "fails on row 1"),
        ({"features": lambda x: [1, math.sin(math.pi * x[0])]}, r"psi\[1\] is"),
        ({"features": Fourier(2, 4)}, "Harmonic 2 is aliased"),
        ({"names": ["a", "b"]}, "2 names for 1 inputs"),
        ({"indicators": [1]}, "indicators is"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        fit(range(8), [1, 4, 2, 8, 5, 7, 3, 6], **options)


@cases(
    "work, message",
    empty=(lambda: fit([], []), "empty"),
    a_number=(lambda: fit(5, [1]), "X must be a list"),
    short_row=(lambda: fit([[1, 2], [3]], [1, 2]), "Row 2 of X has 1 values"),
    bare_row=(lambda: fit([[1], 2], [1, 2]), "Row 2 of X must be"),
    infinite=(lambda: fit([1, math.inf], [1, 2]), "x is infinite.* row 2"),
    huge_int=(lambda: fit([1, 10**400], [1, 2]), "x is infinite.* row 2"),
    complex=(lambda: fit([1, 2j], [1, 2]), "x in row 2 is 2j"),
    two_targets=(lambda: fit([1, 2], [[1, 2], [3, 4]]), "one target"),
    wide_row=(lambda: fit([1, 2], [1, 2]).predict([[1, 2]]), "rows of 1, but X has rows of 2"),
    overflow=(lambda: fit([1, 2, 3], [1, 4, 9], 2).predict([1, 1e200]), "row 2 overflows"),
    waves_on_two=(lambda: fit([[1, 2]] * 5, range(5), features=Fourier(1, 2)), "one numeric input"),
    long_fractions=(lambda: fit(LONG, range(10), 9), "30000 digits"),
    one_row=(lambda: choose_degree([1], [1]), "1 rows cannot make 2 folds"),
    many_degrees=(
        lambda: choose_degree([1, 2], [1, 2], range(10**9)),
        "1 and 1000 degrees",
    ),
    no_degree=(lambda: choose_degree([1, 2], [1, 2], [5]), "No degree can be validated"),
    tiny_squares=(lambda: choose_degree([1, 2], [1e-200, 2e-200]), "squares of y"),
    past_the_end=(lambda: choose_degree([1, 2, 3], [1, 2, 3], splits=[([0], [3])]), "0 to 2"),
    before_the_start=(lambda: choose_degree([1] * 6, [1] * 6, splits=[([-1], [1])]), "0 to 5"),
    other_folds=(
        lambda: choose_degree([1, 2, 3], [1, 2, 3], splits=Folds(4, deal(4, 2))),
        "4 rows, not 3",
    ),
    more_rows=(
        lambda: choose_degree([1, 2, 3], [1, 2, 3], splits=Folds(2, deal(2, 2))),
        "2 rows, not 3",
    ),
    one_degree=(lambda: choose_degree([1, 2], [1, 2], 5), r"range\(6\)"),
    map_on_row_4=(lambda: fit([1, 2, 3, 0], [1] * 4, features=lambda x: [1 / x[0]]), "on row 4 "),
    ragged_map=(lambda: fit([1, 2], [1, 2], features=lambda x: [1] * int(x[0])), "as many finite"),
    indicator=(lambda: fit([[1, 2, 3]], [1], indicators=[3]), "from 0 to 2"),
    short_reading=(lambda: RunningFit(1, [(0, 9)] * 4).add([1, 2, 3], 1), "3 values. Give 4"),
    long_reading=(lambda: fit([1, 2], [1, 2])(1, 2, 3), "3 values. Give 1"),
    growing=(lambda: RunningFit(forget=1.5), "1 or less"),
    flat_bounds=(lambda: RunningFit(2, (0, 1)), "A .low, high. in bounds must be a list"),
    equal_bounds=(lambda: RunningFit(2, [(1, 1)]), "low below high"),
    long_bounds=(lambda: RunningFit(2, [(1, 2, 3)]), "two finite numbers"),
    endless_bounds=(lambda: RunningFit(2, [(1, math.inf)]), "two finite numbers"),
    text_for_ridge=(lambda: fit([1, 2], [1, 2], ridge="1"), "not '1'"),
    wide_stream=(lambda: RunningFit(8, [(0, 1)] * 30), "48903492 terms"),
    empty_stream=(lambda: RunningFit(1, [(0, 1)]).model(), "0 rows"),
)
def test_bad_input_is_refused(work, message):
    with pytest.raises(ValueError, match=message):
        work()


class Columns(dict):
    """As much of a data frame as minireg relies on."""

    columns = property(list)
    shape = property(lambda self: (len(self[self.columns[0]]), len(self)))


def test_named_columns_are_matched_by_name_and_numbered_ones_by_place():
    a, b, y = [1, 2, 3, 4], [2, 1, 5, 3], [9, 8, 22, 18]
    model = fit(Columns(a=a, b=b), y)
    assert str(model) == "y = 1 + 2*a + 3*b"
    assert model.predict(Columns(b=[10], other=[0], a=[100])) == [231]
    assert model.predict(Columns(column_0=[100], column_1=[10])) == [231]
    with pytest.raises(Refusal, match=r"0 columns named 'b'.* one each of a, b"):
        model.predict(Columns(a=[1], c=[2]))
    renamed = fit(Columns(a=a, b=b), y, names=["u", "v"])
    assert (renamed.terms, renamed.predict(Columns(b=[10], a=[100]))) == (["1", "u", "v"], [231])
    assert fit(Columns({0: a, 1: b}), y).terms == ["1", "x1", "x2"]
    assert fit(list(zip(a, b)), y, names=["u", "v"]).predict(Columns(v=[10], u=[100])) == [231]


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_frame_is_read_by_row_and_matched_by_name(library):
    Frame = pytest.importorskip(library).DataFrame
    table = Frame({"a": [1, 2, 3, 4, 6], "b": [2, 1, 5, 3, 3], "y": [9, 8, 22, 18, 22]})
    X, y = table[["a", "b"]], table["y"]
    model = fit(X, y)
    assert (str(model), model.score(table, y)) == ("y = 1 + 2*a + 3*b", 1)
    assert model.predict(Frame({"b": [10], "other": [0], "a": [100]})) == [231]
    assert choose_degree(X, table[["y"]], range(2)).degree == 1
    assert fit([1, 2, 3], [3, 5, 7]).predict(Frame([10, 20, 30])) == [21, 41, 61]
    with pytest.raises(Refusal, match="0 columns named 'b'"):
        model.predict(Frame({"a": [1], "c": [2]}))
    with pytest.raises(Refusal, match=r"a is (missing|NaN) in row 2"):
        fit(Frame({"a": [1, None, 3]}), [1, 2, 3])


def test_x_and_y_have_one_length():
    for y in ([1, 2], [1, 2, 3, 4]):
        with pytest.raises(Refusal, match=f"X has 3 rows but y has {len(y)} values"):
            fit([1, 2, 3], y)


def test_a_map_is_given_floats_unless_they_would_lose_digits():
    given = set()
    fit([1, 2**53 + 1], [1, 2], features=lambda x: given.add(repr(x[0])) or [1])
    assert given == {"1.0", str(2**53 + 1)}


def test_one_number_will_do_for_a_list_of_one():
    assert fit([2], [6], 0, solver="gd", steps=0, start=5, sample_weight=3).coefficients == [5]


def test_weights_may_be_one_row_or_one_column_but_no_table():
    for weights in ([[1, 2, 1]], [[1], [2], [1]]):
        assert fit([1, 2, 3], [4, 3, 8], sample_weight=weights).coefficients == [0.5, 2]
    with pytest.raises(Refusal, match="sample_weight has 2 columns"):
        fit(range(4), range(4), sample_weight=[[1, 2], [3, 4]])


def test_indicators_may_be_a_mask():
    X = [[k % 2, k, k * k % 7] for k in range(12)]
    y = [5 * flag + b * b + c for flag, b, c in X]
    for indicators in ([0], {0}, [True, False, False]):
        model = fit(X, y, 2, indicators=indicators)
        assert model.terms == ["1", "x1", "x2", "x3", "x2^2", "x2*x3", "x3^2"]
        assert model.coefficients == [0, 5, 0, 1, 1, 0, 0]
        assert choose_degree(X, y, [1, 2], indicators=indicators).degree == 2


@pytest.mark.parametrize("indicators", [[1, 0, 0], [True], [True, 2, 0], [3], ["x1"]])
def test_indicators_that_are_neither_positions_nor_a_mask_are_refused(indicators):
    with pytest.raises(Refusal, match="different positions of inputs, from 0 to 2"):
        fit([[0, 1, 2]] * 9, range(9), indicators=indicators)


@pytest.mark.parametrize("kind", [set, frozenset])
def test_a_set_has_no_order_to_pair_rows_by(kind):
    with pytest.raises(Refusal, match=f"not {kind.__name__}"):
        fit(kind([3, 7, 10]), [3, 7, 10])
