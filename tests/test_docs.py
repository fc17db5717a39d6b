"""The documents cannot drift. If one of these fails, run python -m tests.docs and read the diff."""

import re
from pkgutil import resolve_name

import pytest

from .docs import BLOCK, DOCUMENTS, picture_file, refreshed
from .figures import PICTURES
from .support import ROOT

WALKTHROUGH = (ROOT / "walkthrough.md").read_text("utf-8")


@pytest.mark.parametrize("path", DOCUMENTS, ids=lambda path: str(path.relative_to(ROOT)))
def test_examples_and_excerpts_are_current(path):
    text = path.read_text("utf-8")
    assert refreshed(text) == text
    unrun = BLOCK.sub(lambda block: "" if block[2] == "pycon" else block[0], text)
    assert not re.search(r"^\s*>>>", unrun, re.MULTILINE)


@pytest.mark.parametrize(
    "stale",
    [
        "```pycon\n>>> 1 + 1\n3\n\n```",
        "```console\n$ minireg demo\n...\nNo such line.\n...\n```",
        "<!-- source: cost.cost -->\n```python\ndef cost(): ...\n```",
    ],
)
def test_drift_is_noticed(stale):
    assert refreshed(stale) != stale


@pytest.mark.parametrize("draw", PICTURES)
def test_pictures_are_current(draw):
    assert picture_file(draw).read_text("utf-8") == draw() + "\n"
    assert f"(minireg/pictures/{draw.__name__}.svg)" in WALKTHROUGH


def test_dotted_names_in_the_prose_exist():
    text = "".join(path.read_text("utf-8") for path in DOCUMENTS)
    names = re.findall(r"`(minireg(?:\.\w+)+)`", text)
    assert names and all(map(resolve_name, names))


def test_the_code_cites_every_equation():
    numbers = [int(n) for n in re.findall(r"\\qquad \((\d+)\)", WALKTHROUGH)]
    source = "".join(path.read_text("utf-8") for path in (ROOT / "minireg").rglob("*.py"))
    cited = re.findall(r'(?<=""|# |, )\((\d+)\)', source)
    assert sorted(numbers) == sorted(set(map(int, cited)))


@pytest.mark.parametrize("path", [*DOCUMENTS, *(ROOT / "tests").rglob("README.md")])
def test_links_lead_somewhere(path):
    links = re.findall(r"\]\(([^)#]*)#?([^)]*)\)", BLOCK.sub("", path.read_text("utf-8")))
    assert links
    for file, anchor in links:
        target = path.parent / file if file else path
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_readme_is_a_front_page():
    assert len((ROOT / "README.md").read_text("utf-8").split()) <= 1300


@pytest.mark.parametrize("path", [*ROOT.glob("*.md"), *ROOT.glob("[mt]*/**/*.md")])
def test_lines_are_under_120_characters_but_for_printed_output(path):
    lines = BLOCK.sub("", path.read_text("utf-8")).splitlines()
    assert [line for line in lines if len(line) >= 120] == []


def test_the_method_in_numpy_and_in_scikit_learn_finds_the_line():
    pytest.importorskip("sklearn")
    [block] = [b[3] for b in BLOCK.finditer(WALKTHROUGH) if b[3].startswith("import numpy")]
    names = {}
    exec(block, names)
    assert [*names["b"], *names["solved"], names["J"]] == pytest.approx([1, 2, 1, 2, 1])
    assert names["trap"].shape == (3, 3)
    [block] = [b[3] for b in BLOCK.finditer(WALKTHROUGH) if b[3].startswith("from sklearn")]
    exec(block, names)
    assert [names["b0"], names["b1"], *names["y_hat"]] == pytest.approx([1, 2, 9])
