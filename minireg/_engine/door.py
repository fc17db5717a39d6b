"""The door: callers' lists, arrays and data frames become columns, or are refused by row."""

from .._inputs import as_columns, only_numbers, vector
from .._portable import (
    TYPE_CHECKING,
    Any,
    Data,
    Fraction,
    Number,
    Refusal,
    Sequence,
    Vector,
    arithmetic,
    as_list,
    finite,
    is_number,
    whole,
)
from .checks import amount, input_names
from .finite import only_finite
from .labels import check_once_each, check_row_order, chosen, in_order, labelled_columns
from .wide import gap, wide_arithmetic, wide_type, widen

if TYPE_CHECKING:
    from .design import Design
    from .prediction import Model
    from .sums import Sums

MAX_STEPS = 1_000_000


def finite_vector(values: Data, name: str) -> list[Number]:
    return only_finite(vector(values, name), name)


class Table:
    """Checked data, by column: `inputs`, then `y`. `labels` will pick out a later frame's."""

    def __init__(
        self, X: Data, y: Data, names: Data = None, weights: Data = None, sigma: Data = None
    ) -> None:
        (labels, inputs), targets = labelled_columns(X), as_columns(y, "y")
        self.m, D = len(inputs[0]), len(inputs)
        check_once_each(labels or [], labels or [])
        check_row_order(X, y, weights, sigma)
        if len(targets) != 1:
            raise Refusal(f"y has {len(targets)} columns.", "fit one target at a time")
        if self.m != len(targets[0]):
            cause = f"X has {self.m} rows but y has {len(targets[0])} values."
            raise Refusal(cause, "give one per row")
        if not self.m:
            raise Refusal("X and y are empty.", "give at least one row")
        if names is None and labels and chosen(labels):
            names = labels
        self.names = input_names(names, D)
        self.labels = (
            labels if labels and (chosen(labels) or names is None) else names and self.names
        )
        self.inputs = [only_finite(column, name) for column, name in zip(inputs, self.names)]
        self.y = only_finite(targets[0], "y")
        self.types = {t for column in self.inputs + [self.y] for t in set(map(type, column))}
        self.weighting = "sigma" if sigma is not None else "" if weights is None else "relative"
        self.weights = self._weights(weights, sigma) if self.weighting else []
        self.used = sum(1 for weight in self.weights if weight > 0) or self.m

    def _weights(self, weights: Data, sigma: Data) -> list[Number]:
        if weights is not None and sigma is not None:
            raise Refusal("sample_weight and sigma both weigh the rows.", "give only one")
        name = "sample_weight" if sigma is None else "sigma"
        values = finite_vector(weights if sigma is None else sigma, name)
        if len(values) != self.m:
            raise Refusal(f"{name} has {len(values)} values for {self.m} rows.", "give one a row")
        for i, value in enumerate(values, 1):
            if value < 0 or (value == 0 and sigma is not None):
                raise Refusal(f"{name} is {value} in row {i}.", "make it positive")
        if not any(values):
            raise Refusal(f"{name} is 0 in every row, from 1 to {self.m}.", "make some positive")
        if sigma is None:
            return values
        wide = wide_type(arithmetic(self.types))
        with wide_arithmetic():
            return [wide(1) / widen(value, wide) / widen(value, wide) for value in values]

    def row(self, i: int) -> list[Number]:
        return [column[i] for column in self.inputs]


def new_rows(X: Data, names: Sequence[str], labels: Sequence[str] | None) -> Any:
    """Rows for a model that already has its inputs. A frame's columns are matched by name."""
    inputs = in_order(*labelled_columns(X), names, labels)
    if inputs[0] and len(inputs) != len(names):
        cause = f"The model takes rows of {len(names)}, but X has rows of {len(inputs)}."
        raise Refusal(cause, "give a list of rows, each with a value for every input")
    return zip(*[only_finite(column, name) for column, name in zip(inputs, names)])


def apply_map(psi: Any, x: Vector, width: int | None, where: str) -> list[Number]:
    """A caller's ψ of one row. It is given floats, unless that would lose digits or exactness."""
    if arithmetic(map(type, x)) is float:
        x = [v if isinstance(v, int) and int(float(v)) != v else float(v) for v in x]
    try:
        terms = only_numbers(as_list(psi(list(x)), "Its result"), "A term")
    except (ArithmeticError, IndexError, ValueError) as error:
        raise Refusal(f"The feature map fails on {where} ({error}).", "change it", "the row")
    if not (terms and len(terms) == (width or len(terms)) and all(map(finite, terms))):
        cause = f"The feature map gives {terms} on {where}."
        raise Refusal(cause, "make it give as many finite numbers on every row")
    return terms


def check_solver(solver: str, alpha: Any, steps: Any, start: Any, ridge: Any) -> None:
    amount(ridge, "ridge", Fraction if isinstance(ridge, Fraction) else float, zero=True)
    if solver not in ("normal", "gd"):
        raise Refusal(f"solver must be 'normal' or 'gd', not {solver!r}.")
    if solver == "normal" and not (alpha is None and steps is None and start is None):
        raise Refusal("alpha, steps and start belong to gradient descent.", "set solver='gd'")
    if steps is not None and whole(steps, "steps") > MAX_STEPS:
        raise Refusal(f"The limit is {MAX_STEPS} steps.", "take fewer")


def check_statistics(model: "Model", level: Any) -> float:
    """The formulas of inference hold for the least-squares b alone. Returns the level."""
    if not (is_number(level) and finite(level) and 0 < 1 - float(level) < 1):
        raise Refusal(f"The level must be between 0 and 1, not {level}.", "write 0.95 for 95%")
    if model.ridge:
        cause = "Ridge biases the coefficients on purpose, so standard errors would mislead."
        raise Refusal(cause, ("ridge", "fit without ridge"))
    if not model.converged:
        cause = "Descent has not converged, so these are not the least-squares coefficients."
        raise Refusal(cause, ("steps", "take more steps"), ("solver", "use the normal solver"))
    if model.sums.weighting == "forget":
        cause = "Faded readings are old, not noisy, so standard errors would mislead."
        raise Refusal(cause, "use forget=1, and slide a window with remove")
    m, p = model.sums.m, len(model.weights)
    if m <= p and model.sums.weighting != "sigma":
        cause = f"With as many terms as rows ({m}), none is left to measure the noise by."
        raise Refusal(cause, "add rows", "use fewer terms")
    return float(level)


def allow_for_dust(design: "Design", sums: "Sums", x: Vector) -> None:
    """A tiny column of a caller's ψ may be in small units, or be dust, like sin(πx) at whole x.

    Dust does not survive a nudge to x. Give it the bounds that its change suggests.
    """
    eps = gap(sums.kind)
    tiny = [j for j, ends in enumerate(sums.bounds[:-1]) if 0 < max(map(abs, ends)) < eps**0.5]
    if tiny:
        try:
            nudged = design.factors([float(value) * (1 + 4 * eps) for value in x], "")
        except Exception:  # a map that only takes certain values, which make no dust
            return
        terms = design.factors(x, "")
        for j in tiny:
            change = abs(float(nudged[j]) - float(terms[j])) / (4 * eps)
            if change * eps * 1000 > max(map(abs, sums.bounds[j])):
                sums.bounds[j] = -change, change


def keep_probe(design: "Design", x: Vector, count: int) -> None:
    """Keep rows at which to know a caller's ψ again: each input's ends, and a few between."""
    probes = design.probes
    for j, value in enumerate(x):
        if value < probes[2 * j][j] or value > probes[2 * j + 1][j]:
            probes[2 * j + (value > probes[2 * j + 1][j])] = list(x)
    if count in (2, 3, 5, 10, 30, 100) and len(probes) < 2 * len(x) + 6:
        probes.append(list(x))


def check_design(design: "Design") -> None:
    D, numeric = len(design.names), len(design.powered)
    if not set(design.indicators) <= set(range(D)):
        raise Refusal(f"indicators must be positions of inputs, from 0 to {D - 1}.")
    if design.term_names is not None and not design.custom:
        raise Refusal("term_names is for a feature map of your own.", "use names, for the inputs")
    if design.fourier and numeric != 1:
        cause = f"Fourier terms need one numeric input, not {numeric}."
        raise Refusal(cause, ("inputs", "pick one"))
    if design.custom and not (callable(design.features) and design.degree == 1 and numeric == D):
        raise Refusal("features must be a Fourier, or a function that builds the whole row.")


def degrees(given: Any, most: int, has_degree: bool) -> list[int]:
    if not has_degree:
        raise Refusal("A feature map of your own has no degree to choose.", "use fit")
    if isinstance(given, int):
        raise Refusal("degrees lists those to try.", f"write range({given + 1})")
    wanted = [whole(M, "A degree") for M, _ in zip(given, range(most + 1))]
    if not 0 < len(wanted) <= most:
        raise Refusal(f"Give between 1 and {most} degrees to try.")
    return wanted
