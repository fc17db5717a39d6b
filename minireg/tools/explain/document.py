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
NARROW = 4  # columns of a matrix, which leave room to write it twice
SHORT = 100  # a fraction with both parts below this needs no decimal beside it
LONGEST = 12  # characters or digits of a number that is still worth writing exactly
LONGEST_FLOAT = 9  # characters. A longer float that happens to end is rounded like any other

FRACTION = r"(?<![\w.^/])\d+/[1-9]\d*(?![\d.])"  # 14/15, but not a part of x^2/3 or 1/2.5
NO_DECIMAL_AFTER = r"(?! [=~] -?[\d.]+(?![\d/]))"  # such as " ~ 0.933"
NEXT_SIDE = r" (?== (?!-?[\d.]+$))"  # the space before an =, unless only a last decimal follows
NEEDLESS_BRACKETS = r"(?<!\w)\(([\d.]+)\)"  # as in (0.5), but not in sqrt(0.5)
HARD_TO_SIZE_UP = r"\d{3}/|/\d\d"  # a fraction with three digits above, or two below


def is_short(value: Number) -> bool:
    """Whether it can be taken in as a fraction, with no decimal beside it."""
    n, d = value.as_integer_ratio()
    return d == 1 or max(abs(n), d) < SHORT


def joined(numbers: Sequence[str], terms: Sequence[str]) -> str:
    """Each number times its term, added up.

    >>> joined(["-2", "0", "-0.5"], ["1", "x", "x^2"])
    '-2 - 0.5*x^2'
    """
    products = [n if t == "1" else f"{n}*{t}" for n, t in zip(numbers, terms) if n != "0"]
    return " + ".join(products).replace("+ -", "- ") or "0"


def _long_fractions(text: str) -> list[str]:
    """Those that are not short, and are not followed by their decimal."""
    found = re.findall(FRACTION + NO_DECIMAL_AFTER, text)
    return [each for each in dict.fromkeys(found) if not is_short(Fraction(each))]


def _with_decimals(side: str) -> list[str]:
    """A right-hand side as lines, in which each with a long fraction comes again in decimals."""
    if not _long_fractions(side):
        return [side]
    lines = []
    for line in re.split(NEXT_SIDE, side):
        lines.append(line)
        if _long_fractions(line):
            again = re.sub(FRACTION, lambda found: decimal(Fraction(found[0])), line[1:])
            lines.append("~" + re.sub(NEEDLESS_BRACKETS, r"\1", again))
    return lines


def _markdown_cell(text: str) -> str:
    is_a_heading = text.istitle()  # such as Step or Source. Anything else is mathematics
    return text if is_a_heading or not text else f"${latex(text)}$"


class Markdown(str):
    """Markdown that a notebook shows as mathematics. Jupyter knows $$, but not `math` fences."""

    def _repr_markdown_(self) -> str:
        return re.sub(r"^```math\n(.*?)\n```$", r"$$\n\1\n$$", self, flags=re.M | re.S)


class Document:
    """A piece of working that grows a block at a time: headings, text, equations and tables.

    It also decides how numbers are written. With `fractions` turned off, as it is for sines, every
    number is a decimal. If the data are `in_decimals`, a result that ends as one gets no fraction.

    >>> doc, value = Document(), Fraction(14, 15)
    >>> doc.number(value), doc.rounded(value), doc.both(value), doc.factor(value)
    ('14/15', '0.933333', '14/15 ~ 0.933333', '(14/15)')
    >>> doc.result(value)
    '= 14/15 ~ 0.933333'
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
        return exact and abs(value) < 10**LONGEST and len(str(abs(Fraction(value)))) <= LONGEST

    def number(self, value: Number) -> str:
        """As it would be written on paper: 7.1, 14/15, or failing those, rounded."""
        in_full = decimal(value, LONGEST)
        if Fraction(in_full) == value and (self.fractions or len(in_full) <= LONGEST_FLOAT):
            return in_full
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
        """As `number` writes it, but never as a fraction."""
        return decimal(value) if "/" in self.number(value) else self.number(value)

    def both(self, value: Number) -> str:
        """For a table: a fraction has its decimal beside it, unless its size is plain."""
        text = self.number(value)
        return f"{text} ~ {decimal(value)}" if re.search(HARD_TO_SIZE_UP, text) else text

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

        def cells(write: Callable[[Number], str]) -> list[list[str]]:
            return [
                ["..." if i is None or j is None else write(rows[i][j]) for j in across]
                for i in down
            ]

        exact = cells(self.number)
        if len(across) > NARROW:  # there is room for only one form
            forms = [cells(decimal)] if _long_fractions(str(exact)) else [exact]
        elif "/" in str(exact):
            forms = [exact, cells(partial(decimal, digits=4))]
        else:
            forms = [exact]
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
            cells = [list(map(_markdown_cell, row)) for row in texts]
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
