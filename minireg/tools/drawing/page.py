"""One self-contained page. Every frame is drawn here; its script only picks which to show."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from string import Template

from .saving import save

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
    return f"<code>{text(words)}</code>"


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ["".join(f"<th>{escape(cell)}" for cell in head)]
    lines += ["".join(f"<td>{escape(cell)}" for cell in row) for row in rows]
    return f'<div class="wide"><table><tr>{"<tr>".join(lines)}</table></div>'


def frames(tag: str, contents: Iterable[str], shown: int) -> str:
    return "\n".join(
        f'<{tag} data-frame="{k}"{"" if k == shown else " hidden"}>{content}</{tag}>'
        for k, content in enumerate(contents)
    )


def slider(label: str, readings: Sequence[tuple[str, str]], start: int) -> str:
    """Each reading is a headline and its detail."""
    ends = f'min="0" max="{len(readings) - 1}" value="{start}"'
    lines = [f"<strong>{escape(head)}</strong><br>{text(rest)}" for head, rest in readings]
    control = f'<label>{label}<input type="range" {ends} autocomplete="off"></label>'
    reading = f'<p class="reading">{frames("span", lines, start)}</p>'
    return f'<div class="control">{control}{reading}</div>'


def charts(*drawn: str) -> str:
    return f'<div class="charts">{"".join(drawn)}</div>'
