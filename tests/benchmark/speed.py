"""Ratios of times. The sides of a ratio take turns, and each keeps its best time."""

import compileall
import math
import random
import subprocess
import sys
import tempfile
import time
from fractions import Fraction
from operator import mul
from pathlib import Path

from minireg import Matrix, choose_degree, fit, monomials, one_page
from minireg.cross_validation import deal, hold_out
from minireg.descent import step_by_coefficient
from minireg.engine import Folds
from minireg.further.step_size import step_by_sums
from minireg.one_page import solve
from minireg.scaling import Scaler

from ..support import ROOT

LOAD = "import sys, numpy as np\nd = np.loadtxt(sys.argv[1], delimiter=',')\n"
SCRIPTS = {
    "numpy": LOAD + "print(np.linalg.lstsq(np.c_[np.ones(len(d)), d[:, :2]], d[:, 2])[0])",
    "scikit-learn": LOAD + "from sklearn.linear_model import LinearRegression\n"
    "print(LinearRegression().fit(d[:, :2], d[:, 2]).coef_)",
}


def best(*jobs, rounds=7):
    times = [math.inf] * len(jobs)
    for _ in range(rounds):
        for k, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            times[k] = min(times[k], time.perf_counter() - start)
    return times


def report(label, ours, theirs):
    print(f"{label}: {theirs / ours:.2f} times as fast ({ours:.3f} s against {theirs:.3f} s)")


def design(X, degree):
    terms = monomials(len(X[0]), degree)
    return [[math.prod(x[j] for j in term) for term in terms] for x in X], len(terms)


def loop_by_entry(X, y, degree):
    """The triple loop as the definition of a matrix product has it."""
    rows, p = design(X, degree)
    A, c = [[0] * p for _ in range(p)], [0] * p
    for j in range(p):
        for k in range(p):
            for i in range(len(y)):
                A[j][k] += rows[i][j] * rows[i][k]
        for i in range(len(y)):
            c[j] += rows[i][j] * y[i]
    return solve(A, c)


def loop_by_row(X, y, degree):
    """The same loops with the rows outermost, which Python runs faster."""
    rows, p = design(X, degree)
    A, c = [[0] * p for _ in range(p)], [0] * p
    for row, target in zip(rows, y):
        for j in range(p):
            c[j] += row[j] * target
            for k in range(p):
                A[j][k] += row[j] * row[k]
    return solve(A, c)


def cubic(rng):
    import numpy

    X = [[rng.uniform(-1, 1) for _ in range(3)] for _ in range(20_000)]
    y = [math.sin(sum(x)) + rng.gauss(0, 0.1) for x in X]
    terms, array, targets = monomials(3, 3), numpy.array(X), numpy.array(y)
    columns = [[float(math.prod(x[j] for j in term)) for x in X] for term in terms]

    def with_numpy():
        matrix = numpy.column_stack([array[:, list(term)].prod(axis=1) for term in terms])
        return numpy.linalg.lstsq(matrix, targets)

    ours, by_entry, by_row, floor, peer = best(
        lambda: fit(X, y, 3),
        lambda: loop_by_entry(X, y, 3),
        lambda: loop_by_row(X, y, 3),
        lambda: [sum(map(mul, u, v)) for j, u in enumerate(columns) for v in columns[: j + 1]],
        with_numpy,
    )
    report("fit against the triple loop, by entry", ours, by_entry)
    report("fit against the triple loop, by row", ours, by_row)
    print(f"fit takes {ours / floor:.2f} times the 210 dot products")
    report("numpy against fit", peer, ours)


def equal_accuracy(rng):
    import mpmath

    X = [[rng.uniform(-1, 1) for _ in range(3)] for _ in range(20_000)]
    y = [math.sin(sum(x)) + rng.gauss(0, 0.1) for x in X]

    def with_mpmath():
        with mpmath.workdps(50):
            rows, _ = design([list(map(mpmath.mpf, x)) for x in X], 3)
            return mpmath.lu_solve(mpmath.matrix(rows), mpmath.matrix(y))

    report("fit against mpmath", *best(lambda: fit(X, y, 3), with_mpmath, rounds=1))


def wide_table(rng):
    X = [[rng.uniform(-1, 1) for _ in range(199)] for _ in range(1000)]
    y = [sum(x) + rng.gauss(0, 0.1) for x in X]

    def plain():
        return one_page.normal_equations([one_page.polynomial(x, 1) for x in X], y)

    report("199 inputs against one_page.py", *best(lambda: fit(X, y), plain, rounds=5))


def descent(rng):
    X = [rng.uniform(-1, 1) for _ in range(10_000)]
    y = [1 + 2 * x + rng.gauss(0, 0.1) for x in X]
    found = {}

    def through_fit():
        found["fit"] = fit(X, y, solver="gd", alpha=0.01, steps=1500, scale=False).coefficients

    def loop():
        matrix, found["loop"] = Matrix([1.0, x] for x in X), [0.0, 0.0]
        for _ in range(1500):
            found["loop"] = step_by_coefficient(matrix, y, found["loop"], 0.01)

    report("1,500 steps against the loop", *best(through_fit, loop, rounds=1))
    print("  the iterates differ by", max(abs(a - b) for a, b in zip(*found.values())))


def lessons_that_the_engine_restates(rng):
    X = [rng.uniform(1, 9) for _ in range(80)]
    y = [rng.random() for _ in X]

    def by_the_lesson():
        b = [0.0, 0.0]
        for _ in range(50_000):
            b = step_by_sums([[1.0, 0.1], [0.1, 0.3]], [0.5, 0.2], 1, b, 0.01)

    times = best(lambda: fit(X, y, solver="gd", alpha=0.01, steps=50_000), by_the_lesson, rounds=3)
    report("50,000 steps through fit against step_by_sums", *times)
    model = fit(X, y, 60, ridge=0.1)
    w, centres, spreads = (
        list(map(Fraction, v)) for v in (model.weights, model.scaler.centres, model.scaler.spreads)
    )
    jobs = (
        lambda: fit(X, y, 60, ridge=0.1),
        lambda: Scaler(centres, spreads).unscale(w, monomials(1, 60)),
    )
    report("a whole fit of degree 60 against one Scaler.unscale", *best(*jobs, rounds=3))


def exact(rng):
    X = [[Fraction(rng.randrange(10_000), 1000)] for _ in range(10_000)]
    y = [Fraction(rng.randrange(10_000), 1000) for _ in X]
    times = best(lambda: fit(X, y, 9), lambda: loop_by_row(X, y, 9), rounds=2)
    report("exact fit against Fraction sums", *times)


def degrees(rng):
    X = [rng.random() for _ in range(20_000)]
    y = [math.sin(6 * x) + rng.gauss(0, 0.1) for x in X]
    every, one = best(lambda: choose_degree(X, y, splits=hold_out(len(y))), lambda: fit(X, y, 9))
    print(f"degrees 0 to 9 take {every / one:.2f} times one fit")

    def leaving_one_out(m):
        return lambda: choose_degree(X[:m], y[:m], [3], splits=Folds(m, deal(m, m)))

    few, many = best(leaving_one_out(500), leaving_one_out(5000), rounds=2)
    print(f"leave-one-out on 10 times the rows takes {many / few:.1f} times as long")


def one_reading(rng):
    model = fit(range(9), [rng.random() for _ in range(9)], 3)
    b0, b1, b2, b3 = model.coefficients
    x = [rng.uniform(0, 8) for _ in range(100_000)]

    def by_hand(x):
        return b0 + x * (b1 + x * (b2 + x * b3))

    ours, theirs = best(lambda: [model(v) for v in x], lambda: [by_hand(v) for v in x])
    print(f"model(x) takes {ours / theirs:.1f} times a cubic written by hand")


def process(rng):
    compileall.compile_dir(ROOT / "minireg", quiet=1)  # as pip has done for the peers
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "houses.csv")
        rows = [
            (rng.randint(800, 4000), rng.randint(1, 5), rng.randint(1, 10**6)) for _ in range(47)
        ]
        table.write_text("".join(f"{a},{b},{c}\n" for a, b, c in rows))

        def job(*words):
            command = [sys.executable, *words, table]
            return lambda: subprocess.run(command, cwd=ROOT, check=True, capture_output=True)

        jobs = [job("-c", script) for script in SCRIPTS.values()]
        ours, *peers = best(job("-m", "minireg", "fit", "--target", "3"), *jobs)
    for name, theirs in zip(SCRIPTS, peers):
        report(f"the whole process against {name}", ours, theirs)


def pages(rng):
    waves = "".join(f"{0.37 * i:.2f},{math.sin(i / 10) + rng.random():.3f}\n" for i in range(800))
    cloud = "".join(f"{rng.uniform(30, 200):.1f},{rng.gauss(9, 1):.3f}\n" for _ in range(40_000))
    commands = {
        "12 harmonics on 800 rows": "waves.csv --target 2 --fourier 12 --period 24",
        "the same, with few waves": "waves.csv --target 2 --fourier 12 --period 300 --stats",
        "40,000 rows": "cloud.csv --target 2 --stats",
        "a line": "example:engel --target food",
        "descent": "example:engel --target food --degree 3 --solver gd",
        "seasons": "example:elnino --target temperature --fourier 2 --period 1 --stats",
    }
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "waves.csv").write_text(waves)
        Path(folder, "cloud.csv").write_text(cloud)

        def job(words):
            command = [sys.executable, "-m", "minireg", "fit", *words.split()]
            return lambda: subprocess.run(command, cwd=folder, check=True, capture_output=True)

        for name, words in commands.items():
            plain, page = best(job(words), job(words + " --html page.html"), rounds=3)
            print(f"--html takes {page / plain:.1f} times as long for {name} ({plain:.2f} s)")


def main():
    for part in (cubic, equal_accuracy, wide_table, descent, exact, degrees, one_reading, process):
        part(random.Random(0))
    lessons_that_the_engine_restates(random.Random(0))
    pages(random.Random(0))
