"""Running scripts on the builds of MicroPython, from source or compiled."""

import os
import subprocess
from pathlib import Path

from ..support import ROOT

HERE = Path(__file__).parent
BUILDS = ["micropython", "micropython-float32", "micropython-float30"]


def run(build, script, *words, kilobytes=4096, folder=ROOT, text=None):
    """Run a script of this folder where `import minireg` finds the copy in `folder`."""
    command = [build, "-X", f"heapsize={kilobytes}k", HERE / script, *words]
    places = {**os.environ, "MICROPYPATH": str(folder)}
    return subprocess.run(command, env=places, input=text, capture_output=True, text=True)


def compile_chapters(folder):
    Path(folder, "minireg").mkdir()
    for source in (ROOT / "minireg").glob("*.py"):
        target = Path(folder, "minireg", source.stem + ".mpy")
        subprocess.run(["mpy-cross", "-s", source.name, "-o", target, source], check=True)
