"""The least heap in which each board script runs, and still runs with up to 8 KB more."""

import tempfile

from ..board.runner import frozen_build, install, run
from ..support import ROOT


def main():
    with tempfile.TemporaryDirectory() as folder:
        install(folder, compiled=True)
        frozen = frozen_build(folder)
        ways = {
            "source": ("micropython-float32", ROOT),
            ".mpy": ("micropython-float32", folder),
            "frozen": (frozen, frozen.parent),
        }
        for script in ("stream.py", "batch.py"):
            for label, (build, place) in ways.items():
                least = size = 16
                while size < least + 8:
                    if run(build, script, kilobytes=size, folder=place).returncode:
                        least = size + 1
                    size += 1
                print(f"{script}, {label}: {least} KB")
