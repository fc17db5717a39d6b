"""The house: the lessons stand alone, and the package can be copied."""

import re
import shutil
import subprocess
import sys

import minireg

from .support import ROOT

PACKAGE = ROOT / "minireg"
LESSONS = "matrix features cost descent elimination least_squares scaling cross_validation"


def test_the_lessons_run_without_the_engine(tmp_path):
    gone = shutil.ignore_patterns("engine", "tools", "__main__.py")
    copy = shutil.copytree(PACKAGE, tmp_path / "minireg", ignore=gone)
    (copy / "__init__.py").write_text("")
    paths = [path.relative_to(tmp_path).with_suffix("") for path in copy.rglob("[a-z]*.py")]
    names = [".".join(path.parts) for path in paths]
    script = f"""import doctest, importlib
results = [doctest.testmod(importlib.import_module(name)) for name in {names}]
print(sum(r.failed for r in results), sum(r.attempted for r in results))"""
    output = subprocess.check_output([sys.executable, "-S", "-c", script], cwd=tmp_path)
    failed, tried = map(int, output.split()[-2:])
    assert failed == 0 and tried > 30


def test_the_folder_can_be_taken_in_at_a_glance():
    assert len(list(PACKAGE.glob("*.py"))) <= 13
    assert LESSONS in " ".join(minireg.__doc__.split())
    listed = re.findall(r"^\d\. \[(\w+)\.py\]", (ROOT / "README.md").read_text("utf-8"), re.M)
    assert listed == LESSONS.split()


def test_help_on_a_model_shows_only_what_a_user_should_call():
    shown = {name for name in dir(minireg.Model) if not name.startswith("_")}
    assert shown == {
        "equation",
        "history",
        "interval",
        "predict",
        "restore",
        "score",
        "state",
        "summary",
    }


def test_the_readmes_recipe_copies_the_library_into_a_project(tmp_path):
    recipe = re.search(r"^mkdir -p app .*", (ROOT / "README.md").read_text("utf-8"), re.M)[0]
    shutil.copytree(PACKAGE, tmp_path / "minireg")
    subprocess.run(recipe, shell=True, cwd=tmp_path, check=True)
    shutil.rmtree(tmp_path / "minireg")
    script = """from app.curves import choose_degree, fit
from app.curves.cross_validation import leave_one_out
x, y = [1, 2, 3], [4, 3, 8]
print(fit(x, y), choose_degree(x, y, splits=leave_one_out(3)).degree)"""
    output = subprocess.check_output([sys.executable, "-S", "-c", script], cwd=tmp_path, text=True)
    assert output == "y = 1 + 2*x 0\n" and not (tmp_path / "app" / "curves" / "tools").exists()
