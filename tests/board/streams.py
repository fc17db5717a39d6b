"""Streams for rotations.py and rotations.c: how to make them, run them, and judge the answers."""

import math
import random
import struct
import subprocess
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from minireg.features import polynomial
from minireg.further.weights import weighted_equations
from minireg.rounding import SingularError

from ..support import ROOT, program

FURTHER = ROOT / "minireg" / "further"
STRICT = ["-Wall", "-Wextra", "-Werror", "-pedantic", "-Wdouble-promotion", f"-I{FURTHER}"]
EPOCH = 1_798_070_400


class Stream(NamedTuple):
    degree: int
    span: float
    readings: list  # of x, y and a weight
    factor: float = 1.0  # to fade by, before each reading


def short(value):
    """To 21 bits, so that every build reads the same number."""
    bits = struct.unpack("I", struct.pack("f", value))[0]
    return struct.unpack("f", struct.pack("I", bits & ~7))[0]


def stream(seed, whole):
    """Timestamps and 24-bit counts if it is `whole`, and otherwise floats with offsets."""
    rng = random.Random(seed)
    degree, m = rng.randint(0, 5), rng.choice([2, 6, 12, 40])
    shapes = [lambda i: i / m, lambda i: rng.random(), lambda i: i % 3 / 2 + rng.gauss(0, 1e-4)]
    places = list(map(rng.choice([*shapes, lambda i: rng.lognormvariate(0, 2)]), range(m)))
    heights = [math.sin(3 * t) + rng.gauss(0, 10 ** -(seed % 4)) for t in places]
    if whole:
        span, size = rng.choice([60, 3600, 86400]), rng.choice([1e3, 1e6])
        x, y = [EPOCH + round(span * t) for t in places], [2**23 + round(size * v) for v in heights]
    else:
        span, offset = short(10 ** rng.uniform(-3, 3)), rng.choice([0, 0, 10, 1000])
        x, y = [short(span * (offset + t)) for t in places], [short(offset + v) for v in heights]
    most = rng.choice([0, 0, 1, 6])
    weights = [short(10 ** rng.uniform(-most / 2, most / 2)) for _ in x]
    return Stream(degree, float(span), list(zip(x, y, weights)), rng.choice([1.0, 1.0, 0.875]))


def commands(each):
    """The lines that rotations_twin.c takes, as words."""
    lines = [("start", each.degree, each.span)]
    for reading in each.readings:
        lines += [("fade", each.factor), ("add", *reading)]
    return [*lines, ("solve",), *(("predict", x) for x, _, _ in each.readings)]


def built(folder, *definitions):
    twin, target = Path(__file__).with_name("rotations_twin.c"), Path(folder, "twin")
    flags = ["-std=c99", "-O2", "-ffp-contract=off", *STRICT, *(f"-D{d}" for d in definitions)]
    subprocess.run([program("gcc"), *flags, twin, "-o", target], check=True)
    return target


def in_c(twin, lines):
    """Each number that it prints, and "refused" for each refusal."""
    words = ([w.hex() if isinstance(w, float) else str(w) for w in line] for line in lines)
    printed = subprocess.check_output(twin, input="\n".join(map(" ".join, words)), text=True)
    return [word if word == "refused" else float.fromhex(word) for word in printed.split()]


def answer_in_c(twin, each):
    """b and then the fitted values, or None if it refuses."""
    found = in_c(twin, commands(each))
    return None if "refused" in found else found


def exactly(each):
    """The fitted values of the lessons in Fractions, or None if there is no unique fit."""
    x, y, w = ([Fraction(v) for v in column] for column in zip(*each.readings))
    w = [weight * Fraction(each.factor) ** (len(x) - i) for i, weight in enumerate(w)]
    X = [polynomial([value - x[0]], each.degree) for value in x]
    try:
        b = weighted_equations(X, y, w)
    except SingularError:
        return None
    return [sum(b_j * x_j for b_j, x_j in zip(b, row)) for row in X]


def is_right(fitted, each, epsilon):
    """To a thousandth of y's range, beside the rounding of each value to a float."""
    y, exact = [y for _, y, _ in each.readings], exactly(each)
    allowed = (max(y) - min(y)) / 1000 + epsilon * max(map(abs, y))
    return bool(exact) and all(abs(a - b) <= allowed for a, b in zip(fitted, exact, strict=True))
