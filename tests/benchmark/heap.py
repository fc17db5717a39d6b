"""On the 32-bit build: the least heap in which tinyfit runs, and what its jobs cost."""

import tempfile

from ..board.runner import compile_tinyfit, run
from ..support import ROOT

BUILD = "micropython-float32"


def least_heap(place):
    """It must still run with up to 7 KB more."""
    least = size = 8
    while size < least + 8:
        if run(BUILD, "life.py", kilobytes=size, folder=place).returncode:
            least = size + 1
        size += 1
    return least


def main():
    with tempfile.TemporaryDirectory() as folder:
        compile_tinyfit(folder)
        print(f"from source: {least_heap(ROOT / 'minireg')} KB; from .mpy: {least_heap(folder)} KB")
    add, *others = map(int, run(BUILD, "refit.py").stdout.split())
    for job, time in zip(["a prediction", "a refit", "the standard errors"], others):
        print(f"{job}: {time / add:.1f} times as long as adding a reading")
