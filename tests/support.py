"""What the tests share: reference data, and arithmetic that owes nothing to minireg."""

import itertools
import math
import random
import shutil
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


def hostile(seed, single=False):
    """Offsets, scales, outliers, clusters and near copies, in X and in y."""
    rng = random.Random(seed)
    far, wide, top = (6, 4, 8) if single else (15, 30, 20)
    D = rng.choice([1, 1, 2, 3])
    degree = rng.randint(0, {1: top, 2: 4, 3: 2}[D])
    m = math.comb(D + degree, D) + rng.choice([0, 1, 3, 10, 40])

    def disguise(values):
        if rng.random() < 0.25:
            values[rng.randrange(m)] *= 10 ** rng.uniform(0, far / 2)
        offset = rng.choice([0, 0, 10 ** rng.uniform(0, far)])
        unit = rng.choice([1, 10 ** rng.uniform(-wide, wide)])
        return [(value + offset) * unit for value in values]

    shapes = [
        lambda i: i / m,
        lambda i: rng.uniform(-1, 1),
        lambda i: rng.lognormvariate(0, 1),
        lambda i: i % 3 + rng.gauss(0, blur),
    ]
    blur = 10 ** -rng.uniform(0, far)
    plain = [list(map(rng.choice(shapes), range(m))) for _ in range(D)]
    if D > 1 and rng.random() < 0.5:
        plain[-1] = [3 * value + rng.gauss(0, blur) for value in plain[0]]
    noise = rng.choice([0, 1e-3, 1, 100])
    y = disguise([math.sin(3 * value) + rng.gauss(0, noise) for value in plain[0]])
    return list(zip(*map(disguise, plain))), y, degree, rng.random() < 0.85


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
