"""Whatever has labels is matched by them, or refused. y = 1 + 2a + 10b, so row 1 gives 43."""

from collections import namedtuple

import pytest

from minireg import Refusal, RunningFit, choose_degree, fit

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
    with pytest.raises(Refusal, match="different orders"):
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
