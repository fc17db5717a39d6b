"""One self-contained page. Every frame is drawn here; its script only picks which to show."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from string import Template

from .saving import save

MOST_COLUMNS = 4  # that fit across a phone
NUMBER = re.compile(r"((?:[-+−] ?)?(?<![\w.])\d[\d.,]*(?:e[-+]?\d+)?%?)")


class Page:
    """Parts are HTML. Any other text goes through `text`."""

    def __init__(self) -> None:
        self.sections: list[str] = []

    def add(self, name: str, heading: str, *parts: str) -> None:
        head = f'<section id="{name}"><h2>{text(heading)}</h2>'
        self.sections.append("\n".join([head, *parts, "</section>"]))

    def save(self, path: str, title: str) -> None:
        template = Template(Path(__file__).with_name("page.html").read_text("utf-8"))
        page = template.substitute(title=escape(title), sections="\n".join(self.sections))
        save(path, page)


def text(words: str) -> str:
    """Escaped, and with each number kept on one line."""
    parts = [escape(part) for part in NUMBER.split(words)]
    for k in range(1, len(parts), 2):
        if len(parts[k]) < 30:
            parts[k] = f'<span class="n">{parts[k]}</span>'
    return "".join(parts)


def paragraph(words: str) -> str:
    return f"<p>{text(words)}</p>"


def code(words: str) -> str:
    """A line breaks between terms, and within one only if that is wider than the page."""
    lines = (re.split(r" (?=[-+] [^()]*(?:\(|$))", line) for line in words.split("\n"))
    spans = (" ".join(f'<span class="t">{text(term)}</span>' for term in line) for line in lines)
    return "<code>" + "\n".join(spans) + "</code>"


def table(head: Sequence[str], rows: Iterable[Sequence[str]], marked: int | None = None) -> str:
    """On a narrow screen, a table of many columns names each cell, and lets its rows wrap."""
    lines = ["<tr>" + "".join(f"<th>{escape(cell)}" for cell in head)]
    names = [f' data-name="{escape(name)}"' * (len(head) > MOST_COLUMNS) for name in head]
    for k, row in enumerate(rows):
        cells = "".join(f"<td{name}>{escape(cell)}" for name, cell in zip(names, row))
        lines.append(('<tr class="marked">' if k == marked else "<tr>") + cells)
    kind = "wide many" if len(head) > MOST_COLUMNS else "wide"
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
