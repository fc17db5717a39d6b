"""Today's times against those of the first release, which is taken from git.

A shared machine's speed drifts, so the two run in pairs, and each pair gives a ratio.
"""

import compileall
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from ..support import ROOT
from .speed import best

RELEASE = "8b36a07"
SETUP = """import random, time, timeit, minireg
rng = random.Random(0)
X = [[rng.uniform(-1, 1) for _ in range(3)] for _ in range(20_000)]
y = [sum(x) + rng.gauss(0, 0.1) for x in X]
x, running = [row[0] for row in X], minireg.RunningFit(3, [(-1, 1)])
print(min(timeit.repeat(lambda: {}, timer=time.process_time, number=1, repeat=3)))
"""
JOBS = {
    "fit, 20,000 rows, 3 inputs, degree 3": "minireg.fit(X, y, 3)",
    "1,500 steps of descent": "minireg.fit(x, y, solver='gd', alpha=0.01, steps=1500)",
    "RunningFit.add, a cubic": "list(map(running.add, x, y))",
}


def report(label, pairs):
    low, middle, high = statistics.quantiles([now / then for now, then in pairs])
    print(f"{label}: {middle:.2f} times the time (middle half {low:.2f} to {high:.2f})")


def main():
    rng = random.Random(0)
    with tempfile.TemporaryDirectory() as old:
        archive = subprocess.check_output(["git", "archive", RELEASE, "minireg"], cwd=ROOT)
        subprocess.run(["tar", "x"], input=archive, cwd=old, check=True)
        for folder in (ROOT, old):
            compileall.compile_dir(Path(folder, "minireg"), quiet=1)

        def python(folder, *words):
            return subprocess.check_output([sys.executable, *words], cwd=folder)

        for name, job in JOBS.items():
            runs = [float(python(folder, "-c", SETUP.format(job))) for folder in [ROOT, old] * 15]
            report(name, zip(runs[::2], runs[1::2]))
        for m, rounds in ((47, 200), (100_000, 15)):
            table = Path(old, "table.csv")
            rows = (",".join(f"{rng.random():.4f}" for _ in range(4)) for _ in range(m))
            table.write_text("a,b,c,y\n" + "\n".join(rows))
            words = "-m", "minireg", "fit", table, "--target", "y", "--degree", "3"
            jobs = [lambda f=folder, w=words: python(f, *w) for folder in (ROOT, old)]
            report(f"the whole command, {m:,} rows", [best(*jobs, rounds=1) for _ in range(rounds)])
