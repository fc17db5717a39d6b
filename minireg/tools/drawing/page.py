"""One self-contained page of HTML.

A frame is what the page shows at one position of a slider. Every frame is drawn in Python, and the
page's script only picks which to show.
"""

import re
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from string import Template

from .saving import save

MOST_COLUMNS = 4  # that fit across a phone
NUMBER = re.compile(r"((?:[-+−] ?|\*\*)?(?<![\w.])\d[\d.,]*(?:e[-+]?\d+)?%?)")  # or a power
LONGEST_NUMBER = 30  # characters; a longer one would not fit across a phone
BETWEEN_TERMS = re.compile(r" (?=[-+] [^()]*(?:\(|$))")  # the space before a sign outside brackets
BETWEEN_FACTORS = re.compile(r"(?<!\*)(?=\*[^*])")  # before a * that is not half of a **


class Page:
    """Parts are HTML. Any other text goes through `text`."""

    def __init__(self) -> None:
        self.sections: list[str] = []

    def add(self, name: str, heading: str, *parts: str) -> None:
        head = f'<section id="{name}"><h2>{text(heading)}</h2>'
        self.sections.append("\n".join([head, *parts, "</section>"]))

    def save(self, path: str, title: str) -> None:
        template = Template(Path(__file__).with_name("page.html").read_text("utf-8"))
        sections = "\n".join(self.sections)
        save(path, template.substitute(title=escape(title), heading=text(title), sections=sections))


def text(words: str) -> str:
    """Escaped, and with each number kept on one line."""
    parts = [escape(part) for part in NUMBER.split(words)]
    for k in range(1, len(parts), 2):
        if len(parts[k]) < LONGEST_NUMBER:
            parts[k] = f'<span class="n">{parts[k]}</span>'
    return "".join(parts)


def paragraph(words: str) -> str:
    return f"<p>{text(words)}</p>"


def code(words: str) -> str:
    """A line breaks between terms. A term that is wider than the page breaks between factors."""
    lines = [" ".join(map(_term, BETWEEN_TERMS.split(line))) for line in words.split("\n")]
    return "<code>" + "\n".join(lines) + "</code>"


def _term(term: str) -> str:
    factors = "<wbr>".join(map(text, BETWEEN_FACTORS.split(term)))
    return f'<span class="t">{factors}</span>'


def table(head: Sequence[str], rows: Iterable[Sequence[str]], marked: int | None = None) -> str:
    """On a narrow screen, a table of many columns names each cell, and lets its rows wrap."""
    kind, names = "wide", [""] * len(head)
    if len(head) > MOST_COLUMNS:
        kind, names = "wide many", [f' data-name="{escape(name)}"' for name in head]
    lines = ["<tr>" + "".join(f"<th>{escape(cell)}" for cell in head)]
    for k, row in enumerate(rows):
        cells = "".join(f"<td{name}>{escape(cell)}" for name, cell in zip(names, row))
        lines.append(('<tr class="marked">' if k == marked else "<tr>") + cells)
    return f'<div class="{kind}"><table>{"".join(lines)}</table></div>'


def texts(contents: Iterable[str], shown: int) -> str:
    return f'<div class="texts">{frames("div", contents, shown)}</div>'


def frames(tag: str, contents: Iterable[str], shown: int) -> str:
    return "\n".join(
        f'<{tag} data-frame="{k}"{"" if k == shown else " hidden"}>{content}</{tag}>'
        for k, content in enumerate(contents)
    )


def slider(label: str, readings: Sequence[tuple[str, str]], start: int) -> str:
    """Each reading is a headline and its detail."""
    ends = f'min="0" max="{len(readings) - 1}" value="{start}"'
    lines = [f"<strong>{escape(head)}</strong><br>{text(rest)}" for head, rest in readings]
    control = f'<label>{label}<input type="range" {ends} autocomplete="off" disabled></label>'
    reading = f'<p class="reading">{frames("span", lines, start)}</p>'
    return f'<div class="control">{control}{reading}</div>'


def charts(*drawn: str) -> str:
    return f'<div class="charts">{"".join(drawn)}</div>'
