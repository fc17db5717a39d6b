"""tinyfit, exports and a sliding window on each build of MicroPython."""

import ast
import math
import re
from fractions import Fraction

import pytest

from minireg import Fourier, fit
from minireg.cost import r_squared
from minireg.further.standard_errors import noise_variance, standard_errors
from minireg.tinyfit import TinyFit
from minireg.tools.export import export

from ..support import ROOT, cases, design_rows, exact_fit, hostile, program, worst_gap
from .runner import compile_tinyfit, run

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
            assert answer == pytest.approx(exact, rel=board.epsilon, abs=1e-37)
            accepted += 1
    assert accepted >= 180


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
        f"all(({add}, i > 8 and {remove}, i > 2 and s.model()) for i in range(1500))",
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


def test_whole_numbers_lose_no_digits(board):
    clock = "[(1798000000 + 3600 * i, 1798000000 + 3600 * i + 3600 * i * 23 // 10**6)"
    _, counts, _, later, earlier, outside = board(
        "0; c = tiny([8000001, 8000002, 8000003], [0, 1, 2], 1).model()",
        "[c(8000002), c.inverse(1, 8000001, 8000003)]",
        f"0; X, y = zip(*{clock} for i in range(336)]); c = tiny(X, y, 1).model()",
        "c(1799209650)",
        "c.inverse(1799000023, 1798999900, 1799000100)",
        "c.inverse(1799000023, 1799000010, 1799000100)",
    )
    assert counts == [1, 8000002] and "No x" in outside["refused"]
    assert (round(later), round(earlier)) == (1799209677, 1799000001)  # exactly ...7.32, ...0.502


@cases(
    "x, y, degree, terms",
    thermistor=(  # Steinhart and Hart: 1/T against log R and its cube
        "[math.log(r) for r in (97070, 32650, 19900, 10000, 5326, 3603, 1752, 678)]",
        "[1 / (t + 273.15) for t in (-20, 0, 10, 25, 40, 50, 70, 100)]",
        3,
        [(), (0,), (0, 0, 0)],
    ),
    load_cell=("[0, 50, 100, 200, 500]", "[3, 21007, 41990, 84020, 209985]", 1, [(0,)]),
    offset_load_cell=("[0, 50, 100]", "[8400000, 8400200, 8400400]", 1, None),
    barometer=("range(9)", "[101325 - 12.25 * h + h % 2 for h in range(9)]", 1, None),
    crystal=("range(0, 60, 5)", "[32768 - (t - 25) ** 2 / 900 for t in range(0, 60, 5)]", 2, None),
    clock=(
        "[1798000000 + 3600 * i for i in range(99)]",
        "[1798000000 + 3600 * i + 3600 * i * 23 // 10**6 for i in range(99)]",
        1,
        None,
    ),
)
def test_a_sensor_is_calibrated_and_judged(board, x, y, degree, terms):
    (x, y), _, b, (m, r2, s, errors) = board(
        f"X, y = list({x}), {y}",
        f"0; c = tiny(X, y, {degree}).model({terms})",
        "c.coefficients",
        "c.m, c.r2, c.residual_sd, c.standard_errors",
    )
    powers = list(map(len, terms)) if terms else range(degree + 1)
    X, y = [[Fraction(v) ** k for k in powers] for v in x], list(map(Fraction, y))
    exact, y_hat = exact_fit(X, y)
    expected = [len(y), *exact, r_squared(y, y_hat), noise_variance(X, y) ** 0.5]
    expected += standard_errors(X, y)
    assert [m, *b, r2, s, *errors] == pytest.approx(expected, rel=2e-6, abs=0)


def test_fading_follows_a_sensor_that_has_changed(board):
    steps = "[(s.fade(0.5), s.add(i % 7, (1 + (i > 99)) * (i % 7))) for i in range(300)]"
    *_, b = board("0; s = TinyFit(2)", f"len({steps})", "s.model().coefficients")
    assert b == pytest.approx([0, 2, 0], abs=1e-30)


def test_bools_arrays_and_bytes_behave_as_on_a_desktop(board):
    _, _, b = board(
        "0; from array import array; s = TinyFit(1, 2)",
        "s.add([True, False], 3), s.add(array('f', [0, 0]), True), s.add((0, 2), 7, True)",
        "TinyFit.restore(bytearray(s.state().encode() + b'\\xff')).model().coefficients",
    )
    assert b == [1, 2, 3]


def test_a_cubics_whole_life_needs_19_kb(tmp_path):
    program("mpy-cross")
    compile_tinyfit(tmp_path)
    result = run(program("micropython-float32"), "life.py", 19, tmp_path)
    printed = list(map(float, result.stdout.split()))
    assert printed == pytest.approx([27.5125, 50, 0.5, 1, 0, 0], abs=1e-3)


def test_the_source_has_no_f_string():
    tree = ast.parse((ROOT / "minireg" / "tinyfit.py").read_bytes())
    assert not any(isinstance(node, ast.JoinedStr) for node in ast.walk(tree))


@cases(
    "x, y, options",
    half_a_second=([EPOCH + 5 * i for i in range(12)], range(12), {}),
    cubic=([EPOCH + 7 * i for i in range(30)], [i**3 - 40 * i for i in range(30)], {"degree": 3}),
    negative=([-EPOCH + 5 * i for i in range(12)], range(12), {}),
    whole_floats=([2.0**31 + 4096 * i for i in (0, 1, 2, 5)] + [2**31 + 77], range(5), {}),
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


@pytest.mark.parametrize("rows", [18, 66, 999])
def test_an_export_takes_the_centre_off_as_an_int(board, rows):
    source = export(fit([1798000000 + 1800 * i for i in range(rows)], range(0, 1800 * rows, 1800)))
    _, answer = board(f"exec({source!r}, globals())", "predict(1798000832)")
    assert answer == pytest.approx(832, abs=rows / 500)


def test_an_export_that_needs_doubles_says_so(board):
    source = export(fit(range(5), [10**8 + x / 10 for x in range(5)]))
    _, answer = board(f"exec({source!r}, globals())", "predict(1)")
    assert "64-bit" in answer["refused"] if board.is_single else float(answer) == 10**8 + 0.1


def test_floats_can_predict_about_a_timestamp(board):
    *_, y_hat = board(
        "0; y = [20 + i / 10 + i * i / 1000 for i in range(60)]",
        "0; c = tiny([1798070400 + 60 * i for i in range(60)], y, 2).model()",
        "[b0 + 600 * (b1 + 600 * b2) for b0, b1, b2 in [c.about(1798071600)]][0]",
    )
    assert float(y_hat) == pytest.approx(23.9, rel=1e-5)


@pytest.mark.parametrize("size", [300, 512, 600])
def test_the_walkthroughs_window_slides_in_192_kb(tmp_path, size):
    recipe = re.search(r"import gc.*?(?=```)", (ROOT / "walkthrough.md").read_text("utf-8"), re.S)
    (tmp_path / "window.py").write_text(f"""{recipe[0]}
from tinyfit import TinyFit
stream, window = TinyFit(2), []
for i in range({3 * size}):
    slide(stream, window, {EPOCH} + 60 * i, 20 + i / 10, {size})
    if i > 2:
        stream.model()({EPOCH})
print(stream.model().m, stream.model().about({EPOCH})[0])
""")
    program("mpy-cross")
    compile_tinyfit(tmp_path)
    result = run(program("micropython-float32"), tmp_path / "window.py", 192, tmp_path)
    assert list(map(float, result.stdout.split())) == pytest.approx([size, 20], rel=1e-3)


def test_a_sensor_may_be_unplugged_for_long_in_40_kb(tmp_path):
    (tmp_path / "silence.py").write_text("""from tinyfit import TinyFit
stream = TinyFit(2)
stream.add(1, 9)
for _ in range(4000):
    stream.fade(1e-9)
for x in range(4):
    stream.add(x, 1 + 2 * x)
print(*stream.model().coefficients)
""")
    program("mpy-cross")
    compile_tinyfit(tmp_path)
    result = run(program("micropython-float32"), tmp_path / "silence.py", 40, tmp_path)
    assert list(map(float, result.stdout.split())) == pytest.approx([1, 2, 0])


@pytest.mark.parametrize("board", ["micropython-float30"], indirect=True)
def test_a_heavy_tare_beside_kelvin_is_refused_with_ways_out_that_work(board):
    """The count is 8000 + 420·grams + 12·(T − 293.15)."""
    rows = [(0, 0), (100, 0.5), (200, 1), (500, -0.5), (300, 2), (400, -1.25)]

    def slopes(zero, weight):
        adds = [f"s.add([{g}, {zero + t}], {8000 + 420 * g + 12 * t}, 1)" for g, t in rows[1:]]
        tare = f"s.add([0, {zero}], 8000, {weight})"
        return board("0; s = TinyFit(1, 2)", tare, *adds, "s.model().coefficients[1:]")[-1]

    assert "a huge weight" in slopes(293.15, 10**8)["refused"]
    for found in slopes(20, 10**8), slopes(293.15, 10**4):
        assert found == pytest.approx([420, 12], rel=1e-3)
