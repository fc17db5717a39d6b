"""The design: which terms a model has, and how a row of inputs becomes their factors."""

from .._portable import TYPE_CHECKING, Any, Number, Refusal, Sequence, Vector, whole
from .checks import input_names
from .terms import count_powers, powers

if TYPE_CHECKING:
    from ..features import Fourier

MAX_TERMS = 1000


class Design:
    """The options are those of `fit`.

    A row's factors are its inputs, followed by any Fourier waves. With a ψ of the caller's own,
    they are whatever it returns, which `example`, a row of inputs, reveals. `monomials` lists
    the terms as products of factors: a wave or an indicator is only ever a term on its own.
    """

    def __init__(
        self,
        names: Sequence[str],
        degree: int | None = None,
        *,
        features: Any = None,
        intercept: bool = True,
        scale: bool = True,
        indicators: Sequence[int] = (),
        example: Vector = (),
        term_names: Any = None,
    ) -> None:
        self.names, self.features, self.indicators = list(names), features, list(indicators)
        self.intercept, self.scale, self.term_names = intercept, scale, term_names
        self.fourier: Fourier | None = features if hasattr(features, "waves") else None
        self.custom = features is not None and not self.fourier
        self.degree = (0 if self.fourier else 1) if degree is None else whole(degree, "degree")
        D = len(names)
        self.powered = [j for j in range(D) if j not in self.indicators]
        if features is not None or self.indicators or term_names is not None:
            from .door import check_design

            check_design(self)

        if self.custom:
            self.width = 0  # until the example shows it
            self.width = len(self.factors(example, "row 1"))
            self.powered, self.scale, self.example = [], False, list(example)
            self.probes = [self.example] * (2 * D)
            if term_names is not None:
                self.term_names = input_names(term_names, self.width, "terms")
        else:
            self.width = D + 2 * self.fourier.harmonics if self.fourier else D
        alone = [(j,) for j in range(self.width) if j not in self.powered]
        p = count_powers(len(self.powered), self.degree) + len(alone)
        if self.custom or not intercept:
            p -= 1
        if not p:
            cause = "Degree 0 without an intercept has no terms."
            raise Refusal(cause, ("degree", "raise the degree"))
        if p > MAX_TERMS:
            raise Refusal(f"{self._size(p)}. The limit is {MAX_TERMS} terms.", self.fewer_terms())

        terms = powers(self.powered, self.degree) + alone
        terms.sort(key=lambda term: (max(term, default=0) >= D, len(term), term))  # waves last
        self.monomials = terms[-p:]  # without an intercept, the term () is left out

    def factors(self, x: Vector, where: str) -> list[Number]:
        """(2), (4)  What the terms of one row are products of. `where` names the row."""
        if self.custom:
            from .door import apply_map

            return apply_map(self.features, x, self.width, where)
        return list(x) + self.fourier.waves(x[self.powered[0]]) if self.fourier else list(x)

    def check_rows(self, m: int, ties_allowed: Any) -> None:
        """There must be one best b, unless ridge breaks the tie or only a few steps are wanted."""
        if not m or (m < len(self.monomials) and not ties_allowed):
            there = "is 1 row" if m == 1 else f"are {m} rows"
            cause = self._size(len(self.monomials)) + ", which need at least as many rows, but "
            remedies = [("ridge", "add ridge"), self.fewer_terms()] if m else []
            raise Refusal(f"{cause}there {there}.", "add rows", *remedies)

    def fewer_terms(self) -> tuple[str, str]:
        """As a remedy."""
        if self.degree > 1:
            return "degree", "lower the degree"
        if self.fourier and self.fourier.harmonics == 1:
            return "features", "drop the Fourier terms"
        return "features", "use fewer harmonics" if self.fourier else "use fewer features"

    def _size(self, p: int) -> str:
        D, count = len(self.names), f"{p if p < 10**18 else 'countless'} term{'s' * (p != 1)}"
        if self.custom:
            return f"The feature map has {count}"
        return f"Degree {self.degree} on {D} column{'s' * (D != 1)} has {count}"
