"""Fitting a stream."""

import math
import pickle
from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minireg import Fourier, Refusal, RunningFit, fit
from minireg.elimination import SingularError

from ..support import cases, close, design_rows, exact_fit, hostile, worst_gap


@pytest.mark.parametrize(
    ("X", "degree", "features"),
    [
        ([[3]] * 4, 1, None),
        ([[1], [2]] * 3, 2, None),
        ([[1], [2]], 2, None),
        ([[k, 2 * k + 1] for k in range(5)], 1, None),
        ([[k] for k in range(8)], None, Fourier(2, 4)),
        ([[k] for k in range(0, 28, 7)], None, Fourier(1, 7)),
    ],
)
def test_a_stream_is_refused_in_the_same_words(X, degree, features):
    running = RunningFit(degree, [(0, 30)] * len(X[0]), features=features)
    for y, x in enumerate(X):
        running.add(x, y)
    with pytest.raises(ValueError) as batch:
        fit(X, range(len(X)), degree, features=features)
    with pytest.raises(ValueError) as stream:
        running.model()
    assert str(batch.value).split(" has ")[-1] == str(stream.value).split(" has ")[-1]


def test_a_bad_reading_spoils_nothing():
    running = RunningFit(1, [(0, 10)])
    for x in range(4):
        for bad in [
            ([math.nan], 1),
            ([1], math.inf),
            ([11], 1),
            ([1, 2], 1),
            (["1"], 1),
            (1, None),
        ]:
            with pytest.raises(ValueError, match=r"(?i)skip|give|convert"):
                running.add(*bad)
        running.add(x, 1 + 2 * x)
    assert (running.m, running.model().coefficients) == (4, close([1, 2]))


def test_a_stream_grows_only_by_the_digits_of_its_sums():
    running, sizes = RunningFit(3, [(0, 1)]), []
    for count in (300, 3000):
        for i in range(count):
            running.add(i / count, math.sin(i))
        sizes.append(len(pickle.dumps(running)))
    assert sizes[1] < 1.1 * sizes[0]


def stream(readings, *arguments, **options):
    running = RunningFit(*arguments, **options)
    for reading in readings:
        running.add(*reading)
    return running


def test_no_bounds_are_needed():
    assert stream([([1, 2], 9), ([2, 1], 8), ([3, 5], 22)]).model().coefficients == [1, 2, 3]
    assert stream([(x, x**3) for x in range(5)], 3).model().coefficients == [0, 0, 0, 1]


def test_a_weight_is_a_repeated_reading():
    running = stream([(1, 4, 0.5), (2, 3, 1), (9, 9, 0), (3, 8, 0.5)])
    assert running.model().coefficients == [0.5, 2]  # by hand, with (2, 3) twice
    for weight in (-1, math.nan, None):
        with pytest.raises(Refusal, match="weight must be"):
            running.add(1, 1, weight)


def test_a_removed_glitch_leaves_no_trace():
    readings = [(x / 7, math.sin(x)) for x in range(20)]
    running = stream([(1e9, 1e30), *readings], 3)
    running.remove(1e9, 1e30)
    b, fitted = exact_fit(design_rows([[x] for x, _ in readings], 3), [y for _, y in readings])
    model = running.model()
    assert model.coefficients == list(map(float, b)) and running.m == 20
    pasted = [eval(str(model)[4:], {"x": x}) for x, _ in readings]
    assert pasted == pytest.approx(fitted, abs=4e-6)


@pytest.mark.sweep
def test_a_window_slides_without_drift():
    readings, running = [(1.7e9 + t / 3, math.sin(t)) for t in range(2000)], RunningFit(2)
    for t, reading in enumerate(readings):
        running.add(*reading)
        if t >= 10:
            running.remove(*readings[t - 10])
    b, _ = exact_fit(
        design_rows([[x] for x, _ in readings[-10:]], 2), [y for _, y in readings[-10:]]
    )
    assert running.model().coefficients == list(map(float, b))


@cases(
    "readings, gone",
    empty=([], (1, 1)),
    outside=([(1, 1), (2, 2)], (3, 1)),
    heavier=([(1, 1), (2, 2)], (1, 1, 3)),
)
def test_what_was_plainly_never_added_cannot_be_removed(readings, gone):
    running = stream(readings)
    with pytest.raises(Refusal, match="was not added"):
        running.remove(*gone)
    assert running.m == len(readings)


def test_forgetting_gives_each_reading_its_faded_weight():
    readings = [(10**9 + x, x * x % 7) for x in range(40)]
    roots = [F(3, 4) ** (39 - i) for i in range(40)]  # of the weights
    rows = [
        [r * v for v in row] for r, row in zip(roots, design_rows([[x] for x, _ in readings], 2))
    ]
    b, _ = exact_fit(rows, [r * y for r, (_, y) in zip(roots, readings)])
    running = stream(readings, 2, forget=9 / 16)
    assert running.model().coefficients == list(map(float, b))
    with pytest.raises(Refusal, match="faded"):
        running.remove(*readings[0])


@pytest.mark.parametrize("stuck", [0, 0.0, 3.3])
def test_a_stuck_input_is_refused_once_the_rest_has_faded(stuck):
    running = stream([(x / 4, x) for x in range(20)] + [(stuck, 1.5)] * 2000, forget=0.5)
    with pytest.raises(SingularError):
        running.model()


def test_a_stream_takes_a_map_of_your_own_and_knows_its_dust():
    readings = [([x, x * x % 5], x) for x in range(1, 7)]
    small = stream(readings, features=lambda x: [1, x[0] * 2**-70, x[1]])
    assert small.model().coefficients == [0, 2**70, 0]
    with pytest.raises(SingularError, match="dust"):
        stream(readings, features=lambda x: [1, x[1], math.sin(math.pi * x[0])]).model()


def test_the_last_reading_must_be_the_one_that_is_left():
    stream = RunningFit(degree=0)
    for x, y in ((1, 2), (1, -2), (1, 1)):
        stream.add(x, y)
    stream.remove(1, -2)
    stream.remove(1, 1)
    with pytest.raises(ValueError, match="not added"):
        stream.remove(1, 1)
    assert stream.model().coefficients == [2]


def test_a_removal_may_leave_only_zeros_but_no_negative_square():
    running = stream([(0, 0), (0, 0), (2, 3)], 0)
    running.remove(2, 3)
    assert running.model().coefficients == [0]
    for kept, gone in ([(1, 5), (0, 5)], (1, 5, 1.5)), ([(0, 1), (0, 0)], (0, 1, 1.5)):
        with pytest.raises(Refusal, match="was not added"):
            stream(kept).remove(*gone)


def test_the_scaling_never_leaves_the_range_that_the_readings_have_had():
    running = stream([(0, 1), (0, 1), (10, 2), (10, 2), (3, 2)])
    running.remove(3, 2)
    assert running.model().bounds == [(0, 10), (1, 2)]


def test_a_reading_may_lie_on_its_bounds_and_no_further():
    running = stream([(2, 0), (5, 1)], 1, [(2, 5)])
    for x in (1.5, 5.5):
        with pytest.raises(Refusal, match=rf"x is {x}, outside its bounds \(2, 5\)"):
            running.add(x, 0)
    with pytest.raises(Refusal, match="low below high"):
        RunningFit(1, [(5, 2)])


@pytest.mark.parametrize("unit", [1, 0.25])
def test_once_an_end_has_gone_the_scaling_follows_the_readings_that_are_left(unit):
    left = [(x * unit, x % 5) for x in (100, 100, 107, 107, 110, 110, 113, 113, 120, 120)]
    running = stream([(-5000 * unit, 1), *left, (5000 * unit, 1)])
    running.remove(-5000 * unit, 1)
    running.remove(5000 * unit, 1)
    half = 2 * math.sqrt(43.6) + 1  # two deviations, and one more step
    half, model = (int(half) if unit == 1 else half) * unit, running.model()
    b0, b1 = model.coefficients
    assert model.weights == close([b0 + b1 * 110 * unit, b1 * half])


def test_a_faded_glitch_is_refused_as_it_is_in_a_table():
    readings = [(2**31, 7)] + [(i % 10, i * i % 7) for i in range(200)]
    with pytest.raises(Refusal):
        fit(*zip(*readings), 3, sample_weight=[0.9 ** (200 - i) for i in range(201)])
    with pytest.raises(Refusal):
        stream(readings, 3, forget=0.9).model()


def test_a_light_glitch_is_still_refused_after_a_removal():
    running = stream([(2**31, 7, 1e-9), (-5, 1), *[(i % 10, i * i % 7) for i in range(30)]], 3)
    running.remove(-5, 1)
    with pytest.raises(Refusal):
        running.model()


def test_a_rounded_reading_that_came_and_went_leaves_whole_ones_whole():
    running = stream([(17 * 10**17 + 100 * i, i) for i in range(9)])
    running.add(0.5, 1)
    running.remove(0.5, 1)
    assert RunningFit.restore(running.state()).model().coefficients == [-17 * 10**15, 0.01]


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.sampled_from([1, 0.5, 0.9]), st.booleans())
def test_a_stream_is_right_at_every_reading_or_refused(seed, forget, has_weights):
    X, y, degree, _ = hostile(seed)
    weights = [4.0 ** -(i * seed % 20 * has_weights) for i in range(len(y))]
    running = stream(zip(X, y, weights), min(degree, 4), forget=forget)
    if forget == 1:
        beyond = [2 * max(map(abs, column)) for column in zip(*X)]
        running.add(beyond, y[0])
        running.remove(beyond, y[0])
    weights = [F(w) * F(forget) ** (len(y) - 1 - i) for i, w in enumerate(weights)]
    try:
        fitted = running.model().predict(X)
    except Refusal as refusal:
        assert refusal.remedies
    else:
        assert (
            worst_gap(fitted, fit(X, y, min(degree, 4), sample_weight=weights).predict(X), y) < 2e-6
        )


def test_a_removal_that_leaves_a_negative_sse_is_refused():
    running = stream([(x, 1 + 2 * x) for x in range(5)])
    running.remove(1, 7)
    with pytest.raises(Refusal, match="not added"):
        running.model()


@pytest.mark.parametrize("forget", [0.5, 0.25])
def test_a_glitch_is_written_off_once_its_weight_is_below_any_float(forget):
    """That takes 745/−log(forget) readings, and bounds are renewed once in each such span."""
    span, running = math.ceil(745 / -math.log(forget)), stream([(1e9, 0)], 2, forget=forget)
    for i in range(1, 2 * span + 1):
        if i in (span + 1, 2 * span):
            with pytest.raises(Refusal):
                running.model()
        running.add(i % 3, (i % 3) ** 2)
    assert running.model().coefficients == close([0, 0, 1])


def test_after_a_removal_a_map_is_judged_by_the_readings_that_are_left():
    def psi(x):
        return [1, x[0], math.sin(math.pi * x[1])]

    running = stream([([1e15, 0.5], 1), *[([x, x % 2 / 2], x) for x in range(1, 7)]], features=psi)
    running.remove([1e15, 0.5], 1)
    assert running.model().coefficients == close([0, 1, 0])
    whole = stream([([-50, 9], 1), *[([x, x], x) for x in range(1, 7)]], features=psi)
    whole.remove([-50, 9], 1)
    with pytest.raises(SingularError, match="dust"):
        whole.model()


def test_whole_floats_stay_whole_in_the_scaling_after_a_removal():
    running = stream([(2.0**53 + 2**20 * k, k % 2) for k in (-900, 0, 1, 2, 3)])
    running.remove(2.0**53 - 900 * 2**20, 0)
    assert running.model().scaler.centres[0] % 1 == 0
    assert running.restore(running.state()).m == running.model().restore(running.model().state()).m


def test_a_faded_stream_hands_over_that_it_has_faded():
    for count in (2, 40):
        tiny = stream([(x, x * x % 5) for x in range(count)], forget=0.9).tiny()
        with pytest.raises(ValueError, match=r"(?i)fade"):
            tiny.remove(1, 1)
    tiny = stream([(1, 1)], forget=0.9).tiny()
    tiny.remove(1, 1)
