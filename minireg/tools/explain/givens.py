"""The summaries that a question gives: read as typed, and refused if they cannot all be true."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

from ...engine import decimal
from ...rounding import size
from ..tables.cells import tidy, typed
from .formulas import A_LINE, ANY_MODEL, Known, holds, names_in, uncertainty, work_out

OF_A_LINE = "sum_x sum_x2 sum_xy x_bar Sxx Sxy sx r b0 se_b0"
NAMES = f"m p df_R df_E {OF_A_LINE} sum_y sum_y2 y_bar Syy sy b1 SST SSE SSR R2 s s2 MSR se_b1 t F"
NAMES += " adjusted_R2 beta1 SSE_small q"
SPELLINGS = {name.lower().replace("_", ""): name for name in NAMES.split()}
SPELLINGS |= {"n": "m", "rss": "SSE", "tss": "SST", "se": "se_b1"}
COUNTS = {"m": 2, "p": 1, "df_R": 0, "df_E": 0, "q": 1}  # and the least that each can be
NEVER_NEGATIVE = "Sxx sx Syy sy SST sum_x2 sum_y2 R2 SSE SSR s s2 MSR F se_b0 se_b1 F_nested"


def listed(names: Iterable[str]) -> str:
    *rest, last = names
    return f"{', '.join(rest)} and {last}" if rest else last


class Givens:
    """`typed` has them all, and `basis` the most precise of them from which the rest follow.

    known, steps  what follows from the basis, and how
    """

    def __init__(self, words: Sequence[str]) -> None:
        self.typed: Known = {}
        self.roundings: Known = {}
        for word in re.sub(r"\s*=\s*", "=", tidy(" ".join(words))).split():
            self._read(word.strip(",;"))
        self.basis = dict(self.typed)
        self._settle_counts()
        self._drop_repeats()
        self._check_possible()

    def _read(self, word: str) -> None:
        spelt, _, text = word.partition("=")
        name = SPELLINGS.get(re.sub(r"[_^]", "", spelt.lower()).replace("²", "2"))
        if not name:
            hint = " An ANOVA table's residual mean square is s2." if spelt.upper() == "MSE" else ""
            raise ValueError(f"--given has no {spelt!r}.{hint} Write NAME=VALUE, with {NAMES}.")
        if name in self.typed:
            raise ValueError(f"{name} is given twice. Give it once.")
        per_cent = 100 if text.endswith("%") and name.endswith("R2") else 1
        text = text[:-1] if per_cent > 1 else text
        self.typed[name] = (
            typed(text, f"{word[:40]!r} needs a number such as 1.5 or 3/2.") / per_cent
        )
        # A fraction is exact, and so is a count or a short whole number.
        if not (name in COUNTS or re.fullmatch(r"[-+]?\d\d?|.*/.*", text)):
            places = int(Decimal(text).as_tuple().exponent)
            self.roundings[name] = Fraction(10) ** places / 2 / per_cent

    def _settle_counts(self) -> None:
        """The names may show that it is a line. A count that follows from the others is whole."""
        of_a_line = [name for name in self.typed if name in OF_A_LINE.split()]
        p = work_out(self.basis, ANY_MODEL)[0].get("p")
        if p is None and (of_a_line or "b1" in self.typed):
            self.basis["p"] = Fraction(2)
        elif p is not None and round(p) != 2 and of_a_line:
            raise ValueError(
                f"{of_a_line[0]} is for a line, but p is {decimal(p)}. p counts the intercept, so "
                f"a line has p=2. Correct that, or leave out {of_a_line[0]}."
            )
        is_line = round(self.basis.get("p", p or 0)) == 2
        self.formulas = ANY_MODEL + A_LINE if is_line else ANY_MODEL
        for name in COUNTS:
            self.known, self.steps = work_out(self.basis, self.formulas)
            if name in self.steps and not set(self.sources([name])) <= set(COUNTS):
                value = self.known[name]
                if size(value - round(value)) > self._leeway(name) + 1e-9:
                    raise self._impossible(name, "it must be a whole number")
                self.basis[name] = Fraction(round(value))

    def _leeway(self, name: str) -> float:
        return float(uncertainty(name, self.basis, self.roundings, self.formulas))

    def _drop_repeats(self) -> None:
        """A given that follows from more precise ones is only checked against them."""

        def coarseness(name: str) -> tuple[bool, float, int]:
            rounding = self.roundings.get(name, 0)
            has_decimals = 0 < 2 * rounding < 1  # a whole number is probably exact
            share = float(rounding / (size(self.basis[name]) or 1))
            return has_decimals, share, NAMES.split().index(name)

        for name in sorted(self.basis, key=coarseness, reverse=True):
            others = {other: value for other, value in self.basis.items() if other != name}
            if name not in COUNTS and name in work_out(others, self.formulas)[0]:
                self.basis = others
        self.known, self.steps = work_out(self.basis, self.formulas)
        for name in [name for name in self.typed if name in self.steps]:
            value, allowed = self.typed[name], self.roundings.get(name, 0) + self._leeway(name)
            if size(self.known[name] - value) > allowed + size(value) / 10**9:
                raise self._impossible(name, f"it is given as {decimal(value, 12)}")

    def _check_possible(self) -> None:
        for name, value in self.known.items():
            if name in COUNTS and (value % 1 or value < COUNTS[name]):
                raise self._impossible(name, f"it must be a whole number, {COUNTS[name]} or more")
            if name in NEVER_NEGATIVE.split() and value < 0:
                raise self._impossible(name, "it cannot be negative")
            if name in ("r", "R2", "adjusted_R2") and (size(value) if name == "r" else value) > 1:
                raise self._impossible(name, "its size cannot be above 1")
            if name == "Sxx" and value == 0:
                raise self._impossible(name, "a line needs x to vary")
        for formula in self.formulas:
            if not holds(formula, self.known):
                raise ValueError(
                    f"{listed(self.sources(names_in(formula)))} contradict each other: they do not "
                    f"satisfy {formula.replace('**', '^')}. Correct one, or leave it out."
                )

    def behind(self, names: Iterable[str]) -> list[str]:
        """These, each after all that was used in working it out."""
        found: list[str] = []
        for name in names:
            found += [*self.behind(sorted(names_in(self.steps.get(name, "")))), name]
        return list(dict.fromkeys(found))

    def sources(self, names: Iterable[str]) -> list[str]:
        behind = self.behind(names)
        return [name for name in self.basis if name in behind]

    def _impossible(self, name: str, why: str) -> ValueError:
        value = decimal(self.known[name])
        if name not in self.steps:
            return ValueError(f"{name} is given as {value}, but {why}. Correct it.")
        return ValueError(
            f"From {listed(self.sources([name]))}, {name} is {value}, but {why}. Correct one of "
            "them, give it with more digits, or leave it out."
        )
