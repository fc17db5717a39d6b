"""Which terms a model has, and how rows of inputs become its columns."""

from ._checks import as_list, epsilon, finite, read_inputs, whole
from ._portable import Callable, Data, Number, Rows, Sequence, Vector
from .features import Fourier, count_monomials, monomials, polynomial_columns, product, term_name
from .scaling import Scaler, unit_range

MAX_TERMS = 1000
MAX_CELLS = 100_000_000  # rows × terms


def check_size(p: int, m: int | None, unique: bool, subject: str = "The model") -> None:
    """Refuse p terms on m rows before anything is built."""
    count = f"{subject} has {p if p < 10**18 else 'countless'} terms"
    if p > MAX_TERMS or p * (m or 1) > MAX_CELLS:
        count += f", on {m} rows" if m else ""
        raise ValueError(
            f"{count}. The limit is {MAX_TERMS} terms, and {MAX_CELLS} for rows times terms. "
            "Use a lower degree or fewer features."
        )
    if unique and m is not None and p > m:
        raise ValueError(
            f"{count}, which need at least as many rows, but there are {m} rows. "
            "Add rows, add ridge, or use a lower degree or fewer features."
        )


class Design:
    """Monomials of the scaled inputs, then any Fourier terms of the unscaled one.

    `bounds` has each input's (low, high). With `unique`, there must be a row for every term.
    """

    def __init__(
        self,
        bounds: Rows,
        names: Sequence[str],
        degree: int | None = None,
        fourier: Fourier | None = None,
        intercept: bool = True,
        scale: bool = True,
        indicators: Sequence[int] = (),
        m: int | None = None,
        unique: bool = False,
    ) -> None:
        self.bounds, self.names, self.fourier = bounds, list(names), fourier
        self.intercept, self.scale, self.kind = intercept, scale, type(bounds[0][0])
        self.degree = M = (0 if fourier else 1) if degree is None else whole(degree, "degree")
        D = len(names)
        if not set(indicators) <= set(range(D)):
            raise ValueError(f"indicators must be positions of inputs, from 0 to {D - 1}.")
        self.powered = powered = [j for j in range(D) if j not in indicators]
        if fourier and len(powered) != 1:
            raise ValueError(f"Fourier terms need one numeric input, not {len(powered)}. Pick one.")
        waves = 2 * fourier.harmonics if fourier else 0
        count = count_monomials(len(powered), M) if min(len(powered), M) < 64 else 10**19
        p = count - (not intercept) + D - len(powered) + waves
        check_size(p, m, unique, f"Degree {M} on {D} column{'s' * (D > 1)}")
        if not p:
            raise ValueError("Degree 0 without an intercept has no terms. Raise the degree.")

        terms = [tuple(powered[j] for j in term) for term in monomials(len(powered), M)]
        terms += [(j,) for j in range(D) if j not in powered]
        self.monomials = sorted(terms, key=lambda term: (len(term), term))[not intercept :]
        self.terms = self.term_names(names)

        if not scale:
            bounds = [(self.kind(-1), self.kind(1))] * D
        elif not intercept:  # moving the origin would bring an intercept back
            bounds = [(min(low, -high), max(-low, high)) for low, high in bounds]
        self.scaler: Scaler = unit_range(bounds)

    def term_names(self, names: Sequence[str], power: str = "^") -> list[str]:
        waves = self.fourier.names(names[self.powered[0]]) if self.fourier else []
        return [term_name(term, names, power) for term in self.monomials] + waves

    def read(self, X: Data) -> list[list[Number]]:
        """New rows as checked columns of inputs."""
        return read_inputs(X, self.names, self.kind)

    def columns(self, inputs: Rows) -> list[Vector]:
        """The columns of the design matrix, as the solver sees them."""
        ones = [self.kind(1)] * len(inputs[0])
        columns = polynomial_columns(self.scaler.columns(inputs), self.monomials, ones)
        if self.fourier:  # never rescaled: an aliased wave is rounding dust, and must look it
            waves = [self.fourier.waves(x) for x in inputs[self.powered[0]]]
            columns += [list(map(self.kind, column)) for column in zip(*waves)]
        return columns

    def peaks(self, scaled: bool = True) -> list[Number]:
        """The most that each term can be in size within the bounds."""
        bounds = self.scaler.columns(self.bounds) if scaled else self.bounds
        reach = [max(-low, high) for low, high in bounds]
        peaks = [product(reach, term) for term in self.monomials]
        return peaks + [1] * (len(self.terms) - len(peaks))

    def sizes(self, A: Rows, m: int) -> list[Number]:
        """The sum of squares that each column's rounding is in proportion to."""
        count = len(self.monomials)
        return [row[j] + (m if j >= count else 0) for j, row in enumerate(A)]

    def coefficients(self, b: Vector) -> list[Number]:
        """The solver's weights in the caller's units."""
        count, eps = len(self.monomials), epsilon(self.kind)
        raw = self.scaler.unscale(b, self.monomials)
        for term, name, weight, value in zip(self.monomials, self.terms, b, raw):
            shrunk = weight
            for j in term:
                shrunk = shrunk / self.scaler.spreads[j]
            if not finite(value) or (eps and weight != 0 and shrunk * eps == 0):
                raise ValueError(
                    f"The coefficient of {name} is too large or too small for a float. "
                    "Change the units, or use a lower degree or exact arithmetic."
                )
        return raw + list(b[count:])


class CustomDesign(Design):
    """The caller's own ψ, unscaled. `bounds` are those of its outputs."""

    def __init__(
        self,
        psi: Callable[[list[Number]], Data],
        inputs: Sequence[str],
        bounds: Rows,
        intercept: bool,
        m: int,
        unique: bool,
    ) -> None:
        ones = intercept and bounds[0][0] == bounds[0][1] == 1
        names = ["1" if ones and j == 0 else f"psi[{j}]" for j in range(len(bounds))]
        super().__init__(bounds, names, intercept=False, scale=False, m=m, unique=unique)
        self.psi, self.inputs, self.intercept = psi, inputs, ones

    def read(self, X: Data) -> list[list[Number]]:
        rows = apply(self.psi, read_inputs(X, self.inputs, self.kind))
        return read_inputs(rows, self.names, self.kind)

    def sizes(self, A: Rows, m: int) -> list[Number]:
        """A column below about 1e-12 is taken for rounding dust, as sin(πx) at whole x is."""
        return [row[j] + self.kind(m) / 10**10 for j, row in enumerate(A)]


def apply(psi: Callable[[list[Number]], Data], inputs: Rows) -> list[list[Number]]:
    """ψ of every row."""
    rows = []
    for i, x in enumerate(zip(*inputs), 1):
        try:
            rows.append(as_list(psi(list(x)), "Its result"))
        except (ArithmeticError, IndexError, ValueError) as error:
            raise ValueError(f"The feature map fails on row {i} ({error}). Change it or the row.")
        if i == 1:
            check_size(len(rows[0]), len(inputs[0]), False)
    return rows
