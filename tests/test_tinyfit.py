"""tinyfit on the desktop, held to the lessons in Fractions. board/ runs it on MicroPython."""

import itertools
import math
import shutil
import subprocess
import sys
from fractions import Fraction as F
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minireg import RunningFit
from minireg.cost import hypothesis
from minireg.elimination import SingularError
from minireg.features import polynomial
from minireg.least_squares import normal_equations
from minireg.tinyfit import TinyFit

from .support import ROOT, cases, design_rows, exact_fit, hostile, worst_gap

SAMPLE = Path(__file__).with_name("tinyfit_1.txt").read_text()  # of (0, 1), (0.5, 2.75), (2, 17)
values = st.one_of(st.integers(-50, 50), st.integers(-999, 999).map(lambda n: n / 100))


def tiny(readings, degree=1, inputs=1):
    stream = TinyFit(degree, inputs)
    for x, y in readings:
        stream.add(x, y)
    return stream


@st.composite
def problems(draw):
    D, M = draw(st.sampled_from([(1, 0), (1, 1), (1, 2), (1, 4), (2, 1), (2, 2), (3, 1)]))
    offset, p = draw(st.sampled_from([0, 2000, 1_700_000_000])), math.comb(D + M, M)
    rows = st.tuples(st.lists(values.map(lambda v: v + offset), min_size=D, max_size=D), values)
    readings = st.lists(rows, min_size=p, max_size=p + 5, unique_by=lambda row: row[0][0])
    return D, M, draw(readings), draw(st.lists(rows, max_size=2))


@settings(max_examples=60)
@given(problems())
def test_it_gives_the_lessons_answer_after_removals_and_a_restore(problem):
    D, M, readings, glitches = problem
    stream = TinyFit.restore(tiny(glitches + readings, M, D).state())
    for x, y in glitches:
        stream.remove(x, y)
    X, y = [polynomial(list(map(F, x)), M) for x, _ in readings], [F(y) for _, y in readings]
    try:
        b = normal_equations(X, y)
    except SingularError:
        with pytest.raises(ValueError, match="different readings"):
            stream.model()
        return
    try:
        curve = stream.model()
    except ValueError as refusal:  # an input that is another but for rounding
        assert D > 1 and "terms cancel" in str(refusal)
        return
    assert curve.coefficients == [float(b_j) for b_j in b]
    assert worst_gap([curve(x) for x, _ in readings], [hypothesis(x, b) for x in X], y) <= 1e-6


def test_hostile_data_is_right_or_refused():
    accepted = 0
    for X, y, degree, _ in map(hostile, range(80)):
        degree = min(degree, 6)
        try:
            fitted = list(map(tiny(zip(X, y), degree, len(X[0])).model(), X))
        except ValueError:
            continue
        assert worst_gap(fitted, exact_fit(design_rows(X, degree), y)[1], y) <= 1e-6
        accepted += 1
    assert accepted >= 35


@cases(
    "readings, degree, message",
    none=([], 1, "2 terms need 2 different"),
    repeats=([(1, 1), (2, 2), (1, 3), (2, 5)], 2, "3 terms need 3 different"),
    offset=([(x, 1e15 + x % 3) for x in range(9)], 1, "last digits"),
    large=([(x * 1e-200, x * x) for x in range(4)], 2, "too large for a float"),
    small=([(x * 1e200, x * x) for x in range(4)], 2, "too small for a float"),
)
def test_what_has_no_answer_in_floats_is_refused(readings, degree, message):
    with pytest.raises(ValueError, match=message):
        tiny(readings, degree).model().coefficients  # noqa: B018


def test_fahrenheit_beside_celsius_is_refused():
    with pytest.raises(ValueError, match="terms cancel"):
        tiny([([c / 7, c / 7 * 1.8 + 32], c % 3) for c in range(20)], 1, 2).model()


def test_a_bad_reading_changes_nothing():
    stream = tiny([(1, 1), (2, 3)])
    before = stream.state()
    for x, y in [(math.nan, 1), (1, math.inf), ([1, 2], 1), ([], 1), ("1", 1), (1, None), (1, [1])]:
        for change in (stream.add, stream.remove):
            with pytest.raises(ValueError, match="Skip this reading"):
                change(x, y)
    for x, y in [(9, 1), (1, 9.5)]:
        with pytest.raises(ValueError, match="was not added"):
            stream.remove(x, y)
    assert stream.state() == before
    with pytest.raises(ValueError, match="was not added"):
        TinyFit().remove(0, 0)


@pytest.mark.parametrize("kind", [TinyFit, RunningFit])
@pytest.mark.parametrize("change", ["add", "remove"])
def test_a_change_that_is_interrupted_at_any_line_happens_whole_or_not_at_all(kind, change):
    for stop in itertools.count():
        stream, lines = kind(1), itertools.count()
        for x in (0, 0.5, 2, 3):
            stream.add(x, 1 + 2 * x)
        before = stream.state()

        def interrupt(frame, event, _, lines=lines, stop=stop):
            if event == "line" and next(lines) == stop:
                raise MemoryError
            return interrupt

        reading, tracer = (2**-20, 1 + 2**-19) if change == "add" else (0.5, 2), sys.gettrace()
        sys.settrace(interrupt)
        try:
            getattr(stream, change)(*reading)
            break
        except MemoryError:
            pass
        finally:
            sys.settrace(tracer)
        assert stream.state() == before
    assert stop > 20 and stream.state() != before and stream.model().coefficients == [1, 2]


def test_the_inverse_is_the_one_x_in_the_range():
    curve = tiny([(x, x**3 - 3 * x) for x in range(-3, 4)], 3).model()  # it turns at ±1
    assert curve.inverse(18, -5, 5) == pytest.approx(3)
    assert curve.inverse(0, 1, 2) == pytest.approx(math.sqrt(3))
    assert curve.inverse(-1.375, -1, 1) == pytest.approx(0.5)
    assert (curve.inverse(18, 2, 3), curve.inverse(-2, 0, 3)) == pytest.approx((3, 1))
    for y, low, high, message in [
        (0, -2, 2, "More than one x"),
        (2, -2, 3, "More than one x"),
        (-1.999, 0, 3, "More than one x"),
        (19, -3, 3, "No x from -3 to 3 gives 19"),
        (-2.001, 0, 3, "No x"),
        (0, 2, 1, "low below high"),
        (math.nan, 0, 1, "finite"),
    ]:
        with pytest.raises(ValueError, match=message):
            curve.inverse(y, low, high)


def test_the_inverse_of_flat_curves():
    assert tiny([(x, x**3) for x in range(-2, 6)], 3).model().inverse(0, -2, 5) == pytest.approx(
        0, abs=1e-4
    )
    with pytest.raises(ValueError, match="More than one"):
        tiny([(1, 5), (2, 5)]).model().inverse(5, 0, 3)
    with pytest.raises(ValueError, match="one input"):
        tiny([([0, 0], 0), ([1, 0], 1), ([0, 1], 2)], 1, 2).model().inverse(1, 0, 1)


def test_the_sample_of_version_1_opens():
    stream = TinyFit.restore(SAMPLE)
    stream.add(3, 34)
    assert stream.model().coefficients == [1, 2, 3]


def test_a_cut_or_altered_state_is_refused():
    line = SAMPLE.strip()
    damaged = [line[:at] for at in range(len(line))] + [None, line + "0"]
    damaged += [line[:at] + chr(ord(c) ^ 1) + line[at + 1 :] for at, c in enumerate(line)]
    for text in damaged:
        with pytest.raises(ValueError, match="cut, altered"):
            TinyFit.restore(text)


def test_it_works_when_copied_alone(tmp_path):
    shutil.copy(ROOT / "minireg" / "tinyfit.py", tmp_path)
    script = (ROOT / "tests" / "board" / "life.py").read_text()
    output = subprocess.check_output([sys.executable, "-S", "-c", script], cwd=tmp_path)
    assert list(map(float, output.split())) == pytest.approx([27.5125, 50, 0.5])
