"""On the 32-bit build: the least heap in which each script runs, and the time of a refit."""

import tempfile
from pathlib import Path

from ..board.runner import frozen_build, install, run
from ..support import ROOT

BUILD = "micropython-float32"


def least_heap(build, script, place):
    """It must still run with up to 7 KB more."""
    least = size = 8
    while size < least + 8:
        if run(build, script, kilobytes=size, folder=place).returncode:
            least = size + 1
        size += 1
    return least


def main():
    with tempfile.TemporaryDirectory() as folder:
        install(folder, compiled=True)
        frozen = frozen_build(folder)
        ways = {"source": (BUILD, ROOT), ".mpy": (BUILD, folder), "frozen": (frozen, frozen.parent)}
        for label, (build, place) in ways.items():
            for script in ("stream.py", "batch.py"):
                print(f"{script}, {label}: {least_heap(build, script, place)} KB")
            if build == BUILD:
                print(
                    f"life.py, {label}: {least_heap(build, 'life.py', Path(place, 'minireg'))} KB"
                )
    tiny, running = map(int, run(BUILD, "refit.py").stdout.split())
    print(f"tinyfit refits {running / tiny:.1f} times as fast as RunningFit")
