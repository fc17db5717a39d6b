"""The chapters away from home: on MicroPython, and inside another project."""

import ast
import json
import re
import shutil
import subprocess
import sys

import pytest

import minireg

from ..benchmark.heap import compile_chapters, run
from ..support import ROOT, program

CUBIC = "y = 5 + 0.5*x - 0.001*x**2 + 1e-07*x**3\n"


@pytest.mark.parametrize(("script", "heap", "fits"), [("stream.py", 128, 1), ("batch.py", 256, 2)])
@pytest.mark.parametrize("compiled", [False, True])
def test_a_small_heap_is_enough(script, heap, fits, compiled, tmp_path):
    program("micropython")
    if compiled:
        program("mpy-cross")
        compile_chapters(tmp_path)
    result = run(script, heap, tmp_path if compiled else ROOT)
    assert result.stdout + result.stderr == CUBIC * fits


def test_micropython_gives_the_same_answers():
    program("micropython")
    board = json.loads(run("tour.py", 2048).stdout)
    desktop = json.loads(
        subprocess.check_output([sys.executable, "-m", "tests.board.tour"], cwd=ROOT)
    )
    for ours, theirs in zip(board["numbers"], desktop["numbers"], strict=True):
        assert ours == pytest.approx(theirs, rel=1e-9)
    assert board["text"] == desktop["text"]


def test_the_chapters_work_under_another_name(tmp_path):
    (tmp_path / "app" / "curves").mkdir(parents=True)
    for source in (ROOT / "minireg").glob("*.py"):
        shutil.copy(source, tmp_path / "app" / "curves")
    script = (ROOT / "tests" / "board" / "batch.py").read_text().replace("minireg", "app.curves")
    command = [sys.executable, "-S", "-c", script]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == CUBIC * 2


def test_the_reading_order_names_every_chapter_and_none_imports_the_tools():
    order = re.findall(r"\b[a-z_]+\b", minireg.__doc__.split("\n\n")[3])
    for path in (ROOT / "minireg").glob("[a-z]*.py"):
        assert path.stem in order
        imports = [n for n in ast.walk(ast.parse(path.read_bytes())) if type(n) is ast.ImportFrom]
        assert not any("tools" in (node.module or "") for node in imports)
