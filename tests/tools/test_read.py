"""What `minireg read` prints can be read in a terminal."""

import re
import shutil
import subprocess
import sys
import textwrap

import pytest

from ..support import ROOT

TEXT = (ROOT / "walkthrough.md").read_text("utf-8")
SECTIONS = dict(re.findall(r"^### (\d+)\. (.*?)(?=^##+ |\Z)", TEXT, re.M | re.S))
FORMULAS = {
    r"\frac{a + b}{c - d}": "(a + b)/(c - d)",
    r"\frac{1}{2m} \sum_{i=1}^{m} (\hat y_i - \bar{y})^2": "(1/(2m)) Σ[i=1 to m] (ŷᵢ - ȳ)²",
    r"\frac{1}{A_{kk}} \left(c - \sum_{j \gt k} b_j\right)": "(1/Aₖₖ) (c - Σ[j > k] bⱼ)",
    r"1 - \frac{\text{SSE}/(m - p)}{\text{SST}}": "1 - (SSE/(m - p))/SST",
    r"\frac{\frac{a}{b}}{\frac{c}{d}}": "(a/b)/(c/d)",
    r"\frac{(a)(b)}{mp} \ne x/\frac12": "((a)(b))/(mp) ≠ x/(1/2)",
    r"\sin\frac{x}{P} + \left(\frac{r}{\sigma}\right)^2": "sin(x/P) + (r/σ)²",
    r"\frac{\partial J}{\partial b_j} \qquad (10)": "∂J/∂bⱼ    (10)",
    r"t^* s \sqrt{1 + h}": "t* s √(1 + h)",
    r"(X^\top X + \lambda \Lambda)^{-1}": "(Xᵀ X + λ Λ)⁻¹",
    r"e^{a + b} x^My S_{xy}z": "e^(a + b) x^M y S_xy z",
    r"\binom{D + M}{M}": "C(D + M, M)",
    r"\underbrace{\sigma^2}_{\text{noise}}": "σ² [noise]",
    r"\begin{bmatrix} 3 & \frac{1}{2} \\ 6 & 14 \end{bmatrix} b": "[[3, 1/2], [6, 14]] b",
    r"\begin{aligned} a &= b \\ &= c \end{aligned}": "a = b\n= c",
}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """What `minireg read` makes of some Markdown, in a copy that carries it as its walkthrough."""
    folder = tmp_path_factory.mktemp("copy")
    package = shutil.copytree(ROOT / "minireg", folder / "minireg")

    def run(markdown):
        (package / "walkthrough.md").write_text(f"### 1. Title\n\n{markdown}", "utf-8")
        command = [sys.executable, "-S", "-X", "utf8", "-m", "minireg", "read", "1"]
        out = subprocess.check_output(command, cwd=folder, encoding="utf-8")
        return out.removeprefix("1. Title\n\n").removesuffix("\n")

    return run


def displayed(read, formulas):
    out = read("\n\n".join(f"```math\n{latex}\n```" for latex in formulas))
    return dict(zip(formulas, map(textwrap.dedent, out.split("\n\n")), strict=True))


def test_formulas(read):
    assert displayed(read, FORMULAS) == FORMULAS


def test_the_walkthrough_uses_no_command_that_would_print_as_its_name(read):
    names = set(re.findall(r"\\([a-zA-Z]+)", re.sub(r"(?s)```(py|sh|con).*?```", "", TEXT)))
    shown = displayed(read, [rf"\{name}{{a}}_{{b}}{{c}}" for name in names]).values()
    bare = {name for name, text in zip(names, shown) if text.startswith(name)}
    assert bare <= {"sin", "cos", "log", "exp", "max", "min"}


@pytest.mark.parametrize("number", SECTIONS)
def test_a_section_keeps_its_code_and_no_markup(minireg, number):
    out = minireg("read", number).out
    for kind, code in re.findall(r"^```(\w+)\n(.*?)^```$", SECTIONS[number], re.M | re.S):
        if kind != "math":
            assert code in out
            out = out.replace(f"```{kind}\n{code}```", "")
    assert out.partition("before you read on")[2].count("\nAnswer ") == SECTIONS[number].count(
        "<details>"
    )
    assert max(len(line) for line in out.splitlines() if line[:4] != "    ") <= 88
    assert "```" not in out
    assert not re.findall(r"[\\${}]|<[!/a-z]|\]\(|\*\*|&\w+;", re.sub(r"`[^`]*`", "", out))


def test_prose(read):
    assert read("It is\n0. So:\n1. Add.\n2. Go.") == "It is 0. So:\n1. Add.\n2. Go."
    markdown = (
        "A **bold** t* and *slanted* t*, in [Part I](#part-i),\nwith $x_{ij}$ and `a*b*c`.\n\n"
        "![A line](line.svg)\n\n<!-- source: x -->\n| Σ\\|b\\| |\n|---|\n\n- one\n  more\n- two\n\n"
        "<details><summary>Exercise: why <code>-x</code>?</summary>\n\nBecause.\n\n</details>\n"
    )
    assert read(markdown).split("\n\n") == [
        "A bold t* and slanted t*, in Part I, with xᵢⱼ and `a*b*c`.",
        "(Picture: A line.)",
        "Σ|b|\n----",
        "- one more\n- two",
        "Exercise 1: why `-x`?",
        "Try the exercises before you read on. " + "-" * 40,
        "Answer 1: Because.",
    ]


def test_a_table_is_set_in_columns_where_they_fit(read):
    table = "| Cost | Rule |\n|---|--:|\n| **J** | $x_i$ |\n| Σ\\|b\\| + 1 | |"
    assert read(table) == "Cost      Rule\n--------------\nJ         xᵢ\nΣ|b| + 1"
    wide = f"| | Rule | Why |\n|---|---|---|\n| J | {'b' * 70} | {'c' * 20} |\n| K | | d |"
    assert read(wide) == f"J\n    Rule: {'b' * 70}\n    Why: {'c' * 20}\nK\n    Why: d"


def test_the_revision_sheet_is_listed_and_printed(minireg):
    assert "sheet  Revision sheet" in minireg("read").out
    assert "Classic mistakes" in minireg("read", "sheet").out
    assert "type sheet" in minireg("read", 99).refusal
