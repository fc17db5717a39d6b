"""Working, set out as plain text or as Markdown with LaTeX.

Formulas are written once, in ASCII, and translated. Users' names never enter a formula.
"""

import re
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from ...engine import decimal
from ...rounding import Number, Vector
from ..terminal import WIDTH, aligned
from .notation import latex

MOST = 8  # rows, columns or terms that are shown
FRACTION = r"(?<![\w.^/])\d+/[1-9]\d*(?![\d.])"


def is_short(value: Number) -> bool:
    """Whether it can be taken in as a fraction, with no decimal beside it."""
    n, d = value.as_integer_ratio()
    return d == 1 or max(abs(n), d) < 100


def joined(numbers: Sequence[str], terms: Sequence[str]) -> str:
    """Each number times its term, added up.

    >>> joined(["-2", "0", "-0.5"], ["1", "x", "x^2"])
    '-2 - 0.5*x^2'
    """
    products = [n if t == "1" else f"{n}*{t}" for n, t in zip(numbers, terms) if n != "0"]
    return " + ".join(products).replace("+ -", "- ") or "0"


def _long_fractions(text: str) -> list[str]:
    """Those that are not short, and are not followed by their decimal."""
    found = re.findall(FRACTION + r"(?! [=~] -?[\d.]+(?![\d/]))", text)
    return [each for each in dict.fromkeys(found) if not is_short(Fraction(each))]


def _with_decimals(side: str) -> list[str]:
    """A right-hand side as lines, in which each with a long fraction comes again in decimals."""
    lines = []
    for line in re.split(r" (?== (?!-?[\d.]+$))", side) if _long_fractions(side) else [side]:
        lines.append(line)
        if _long_fractions(line):
            again = re.sub(FRACTION, lambda found: decimal(Fraction(found[0])), line[1:])
            lines.append("~" + re.sub(r"(?<!\w)\(([\d.]+)\)", r"\1", again))
    return lines


class Markdown(str):
    """Markdown that a notebook shows as mathematics. Jupyter knows $$, but not `math` fences."""

    def _repr_markdown_(self) -> str:
        return re.sub(r"^```math\n(.*?)\n```$", r"$$\n\1\n$$", self, flags=re.M | re.S)


class Document:
    """With `fractions` turned off, as it is for sines, every number is a decimal.

    If the data are `in_decimals`, a result that ends as a decimal is given no fraction.
    """

    def __init__(self, markdown: bool = False) -> None:
        self.markdown, self.fractions, self.in_decimals = markdown, True, False
        self.blocks: list[str] = []
        self.shortened = False
        self.warnings: list[str] = []  # from the working, for the answer to repeat

    def __str__(self) -> str:
        return "\n\n".join(self.blocks) + "\n"

    def sequel(self, title: str) -> "Document":
        """A new section, with or without a title, which writes its numbers as this one does."""
        section = Document(self.markdown)
        section.fractions, section.in_decimals = self.fractions, self.in_decimals
        if title:
            section.heading(title)
        return section

    def include(self, other: "Document") -> None:
        self.blocks += other.blocks

    def _is_wieldy(self, value: Number) -> bool:
        exact = self.fractions and isinstance(value, Fraction | int)
        return exact and abs(value) < 10**12 and len(str(abs(Fraction(value)))) <= 12

    def number(self, value: Number) -> str:
        """As it would be written on paper: 7.1, 14/15, or failing those, rounded."""
        if Fraction(short := decimal(value, 12)) == value and (self.fractions or len(short) < 10):
            return short
        return str(value) if self._is_wieldy(value) else decimal(value)

    def follow(self, data: Iterable[Number]) -> None:
        """Write results in decimals if some of the data is."""
        self.in_decimals = any(value % 1 and self.ends(value) for value in data)

    def ends(self, value: Number) -> bool:
        """Whether it is written in full as a decimal."""
        return Fraction(self.rounded(value)) == value

    def exact_sum(self, b: Vector, terms: Sequence[str]) -> str:
        """b0 + b1*x and so on, all in decimals or all in fractions. Empty if it needs rounding."""
        if all(map(self.ends, b)):
            return joined([self.number(b_j) for b_j in b], terms)
        if all(map(is_short, b)) and not self.in_decimals:
            return joined([str(Fraction(b_j)) for b_j in b], terms)
        return ""

    def rounded(self, value: Number) -> str:
        """The same, but never a fraction."""
        return decimal(value) if "/" in self.number(value) else self.number(value)

    def both(self, value: Number) -> str:
        text = self.number(value)
        return f"{text} ~ {decimal(value)}" if re.search(r"\d{3}/|/\d\d", text) else text

    def factor(self, value: Number) -> str:
        """A number that is safe beside an operator."""
        text = self.number(value)
        return f"({text})" if text[0] == "-" or "/" in text else text

    def result(self, value: Number) -> str:
        """The end of an equation: a fraction with its decimal beside it."""
        short = self.rounded(value)
        rounded = f"{'=' if Fraction(short) == value else '~'} {short}"
        if self.in_decimals and self.ends(value):
            return rounded
        return f"= {value} {rounded}" if self._is_wieldy(value) and value % 1 else rounded

    def vector(self, values: Vector) -> str:
        return "(" + ", ".join(self.cut(values, self.number)) + ")"

    def cut(self, items: Sequence[Any], write: Callable[[Any], str] = str) -> list[str]:
        return ["..." if k is None else write(items[k]) for k in self.shown(len(items))]

    def shown(self, count: int) -> list[int | None]:
        """The positions to show of so many, with None for the gap."""
        self.shortened |= count > MOST
        return [0, 1, 2, 3, None, count - 2, count - 1] if count > MOST else list(range(count))

    def each(self, count: int, order: int = 1) -> Iterator[int]:
        """The positions to write an equation for, backwards if `order` is -1. Dots fill the gap."""
        for k in self.shown(count)[::order]:
            if k is None:
                self.maths("...")
            else:
                yield k

    def heading(self, title: str) -> None:
        self.blocks.append(f"## {title}" if self.markdown else f"{title}\n{'-' * len(title)}")

    def text(self, prose: str, *quoted: str) -> None:
        """A paragraph. Backticks mark formulas, and each {} takes text that is not our own."""
        quoted = tuple(" ".join(text.split()) for text in quoted)
        if self.markdown:
            quoted = tuple(re.sub(r"([\\`*_\[\]<>|$#&~!])", r"\\\1", text) for text in quoted)
        if long := _long_fractions(prose):
            prose += " (" + ", ".join(f"`{self.both(Fraction(each))}`" for each in long) + ")"
        parts = prose.split("`")
        for k in range(1, len(parts), 2):  # no line may break within a formula
            parts[k] = f"${latex(parts[k])}$" if self.markdown else parts[k].replace(" ", "\xa0")
        pieces = "".join(parts).split("{}")
        prose = "".join(piece + text for piece, text in zip(pieces, [*quoted, ""]))
        wrapped = textwrap.fill(prose, WIDTH, break_long_words=False).replace("\xa0", " ")
        self.blocks.append(prose if self.markdown else wrapped)

    def code(self, text: str) -> None:
        self.blocks.append(textwrap.indent(text, "    "))

    def maths(self, left: str, *sides: str | Number | Vector) -> None:
        """One equation, its right-hand sides lined up. Each is a formula, a result or a vector."""
        rights = [line for side in sides for line in _with_decimals(self._side(side))]
        if self.markdown:
            lines = latex(left) + " \\\\\n".join(f" &{latex(right)}" for right in rights)
            self._display(f"\\begin{{aligned}}\n{lines}\n\\end{{aligned}}" if rights else lines)
        else:
            lines = left + " " + ("\n" + " " * (len(left) + 1)).join(rights)
            self.code(lines.rstrip())

    def matrix(self, name: str, rows: Sequence[Vector], augmented: bool = False) -> None:
        """With decimals beside its fractions. If there is no room for both, long ones give way."""
        down, across = self.shown(len(rows)), self.shown(len(rows[0]))
        forms = [
            [["..." if i is None or j is None else write(rows[i][j]) for j in across] for i in down]
            for write in (
                self.number,
                partial(decimal, digits=4 if len(across) <= 4 else 6),
            )
        ]
        if len(across) > 4 and _long_fractions(str(forms[0])):
            del forms[0]
        elif len(across) > 4 or "/" not in str(forms[0]):
            del forms[1]
        bar = "|" if augmented else ""
        label = f"{name} = " if name else ""
        if self.markdown:
            layout = "r" * (len(across) - 1) + bar + "r"
            arrays = [
                f"\\left[\\begin{{array}}{{{layout}}}\n"
                + " \\\\\n".join(" & ".join(map(latex, row)) for row in form)
                + "\n\\end{array}\\right]"
                for form in forms
            ]
            self._display(latex(label) + " \\approx ".join(arrays))
        else:
            texts = [aligned([[*r[:-1], *bar, r[-1]] for r in form]) for form in forms]
            lines = ["   ".join(f"[ {text} ]" for text in row) for row in zip(*texts)]
            first = label + lines[0].replace("]   [", "] ~ [")
            self.code("\n".join([first] + [" " * len(label) + line for line in lines[1:]]))

    def table(self, head: Sequence[str], rows: Iterable[Sequence[str | Number]]) -> None:
        texts = [head, *([c if isinstance(c, str) else self.both(c) for c in r] for r in rows)]
        if self.markdown:
            cells = [[f"${latex(c)}$" if c and not c.istitle() else c for c in r] for r in texts]
            cells.insert(1, ["--:"] * len(head))
            self.blocks.append("\n".join(f"| {' | '.join(row)} |" for row in cells))
        else:
            self.code("\n".join(aligned(texts)))

    def _side(self, side: str | Number | Vector) -> str:
        if isinstance(side, (int, float, Fraction)):
            return self.result(side)
        return side if isinstance(side, str) else f"= {self.vector(side)}"

    def _display(self, formula: str) -> None:
        self.blocks.append(f"```math\n{formula}\n```")  # within $$, Markdown would eat each \\
