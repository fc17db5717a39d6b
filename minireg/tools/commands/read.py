"""`minireg read`: print a section of the walkthrough, which an installed copy carries too."""

import re
import textwrap
from argparse import Namespace
from pathlib import Path

from ..terminal import WIDTH, aligned
from .latex import readable

MARKUP = [
    (r"<summary>(.*?)</summary>\s*", r"\n\n\1\n\nAnswer: "),
    (r"</?code>", "`"),
    (r"<!--.*?-->|</?details>|^> ", ""),
    (r"!\[([^]]*)\]\(\S*?\)", r"(Picture: \1.)"),
    (r"\[([^][]*)\]\([#\w]*[#./]\S*?\)", r"\1"),
    (r"(?<![\w*|`])(\*\*?)(\w[^*]*)\1", r"\2"),  # bold and italics, but not t*
    (r"\\([*_])", r"\1"),
    (r"(?<=\S) *\n(?![\n|]|- |(?<=[.:]\n)\d\. ) *", " "),  # a paragraph or an item, on one line
]


def run(options: Namespace) -> None:
    package = Path(__file__).parents[2]
    path = package / "walkthrough.md"
    path = path if path.exists() else package.parent / path.name
    sections = re.findall(r"(?ms)^### (\d+)\. (.*?)(?=^#{2,3} |\Z)", path.read_text("utf-8"))
    for number, text in sections:
        if options.section is None:
            print(f"{number:>2}. {text.splitlines()[0]}")
        elif options.section == int(number):
            print(f"{number}. {_plain(text)}")
            return
    if options.section is not None:
        raise ValueError(f"The sections run from 1 to {len(sections)}.")
    print(f"\nThe whole text is {path}")


def _plain(markdown: str) -> str:
    """Prose without its markup, formulas that can be read, and code as it is."""
    blocks = []
    for block in re.split(r"^(```.*?^```)$", markdown, flags=re.M | re.S):
        if block.startswith("```math"):
            block = textwrap.indent(readable(block[7:-3]), "    ")
        elif not block.startswith("```"):
            block = re.sub(r"\$([^$]+)\$", lambda found: readable(found[1]), block)
            for pattern, replacement in MARKUP:
                block = re.sub(pattern, replacement, block, flags=re.M | re.S)
            block = re.sub(r"^[^|\n].*", _wrapped, re.sub(r"\n{3,}", "\n\n", block), flags=re.M)
            block = re.sub(r"(?m)^\|.*(\n\|.*)+", _columns, block).replace(r"\|", "|")
        blocks.append(block.strip("\n"))
    return "\n\n".join(filter(None, blocks))


def _columns(table: re.Match[str]) -> str:
    """A table in plain columns, or as it stands if it is ragged or they would be too wide."""
    head, _, *body = (re.split(r" *(?<!\\)\| *", line)[1:-1] for line in table[0].splitlines())
    rows = [[cell.replace(r"\|", "|") for cell in row] for row in (head, *body)]
    lines = aligned(rows, left=len(head))
    width = max(map(len, lines))
    fits = width <= WIDTH and all(len(row) == len(head) for row in body)
    return "\n".join([lines[0], "-" * width, *lines[1:]]) if fits else table[0]


def _wrapped(line: re.Match[str]) -> str:
    """No line breaks beside an operator."""
    tied = re.sub(r" ([-−+=±←]) ", "\xa0\\1\xa0", line[0])
    return textwrap.fill(tied, WIDTH, break_on_hyphens=False).replace("\xa0", " ")
