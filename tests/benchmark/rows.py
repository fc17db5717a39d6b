"""Time and peak memory of `minireg fit` (3 inputs, degree 3) as the rows grow. Linux only."""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from ..support import ROOT

# A child inherits its parent's peak, so the command reports its own.
JOB = "from minireg.tools.cli import main; main(); print(open('/proc/self/status').read())"


def measure(command):
    start = time.perf_counter()
    words = subprocess.check_output(command, cwd=ROOT, text=True).split()
    return time.perf_counter() - start, int(words[words.index("VmHWM:") + 1])


def main():
    rng, results = random.Random(0), []
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "table.csv")
        for m in (100_000, 1_000_000):
            lines = (",".join(f"{rng.random():.4f}" for _ in range(4)) for _ in range(m))
            table.write_text("a,b,c,y\n" + "\n".join(lines))
            command = [sys.executable, "-c", JOB, "fit", table, "--target", "y", "--degree", "3"]
            results.append(min(measure(command) for _ in range(3)))
            print(f"{m:,} rows: {results[-1][0]:.1f} s, {results[-1][1] / 1024:.0f} MB")
    seconds, memory = (large / small for small, large in zip(*results))
    print(f"10 times the rows: {seconds:.1f} times the time, {memory:.1f} times the memory")
    for name, digits in (("single digits", 0), ("four decimals", 4), ("full floats", 16)):
        print(f"{name}: {bytes_per_byte(rng, digits):.1f} bytes of memory for each byte of file")


def bytes_per_byte(rng, digits):
    """What 300,000 rows add to the peak of a line's fit, over the size of their file."""
    peaks = []
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "table.csv")
        for m in (100, 300_000):
            lines = (",".join(f"{9 * rng.random():.{digits}f}" for _ in range(4)) for _ in range(m))
            table.write_text("a,b,c,y\n" + "\n".join(lines))
            peaks.append(measure([sys.executable, "-c", JOB, "fit", table, "--target", "y"])[1])
        return 1024 * (peaks[1] - peaks[0]) / table.stat().st_size
