"""`minireg read`: print a section of the walkthrough, which an installed copy carries too."""

import re
import textwrap
from argparse import Namespace
from pathlib import Path

from ..terminal import WIDTH, aligned
from .latex import readable
from .notebook import LINK, notebook

WRAP = (  # a line break within a paragraph or an item
    r"(?<=\S) *\n"
    r"(?![\n|]|- |(?<=[.:]\n)\d\. )"  # and not before a blank line, a table's row or a new item
    r" *"
)
MARKUP = [  # each pattern, and what replaces it
    (r"</?code>", "`"),
    (r"<!--.*?-->|^> ", ""),
    (r"!\[([^]]*)\]\(\S*?\)", r"(Picture: \1.)"),
    (LINK, r"\1"),
    (r"(?<![\w*|`])(\*\*?)(\w[^*]*)\1", r"\2"),  # bold and italics, but not a star after a letter
    (r"\\([*_])", r"\1"),
    (WRAP, " "),
]
SECTION = r"(?ms)^### (?P<body>(?P<number>\d*).*?)(?=^#{2,3} |\Z)"  # as far as the next heading


def run(options: Namespace) -> None:
    package = Path(__file__).parents[2]
    is_installed = (package / "walkthrough.md").exists()
    path = (package if is_installed else package.parent) / "walkthrough.md"
    text = path.read_text("utf-8")
    if options.notebook:
        print(notebook(text, package / "pictures"))
        return
    found = re.finditer(SECTION, text)  # only the revision sheet has no number
    sections = {each["number"] or "sheet": each["body"] for each in found}
    if options.section is None:
        for name, body in sections.items():
            print(f"{name:>5}  {body.splitlines()[0].removeprefix(name + '. ')}")
        print(f"\nThe whole text is {path}")
    elif body := sections.get(_key(options.section)):
        print(_plain(_answers_last(body)))
    else:
        last = max(int(name) for name in sections if name.isdigit())
        raise ValueError(f"The sections run from 1 to {last}. For the revision sheet, type sheet.")


def _key(typed: str) -> str:
    """What a section is filed under: its number, or "sheet"."""
    typed = typed.lower().rstrip(".")
    return "sheet" if "revis" in typed else typed


def _answers_last(markdown: str) -> str:
    answers: list[str] = []

    def question(exercise: re.Match[str]) -> str:
        answers.append(f"Answer {len(answers) + 1}: {exercise[2].strip()}")
        return f"\n\nExercise {len(answers)}: {exercise[1]}\n\n"

    text = re.sub(
        r"(?s)<details><summary>Exercise: (.*?)</summary>(.*?)</details>", question, markdown
    )
    return (
        "\n\n".join([text, "Try the exercises before you read on. " + "-" * 40, *answers])
        if answers
        else text
    )


def _plain(markdown: str) -> str:
    """Prose without its markup, formulas that can be read, and code as it is."""
    blocks = []
    for block in re.split(r"^(```.*?^```)$", markdown, flags=re.M | re.S):
        if block.startswith("```math"):
            formula = block.removeprefix("```math").removesuffix("```")
            block = textwrap.indent(readable(formula), "    ")
        elif not block.startswith("```"):
            block = _prose(block)
        blocks.append(block.strip("\n"))
    return "\n\n".join(filter(None, blocks))


def _prose(text: str) -> str:
    text = re.sub(r"\$([^$]+)\$", lambda formula: readable(formula[1]), text)
    for pattern, replacement in MARKUP:
        text = re.sub(pattern, replacement, text, flags=re.M | re.S)
    text = re.sub(r"\n{3,}", "\n\n", text)
    text = re.sub(r"(?m)^[^|\n].*", _wrapped, text)  # each line that is not a table's
    text = re.sub(r"(?m)^\|.*(\n\|.*)+", _columns, text)
    return text.replace(r"\|", "|")


def _columns(table: re.Match[str]) -> str:
    """A table in plain columns or, if those would be too wide, with a paragraph for each row."""
    head, _, *body = (re.split(r" *(?<!\\)\| *", line)[1:-1] for line in table[0].splitlines())
    head, *body = [[cell.replace(r"\|", "|") for cell in row] for row in (head, *body)]
    lines = aligned([head, *body], left=len(head))
    if (width := max(map(len, lines))) <= WIDTH:
        return "\n".join([lines[0], "-" * width, *lines[1:]])
    lines = []
    for row in body:
        first, *rest = [
            f"{name}: {cell}".removeprefix(": ") for name, cell in zip(head, row) if cell
        ]
        lines += [textwrap.fill(first, WIDTH)]
        lines += [
            textwrap.fill(cell, WIDTH, initial_indent="    ", subsequent_indent=" " * 8)
            for cell in rest
        ]
    return "\n".join(lines)


def _wrapped(line: re.Match[str]) -> str:
    """A paragraph in lines, none of which ends or starts at an operator."""
    tied = re.sub(r" ([-−+=±←]) ", "\xa0\\1\xa0", line[0])
    return textwrap.fill(tied, WIDTH, break_on_hyphens=False).replace("\xa0", " ")
