"""What the tests share: reference data, and arithmetic that owes nothing to minireg."""

import itertools
import math
import shutil
import struct
from fractions import Fraction
from pathlib import Path

from minireg import RunningFit

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT.parent / "shared" / "data"
NIST = ["Filip", "Longley", "NoInt1", "NoInt2", "Norris", "Pontius"]
NIST += [f"Wampler{k}" for k in range(1, 6)]


def reference(name):
    import pytest

    if not (DATA / name).exists():
        pytest.skip("the reference data in ../shared/data is absent")
    return DATA / name


def program(name):
    import pytest

    return shutil.which(name) or pytest.skip(f"{name} is not on PATH")


def read_nist(path, kind):
    """X, y, the options for fit, and the certified coefficients as text."""
    lines = [line.split() for line in path.read_text().splitlines()]
    certified = [w[1] for w in lines[30:60] if w and w[0][0] == "B" and w[0][1:].isdigit()]
    rows = [[kind(word) for word in words] for words in lines[60:] if words]
    intercept = not path.stem.startswith("NoInt")
    degree = len(certified) - intercept if len(rows[0]) == 2 else 1
    options = {"degree": degree, "intercept": intercept}
    return [row[1:] for row in rows], [row[0] for row in rows], options, certified


def digits(values, certified):
    """The correct digits of the worst value, up to the 15 that NIST certifies."""
    worst = max(abs(Fraction(v) / Fraction(c) - 1) for v, c in zip(values, certified, strict=True))
    return -math.log10(max(worst, 1e-15))


def design_rows(X, degree, intercept=True):
    return [
        [
            math.prod(map(Fraction, factors), start=Fraction(1))
            for k in range(not intercept, degree + 1)
            for factors in itertools.combinations_with_replacement(row, k)
        ]
        for row in X
    ]


def exact_fit(rows, y, ridge=0):
    """Coefficients and fitted values by Bareiss's integer elimination, or None if singular."""
    columns = [[Fraction(v) for v in column] for column in [*zip(*rows), y]]
    units = [math.lcm(*(v.denominator for v in column)) for column in columns]
    whole = [[int(v * unit) for v in column] for column, unit in zip(columns, units)]
    ridge, p, last = Fraction(ridge), len(columns) - 1, 1
    A = [[sum(map(int.__mul__, u, v)) * ridge.denominator for v in whole] for u in whole[:p]]
    for j in range(1, p):
        A[j][j] += len(y) * ridge.numerator * units[j] ** 2
    for k in range(p):
        top = A[k]
        if not top[k]:
            return None
        A = [
            r if r is top else [(a * top[k] - r[k] * t) // last for a, t in zip(r, top)] for r in A
        ]
        last = top[k]
    b = [Fraction(A[j][p] * units[j], last * units[p]) for j in range(p)]
    fitted = [sum(A[j][p] * row[j] for j in range(p)) for row in zip(*whole)]
    return b, [Fraction(value, last * units[p]) for value in fitted]


def worst_gap(fitted, exact, y):
    """The largest error, as a share of y's range."""
    size = Fraction(max(y)) - Fraction(min(y)) or abs(Fraction(y[0])) or 1
    return max(abs(Fraction(a) - b) for a, b in zip(fitted, exact, strict=True)) / size


class Single(float):
    """A float that rounds to 32 bits after every operation, as a board's does."""

    def __new__(cls, value):
        try:
            return super().__new__(cls, struct.unpack("f", struct.pack("f", value))[0])
        except OverflowError:
            return super().__new__(cls, math.copysign(math.inf, value))


def _rounding(operation):
    def method(self, *other):
        if not all(isinstance(value, int | float) for value in other):
            return NotImplemented
        return Single(operation(self, *map(Single, other)))

    return method


for _name in ["add", "radd", "sub", "rsub", "mul", "rmul", "truediv", "rtruediv", "neg", "abs"]:
    setattr(Single, f"__{_name}__", _rounding(getattr(float, f"__{_name}__")))


def close(values):
    import pytest

    return pytest.approx([float(Fraction(value)) for value in values], rel=1e-8, abs=1e-9)


def cases(arguments, **named):
    """Parametrize a test, with each case named by its keyword."""
    import pytest

    return pytest.mark.parametrize(arguments, named.values(), ids=list(named))


def streamed(X, y, degree, **options):
    running = RunningFit(degree, [(min(column), max(column)) for column in zip(*X)], **options)
    for x, target in zip(X, y):
        running.add(x, target)
    return running.model()
