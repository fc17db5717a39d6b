"""The names that a board's Python lacks, and imports that wait until they are needed."""

import math
import sys

TYPE_CHECKING = False
try:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from decimal import Decimal
    from fractions import Fraction
    from operator import mul
    from typing import Any, TypeAlias

    DESKTOP = True
except ImportError:
    DESKTOP = False

if TYPE_CHECKING or DESKTOP:
    Number: TypeAlias = float | Any  # or a Fraction, or any type with the same arithmetic
    Vector: TypeAlias = Sequence[Number]
    Rows: TypeAlias = Sequence[Vector]
    Term: TypeAlias = tuple[int, ...]
    Data: TypeAlias = Any  # what a caller passes in: lists, a Matrix, an array or a data frame
else:  # a board never evaluates annotations, so placeholders do
    Any = Callable = Data = Iterable = Iterator = Number = Rows = Sequence = Term = Vector = None
    Decimal = Fraction = type("Absent", (), {})

    def mul(a, b):
        return a * b


BLOCK = 1000 if DESKTOP else 20  # how many rows `fit` sums at a time


def sumprod(u: Iterable[Number], v: Iterable[Number]) -> Number:
    """`matrix.dot` without its checks. It is built into Python from 3.12."""
    total: Number = sum(map(mul, u, v))
    return total


sumprod = getattr(math, "sumprod", sumprod)


def free_heap() -> int:
    """Tidy a board's heap, since code that is loaded among garbage leaves it in small pieces."""
    if DESKTOP:
        return sys.maxsize
    gc = __import__("gc")
    gc.collect()
    return int(gc.mem_free())


class Later:
    """A module of this package that is loaded on first use, to spare a small heap and stack."""

    def __init__(self, name: str) -> None:
        self._name = __name__.rpartition(".")[0] + "." + name

    def __getattr__(self, name: str) -> Any:
        free_heap()
        try:
            __import__(self._name)
        except MemoryError:
            if not self._name.endswith("_refusals"):
                raise
            from ._checks import Refusal

            cause = "Refused: " + name.replace("_", " ") + "."
            return lambda *_: Refusal(cause, "use a larger heap to see the details")
        value = getattr(sys.modules[self._name], name)
        setattr(self, name, value)
        return value


if TYPE_CHECKING:
    from . import _door as door
    from . import _refusals as refusals
    from . import _shapes as shapes

    __all__ = ["Any", "Callable", "Decimal", "Fraction", "Iterable", "Iterator", "Sequence"]
    __all__ += ["door", "mul", "refusals", "shapes"]
else:
    door, refusals, shapes = Later("_door"), Later("_refusals"), Later("_shapes")
