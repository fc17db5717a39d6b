"""The names that MicroPython lacks. It never evaluates annotations, so placeholders do."""

import sys

TYPE_CHECKING = False
DESKTOP = sys.implementation.name != "micropython"
if TYPE_CHECKING or DESKTOP:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from decimal import Decimal
    from fractions import Fraction
    from operator import mul
    from typing import Any, TypeAlias

    Number: TypeAlias = float | Any  # or a Fraction, or any type with the same arithmetic
    Vector: TypeAlias = Sequence[Number]
    Rows: TypeAlias = Sequence[Vector]
    Term: TypeAlias = tuple[int, ...]
    Data: TypeAlias = Iterable[Any]  # what a caller passes in, before it is checked
else:
    Any = Callable = Data = Iterable = Iterator = Number = Rows = Sequence = Term = Vector = None

    class Fraction:
        pass

    Decimal = Fraction

    def mul(a, b):
        return a * b


__all__ = [
    "DESKTOP", "Any", "Callable", "Data", "Decimal", "Fraction", "Iterable", "Iterator", "Number",
    "Rows", "Sequence", "Term", "Vector", "mul",
]  # fmt: skip
