"""The design: which terms a model has, and how a row of inputs becomes their factors."""

import sys
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import combinations_with_replacement
from typing import cast

from ..features import Fourier, Term, count_monomials, monomials
from ..rounding import Number, Vector
from .options import as_names, input_names, whole
from .refusals import NoUniqueFit, Refusal
from .values import Labels, Real, are_exact, as_list, checked

FeatureMap = Callable[[list[Number]], Vector]

MAX_TERMS, MAX_EXACT_TERMS = 1000, 200  # the time to solve grows as their cube
MAX_DEGREE = 50  # on any data, a power near the 40th is lost in the rounding of the lower ones
MAX_RIDGE_DEGREE = 250  # ridge lifts that limit, but the time grows as the cube of the degree
EPSILON = sys.float_info.epsilon
PROBED_ROWS = (2, 3, 5, 10, 30, 100)  # spread out, since the first rows may all be alike
COUNTLESS = 10**18  # terms; a longer number would only clutter a refusal


def times(s: Term, t: Term) -> Term:
    """The product of two terms.

    >>> times((0, 1), (0,))
    (0, 0, 1)
    """
    return tuple(sorted(s + t))


def bracketed(name: str) -> str:
    """A name that stays in one piece beside * and ^.

    >>> [bracketed(name) for name in ("a+b", "1", "log(a+b)", "floor area")]
    ['(a+b)', '(1)', 'log(a+b)', 'floor area']
    """
    depth = 0
    for c in name:
        if c in "([":
            depth += 1
        elif c in ")]":
            depth -= 1
        elif depth <= 0 and c in "+-*/^":
            return f"({name})"
    return f"({name})" if name.replace(".", "").isdigit() else name


class Design:
    """The options are those of `fit`.

    A row's factors are its inputs, followed by any Fourier waves. With a ψ of the caller's own,
    they are whatever it returns, which `example`, a row of inputs, reveals.

    width      how many factors there are. y counts as the next
    powered    the inputs that are raised to powers. Any other factor is a term on its own
    monomials  the terms, as products of factors
    probes     rows of inputs at which to know a caller's ψ again, when a state is restored
    """

    def __init__(
        self,
        names: Sequence[str],
        degree: int | None = None,
        *,
        features: FeatureMap | None = None,
        intercept: bool = True,
        scale: bool = True,
        indicators: Sequence[int] = (),
        example: Sequence[Real] = (),
        term_names: Labels = None,
    ) -> None:
        self.names, self.features, self.indicators = list(names), features, list(indicators)
        self.fourier = features if isinstance(features, Fourier) else None
        self.custom = features is not None and not self.fourier
        self.intercept, self.scale = intercept, scale and not self.custom
        self.degree = (0 if self.fourier else 1) if degree is None else whole(degree, "degree")
        self.term_names, self.example, D = as_names(term_names), list(example), len(names)
        self.powered = [j for j in range(D) if j not in self.indicators]
        self._check_options()

        self.width = D + (2 * self.fourier.harmonics if self.fourier else 0)
        self.probes = [self.example] * (2 * D)
        if self.custom:
            self.powered, self.width = [], len(self._own_terms(example, "row 1"))
            if self.term_names:
                self.term_names = input_names(self.term_names, self.width, "terms")
        has_one = intercept and not self.custom
        p = count_monomials(len(self.powered), self.degree) + self.width - len(self.powered)
        if not has_one:
            p -= 1
        if not p:
            cause = "Degree 0 without an intercept has no terms."
            raise Refusal(cause, ("degree", "raise the degree"))
        if p > MAX_TERMS:
            raise Refusal(f"{self._size(p)}. The limit is {MAX_TERMS} terms.", self.fewer_terms())

        powers = monomials(len(self.powered), self.degree) if self.powered else [()]
        terms = [tuple(self.powered[j] for j in term) for term in powers if term or has_one]
        terms += [(j,) for j in range(self.width) if j not in self.powered]
        self.monomials = sorted(terms, key=lambda term: (self.is_wave(term), len(term), term))

    def _check_options(self) -> None:
        D, numeric = len(self.names), len(self.powered)
        if self.term_names is not None and not self.custom:
            raise Refusal("term_names is for a feature map of your own.", "use names for inputs")
        if self.fourier and numeric != 1:
            cause = f"Fourier terms need one numeric input, not {numeric}."
            raise Refusal(cause, ("inputs", "pick one"))
        if self.custom and not (callable(self.features) and self.degree == 1 and numeric == D):
            raise Refusal("features must be a Fourier, or a function that builds the whole row.")

    def is_wave(self, term: Term) -> bool:
        return bool(self.fourier and term and term[0] >= len(self.names))

    def harmonic(self, wave: Term) -> int:
        """Which harmonic, from 1. After the inputs come a sine and a cosine for each."""
        return (wave[0] - len(self.names)) // 2 + 1

    @cached_property
    def products(self) -> list[Term]:
        """Each distinct product of two of the columns: 1, the terms and y."""
        columns = {(), *self.monomials, (self.width,)}
        return sorted({times(s, t) for s, t in combinations_with_replacement(columns, 2)})

    def factors(self, x: Sequence[Real], where: str) -> list[Real]:
        """(2), (4)  What the terms of one row are products of. `where` names the row."""
        if self.fourier:
            return [*x, *self.fourier([cast(Number, x[self.powered[0]])])[1:]]
        if not self.custom:
            return list(x)
        terms = self._own_terms(x, where)
        if len(terms) != self.width:
            cause = f"The feature map gives {terms} on {where}."
            raise Refusal(cause, "make it give as many finite numbers on every row")
        return terms

    def _own_terms(self, x: Sequence[Real], where: str) -> list[Real]:
        """A caller's ψ is given floats, unless that would lose digits or exactness."""
        assert self.features
        exact, row = are_exact([x]), []
        for value in x:
            is_long = not exact and isinstance(value, int) and float(value) != value
            is_kept = exact or is_long or isinstance(value, float)  # a Single must stay one
            row.append(value if is_kept and not isinstance(value, Decimal) else float(value))
        try:
            return checked(as_list(self.features(row), "Its result") or [None], "A term")
        except (ArithmeticError, IndexError, ValueError) as error:
            cause = f"The feature map fails on {where} ({error})."
            raise Refusal(cause, "change it", "the row") from error

    def slopes(self, x: Sequence[Real]) -> list[float]:
        """How far each term of a caller's ψ moves when x is rounded, in units of that rounding."""
        try:
            nudged = self.factors([float(value) * (1 + 4 * EPSILON) for value in x], "")
        except Exception:  # a map that takes only certain values, which rounding cannot move
            return [0.0] * self.width
        pairs = zip(nudged, self.factors(x, ""))
        return [abs(float(after) - float(before)) / (4 * EPSILON) for after, before in pairs]

    def keep_probe(self, x: list[Real], count: int) -> None:
        """Keep the rows at each input's two ends, and a few between. x is row number `count`."""
        probes = list(self.probes)
        for j, value in enumerate(x):
            if value < probes[2 * j][j]:
                probes[2 * j] = x
            if value > probes[2 * j + 1][j]:
                probes[2 * j + 1] = x
        is_between = count in PROBED_ROWS and len(probes) < 2 * len(x) + len(PROBED_ROWS)
        self.probes = [*probes, x] if is_between else probes

    def wave_names(self, turn: str) -> list[str]:
        """Each sine and cosine, where `turn` is the text of x/P."""
        harmonics = range(1, self.fourier.harmonics + 1) if self.fourier else []
        return [f"{wave}({2 * k}*pi*{turn})" for k in harmonics for wave in ("sin", "cos")]

    def turn(self, x: str) -> str:
        return f"{x}/{self.fourier.period}" if self.fourier and self.fourier.period != 1 else x

    def written_terms(self, inputs: Sequence[str], power: str) -> list[str]:
        """Each term as a formula, given one for each input."""
        if self.custom:
            return list(map(bracketed, self.term_names or (f"psi[{j}]" for j in range(self.width))))
        factors = list(map(bracketed, inputs))
        factors += self.wave_names(self.turn(factors[self.powered[0]])) if self.fourier else []
        written = []
        for term in self.monomials:
            counts = [(factors[j], term.count(j)) for j in sorted(set(term))]
            written.append("*".join(x if k == 1 else f"{x}{power}{k}" for x, k in counts) or "1")
        return written

    def terms(self) -> list[str]:
        """A name for each term. An input that stands alone needs no brackets."""
        if self.term_names:
            return list(self.term_names)
        alone: dict[Term, str] = {
            (j,): x for j, x in enumerate(self.names) if x != "1" and not self.custom
        }
        written = self.written_terms(self.names, "^")
        return [alone.get(term, text) for term, text in zip(self.monomials, written)]

    def check_rows(self, m: int, ties_allowed: bool, exact: bool) -> None:
        """There must be one best b, unless ridge breaks the tie or only a few steps are wanted.

        The limits on terms and degree are here too, since they depend on the same choices.
        """
        if m < len(self.monomials) and not ties_allowed:
            there = "is 1 row" if m == 1 else f"are {m} rows"
            cause = f"{self._size(len(self.monomials))}, which need at least as many rows, but "
            remedies = "add rows", ("ridge", "add ridge"), self.fewer_terms()
            raise Refusal(f"{cause}there {there}.", *remedies)
        if exact and not self.features and len(self.monomials) > MAX_EXACT_TERMS:
            cause = (
                f"{self._size(len(self.monomials))}. In fractions the limit is {MAX_EXACT_TERMS}."
            )
            raise Refusal(cause, self.fewer_terms(), ("floats", "use floats"))
        if self.powered and self.degree > MAX_DEGREE and not (ties_allowed or exact):
            cause = f"Above degree {MAX_DEGREE}, floats cannot tell a power from the lower ones."
            ridge = ("ridge", "add ridge") if self.degree <= MAX_RIDGE_DEGREE else None
            raise NoUniqueFit(cause, self.fewer_terms(), ridge)
        if self.powered and self.degree > MAX_RIDGE_DEGREE:
            raise Refusal(f"The limit is degree {MAX_RIDGE_DEGREE}.", self.fewer_terms())

    def fewer_terms(self) -> tuple[str, str]:
        """As a remedy."""
        if self.degree > 1:
            return "degree", "lower the degree"
        if self.fourier and self.fourier.harmonics == 1:
            return "features", "drop the Fourier terms"
        return "features", "use fewer harmonics" if self.fourier else "use fewer features"

    def _size(self, p: int) -> str:
        terms = "1 term" if p == 1 else f"{p if p < COUNTLESS else 'countless'} terms"
        if self.custom:
            return f"The feature map has {terms}"
        if self.fourier:
            return f"Degree {self.degree} with these harmonics has {terms}"
        columns = "1 column" if len(self.names) == 1 else f"{len(self.names)} columns"
        return f"Degree {self.degree} on {columns} has {terms}"
