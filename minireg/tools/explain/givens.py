"""The summaries that a question gives: read as typed, and refused if they cannot all be true."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from ...engine import decimal
from ..tables.cells import tidy, typed
from .formulas import A_LINE, ANY_MODEL, COUNTS, Figure, Known, agree, exact, holds, names_in
from .matrices import Matrices
from .ranges import Range
from .working_out import impossible, sources, work_out

OF_A_LINE = "sum_x sum_x2 sum_xy x_bar Sxx Sxy sx cov_xy r b0 se_b0"
NAMES = f"m p df_R df_E df_T {OF_A_LINE} sum_y sum_y2 y_bar Syy sy b1 SST SSE SSR R2 s s2 MSR"
NAMES += " se_b1 t F adjusted_R2 beta1 SSE_small q XtX Xty"
SPELLINGS = {name.lower().replace("_", ""): name for name in NAMES.split()}
SPELLINGS |= {"n": "m", "rss": "SSE", "tss": "SST", "cov": "cov_xy"}
TWO_MEANINGS = {
    "sxy": "Sxy for the sum of products about the means, or cov_xy for the sample covariance",
    "sxx": "Sxx for the sum of squares about the mean, or sx for the root of the sample variance",
    "syy": "Syy for the sum of squares about the mean, or sy for the root of the sample variance",
    "se": "se_b1 for the standard error of the slope, or s for that of the residuals",
}


class Givens:
    """`typed` has them all, and `known` has all that follows from them, by the `formulas`."""

    def __init__(self, words: Sequence[str]) -> None:
        self.typed: Known = {}
        self.texts: dict[str, str] = {}  # of the matrices
        line = re.sub(r"\s*=\s*", "=", tidy(" ".join(words)))
        words = re.split(r"\s+(?=[^\s\d+.,;\[\]-])", line)  # a matrix may have spaces
        self.are_sums_whole = not any(re.match(r"(?i)(sum|xt).*=.*[.e]", word) for word in words)
        for word in words:
            self._read(word.strip(",; "))
        self.matrices = Matrices(self.texts, self._figure) if self.texts else None
        basis, self.formulas = self._with_matrices() if self.matrices else self._with_model()
        self.is_a_line = set(A_LINE) <= set(self.formulas)
        self.known = known = work_out(self._without_repeats(basis), self.formulas)
        for name, figure in self.typed.items():
            if not agree(figure, known[name]):
                raise impossible(name, known, f"it is given as {decimal(figure.value, 12)}")
        for formula in self.formulas:
            if not holds(formula, known):
                raise ValueError(
                    f"{sources(names_in(formula), known)} contradict each other: they do not "
                    f"satisfy {formula.replace('**', '^')}. Correct one, or leave it out."
                )

    def _read(self, word: str) -> None:
        spelt, _, text = word.partition("=")
        if meanings := TWO_MEANINGS.get(spelt.replace("_", "")):
            raise ValueError(f"{spelt} has two meanings. Write {meanings}.")
        name = SPELLINGS.get(re.sub(r"[_^]", "", spelt.lower()).replace("²", "2"))
        if not name:
            hint = " An ANOVA table's residual mean square is s2." if spelt.upper() == "MSE" else ""
            raise ValueError(f"--given has no {spelt!r}.{hint} Write NAME=VALUE, with {NAMES}.")
        if name in self.typed or name in self.texts:
            raise ValueError(f"{name} is given twice. Give it once.")
        if name in ("XtX", "Xty"):
            self.texts[name] = text
        else:
            self.typed[name] = self._figure(name, text)

    def _with_matrices(self) -> tuple[Known, list[str]]:
        """The first column of X is ones, unless the corner of XtX cannot be m."""
        assert self.matrices
        corner = self.matrices.A[0][0]
        has_ones = corner % 1 == 0 and corner == self.typed.get("m", [corner])[0]
        found = self.matrices.known | (self.matrices.sums if has_ones else {})
        own = [formula for formula in self.matrices.formulas if formula not in ANY_MODEL]
        return self.typed | found, own + ANY_MODEL + A_LINE * ("sum_x" in found)

    def _with_model(self) -> tuple[Known, list[str]]:
        """If nothing settles p, the names may show that it is a line."""
        basis = dict(self.typed)
        of_a_line = [name for name in basis if name in OF_A_LINE.split()]
        p = work_out(basis, ANY_MODEL).get("p")
        if not p and (of_a_line or "b1" in basis):
            p = basis["p"] = exact(Fraction(2))
        elif p and p.value != 2 and of_a_line:
            raise ValueError(
                f"{of_a_line[0]} is for a line, but p is {p.value}. p counts the intercept, so "
                f"a line has p=2. Correct that, or leave out {of_a_line[0]}."
            )
        return basis, ANY_MODEL + A_LINE if p and p.value == 2 else ANY_MODEL

    def _without_repeats(self, basis: Known) -> Known:
        """A given gives way only to a value that follows twice as closely from the others."""

        def coarseness(name: str) -> tuple[float, int]:
            span = basis[name].span
            return span.width / (abs(span) or 1), NAMES.split().index(name)  # type: ignore

        for name in sorted(set(self.typed).difference(COUNTS), key=coarseness, reverse=True):
            if basis[name] is not self.typed[name]:  # the matrices give it
                continue
            others = {other: figure for other, figure in basis.items() if other != name}
            found = work_out(others, self.formulas).get(name)
            if found and found.value is not None and 2 * found.span.width <= basis[name].span.width:
                basis = others
        return basis

    def _figure(self, name: str, text: str) -> Figure:
        """A fraction is exact. So are a count, a claimed slope, and a short whole number.

        So are the sums of the data if all are whole, since whole data give such sums.
        """
        per_cent = 100 if text.endswith("%") and name.endswith("R2") else 1
        number = text[:-1] if per_cent > 1 else text
        value = typed(number, f"'{name}={text[:40]}' needs a number such as 1.5 or 3/2.") / per_cent
        is_whole_sum = self.are_sums_whole and name.startswith(("sum", "Xt"))
        if is_whole_sum or name in (*COUNTS, "beta1") or re.fullmatch(r"[-+]?\d\d?|.*/.*", text):
            return exact(value)
        last_digit = 10.0 ** int(Decimal(number).as_tuple().exponent) / per_cent
        return Figure(value, Range(float(value), {name: last_digit / 2}))
