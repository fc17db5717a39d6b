"""The package on MicroPython with 64-, 32- and 30-bit floats, against exact arithmetic."""

import json
import math
from fractions import Fraction

import pytest

from minireg import Fourier, Model, RunningFit, fit

from ..support import cases, design_rows, exact_fit, hostile, worst_gap

EPOCH = 1798258705


def report(model, X):
    """Predictions from `predict`, from a call, and from the printed equation."""
    pasted = "eval(str(m)[4:], dict(globals(), **dict(zip(m.design.names, x))))"
    three_ways = f"[m.predict(X), [m(*x) for x in X], [{pasted} for x in X]]"
    return f"[{three_ways} for m, X in [({model}, {X})]][0]"


@pytest.mark.parametrize("way", ["fit(X, y, {})", "streamed(X, y, {}).model()"])
def test_right_or_refused(board, way):
    problems = [hostile(seed, single=board.is_single) for seed in range(100)]
    lines = []
    for X, y, degree, intercept in problems:
        model = way.format(f"{degree}, intercept={intercept}")
        lines += [f"X, y = {X}, {y}", report(model, "X")]
    answers, accepted = board(*lines), 0
    for (X, y), answer, (_, _, degree, intercept) in zip(answers[::2], answers[1::2], problems):
        if "refused" in answer:
            assert "Fraction" not in answer["refused"] and "exact" not in answer["refused"]
            continue
        _, exact = exact_fit(design_rows(X, degree, intercept), y)  # on the inputs as it read them
        assert worst_gap(answer[0], exact, y) <= board.tolerance and answer[1] == answer[0]
        assert worst_gap(answer[2], answer[0], y) <= board.tolerance
        accepted += 1
    assert accepted >= 35


@cases(
    "x, y, options",
    epoch_line=([EPOCH + 10 * i for i in range(30)], list(range(30)), "1"),
    epoch_cubic=([EPOCH + 7 * i for i in range(30)], [i**3 - 40 * i for i in range(30)], "3"),
    nanoseconds=([EPOCH * 10**9 + i for i in range(30)], [i * i for i in range(30)], "2"),
    hourly=(
        [EPOCH + 100 * i for i in range(50)],
        [math.sin(2 * math.pi * ((EPOCH + 100 * i) % 3600) / 3600) for i in range(50)],
        "features=Fourier(1, 3600)",
    ),
)
@pytest.mark.parametrize("way", ["fit({})", "streamed({}).model()"])
def test_integers_lose_no_digits(board, way, x, y, options):
    [answers] = board(report(way.format(f"{x}, {y}, {options}"), [[value] for value in x]))
    for fitted in answers:
        assert worst_gap(fitted, map(Fraction, y), y) < board.tolerance / 10


def test_ordinary_calibrations_are_not_refused(board):
    ohms, kelvin = [32650, 10000, 3603], [273.15, 298.15, 323.15]
    psi = "features=lambda r: [1, math.log(r[0]), math.log(r[0]) ** 3]"
    counts = range(200, 1201, 10)
    cubic = [(x / 1000) ** 3 + x / 100 for x in counts]
    inverse = [1 / t for t in kelvin]
    answers = board(
        f"streamed({list(counts)}, {cubic}, 3, [(0, 4095)]).model()(700)",
        "streamed(range(3), [1, 3, 5], 1, [(0, 10**6)]).model().coefficients",
        f"fit({ohms}, {inverse}, {psi}).predict({ohms})",
        f"streamed({ohms}, {inverse}, {psi}).model().predict({ohms})",
        f"fit([{EPOCH} + 10 * i for i in range(30)], range(30)).coefficients[1]",
    )
    expected = [7.343, [1, 2], inverse, inverse, 0.1]
    assert answers == [pytest.approx(value, rel=1e-5) for value in expected]


def test_a_window_slides_and_a_stream_forgets(board):
    t = f"[{EPOCH} + i for i in range(600)]"
    slide = f"[(r.add(t, (t - {EPOCH}) ** 2), r.m > 9 and r.remove(t - 9, (t - 9 - {EPOCH}) ** 2))"
    *_, window, faded = board(
        "bool(globals().update(r=RunningFit(2)))",
        f"len({slide} for t in {t}])",
        f"r.model()({EPOCH + 595})",
        f"streamed({t}, [0] * 200 + list(range(400)), 3, forget=0.9).model()({EPOCH + 599})",
    )
    assert (window, faded) == pytest.approx((595**2, 399), rel=1e-5)


def test_a_state_moves_between_desktop_and_board(board):
    x, y = [EPOCH + 60 * i for i in range(20)], [math.cos(i / 5) for i in range(20)]
    running = RunningFit(3, names=["t °C"])
    for reading in zip(x[:10], y):
        running.add(*reading)
    models = [fit(x, y, 3), fit(x, y, 2, solver="gd"), fit(x, y, 1, features=Fourier(1, 1884))]
    stored = [f"json.loads({json.dumps(thing.state())!r})" for thing in (running, *models)]
    carry_on = f"[r.add(*p) for p in zip({x[10:]}, {y[10:]})] and json.dumps(r.state())"
    again = "Model.restore(json.loads(json.dumps(m.state())))"
    stream, same, *predictions = board(
        f"[{carry_on} for r in [RunningFit.restore({stored[0]})]][0]",
        f"[[m.coefficients, {again}.coefficients] for m in [fit(range(20), {y}, 3)]][0]",
        *(f"Model.restore({state}).predict({x})" for state in stored[1:]),
    )
    assert same[0] == same[1]
    back = RunningFit.restore(json.loads(stream)).model()
    assert Model.restore(back.state()).predict(x) == pytest.approx(models[0].predict(x), abs=1e-5)
    for model, theirs in zip(models, predictions, strict=True):
        assert theirs == pytest.approx(model.predict(x), abs=1e-5)
