"""XᵀX and Xᵀy as givens: b comes by elimination, and the rest by formulas as usual."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from ... import one_page
from ...further.standard_errors import inverse
from ...matrix import dot
from ...rounding import SingularError
from .document import MOST
from .formulas import Figure, Known, exact

EXAMPLE = 'as in XtX="3,6;6,14" Xty=15,34'


class Matrices:
    """`read` makes a figure of a name and its text. `known` has b, and the diagonal of C."""

    def __init__(self, texts: dict[str, str], read: Callable[[str, str], Figure]) -> None:
        rows = [re.findall(r"[^\s,\[\]]+", row) for row in texts.get("XtX", "").split(";")]
        column, p = re.findall(r"[^\s,;\[\]]+", texts.get("Xty", "")), len(rows)
        if {len(column), *map(len, rows)} != {p} or not 1 < p <= MOST:
            raise ValueError(
                f"XtX must be square, with 2 to {MOST} rows that end at a semicolon, and Xty must "
                f"have a number for each, {EXAMPLE}."
            )
        A = [[read(f"XtX{min(j, k)}{max(j, k)}", rows[j][k]) for k in range(p)] for j in range(p)]
        c = [read(f"Xty{j}", text) for j, text in enumerate(column)]
        self.A, self.c = [[entry.value for entry in row] for row in A], [entry.value for entry in c]
        if self.A[0][0] % 1 == 0:  # then it counts the rows
            A[0][0] = exact(self.A[0][0])
        self.C = self._inverse()
        spans = [[entry.span for entry in row] for row in A]
        solve: Any = one_page.solve  # it takes ranges as it takes floats
        b = solve(spans, [entry.span for entry in c])
        self.known: Known = {"p": exact(Fraction(p))}
        for j in range(p):
            C_j = solve(spans, [float(k == j) for k in range(p)])
            self.known[f"Xty{j}"] = c[j]
            self.known[f"b{j}"] = Figure(dot(self.C[j], self.c), b[j])
            self.known[f"C{j}{j}"] = Figure(self.C[j][j], C_j[j])
        if not any(entry.span.width for row in [*A, c] for entry in row):
            self.known = {name: exact(figure.value) for name, figure in self.known.items()}
        self.sums = {"m": A[0][0], "sum_y": c[0]}  # if the first column of X is ones
        self.sums |= {"sum_x": A[0][1], "sum_x2": A[1][1], "sum_xy": c[1]} if p == 2 else {}
        self.formulas = [" - ".join(["SSE = sum_y2", *(f"b{j} * Xty{j}" for j in range(p))])]
        for j in range(p):
            self.formulas += [f"se_b{j} = s * sqrt(C{j}{j})", f"margin_b{j} = t_star * se_b{j}"]
            self.formulas += [f"t_b{j} = b{j} / se_b{j}"] * (j != 1)

    def _inverse(self) -> list[list[Any]]:
        if [list(column) for column in zip(*self.A)] != self.A:
            raise ValueError("XtX must be the same down as across. Correct it.")
        try:
            C = list(inverse(self.A))
        except SingularError:
            raise ValueError("XtX is singular, so no one b is best. Leave out a column.") from None
        if min(C[j][j] for j in range(len(C))) <= 0:
            raise ValueError("No X has this XtX. Correct it, or give it with more digits.")
        return C
