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

MARKUP = [
    (r"^```math\n(.*?)\n```$", r"$$\n\1\n$$"),
    (r"<!--.*?-->\n", ""),
    (r"</details>\n<details>", r"</details>\n\n<details>"),
    (r"(?<![!\w\])])\[([^][]*)\]\([#\w]*[#./]\S*?\)", r"\1"),  # a notebook has no files to link to
    (r"To follow along, .*?(?=\n\n|\Z)", "Run the cells in order."),
]
PICTURE = r"(?<=\]\()minireg/pictures/([\w.]+)"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def notebook(walkthrough: str, pictures: Path) -> str:
    cells: list[Cell] = []
    for block in re.split(
        r"(?ms)^(```(?:pycon|console)\n.*?^```)$|^(?=#{1,3} [A-Z\d])", walkthrough
    ):
        if not (block and block.strip()):
            continue
        if block.startswith(("```pycon", "```console")):
            code: Cell = {"cell_type": "code", "execution_count": None, "outputs": []}
            cells += [code | {"source": source} for source in _examples(block[:-3])]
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
    """A cell shows only its last value, so each example that prints ends one."""
    for command in re.findall(r"(?m)^\$ minireg (.*)", block):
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
