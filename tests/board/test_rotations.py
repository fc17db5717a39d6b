"""rotations.py on each build of MicroPython, and rotations.c beside it."""

import math
import subprocess

import pytest

from minireg.further.rotations import FloatFit

from ..support import cases, program
from .streams import EPOCH, FURTHER, STRICT, answer_in_c, built, in_c, is_right, stream

WHOLE = "X_TYPE=uint32_t", "Y_TYPE=int32_t"
ANSWER = """
def answer(degree, span, readings, factor):
    fit = FloatFit(degree, span)
    for x, y, weight in readings:
        fit.fade(factor)
        fit.add(x, y, weight)
    b = fit.solve()
    return b + [fit.predict(b, x) for x, _, _ in readings]
"""
both = pytest.mark.parametrize("whole", [False, True])


def literal(value):
    """A board parses a decimal loosely, so a float goes as an int over a power of 2."""
    if isinstance(value, (list, tuple)):
        return "[" + ", ".join(map(literal, value)) + "]"
    return "{} / {}".format(*value.as_integer_ratio()) if isinstance(value, float) else str(value)


def answers_on(board, streams):
    source = (FURTHER / "rotations.py").read_text("utf-8") + ANSWER
    lines = [f"answer(*{literal(each)})" for each in streams]
    _, *found = board(f"exec({source!r}, globals())", *lines)
    return [None if "refused" in answer else answer for answer in found]


@both
def test_fitted_values_are_right_or_refused(board, whole):
    streams = [stream(seed, whole) for seed in range(120)]
    answered = [pair for pair in zip(answers_on(board, streams), streams) if pair[0]]
    assert len(answered) > 60
    for answer, each in answered:
        assert is_right(answer[each.degree + 1 :], each, board.epsilon), each


@both
@pytest.mark.parametrize("board", ["micropython-float32"], indirect=True)
def test_the_c_agrees_bit_for_bit_in_32_bits(board, whole, tmp_path):
    twin = built(tmp_path, "MOST_TERMS=6", *WHOLE * whole)
    streams = [stream(seed, whole) for seed in range(200)]
    assert [answer_in_c(twin, each) for each in streams] == answers_on(board, streams)


@both
def test_the_c_agrees_bit_for_bit_in_64_bits(whole, tmp_path):
    twin, names = built(tmp_path, "MOST_TERMS=6", "REAL=double", *WHOLE * whole), {}
    exec(ANSWER, {"FloatFit": FloatFit}, names)
    for each in (stream(seed, whole) for seed in range(200)):
        try:
            expected = names["answer"](*each)
        except ValueError:
            expected = None
        assert answer_in_c(twin, each) == expected


@pytest.mark.sweep
def test_a_million_readings_in_32_bits(tmp_path):
    """The second half is 2 higher. A plain float sum would have stopped learning by then."""
    lines = [("start", 1, 1000.0)]
    lines += [("add", i % 1000, 5 + 3 * (i % 1000) + 2 * (i >= 500_000), 1) for i in range(10**6)]
    found = in_c(built(tmp_path), [*lines, ("solve",), ("predict", 0), ("predict", 999)])
    assert found[2:] == pytest.approx([6, 3003], abs=1e-3)


def test_fading_carries_it_away_until_it_refuses_but_it_is_never_wrong(tmp_path):
    """The readings lie on a cubic, and so does the right fit, whatever their weights."""

    def cubic(i):
        return i * (i - 1000) * (i - 2000) // 2

    lines = [("start", 3, 6000.0)]
    for i in range(0, 12000, 2):
        lines += [("fade", 0.99), ("add", EPOCH + 30 * i, cubic(i), 1)]
        lines += [("solve",), ("predict", EPOCH + 30 * i)] if i % 500 == 498 else []
    found = in_c(built(tmp_path, "X_TYPE=uint32_t", "Y_TYPE=int64_t"), lines)
    answered = found.index("refused") // 5
    assert answered >= 4 and found[-2] == "refused"
    for k, i in enumerate(range(498, 500 * answered, 500)):
        assert found[5 * k + 4] == pytest.approx(cubic(i), rel=1e-3, abs=1e4)


@cases(
    "line",
    nan=("add", math.nan, 1, 1),
    infinity=("add", 1, math.inf, 1),
    a_negative_weight=("add", 1, 1, -1),
    a_factor=("fade", 0.4),
)
def test_the_c_refuses_a_bad_reading_and_is_unchanged(line, tmp_path):
    lines = [("start", 1, 1), line, ("add", 1, 3, 1), line, ("add", 2, 5, 1), ("solve",)]
    assert in_c(built(tmp_path), lines) == ["refused", "refused", 0, 2]  # for y - y0


@cases("degree, span", too_many_terms=(4, 1), no_terms=(-1, 1), no_span=(1, 0))
def test_after_a_bad_start_the_c_refuses_everything(degree, span, tmp_path):
    lines = [("start", degree, span), ("add", 1, 3, 1), ("fade", 1), ("solve",)]
    assert in_c(built(tmp_path), lines) == ["refused"] * 4


SKETCH = """#define X_TYPE uint32_t
#include "rotations.c"
#include "rotations.c"
float at(const FloatFit *fit, uint32_t x);
int main(void) {
    FloatFit fit;
    floatfit_start(&fit, 1, 60);
    floatfit_add(&fit, 4000000060u, 5, 1);
    floatfit_add(&fit, 4000000000u, 3, 1);
    return at(&fit, 4000000030u) == 4 ? 0 : 1;
}
"""
SECOND = """#define X_TYPE uint32_t
#include "rotations.c"
float at(const FloatFit *fit, uint32_t x) {
    float b[MOST_TERMS];
    return triangle_solve(&fit->triangle, b) ? floatfit_predict(fit, b, x) : 0;
}
"""


@cases(
    "compiler, flags",
    c=("gcc", "-std=c99 -nodefaultlibs -lc"),
    avr=("avr-gcc", "-std=c99 -mmcu=atmega328p -Wno-double-promotion"),
    a_sketch=("avr-gcc", "-x c++ -std=gnu++11 -mmcu=atmega328p -include math.h"),
)
def test_two_files_share_a_fit_and_build_clean(compiler, flags, tmp_path):
    """Arduino's builder also compiles rotations.c on its own, and a sketch as C++."""
    (tmp_path / "a.c").write_text(SKETCH)
    (tmp_path / "b.c").write_text(SECOND)
    files = ["a.c", "b.c", FURTHER / "rotations.c"]
    command = [program(compiler), "-Os", *STRICT, *flags.split(), *files, "-o", "a"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert compiler != "gcc" or subprocess.run(tmp_path / "a").returncode == 0
