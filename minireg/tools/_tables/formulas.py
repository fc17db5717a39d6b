"""A feature such as TV*Radio or log(x): parsed, checked, and worked out without `eval`."""

import ast
import itertools
import math
import operator
import re
from collections.abc import Callable, Sequence
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from typing import Any

from .cells import exactly
from .feature import Feature
from .table import Table

FUNCTIONS = ("log", "log10", "sqrt", "exp", "sin", "cos")
OPERATORS: dict[type, tuple[str, Callable[[Any, Any], Any]]] = {
    ast.Add: ("+", operator.add),
    ast.Sub: ("-", operator.sub),
    ast.Mult: ("*", operator.mul),
    ast.Div: ("/", operator.truediv),
    ast.Pow: ("**", operator.pow),
}
DIGITS = Context(prec=40)
MOST_CHARACTERS, MOST_DIGITS = 200, 3000


class Formula(Feature):
    is_computed = True

    def __init__(self, text: str, table: Table) -> None:
        super().__init__(" ".join(text.split()), [])
        self._table = table
        names = sorted((name for name in table.names if not _is_numeral(name)), key=len)
        known = "|".join(map(re.escape, reversed(names))) or "(?!)"
        words = rf"(?<![\w.])(?:({'|'.join(FUNCTIONS)}|ln)(?=\s*\()|({known})(?!\w)|([^\W\d]\w*))"
        source = re.sub(words, self._word, self.name, flags=re.IGNORECASE).replace("^", "**")
        try:
            strange = re.search(r"[^\w .+*/()-]", source)  # Python would take # for a comment
            if len(text) > MOST_CHARACTERS or not self.places or strange:
                raise SyntaxError
            self.tree = ast.parse(source, mode="eval").body
            self.written(["x"] * len(self.places))
        except (SyntaxError, ValueError, ArithmeticError):
            raise ValueError(
                f"{self.name!r} is neither a column nor a formula. A formula has columns, numbers, "
                f"+ - * / ^, brackets and {', '.join(FUNCTIONS)}. {table.describe()}"
            ) from None

    def _word(self, match: re.Match[str]) -> str:
        """A function stays, and a column becomes c0, c1, ..."""
        if match[1]:
            return match[1].lower().replace("ln", "log")
        if match[3] and match.string[match.end() :].lstrip().startswith("("):
            return "?"
        place = self._table.find(match[0], by_number=False)
        if place not in self.places:
            self.places.append(place)
        return f"c{self.places.index(place)}"

    def _fold(self, leaf: Callable[[Any], Any], apply: Callable[..., Any]) -> Any:
        """Work up the tree. `leaf` takes a column's number, or a numeral as text."""

        def visit(node: ast.expr) -> Any:
            match node:
                case ast.Name(name) if re.fullmatch(r"c\d+", name):
                    return leaf(int(name[1:]))
                case ast.Constant(int() | float() as number):
                    return leaf(str(exactly(repr(number))))
                case ast.UnaryOp(ast.USub(), inner):
                    return apply("minus", visit(inner))
                case ast.BinOp(left, sign, right) if type(sign) in OPERATORS:
                    return apply(type(sign), visit(left), visit(right))
                case ast.Call(ast.Name(name), [inner], []) if name in FUNCTIONS:
                    return apply(name, visit(inner))
            raise SyntaxError

        return visit(self.tree)

    def written(self, variables: Sequence[str]) -> str:
        def leaf(item: int | str) -> str:
            return variables[item] if isinstance(item, int) else repr(float(Fraction(item)))

        def apply(how: Any, *parts: str) -> str:
            if how in FUNCTIONS or how is ast.Pow:
                inner = ", ".join(part[1:-1] if part[0] == "(" else part for part in parts)
                return f"{how if how in FUNCTIONS else 'pow'}({inner})"
            return f"(-{parts[0]})" if how == "minus" else f"({OPERATORS[how][0].join(parts)})"

        return str(self._fold(leaf, apply))

    def values(
        self,
        columns: Any,
        lines: Sequence[int],
        exact: bool,
        blur: Callable[..., Any] | None = None,
    ) -> Sequence[Any]:
        def number(value: Any) -> Any:
            n, d = value.as_integer_ratio()
            value = Fraction(n, d) if exact else Decimal(n) / d
            return blur(value, "") if blur else value

        def leaf(item: int | str) -> list[Any]:
            if isinstance(item, int):
                return list(map(number, columns[item]))
            return [number(Fraction(item))] * len(lines)

        def apply(how: Any, *parts: list[Any]) -> list[Any]:
            found = []
            for line, operands in zip(lines, zip(*parts)):
                try:
                    value = self._step(how, operands, exact)
                    found.append(blur(value, how) if blur else value)
                except (ArithmeticError, ValueError) as fault:
                    if exact and isinstance(fault, FloatingPointError):
                        raise ValueError(f"{self.name} is not a fraction. Drop --exact.") from None
                    shown = " and ".join(f"{float(value):g}" for value in operands)
                    raise ValueError(
                        f"{self.name} has no finite value on line {line}, where it meets {shown}. "
                        "Change the formula, or remove the row."
                    ) from None
            return found

        with localcontext(DIGITS):
            return self._fold(leaf, apply)  # type: ignore[no-any-return]

    def check_rounding(self, columns: Any, values: Sequence[Any]) -> None:
        """Work out its least and greatest again, with each step off by a little more rounding."""
        rows, steps = [values.index(min(values)), values.index(max(values))], itertools.count(1)
        in_floats = any(isinstance(node, ast.Call) for node in ast.walk(self.tree))
        share = Decimal("4e-16" if in_floats else "2e-39")

        def blur(value: Decimal, how: Any) -> Decimal:
            return value * (1 + share * next(steps)) if how else value

        try:
            again = self.values([[cells[i] for i in rows] for cells in columns], rows, False, blur)
        except ValueError:  # a row at the very edge of where it has a value
            return
        if 0 < max(values) - min(values) <= max(abs(v - values[i]) for v, i in zip(again, rows)):
            raise ValueError(
                f"{self.name} is constant but for rounding. Change it, or leave it out."
            )

    @staticmethod
    def _step(how: Any, operands: Sequence[Any], exact: bool) -> Any:
        if exact and (how in FUNCTIONS or (how is ast.Pow and operands[1] % 1)):
            raise FloatingPointError
        if how in FUNCTIONS:
            return Decimal(repr(getattr(math, how)(operands[0])))
        if exact and how is ast.Pow and abs(operands[1]) * len(str(operands[0])) > MOST_DIGITS:
            raise OverflowError
        value = -operands[0] if how == "minus" else OPERATORS[how][1](*operands)
        if not math.isfinite(value):
            raise OverflowError
        return value


def _is_numeral(name: str) -> bool:
    return name.replace(".", "").isdigit()


def named(text: str, table: Table) -> Feature:
    """A column that really has the name wins."""
    if table.has(text) or not re.search(r"[-+*/^(]", text):
        place = table.find(text)
        return Feature(table.names[place], [place])
    return Formula(text, table)
