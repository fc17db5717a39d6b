"""Running scripts on the builds of MicroPython, from source or compiled."""

import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

from ..support import ROOT

HERE = Path(__file__).parent
BUILDS = ["micropython", "micropython-float32", "micropython-float30"]
BUILDS += ["micropython-later-float32", "micropython-later-float30"]  # 1.26 or later


@cache
def fixed_addresses():
    """A prefix that makes a command's addresses the same on every run, as they are on a board.

    MicroPython keeps whatever some word seems to point to, so random ones move the heap's gaps.
    """
    can = shutil.which("setarch") and not subprocess.run(["setarch", "-R", "true"]).returncode
    return ["setarch", "-R"] if can else []


def run(build, script, kilobytes=4096, folder=ROOT / "minireg", text=None):
    """Run a script of this folder. `import tinyfit` finds the copy in `folder`.

    MicroPython is given no path, since the length of one would move the heap's gaps too.
    """
    source = (HERE / script).read_text("utf-8")
    command = [*fixed_addresses(), build, "-X", f"heapsize={kilobytes}k", "-c", source]
    places = {**os.environ, "MICROPYPATH": ".frozen"}
    return subprocess.run(
        command, cwd=folder, env=places, input=text, capture_output=True, text=True
    )


def compile_tinyfit(folder):
    source, target = ROOT / "minireg" / "tinyfit.py", Path(folder, "tinyfit.mpy")
    subprocess.run(["mpy-cross", "-s", source.name, "-o", target, source], check=True)
