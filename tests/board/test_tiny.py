"""tinyfit, exports and the saved window on each build of MicroPython."""

import math
import re
from fractions import Fraction

import pytest

from minireg import Fourier, fit
from minireg.tinyfit import TinyFit
from minireg.tools.export import export

from ..support import ROOT, cases, design_rows, exact_fit, hostile, worst_gap

EPOCH = 1_700_000_003


def fitted(degree):
    return f"list(map(tiny(X, y, {degree}).model(), X))"


def test_right_or_refused(board):
    problems = [hostile(seed, single=board.is_single)[:3] for seed in range(200)]
    problems = [(X, y, min(degree, 8)) for X, y, degree in problems]
    for k in range(8):  # a large offset in y, and an input that is another but for rounding
        problems.append(([[x] for x in range(30)], [10**k + math.sin(x) for x in range(30)], 2))
        X = [[c / 7 + 10**k, c / 7 * 1.8 + 32] for c in range(30)]
        problems.append((X, [c % 3 for c in range(30)], 1))
    lines = [line for X, y, M in problems for line in (f"X, y = {X}, {y}", fitted(M))]
    answers, accepted = board(*lines), 0
    for (X, y), answer, (_, _, degree) in zip(answers[::2], answers[1::2], problems):
        if "refused" not in answer:
            _, exact = exact_fit(design_rows(X, degree), y)  # on the inputs as it read them
            assert worst_gap(answer, exact, y) <= board.tolerance
            accepted += 1
    assert accepted >= 90


@cases(
    "x",
    counts=[i * 37 % 4096 for i in range(300)],
    volts=[3.3 * i / 99 for i in range(100)],
    wavelengths=[5e-7 + 1e-9 * i for i in range(60)],
    epoch_seconds=[EPOCH + 5 * i for i in range(12)],
    nanoseconds=[EPOCH * 10**9 + i for i in range(40)],
)
@pytest.mark.parametrize("degree", [1, 3, 5])
def test_ordinary_data_is_never_refused(board, x, degree):
    y = [20 + 5 * math.sin((v - min(x)) / (max(x) - min(x))) for v in x]
    back = f"[c.inverse(c(X[7]), min(X), max(X)) for c in [tiny(X, y, {degree}).model()]]"
    (x, y), answer, [found] = board(f"X, y = {x}, {y}", fitted(degree), back)
    _, exact = exact_fit(design_rows([[v] for v in x], degree), y)
    assert worst_gap(answer, exact, y) <= board.tolerance / 10
    assert abs(found - x[7]) <= (max(x) - min(x)) * Fraction(board.tolerance)


def test_a_window_slides_over_timestamps(board):
    add, remove = f"s.add({EPOCH} + i, i * i / 4)", f"s.remove({EPOCH - 9} + i, (i - 9) ** 2 / 4)"
    *_, last = board(
        "0; s = TinyFit(2)",
        f"len([({add}, i > 8 and {remove}, i > 2 and bool(s.model())) for i in range(1500)])",
        f"s.model()({EPOCH + 1495})",
    )
    assert last == pytest.approx(1495**2 / 4, rel=1e-5)


def test_a_state_moves_between_desktop_and_board(board):
    stream = TinyFit(2)
    for i in range(9):
        stream.add(EPOCH + i, i / 10)  # these have more digits than a board's floats
    carry_on = f"[s.add({EPOCH}, 0.5) or s.state() for s in [TinyFit.restore({stream.state()!r})]]"
    [[state]] = board(carry_on)
    stream.add(EPOCH, 0.5)
    assert state == stream.state()


@pytest.mark.parametrize("kind", ["TinyFit", "RunningFit"])
def test_the_walkthroughs_window_survives_a_reboot(board, kind, tmp_path):
    text = (ROOT / "walkthrough.md").read_text("utf-8")
    recipe = re.search(r"import struct.*?(?=```)", text, re.S)
    window, path = f"[({EPOCH} + i, math.sin(i)) for i in range(20)]", str(tmp_path / "window")
    _, before, _ = board(f"exec({recipe[0]!r}, globals())", f"w = {window}", f"save(w, {path!r})")
    *_, after, _, b = board(
        f"exec({recipe[0]!r}, globals())",
        f"0; s = {kind}(1)",
        f"w = load(s, {path!r})",
        f"[s.add({EPOCH} + i, 2 * i) for i in (20, 21)] + [s.remove(*reading) for reading in w]",
        "s.model().coefficients[1]",
    )
    assert (after, b) == (before, 2)


@cases(
    "x, y, options",
    half_a_second=([EPOCH + 5 * i for i in range(12)], range(12), {}),
    cubic=([EPOCH + 7 * i for i in range(30)], [i**3 - 40 * i for i in range(30)], {"degree": 3}),
    negative=([-EPOCH + 5 * i for i in range(12)], range(12), {}),
    whole_floats=([2.0**31 + 1024 * i for i in (0, 1, 2, 5)] + [2**31 + 77], range(5), {}),
    volts=([i / 8 for i in range(20)], [math.exp(i / 9) for i in range(20)], {"degree": 4}),
    hourly=(
        [EPOCH + 100 * i for i in range(50)],
        [math.sin(i / 5.7) + i / 50 for i in range(50)],
        {"degree": 1, "features": Fourier(1, 3600)},
    ),
)
def test_an_export_predicts_as_the_model_does(board, x, y, options):
    model = fit(x, y, **options)
    _, answer = board(f"exec({export(model)!r}, globals())", f"[predict(x) for x in {x}]")
    assert worst_gap(answer, map(Fraction, model.predict(x)), y) <= board.tolerance


def test_an_export_that_needs_doubles_says_so(board):
    source = export(fit(range(5), [10**8 + x / 10 for x in range(5)]))
    _, answer = board(f"exec({source!r}, globals())", "predict(1)")
    assert "64-bit" in answer["refused"] if board.is_single else float(answer) == 10**8 + 0.1
