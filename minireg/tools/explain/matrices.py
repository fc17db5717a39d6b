"""XᵀX and Xᵀy as givens: b comes by elimination, and the rest by formulas as usual."""

import re
from itertools import combinations_with_replacement
from typing import Any

from ...further.standard_errors import inverse
from ...matrix import dot
from ...rounding import SingularError
from .document import MOST
from .working_out import Values

EXAMPLE = 'as in XtX="3,6;6,14" Xty=15,34'


def entries(XtX: str, Xty: str) -> list[tuple[str, str]]:
    """The name and the text of each entry. XtX01 stands twice, since XᵀX mirrors itself."""
    rows = [re.findall(r"[^\s,\[\]]+", row) for row in XtX.split(";")]
    column, p = re.findall(r"[^\s,;\[\]]+", Xty), len(rows)
    if {len(column), *map(len, rows)} != {p} or not 1 < p <= MOST:
        raise ValueError(
            f"XtX must be square, with 2 to {MOST} rows that end at a semicolon, and Xty must "
            f"have a number for each, {EXAMPLE}."
        )
    square = [(_entry("XtX", j, k), rows[j][k]) for j in range(p) for k in range(p)]
    return square + [(f"Xty{j}", text) for j, text in enumerate(column)]


def _entry(matrix: str, j: int, k: int) -> str:
    return f"{matrix}{min(j, k)}{max(j, k)}"


class Matrices:
    """A = XᵀX, c = Xᵀy and C = A⁻¹, as typed."""

    def __init__(self, typed: Values) -> None:
        self.p = len([name for name in typed if name.startswith("Xty")])
        self.A, self.c = self._arrays(typed)
        try:
            self.C = inverse(self.A)
        except SingularError:
            raise ValueError("XtX is singular, so no one b is best. Leave out a column.") from None
        if min(self.C[j][j] for j in range(self.p)) <= 0:
            raise ValueError("No X has this XtX. Correct it, or give it with more digits.")

    def _arrays(self, values: Values) -> tuple[list[list[Any]], list[Any]]:
        places = range(self.p)
        A = [[values[_entry("XtX", j, k)] for k in places] for j in places]
        return A, [values[f"Xty{j}"] for j in places]

    def solved(self, values: Values) -> Values:
        """b and C for any values of the entries. They are None if no X could have those."""
        pairs = list(combinations_with_replacement(range(self.p), 2))
        A, c = self._arrays(values)
        try:
            C = inverse(A)
        except SingularError:
            C = []
        if not C or min(C[j][j] for j in range(self.p)) <= 0:
            return dict.fromkeys(self.names())
        b = [dot(row, c) for row in C]
        return dict(zip(self.names(), [*b, *(C[j][k] for j, k in pairs)]))

    def names(self) -> list[str]:
        pairs = combinations_with_replacement(range(self.p), 2)
        return [f"b{j}" for j in range(self.p)] + [_entry("C", j, k) for j, k in pairs]

    def formulas(self, has_ones: bool) -> list[str]:
        places = range(self.p)
        formulas = [" - ".join(["SSE = sum_y2", *(f"b{j} * Xty{j}" for j in places)])]
        formulas += [f"se_b{j} = s * sqrt(C{j}{j})" for j in places]
        if has_ones:
            formulas += ["m = XtX00", "sum_y = Xty0"]
        if has_ones and self.p == 2:
            formulas += ["sum_x = XtX01", "sum_x2 = XtX11", "sum_xy = Xty1"]
        return formulas

    def leverage(self) -> str:
        """(26)  h = ψᵀCψ, multiplied out for ψ = (1, x1, x2, ...)."""
        products = []
        for j, k in combinations_with_replacement(range(self.p), 2):
            twice = [] if j == k else ["2"]
            products.append(" * ".join([*twice, f"C{j}{k}", *(f"x{i}" for i in (j, k) if i)]))
        return "h = " + " + ".join(products)
