"""tinyfit on the desktop, held to the lessons in Fractions. board/ runs it on MicroPython."""

import itertools
import math
import shutil
import subprocess
import sys
from fractions import Fraction as F
from operator import mul
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minireg import RunningFit, fit, monomials
from minireg.cost import hypothesis
from minireg.elimination import SingularError
from minireg.further.standard_errors import inverse
from minireg.further.weights import weighted_equations, weighted_mse
from minireg.tinyfit import TinyFit

from .support import ROOT, cases, design_rows, exact_fit, hostile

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


def faded(readings, D, M, glitches, factor):
    """A stream that is saved on the way, and the weight that each reading then has."""
    stream, weights = TinyFit(M, D), []
    for x, y in glitches:
        stream.add(x, y, 0.3)
    for i, (x, y, weight) in enumerate(readings):
        stream.add(x, y, weight)
        if i == 0:
            for glitch in glitches:
                stream.remove(*glitch, 0.3)
        stream.fade(factor)
        stream, weights = TinyFit.restore(stream.state()), [*weights, F(weight)]
        weights = [w * F(factor) for w in weights]
    return stream, weights


@settings(max_examples=150)
@given(problems(), st.sampled_from([1, 1, 1, 0.5, 0.99]), st.data())
def test_its_options_in_combination_give_the_lessons_answer(problem, factor, data):
    D, M, readings, glitches = problem
    weight = data.draw(st.sampled_from([st.just(1), st.sampled_from([1, 2, 0.1, 1e-9, 700])]))
    readings = [(x, y, data.draw(weight)) for x, y in readings]
    chosen = st.lists(st.sampled_from(monomials(D, M)), min_size=1, unique=True)
    terms = data.draw(st.none() | chosen)
    stream, w = faded(readings, D, M, glitches, factor)
    X = [[math.prod(F(x[j]) for j in t) for t in terms or monomials(D, M)] for x, _, _ in readings]
    y = [F(y) for _, y, _ in readings]
    try:
        b = weighted_equations(X, y, w)
    except SingularError:
        with pytest.raises(ValueError, match="different readings"):
            stream.model(terms)
        return
    try:
        curve = stream.model(terms)
    except ValueError as refusal:  # an input that is another but for rounding
        assert D > 1 and "follow from the others" in str(refusal)
        return

    def same(values):
        return pytest.approx([float(v) for v in values], rel=0, abs=0 if factor == 1 else 1e-30)

    y_hat, mean = [hypothesis(x, b) for x in X], sum(map(mul, w, y)) / sum(w)
    SSE, SST = (weighted_mse(y, guess, w) * sum(w) for guess in (y_hat, [mean] * len(y)))
    assert curve.coefficients == same(b) and [curve(x) for x, _, _ in readings] == same(y_hat)
    assert curve.m == len(y) and ([curve.r2] == same([1 - SSE / SST]) if SST else curve.r2 is None)
    if factor < 1 or len(y) == len(b):
        for name in ("residual_sd", "standard_errors"):
            with pytest.raises(ValueError, match="Faded" if factor < 1 else "No reading is left"):
                getattr(curve, name)
        return
    A = [[sum(v * x[j] * x[k] for v, x in zip(w, X)) for k in range(len(b))] for j in range(len(b))]
    C, variance = inverse(A), SSE / (len(y) - len(b))
    squares = [variance] + [variance * C[j][j] for j in range(len(b))]
    expected = pytest.approx(list(map(math.sqrt, squares)), rel=1e-15, abs=0)
    assert [curve.residual_sd, *curve.standard_errors] == expected


@pytest.mark.parametrize("intercept", [True, False])
def test_the_statistics_are_those_of_a_summary(intercept):
    x, y, w = [1, 2.5, 3, 5, 8, 9], [4, 3, 8.25, 9, 20, 21], [1, 2, 0, 0.5, 3, 1]
    stream = TinyFit(2, intercept=intercept)
    for reading in zip(x, y, w):
        stream.add(*reading)
    curve = TinyFit.restore(stream.state()).model()
    summary = fit(x, y, 2, intercept=intercept, sample_weight=w).summary()
    for name in ("m", "residual_sd", "r2", "standard_errors"):
        assert getattr(curve, name) == pytest.approx(getattr(summary, name), rel=1e-15)


def test_fading_neither_hides_a_missing_reading_nor_makes_the_state_grow():
    stream, lengths = TinyFit(2), []
    for i in range(3000):
        stream.add(3 if i < 2990 else 0.1, 0.7)
        stream.fade(0.9)
        lengths.append(len(stream.state()))
    assert max(lengths[100:2990]) < lengths[100] + 20
    with pytest.raises(ValueError, match="different readings"):
        stream.model()
    line = stream.model([(), (0,)])
    assert line.r2 is None and line.coefficients == pytest.approx([0.7, 0], abs=1e-30)
    with pytest.raises(ValueError, match="Faded readings cannot be removed"):
        stream.remove(0.1, 0.7)


@cases(
    "job, message",
    no_terms=(lambda s: s.model([]), "Choose some"),
    too_high=(lambda s: s.model([(0, 0)]), "Choose some"),
    twice=(lambda s: s.model([(0,), (0,)]), "once each"),
    growing=(lambda s: s.fade(1.5), "at most 1"),
    vanishing=(lambda s: s.fade(0), "above 0"),
    negative=(lambda s: s.add(1, 1, -1), "negative"),
    heavier=(lambda s: s.remove(1, 1, 5), "was not added"),
    keys=(lambda s: s.add({0: 1.5}, 1), "Skip this reading"),
    degree=(lambda s: TinyFit(-1), "degree must"),
    inputs=(lambda s: TinyFit(1, 0), "degree must"),
)
def test_a_bad_option_is_refused(job, message):
    with pytest.raises(ValueError, match=message):
        job(tiny([(1, 1), (2, 3), (3, 4)]))


@pytest.mark.parametrize("kind", [TinyFit, RunningFit])
def test_a_wrong_removal_that_leaves_a_negative_sse_is_refused(kind):
    stream = kind(1)
    for x in range(5):
        stream.add(x, 1 + 2 * x)
    stream.remove(1, 7)
    with pytest.raises(ValueError, match="removed that was not added"):
        stream.model()
    stream.add(1, 7)
    assert stream.model().coefficients == [1, 2]


def test_hostile_data_is_right_or_refused():
    accepted = 0
    for X, y, degree, _ in map(hostile, range(80)):
        degree = min(degree, 6)
        try:
            fitted = list(map(tiny(zip(X, y), degree, len(X[0])).model(), X))
        except ValueError:
            continue
        assert list(map(float, fitted)) == list(map(float, exact_fit(design_rows(X, degree), y)[1]))
        accepted += 1
    assert accepted >= 70


@cases(
    "readings, degree, message",
    none=([], 1, "Add different readings"),
    repeats=([(1, 1), (2, 2), (1, 3), (2, 5)], 2, "Add different readings"),
    large=([(x * 1e-200, x * x) for x in range(4)], 2, "too large for a float"),
    small=([(x * 1e200, x * x) for x in range(4)], 2, "too small for a float"),
)
def test_what_has_no_answer_in_floats_is_refused(readings, degree, message):
    with pytest.raises(ValueError, match=message):
        tiny(readings, degree).model().coefficients  # noqa: B018


def test_fahrenheit_beside_celsius_is_refused():
    with pytest.raises(ValueError, match="follow from the others"):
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
    warm_up = kind(1)  # so that no import is interrupted
    warm_up.add(1, 1), warm_up.remove(1, 1)
    for stop in itertools.count():
        stream, lines = kind(1), itertools.count()
        for x in (0, 0.5, 2, 3):
            stream.add(x, 1 + 2 * x)
        before = stream.state()

        def interrupt(frame, event, _, lines=lines, stop=stop):
            is_ours = "minireg" in frame.f_globals["__name__"]  # and not a collector's callback
            if event == "line" and is_ours and next(lines) == stop:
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


@pytest.mark.parametrize("version", [1, 2])
def test_the_sample_of_each_version_opens(version):
    line = Path(__file__).with_name(f"tinyfit_{version}.txt").read_bytes()
    for state in (line.decode(), line, bytearray(line + b"\xff" * 9), memoryview(line + b"\0")):
        stream = TinyFit.restore(state)
        stream.add(3, 34)
        assert (stream.model().coefficients, stream.model().m) == ([1, 2, 3], 4)


def test_a_cut_or_altered_state_is_refused():
    line = SAMPLE.strip()
    damaged = [line[:at] for at in range(len(line))] + [None, line + "0", b"\xff" * 9]
    damaged += [line[:at] + chr(ord(c) ^ 1) + line[at + 1 :] for at, c in enumerate(line)]
    for text in damaged:
        with pytest.raises(ValueError, match="cut, altered"):
            TinyFit.restore(text)


def test_it_works_when_copied_alone(tmp_path):
    shutil.copy(ROOT / "minireg" / "tinyfit.py", tmp_path)
    script = (ROOT / "tests" / "board" / "life.py").read_text()
    output = subprocess.check_output([sys.executable, "-S", "-c", script], cwd=tmp_path)
    assert list(map(float, output.split())) == pytest.approx([27.5125, 50, 0.5, 1, 0, 0], abs=1e-9)


@pytest.mark.parametrize("start", [2**60, -(2**60), 2**63])
def test_a_prediction_is_the_nearest_int_where_that_beats_any_float(start):
    stream = TinyFit(1)
    for x in (0, 4):
        stream.add(x, start + 5 + x // 4)
    assert [stream.model()(x) - start for x in (-1, 1, 3, 5, 9)] == [5, 5, 6, 6, 7]


@pytest.mark.parametrize("rest", [b"\0c\0\xff", b"\xff 0x1f\0", b"\0\0"])
def test_a_state_that_was_written_over_a_longer_one(rest):
    stream = TinyFit(1)
    stream.add(1, 3), stream.add(2, 5)
    assert TinyFit.restore(stream.state().encode() + rest).model().coefficients == [1, 2]


def test_a_refusal_names_the_value_at_fault():
    with pytest.raises(ValueError, match=r"^nan is not a finite"):
        TinyFit().add(1, float("nan"))
    with pytest.raises(ValueError, match=r"^The factor must be above 0"):
        TinyFit().fade(float("nan"))


def test_readings_after_a_long_silence():
    stream = TinyFit(1)
    stream.add(1, -30), stream.add(2, 50)
    for _ in range(200):
        stream.fade(2.0**-200)
    stream.add(1, 3), stream.add(2, 5, 0.5)
    assert len(stream.state()) < 1000 and stream.model().coefficients == [1, 2]


def test_a_standard_error_never_underflows():
    stream = TinyFit(3)
    for k in range(5):
        stream.add(k * 10**110, k % 2)
    with pytest.raises(ValueError, match="too small for a float"):
        assert stream.model().standard_errors


def test_coefficients_about_a_centre():
    """x³ + 1 at 2.5 + u is 16.625 + 18.75u + 7.5u² + u³, and ab at (2 + u, 0.5 + v) is below."""
    cubic, product = TinyFit(3), TinyFit(2, 2)
    for x in (0, 0.5, 1, 2, 3):
        cubic.add(x, x**3 + 1)
        for other in (0, 0.25, 7):
            product.add([x, other], x * other)
    for terms in (None, [(0, 0, 0), ()]):
        assert cubic.model(terms).about(2.5) == [16.625, 18.75, 7.5, 1]
    assert product.model().about([2, 0.5]) == [1, 0.5, 2, 0, 1, 0]
