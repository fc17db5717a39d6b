"""In 32 bits: the digits, bytes and time of rotations, tinyfit and the plain normal equations."""

import json
import math
import random
import subprocess
import tempfile
from fractions import Fraction
from pathlib import Path

from ..board.conftest import revive
from ..board.runner import run
from ..board.streams import EPOCH, FURTHER, Stream, exactly, short
from ..board.test_rotations import literal

BUILD = "micropython-float32"
METHODS = """
def rotations(degree, span, readings):
    fit = FloatFit(degree, span)
    for x, y, _ in readings:
        fit.add(x, y)
    b = fit.solve()
    return [fit.predict(b, x) for x, _, _ in readings]
def tinyfit(degree, span, readings):
    curve = tiny([x for x, _, _ in readings], [y for _, y, _ in readings], degree).model()
    return [curve(x) for x, _, _ in readings]
def plain(degree, span, readings):
    X = [one_page.polynomial([float(x - readings[0][0]) / span], degree) for x, _, _ in readings]
    return one_page.predict(X, one_page.normal_equations(X, [float(y) for _, y, _ in readings]))
"""
SIZES = """#include "rotations.c"
FloatFit fit;
float b[MOST_TERMS];
float use(float x, float y) {
    if (x < 0) floatfit_start(&fit, 3, y);
    triangle_fade(&fit.triangle, 0.99f);
    floatfit_add(&fit, x, y, 1);
    return triangle_solve(&fit.triangle, b) ? floatfit_predict(&fit, b, x) : 0;
}
"""


def calibrations():
    rng, places = random.Random(0), [i / 199 for i in range(200)]

    def noisy(curve, noise):
        return [curve(t) + rng.gauss(0, noise) for t in places]

    def made(degree, span, x, y):
        return Stream(degree, float(span), [(a, b, 1) for a, b in zip(x, y)])

    counts, seconds = [round(4095 * t) for t in places], [EPOCH + round(3600 * t) for t in places]
    loads = map(round, noisy(lambda t: 8e6 + 4e5 * t, 20))
    yield "A line, 24-bit counts", made(1, 4095, counts, loads)
    yield "A cubic, 12-bit counts", made(3, 4095, counts, map(short, noisy(math.exp, 0.01)))
    drift = map(short, noisy(lambda t: 293 + math.sin(2 * t), 0.01))
    yield "A parabola, timestamps", made(2, 3600, seconds, drift)
    yield "Degree 5", made(5, 4095, counts, map(short, noisy(lambda t: math.sin(5 * t), 0.01)))


def digits(fitted, each):
    """Of the worst fitted value, as a share of the largest y."""
    if "refused" in fitted:
        return "refused"
    worst = max(abs(Fraction(a) - b) for a, b in zip(fitted, exactly(each)))
    return f"{-math.log10(worst / max(abs(y) for _, y, _ in each.readings)):.1f}"


def main():
    source = (FURTHER / "rotations.py").read_text("utf-8") + METHODS
    print("| Readings | rotations | tinyfit | normal equations |")
    for name, each in calibrations():
        lines = [f"{way}(*{literal(each[:3])})" for way in ("rotations", "tinyfit", "plain")]
        text = "\n".join([f"exec({source!r}, globals())", *lines])
        printed = run(BUILD, "serve.py", text=text).stdout.splitlines()[1:]
        found = [digits(json.loads(line, object_hook=revive), each) for line in printed]
        print(f"| {name} | {' | '.join(found)} |")
    tiny_add, _, tiny_fit, _, add, fit, state = map(int, run(BUILD, "refit.py").stdout.split())
    print(f"rotations over tinyfit: {add / tiny_add:.2f} to add, {fit / tiny_fit:.2f} to refit")
    print(f"tinyfit's state: {state} characters")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.c").write_text(SIZES)
        flags = ["-std=c99", "-Os", "-fno-common", "-mmcu=atmega328p", f"-I{FURTHER}", "-c", "a.c"]
        subprocess.run(["avr-gcc", *flags], cwd=folder, check=True)
        code, _, memory = subprocess.check_output(["avr-size", "a.o"], cwd=folder).split()[6:9]
    print(f"rotations.c on an ATmega328P: {int(code)} bytes of code, {int(memory)} of a fit and b")
