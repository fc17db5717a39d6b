"""`minireg read --notebook`: the walkthrough as a Jupyter notebook, whose examples run."""

import base64
import doctest
import json
import re
import shlex
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Cell = dict[str, Any]

LINK = r"\[([^][]*)\]\([#\w]*[#./]\S*?\)"  # [words](file.py) or [words](#place)
EXAMPLE = r"^(```(?:pycon|console)\n.*?^```)$"
BEFORE_A_HEADING = r"^(?=#{1,3} [A-Z\d])"
MARKUP = [  # each pattern, and what replaces it
    (r"^```math\n(.*?)\n```$", r"$$\n\1\n$$"),
    (r"<!--.*?-->\n", ""),
    (r"</details>\n<details>", r"</details>\n\n<details>"),
    (r"(?<![!\w\])])" + LINK, r"\1"),  # a notebook has no files to link to, but it keeps pictures
    (r"To follow along, .*?(?=\n\n|\Z)", "Run the cells in order."),
]
PICTURE = r"(?<=\]\()minireg/pictures/([\w.]+)"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def notebook(walkthrough: str, pictures: Path) -> str:
    cells: list[Cell] = []
    blocks = re.split(f"{EXAMPLE}|{BEFORE_A_HEADING}", walkthrough, flags=re.M | re.S)
    for block in blocks:
        if not (block and block.strip()):  # `split` gives a None at each heading
            continue
        if block.startswith(("```pycon", "```console")):
            code: Cell = {"cell_type": "code", "execution_count": None, "outputs": []}
            cells += [code | {"source": source} for source in _examples(block.removesuffix("```"))]
        else:
            cells.append(_prose(block.strip(), pictures))
    cells = [{"id": f"cell-{k}", "metadata": {}} | cell for k, cell in enumerate(cells)]
    head = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": KERNEL}}
    return json.dumps(head | {"cells": cells}, indent=1)


def _prose(markdown: str, pictures: Path) -> Cell:
    for pattern, replacement in MARKUP:
        markdown = re.sub(pattern, replacement, markdown, flags=re.M | re.S)

    def inline(picture: re.Match[str]) -> str:
        """JupyterLab does not show an SVG that is an attachment."""
        svg = (pictures / picture[1]).read_bytes()
        return "data:image/svg+xml;base64," + base64.b64encode(svg).decode()

    return {"cell_type": "markdown", "source": re.sub(PICTURE, inline, markdown)}


def _examples(block: str) -> Iterator[str]:
    """The source of each cell. A cell shows only its last value, so one ends at each output."""
    for command in re.findall(r"(?m)^\$ minireg (.*)", block):  # a ; hides the status
        yield f"from minireg.tools.cli import main\n\nmain({shlex.split(command)});"
    source = ""
    for example in doctest.DocTestParser().get_examples(block):
        if example.exc_msg:
            attempt = textwrap.indent(example.source, "    ")
            source += f"try:\n{attempt}except ValueError as refusal:\n    print(refusal)"
        else:
            source += example.source
        if example.want:
            yield source.rstrip()
            source = ""
    if source:
        yield source.rstrip()
