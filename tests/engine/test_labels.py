"""Whatever has labels is matched by them, or refused. y = 1 + 2a + 10b, so row 1 gives 43."""

from collections import namedtuple

import pytest

from minireg import Refusal, RunningFit, choose_degree, fit
from minireg.tools import plot

from ..support import cases

A, B, Y = [1, 2, 3, 6], [4, 1, 5, 2], [43, 15, 57, 33]


@pytest.fixture
def pd():
    return pytest.importorskip("pandas")


def models(frame, names):
    stream = RunningFit(names=names)
    for a, b, y in zip(A, B, Y):
        stream.add([a, b], y)
    again = RunningFit.restore(stream.state())
    return fit(frame, Y), stream.model(), again.model(), fit(list(zip(A, B)), Y, names=names)


@cases("labels", words=["a", "b"], numbers=[0, 1], years=[2020, 2010])
def test_columns_are_found_in_any_order(pd, labels):
    frame = pd.DataFrame(list(zip(A, B)), columns=labels)
    swapped = frame[labels[::-1]]
    for model in models(frame, list(map(str, labels))):
        assert model.predict(swapped) == pytest.approx(Y)
        assert model.predict([swapped.iloc[0]]) == pytest.approx([43])
        assert [model(swapped.iloc[0]), model(swapped.iloc[[0]])] == pytest.approx([43, 43])


def test_a_stream_takes_labelled_rows():
    stream, Row = RunningFit(names=["a", "b"]), namedtuple("Row", "b a")
    for a, b, y in zip(A, B, Y):
        stream.add(Row(b, a), y)
    assert stream.model().coefficients == [1, 2, 10]
    with pytest.raises(Refusal, match="0 columns named 'a'"):
        stream.add(namedtuple("Row", "b c")(1, 2), 3)


def test_what_cannot_be_matched_is_refused(pd):
    frame = pd.DataFrame({"a": A, "b": B})
    with pytest.raises(Refusal, match="one row, not 4"):
        fit(frame, Y)(frame)
    with pytest.raises(Refusal, match=r"row 1 is 0 in one, and 3 in another. Line them up"):
        fit(frame, pd.Series(Y)[::-1])


def test_a_mask_picks_rows():
    """The line through (1, 4) and (2, 3) misses (3, 8) by 6."""
    x, y, masks = [1, 2, 3], [4, 3, 8], [([True, True, False], [False, False, True])]
    assert choose_degree(x, y, [1], splits=masks).validation == {1: 36}
    with pytest.raises(Refusal, match="or a mask of 3"):
        choose_degree(x, y, [1], splits=[([True, True], [False, True])])


def test_a_model_without_labels_takes_a_frame_by_position(pd):
    frame = pd.DataFrame({"p": A, "q": B})
    for unlabelled in (list(zip(A, B)), pd.DataFrame(list(zip(A, B)))):
        assert fit(unlabelled, Y).predict(frame) == pytest.approx(Y)
    with pytest.raises(Refusal, match="0 columns named '0'"):
        fit(pd.DataFrame(list(zip(A, B))), Y).predict(pd.DataFrame({7: A, "q": B}))


@pytest.fixture
def np():
    return pytest.importorskip("numpy")


def test_rows_that_were_dropped_apart_are_not_paired(pd):
    frame = pd.DataFrame({"x": [1, None, 3, 4, 5], "y": [3, 5, 7, None, 11]})
    X, y, whole = frame[["x"]].dropna(), frame.y.dropna(), frame.dropna()
    model = fit(whole[["x"]], whole.y)
    for work in (
        lambda: fit(X, y),
        lambda: fit(X, y.to_numpy(), sample_weight=y),
        lambda: choose_degree(X, y),
        lambda: model.score(X, y),
        lambda: model.interval(X, weights=y),
        lambda: plot(model, X, y),
    ):
        with pytest.raises(Refusal, match=r"row 2 is 2 in one, and 1 in another.* one frame"):
            work()
    assert model.coefficients == [1, 2]


def test_a_record_arrays_fields_are_matched_by_name(np):
    records = np.rec.fromarrays([A, B], names="a,b")
    swapped = np.array(list(zip(B, A)), dtype=[("b", int), ("a", float)])
    for model in (*models(records, ["a", "b"]), fit(list(records), Y)):
        assert model.terms == ["1", "a", "b"]
        assert model.predict(swapped) == model.predict(list(swapped)) == pytest.approx(Y)
        assert [model(swapped[0]), model(swapped[:1])] == pytest.approx([43, 43])


@cases(
    "make, advice",
    category=(lambda np, pd: pd.Categorical([1, 2, 5, 1]), "get_dummies"),
    dates=(lambda np, pd: np.array(A, "datetime64[ns]"), r"t - start"),
    spans=(lambda np, pd: np.array(A, "timedelta64[ns]"), "unit of time"),
)
def test_codes_are_not_fitted_as_numbers(np, pd, make, advice):
    column, model = make(np, pd), fit(A, Y)
    tries = [lambda: fit(column, Y), lambda: fit(A, column), lambda: model.predict(column)]
    if advice != "get_dummies":
        tries += [lambda: fit(list(column), Y), lambda: model(column[0])]
        tries += [
            lambda: RunningFit().add(column[:1], 1),
            lambda: fit(np.rec.fromarrays([column]), Y),
        ]
    for work in tries:
        with pytest.raises(Refusal, match=advice):
            work()
    with pytest.raises(Refusal, match="Column t has the type"):
        fit(pd.DataFrame({"a": A, "t": column}), Y)


@pytest.mark.parametrize("dtype", ["float32", "float16"])
def test_narrow_floats_carry_their_rounding(np, pd, dtype):
    c = (np.arange(20) / 7 * 13).astype(dtype)
    X, y = np.column_stack([c, c * 1.8 + 32]), [k % 3 for k in range(20)]
    stream = RunningFit()
    for x, target in zip(X, y):
        stream.add(x, target)
    for work in (
        lambda: fit(X, y),
        lambda: fit([list(x) for x in X], y),
        lambda: fit(pd.DataFrame({"c": c.astype(float), "f": X[:, 1]}), y),
        lambda: fit(X, y, features=lambda x: [1, *x]),
        RunningFit.restore(stream.state()).model,
    ):
        with pytest.raises(Refusal, match="but for rounding, a linear combination"):
            work()
    assert fit(c, y, 3).coefficients == fit(c.astype(float), y, 3).coefficients
    assert fit(np.array([1000, 1001], dtype), [0, 1]).coefficients == [-1000, 1]


def test_splits_may_be_lists_of_numpys_ints(np):
    splits = [(list(np.arange(2)), list(np.arange(2, 3)))]
    assert choose_degree([1, 2, 3], [4, 3, 8], [1], splits=splits).validation == {1: 36}


def test_a_row_of_a_frame_is_one_row_but_a_column_with_such_labels_is_not():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"b": [7, 1, 2], "a": [1, 2, 4], "y": [3, 5, 9]}, index=list("abc"))
    model = fit(frame[["a"]], frame.y)
    assert model.predict(frame.iloc[1]) == [5] and model.predict(frame.a) == [3, 5, 9]
    assert fit(frame[["a", "b"]], frame.y).predict(frame.iloc[2]) == pytest.approx([9])


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_series_is_matched_by_its_name(library):
    frame = pytest.importorskip(library).DataFrame({"b": B, "a": A, "y": [3, 5, 7, 13]})
    for model in (fit(frame["a"], frame["y"]), fit(frame[["a"]], frame["y"])):
        assert model.terms == ["1", "a"]
        assert model.predict(frame) == model.predict(frame["a"]) == pytest.approx([3, 5, 7, 13])
        assert model.predict(frame["b"].to_numpy()) == pytest.approx([9, 3, 11, 5])
        with pytest.raises(Refusal, match="0 columns named 'a'"):
            model.predict(frame["b"])


def test_a_model_of_a_series_takes_a_frames_row_as_one_row(pd):
    frame = pd.DataFrame({"b": B, "a": A, "y": [3, 5, 7, 13]})
    assert fit(frame.a, frame.y).predict(frame.iloc[0]) == [3]
    assert fit(pd.Series(A), frame.y).predict(frame.b) == pytest.approx([9, 3, 11, 5])


def test_names_may_be_an_index_or_an_array(np, pd):
    frame, terms = pd.DataFrame({"a": A, "b": B}), np.array(["one", "p", "q"])
    own = {"features": lambda x: [1, *x], "term_names": terms}
    named, mapped = RunningFit(names=frame.columns), RunningFit(**own)
    for x, y in zip(frame.to_numpy(), Y):
        named.add(x, y)
        mapped.add(x, y)
    assert named.model().terms == ["1", "a", "b"]
    assert mapped.model().terms == fit(frame, Y, **own).terms == ["one", "p", "q"]


def test_a_lazy_frame_or_an_arrow_table_is_refused_with_a_way_out():
    polars, arrow = pytest.importorskip("polars"), pytest.importorskip("pyarrow")
    lazy, table = polars.LazyFrame({"a": A, "b": B}), arrow.table({"a": A, "b": B})
    with pytest.raises(Refusal, match=r"X is a LazyFrame.* Call its \.collect\(\) first"):
        fit(lazy, Y)
    with pytest.raises(Refusal, match=r"X is a Table.* \.to_pandas\(\) or polars.from_arrow"):
        fit(table, Y)
    for frame in (lazy.collect(), table.to_pandas(), polars.from_arrow(table)):
        assert fit(frame, Y).coefficients == [1, 2, 10]


@pytest.mark.parametrize("dtype", ["float32", "float16"])
def test_arrows_narrow_floats_carry_their_rounding(np, pd, dtype):
    pytest.importorskip("pyarrow")
    c = (np.arange(20) / 7 * 13).astype(dtype)
    X, y = np.column_stack([c, c * 1.8 + 32]), [k % 3 for k in range(20)]
    with pytest.raises(Refusal, match="but for rounding, a linear combination"):
        fit(pd.DataFrame(X).astype(f"{dtype}[pyarrow]"), y)


def test_a_refused_first_reading_leaves_no_names_behind():
    stream = RunningFit()
    with pytest.raises(Refusal, match="y is NaN"):
        stream.add(namedtuple("Row", "a b")(1, 2), float("nan"))
    stream.add(1, 3)
    stream.add(2, 5)
    assert str(stream.model()) == "y = 1 + 2*x"


def test_a_slice_of_one_row_is_a_reading_whatever_its_number(pd):
    frame = pd.DataFrame({"a": A, "y": [3, 5, 7, 13]})
    assert fit(frame[["a"]], frame.y)(frame.a[2:3]) == pytest.approx(7)


def test_rows_of_different_counts_are_refused_by_their_count(pd):
    model = fit(A, Y)
    for x, y in [(A[:3], Y), (A, Y[:3])]:
        with pytest.raises(Refusal, match=f"length of {len(x)}, not {len(y)}"):
            model.score(pd.Series(x), pd.Series(y))
