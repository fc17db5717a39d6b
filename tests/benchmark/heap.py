"""Shrink MicroPython's heap, 2 KB at a time, until each board script fails."""

import os
import subprocess
import tempfile
from pathlib import Path

from ..support import ROOT


def run(script, kilobytes, folder=ROOT):
    """Run a script of tests/board where `import minireg` finds the copy in `folder`."""
    command = ["micropython", "-X", f"heapsize={kilobytes}k", ROOT / "tests" / "board" / script]
    environment = {**os.environ, "MICROPYPATH": str(folder)}
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def compile_chapters(folder):
    Path(folder, "minireg").mkdir()
    for source in (ROOT / "minireg").glob("*.py"):
        target = Path(folder, "minireg", source.stem + ".mpy")
        subprocess.run(["mpy-cross", "-s", source.name, "-o", target, source], check=True)


def main():
    with tempfile.TemporaryDirectory() as folder:
        compile_chapters(folder)
        for script, start in (("stream.py", 128), ("batch.py", 256)):
            for label, place in (("source", ROOT), (".mpy", folder)):
                size = start
                while run(script, size, place).returncode == 0:
                    size -= 2
                print(f"{script} from {label}:", f"{size + 2} KB" if size < start else "fails")
