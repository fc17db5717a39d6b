"""The summaries that a question gives, read as they were typed, and the model that they are of."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from ..tables.cells import tidy, typed
from .formulas import A_LINE, ANY_MODEL, LEAST_COUNTS, of_coefficients
from .matrices import Matrices, entries
from .posing import MAX_TERMS
from .working_out import Values, Working

OF_A_LINE = "sum_x sum_x2 sum_xy x_bar Sxx Sxy sx cov_xy r"
NAMES = f"m p df_R df_E df_T {OF_A_LINE} sum_y sum_y2 y_bar Syy sy SST SSE SSR R2 s s2 MSR"
NAMES += " t F adjusted_R2 beta1 SSE_small q XtX Xty"
SPELLINGS = {name.lower().replace("_", ""): name for name in NAMES.split()}
SPELLINGS |= {"n": "m", "rss": "SSE", "tss": "SST", "cov": "cov_xy"}
TWO_MEANINGS = {
    "sxy": "Sxy for the sum of products about the means, or cov_xy for the sample covariance",
    "sxx": "Sxx for the sum of squares about the mean, or sx for the root of the sample variance",
    "syy": "Syy for the sum of squares about the mean, or sy for the root of the sample variance",
    "se": "se_b1 for the standard error of the slope, or s for that of the residuals",
}
OF_A_COEFFICIENT = r"(se|t)?_?b(0|[1-9]\d?)"  # as b2, se_b2 and t_b2 are
SHORT_AND_WHOLE = r"[-+]?\d\d?"  # a question's 9 or 25 is seldom a rounded figure


class Givens:
    """`typed` has their values, and `formulas` are those that hold for their model.

    rounding  half a unit in the last digit, for each that seems to be rounded
    at_most   the same for each that could be, with trailing zeros taken for rounding too
    indexes   the j of each b_j that they speak of
    """

    def __init__(self, words: Sequence[str], exact: bool) -> None:
        self.typed: Values = {}
        self.rounding: Values = {}
        self.at_most: Values = {}
        texts = _texts(words)
        has_matrices = "XtX" in texts or "Xty" in texts
        numbers = entries(texts.pop("XtX", ""), texts.pop("Xty", "")) if has_matrices else []
        for name, text in [*texts.items(), *numbers]:
            self._read(name, text, exact)
        self.matrices = Matrices(self.typed) if has_matrices else None
        found = [re.fullmatch(OF_A_COEFFICIENT, name) for name in self.typed]
        self.indexes = sorted({int(match[2]) for match in found if match})
        self.p = self._terms()
        self.has_ones = self._has_ones()
        self.is_a_line = self.p == 2 and self.has_ones
        self._name_t("t" if self.is_a_line else "t_b1")
        self.formulas = self._formulas()

    def _read(self, name: str, text: str, exact: bool) -> None:
        per_cent = 100 if text.endswith("%") and name.endswith("R2") else 1
        number = text[:-1] if per_cent > 1 else text
        value = typed(number, f"'{name}={text[:40]}' needs a number such as 1.5 or 3/2.") / per_cent
        if self.typed.setdefault(name, value) != value:
            raise ValueError("XtX must be the same down as across. Correct it.")
        counts_rows = name == "XtX00" and value % 1 == 0
        if exact or counts_rows or name in (*LEAST_COUNTS, "beta1") or "/" in text:
            return
        digits = Decimal(number)
        if not re.fullmatch(SHORT_AND_WHOLE, text):
            self.rounding[name] = _half_a_unit(digits) / per_cent
        is_whole = re.fullmatch(r"[-+]?\d+", number)
        self.at_most[name] = _half_a_unit(digits.normalize() if is_whole else digits) / per_cent

    def _terms(self) -> int | None:
        """p. If the counts do not settle it, the names may: b0, b1 and b2 are three terms."""
        if self.matrices:
            p = self.typed.setdefault("p", Fraction(self.matrices.p))
            if p != self.matrices.p:
                raise ValueError(f"p is {p}, but XtX has {self.matrices.p} rows. Leave out p.")
        p = Working(self.typed, self.rounding, ANY_MODEL).known.get("p")
        of_a_line = [name for name in self.typed if name in OF_A_LINE.split()]
        last = max([1, *self.indexes])
        if p is None and last == 1 and (of_a_line or self.indexes or "t" in self.typed):
            p = self.typed["p"] = Fraction(2)
        elif p is None and all(f"b{j}" in self.typed for j in range(last + 1)):
            p = self.typed["p"] = Fraction(last + 1)
        if of_a_line and (p != 2 or last > 1):
            model = f"there is a b{last}" if last > 1 else f"p is {p}"
            raise ValueError(
                f"{of_a_line[0]} is for a line, but {model}. p counts the intercept, so "
                f"a line has p=2. Correct that, or leave out {of_a_line[0]}."
            )
        if p is not None and self.indexes and self.indexes[-1] >= p:
            raise ValueError(
                f"There is no b{self.indexes[-1]} if p is {p}: p counts the intercept, which is "
                f"b0. Correct p, or number the coefficients from 0."
            )
        return None if p is None else int(p)

    def _has_ones(self) -> bool:
        """The first column of X is ones, unless the corner of XtX cannot be m."""
        corner = self.typed.get("XtX00")
        return corner is None or (corner % 1 == 0 and corner == self.typed.get("m", corner))

    def _name_t(self, name: str) -> None:
        """t and t_b1 are one figure."""
        if "t" in self.typed and "t_b1" in self.typed:
            raise ValueError("t is given twice, since it is t_b1. Give it once.")
        for values in self.typed, self.rounding, self.at_most:
            for spelling in {"t", "t_b1"}.intersection(values):
                values[name] = values.pop(spelling)

    def _formulas(self) -> list[str]:
        formulas = list(ANY_MODEL)
        if self.matrices:
            formulas = self.matrices.formulas(self.has_ones) + formulas
            self.indexes = list(range(self.matrices.p))
        if self.is_a_line:
            formulas += A_LINE
            self.indexes = [0, 1]
        elif "t_b1" in self.typed:
            self.indexes = sorted({1, *self.indexes})
        return formulas + of_coefficients(self.indexes, self.is_a_line)

    def working(self, rounding: Values, more: Values, formulas: Sequence[str] = ()) -> Working:
        """All that follows from these givens, with `more` that are exact, and more formulas."""
        typed, solved = self.typed | more, None
        if self.matrices:  # b comes from those, and any b that was typed is only compared with it
            solved, theirs = self.matrices.solved, self.matrices.names()
            typed = {name: value for name, value in typed.items() if name not in theirs}
        rounding = {name: half for name, half in rounding.items() if name in typed}
        return Working(typed, rounding, [*self.formulas, *formulas], solved)


def _texts(words: Sequence[str]) -> dict[str, str]:
    """The text of each given, by our own spelling of its name."""
    texts = {}
    line = re.sub(r"\s*=\s*", "=", tidy(" ".join(words)))
    for word in re.split(r"\s+(?=[^\s\d+.,;\[\]-])", line):  # a matrix may have spaces
        spelt, _, text = word.strip(",; ").partition("=")
        name = _name(spelt)
        if name in texts:
            raise ValueError(f"{name} is given twice. Give it once.")
        texts[name] = text
    return texts


def _name(spelt: str) -> str:
    if meanings := TWO_MEANINGS.get(spelt.replace("_", "")):
        raise ValueError(f"{spelt} has two meanings. Write {meanings}.")
    bare = re.sub(r"[_^]", "", spelt.lower()).replace("²", "2")
    if match := re.fullmatch(OF_A_COEFFICIENT, bare):
        if int(match[2]) >= MAX_TERMS:
            raise ValueError(f"explain takes up to {MAX_TERMS} terms, so leave out {spelt}.")
        return f"{match[1]}_b{match[2]}" if match[1] else bare
    if bare not in SPELLINGS:
        hint = " An ANOVA table's residual mean square is s2." if bare == "mse" else ""
        raise ValueError(
            f"--given has no {spelt!r}.{hint} Write NAME=VALUE, with {NAMES}, or b, se_b or t_b "
            "and a number, as in se_b2."
        )
    return SPELLINGS[bare]


def _half_a_unit(number: Decimal) -> Fraction:
    return Fraction(10) ** int(number.as_tuple().exponent) / 2
