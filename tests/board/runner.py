"""Running scripts on the builds of MicroPython, from source, compiled or frozen."""

import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

from ..docs import board_files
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


def run(build, script, kilobytes=4096, folder=ROOT, text=None):
    """Run a script of this folder. `import minireg` finds the copy in `folder`, or a frozen one.

    MicroPython is given no path, since the length of one would move the heap's gaps too.
    """
    source = (HERE / script).read_text("utf-8")
    command = [*fixed_addresses(), build, "-X", f"heapsize={kilobytes}k", "-c", source]
    places = {**os.environ, "MICROPYPATH": ".frozen"}
    return subprocess.run(
        command, cwd=folder, env=places, input=text, capture_output=True, text=True
    )


def install(folder, compiled=False):
    """Put the package in a folder as it stands on a board."""
    for path, place in board_files().items():
        source, target = ROOT / "minireg" / path, Path(folder, "minireg", place)
        target.parent.mkdir(parents=True, exist_ok=True)
        if compiled:
            command = ["mpy-cross", "-s", source.name, "-o", target.with_suffix(".mpy"), source]
            subprocess.run(command, check=True)
        else:
            shutil.copy(source, target)


def frozen_build(folder):
    """Build the 32-bit port again with the package frozen in, as they would be in firmware."""
    source = Path(shutil.which("micropython-float32")).resolve().parent / "src"
    install(Path(folder, "source"))
    manifest = Path(folder, "manifest.py")
    manifest.write_text(f"package('minireg', base_path='{folder}/source')")
    Path(folder, "README.md").touch()  # make wants a micropython-lib, and an empty one will do
    unused = ["PY_FFI", "PY_SSL", "PY_BTREE", "PY_THREAD", "PY_SOCKET", "PY_TERMIOS"]
    unused += ["VFS_FAT", "VFS_LFS1", "VFS_LFS2"]
    settings = [f"MICROPY_{part}=0" for part in unused] + [
        f"BUILD={folder}/build",
        f"FROZEN_MANIFEST={manifest}",
        f"MPY_LIB_DIR={folder}",
        f"MICROPY_MPYCROSS={shutil.which('mpy-cross')}",
        "MICROPY_FORCE_32BIT=1",
        "CFLAGS_EXTRA=-w -msse2 -mfpmath=sse -DMICROPY_FLOAT_IMPL=MICROPY_FLOAT_IMPL_FLOAT",
    ]
    command = ["make", "-s", "-j2", "-C", source / "ports" / "unix", *settings]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return Path(folder, "build", "micropython")
