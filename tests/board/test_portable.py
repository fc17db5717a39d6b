"""The package away from home: on MicroPython, and inside another project."""

import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import minireg

from ..docs import package_list
from ..support import ROOT, program
from ..test_layout import RELEASED
from .runner import fixed_addresses, frozen_build, install, run

CUBIC = "y = 5 + 0.5*x - 0.001*x**2 + 1e-07*x**3\n"


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    program("mpy-cross")
    folder = tmp_path_factory.mktemp("mpy")
    install(folder, compiled=True)
    return folder


@pytest.mark.parametrize(("script", "heap", "fits"), [("stream.py", 53, 1), ("batch.py", 96, 2)])
def test_a_small_heap_is_enough(script, heap, fits, compiled):
    result = run(program("micropython-float32"), script, kilobytes=heap, folder=compiled)
    equations = result.stdout.splitlines()
    assert len(equations) == fits, result.stderr
    for equation in equations:
        assert eval(equation[4:], {"x": 50}) == pytest.approx(27.5125, rel=1e-4)


def test_a_cubics_whole_life_in_tinyfit_needs_18_kb(compiled):
    result = run(program("micropython-float32"), "life.py", 18, compiled / "minireg")
    assert list(map(float, result.stdout.split())) == pytest.approx(
        [27.5125, 50, 0.5, 1, 0, 0], abs=1e-3
    )


def test_a_small_heap_still_refuses_in_words(compiled):
    script = """from minireg import RunningFit
running = RunningFit(3, [(0, 9)])
for attempt in (lambda: running.add(10, 1), lambda: running.add(1, 1), running.model):
    try:
        attempt()
    except ValueError as refusal:
        print(refusal)
"""
    command = [program("micropython-float32"), "-X", "heapsize=44k", "-c", script]
    output = subprocess.check_output(fixed_addresses() + command, cwd=compiled, text=True)
    bounds, rows = output.splitlines()
    assert "outside its bounds" in bounds and "rows" in rows


def test_frozen_into_a_single_precision_build_a_stream_needs_under_32_kb(tmp_path):
    program("micropython-float32"), program("mpy-cross"), program("make")
    result = run(frozen_build(tmp_path), "stream.py", kilobytes=28, folder=tmp_path)
    assert result.stdout == CUBIC, result.stderr


def test_imports_are_shallow(tmp_path):
    install(tmp_path)
    (tmp_path / "stack.py").write_text("open = []")
    for copy in (tmp_path / "minireg").rglob("*.py"):
        enter = b"import stack; stack.open.append(1); print(len(stack.open))\n"
        copy.write_bytes(enter + copy.read_bytes() + b"stack.open.pop()\n")
    for name in minireg.__all__:
        command = [program("micropython-float32"), "-c", f"from minireg import {name}"]
        assert max(map(int, subprocess.check_output(command, cwd=tmp_path).split())) <= 4


def test_mip_installs_every_released_module_from_local_files(tmp_path):
    package = ROOT / "minireg" / "package.json"
    assert package.read_text() == package_list()
    board = SimpleNamespace(  # a folder stands in for the board's drive
        fs_exists=os.path.exists,
        fs_mkdir=os.mkdir,
        fs_writefile=lambda path, data, **_: Path(path).write_bytes(data),
    )
    mip = pytest.importorskip("mpremote.mip")
    mip._install_package(board, str(package), None, str(tmp_path), None, False)
    assert run(program("micropython"), "batch.py", folder=tmp_path).stdout == CUBIC * 2
    script = "; ".join(f"import minireg.{name}" for name in RELEASED)
    subprocess.run([program("micropython"), "-c", script], cwd=tmp_path, check=True)


def test_dir_lists_the_names_within_a_boards_heap(tmp_path):
    install(tmp_path)
    script = "import minireg; print(*dir(minireg))"
    command = [program("micropython-float32"), "-X", "heapsize=192k", "-c", script]
    names = subprocess.check_output(command, cwd=tmp_path, text=True).split()
    assert set(minireg.__all__) <= set(names)


def test_micropython_gives_the_same_answers():
    board = json.loads(run(program("micropython"), "tour.py").stdout)
    desktop = json.loads(
        subprocess.check_output([sys.executable, "-m", "tests.board.tour"], cwd=ROOT)
    )
    for ours, theirs in zip(board["numbers"], desktop["numbers"], strict=True):
        assert ours == pytest.approx(theirs, rel=1e-9)
    assert board["text"] == desktop["text"]
