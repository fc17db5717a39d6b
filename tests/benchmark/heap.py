"""The least heap in which each board script runs, and still runs with up to 8 KB more."""

import tempfile

from ..board.runner import compile_chapters, run
from ..support import ROOT


def main():
    with tempfile.TemporaryDirectory() as folder:
        compile_chapters(folder)
        for script in ("stream.py", "batch.py"):
            for label, place in (("source", ROOT), (".mpy", folder)):
                least = size = 20
                while size < least + 8:
                    if run("micropython-float32", script, kilobytes=size, folder=place).returncode:
                        least = size + 1
                    size += 1
                print(f"{script} from {label}: {least} KB")
