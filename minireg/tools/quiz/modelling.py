"""Problems on building a model and judging it: features, shapes, scaling and the degree."""

import math
from fractions import Fraction
from random import Random

from ...engine import choose_degree
from ...features import Fourier, Term, count_monomials, monomials, polynomial, product
from ...matrix import Matrix
from ...rounding import Number
from ...scaling import z_scores
from ..mistakes import ONES, POLYNOMIAL, z_ways
from .question import Question
from .solving import draw

NOISE = 0.04  # the variance in the problems on validation
# Each model, whether it is linear in its coefficients, and whether it is a polynomial in x.
MODELS = [
    ("b0 + b1*x + b2*x^2", True, True),
    ("b0 + b1*x^3", True, True),
    ("b0 + b1*sin(x)", True, False),
    ("b0 + b1*log(x)", True, False),
    ("b0*exp(x) + b1/x", True, False),
    ("b0 + b1*cos(2*pi*x)", True, False),
    ("b0 + b1^2*x", False, True),
    ("b0 + b0*b1*x", False, True),
    ("b0*exp(b1*x)", False, False),
    ("b0 + sin(b1*x)", False, False),
    ("b0/(b1 + x)", False, False),
]


def shapes(rng: Random, q: Question) -> None:
    m, D, name = rng.randint(10, 99), rng.randint(2, 7), rng.choice(["X^T X", "X^T y", "X b"])
    q.ask.text(
        f"A table has {m} rows, {D} inputs and a target. The model has degree 1 and an intercept. "
        f"Give the shape of `X`, then of `{name}`, each as rows and columns: four numbers."
    )

    def second(m: int, p: int) -> tuple[int, int]:
        return {"X^T X": (p, p), "X^T y": (p, 1), "X b": (m, 1)}[name]

    p = count_monomials(D, 1)
    q.solution.text(
        f"`X` has a row for each point, and a column for each input and one of ones: {m} by {p}. "
        f"`y` is {m} by 1 and `b` is {p} by 1. A product has the rows of its left factor and the "
        "columns of its right, so `{}` is {} by {}.".format(name, *second(m, p))
    )
    q.answers = [[m, p, *second(m, p)]]
    q.slip(ONES, [m, D, *second(m, D)])
    q.slip("X is on its side: it has a row for each point.", [p, m, *second(m, p)])
    q.slip("The product keeps the outer sizes, not the inner ones.", [m, p, *second(p, m)])


def design(rng: Random, q: Question) -> None:
    rows = [draw(rng, 2, 7, 2), draw(rng, -3, 5, 2)]
    q.ask.table(["x1", "x2"], rows)
    q.ask.text(
        "Build the design matrix `X` for a polynomial of degree 2 in these inputs, with the "
        "lowest degree first in each row. Type its rows on one line, or a row to a line."
    )
    q.solution.maths("psi", "= (1, x1, x2, x1^2, x1*x2, x2^2)")
    q.solution.matrix("X", [polynomial(row, 2) for row in rows])

    def built(terms: list[Term]) -> list[Number]:
        return [product(row, term) for row in rows for term in terms]

    terms = monomials(2, 2)
    low, (first, cross, last) = terms[:3], terms[3:]
    orders = [terms, [*low, cross, first, last], [*low, first, last, cross]]  # all are in use
    q.answers = [built(order) for order in orders]
    q.is_matrix = True
    q.mistakes = [(ONES, built(order[1:])) for order in orders[1:]]
    for way in POLYNOMIAL[1:5]:
        q.slip(str(way.diagnosis), [value for row in rows for value in way.work(row, 2)])


def count(rng: Random, q: Question) -> None:
    D, M = rng.randint(2, 8), rng.randint(2, 4)
    p = count_monomials(D, M)
    q.ask.text(f"How many coefficients has the full polynomial of degree {M} in {D} inputs?")
    top, bottom = ("*".join(map(str, range(n + M, n, -1))) for n in (D, 0))
    q.solution.text("There is one for each monomial of degree `M` or less, including 1.")
    q.solution.maths("C(D + M, M)", f"= C({D + M}, {M}) = ({top}) / ({bottom}) = {p}")
    q.add(POLYNOMIAL[:-1], [1] * D, M, then=len)
    q.slip(str(POLYNOMIAL[-1].diagnosis), [(M + 1) ** D], rare=True)  # too many terms to list


def fourier(rng: Random, q: Question) -> None:
    period, x = rng.choice([4, 6, 8, 12]), rng.randint(1, 15)
    q.ask.text(
        f"Write the row of `X` at `x = {x}` for the Fourier map with an intercept, 2 harmonics and "
        f"period {period}. Put each sine before its cosine, and give two decimals."
    )

    def row(period: float) -> list[Number]:
        return [round(float(value), 12) + 0 for value in Fourier(2, period)([x])]

    right, turn = row(period), Fraction(x % period, period)
    q.solution.fractions = False
    q.solution.text(f"`x` is `{turn}` of the way through a period, or {360 * turn} degrees.")
    waves = ", ".join(f"{f}({k}*pi*{x}/{period})" for k in (2, 4) for f in ("sin", "cos"))
    q.solution.maths("psi", f"= (1, {waves})", f"~ {q.solution.vector(right)}")
    q.answers = [right]
    q.slip(ONES, right[1:])
    q.slip("You put each cosine before its sine.", [right[j] for j in (0, 2, 1, 4, 3)])
    q.slip("You left out the 2*pi: the angle is 2*pi*k*x/P.", row(period * math.tau))
    q.slip("You used pi for 2*pi: a whole period is a whole turn.", row(2 * period))
    q.slip("You did not divide x by the period.", row(1))
    q.slip("Your calculator is in degrees. Set it to radians.", row(period * 180 / math.pi))


def linear(rng: Random, q: Question) -> None:
    models = rng.sample(MODELS, 4)
    q.ask.text("Which of these are linear in their coefficients `b`? Name all that are.")
    q.offer([f"y_hat = {formula}" for formula, _, _ in models])
    for letter, (_, is_linear, _) in zip(q.choices, models):
        yes = "Yes: each coefficient only multiplies something known."
        no = "No: a coefficient is inside a function, a power or a divisor, or multiplies another."
        q.solution.text(f"({letter}) {yes if is_linear else no}")
    q.answers = [q.picked([is_linear for _, is_linear, _ in models])]
    straight = q.picked([plain and not is_linear for _, is_linear, plain in models])
    few = q.picked([plain and is_linear for _, is_linear, plain in models])
    for why, picked in (
        ("You looked for straight lines in x. What must be linear is b.", straight),
        ("You picked only polynomials, but a feature can be any function of x.", few),
    ):
        if picked:
            q.slip(why, picked, rare=True)
    q.slip("Linear means linear in b: a term may be any function of x.", set(), rare=True)


def z_score(rng: Random, q: Question) -> None:
    training, new = (
        [Fraction(mean + k * spread) for k in (-1, 0, 1)]
        for mean, spread in zip(rng.sample(range(10, 30), 2), rng.sample(range(2, 7), 2))
    )
    x, scaler = rng.choice(new), z_scores(Matrix.column(training))
    q.ask.text(
        f"A model was trained on z-scores of `x = {q.ask.vector(training)}`, taken with the sample "
        f"deviation. New rows arrive with `x = {q.ask.vector(new)}`. What `z` does the model need "
        f"for `x = {x}`?"
    )
    (mean,), (deviation,), (z,) = scaler.centres, scaler.spreads, scaler([[x]])[0]
    q.solution.text("New rows are scaled by the training rows' statistics.")
    q.solution.maths("mean", f"= ({' + '.join(map(str, training))}) / 3 = {mean}")
    q.solution.maths("deviation^2", f"= ({deviation}^2 + 0^2 + {deviation}^2) / (3 - 1)")
    q.solution.maths("z", f"= ({x} - {mean}) / {deviation}", z)
    q.add(z_ways(True)[:6], training, new, then=lambda rows: rows[new.index(x)])
    by_m = z_scores(Matrix.column(training), False)
    q.slip("You divided by m. The sample deviation has m - 1.", by_m([[x]])[0])


def _errors(rng: Random) -> list[tuple[float, float]]:
    """Training and validation MSE at degrees 0 to 7, on a noisy wave."""
    x = [i / 8 for i in range(9)] + [rng.random() for _ in range(20)]
    turns = rng.uniform(3, 8)
    y = [math.sin(turns * value) + rng.gauss(0, math.sqrt(NOISE)) for value in x]
    choice = choose_degree(x, y, range(8), splits=[(range(9), range(9, 29))])
    errors = zip(choice.training.values(), choice.validation.values())
    return [(round(float(seen), 3), round(float(unseen), 3)) for seen, unseen in errors]


def degree(rng: Random, q: Question) -> None:
    errors = _errors(rng)
    training, validation = zip(*errors)
    gaps, best = [abs(v - t) for t, v in errors], validation.index(min(validation))
    rows = [[str(M), f"{t:.3f}", f"{v:.3f}"] for M, (t, v) in enumerate(errors)]
    q.ask.table(["M", "Training", "Validation"], rows)
    q.ask.text("These are mean squared errors at each degree `M`. Which degree should you choose?")
    q.solution.text(
        f"Validation error is least at `M = {best}`. Training error cannot choose, because it "
        "never rises when terms are added."
    )
    if sorted(validation)[1] > 1.2 * min(validation) + 0.01:  # a clear winner
        q.answers = [[best]]
    least_training, least_gap = training.index(min(training)), gaps.index(min(gaps))
    memorising = "You chose on training error, which rewards memorising."
    q.slip(memorising, [least_training])
    for M in range(least_training + 1, len(errors)):  # those that tie with it, to three places
        if training[M] == training[least_training]:
            q.slip(memorising, [M], rare=True)
    closeness = "You chose the least gap, but close errors can both be high."
    q.slip(closeness, [least_gap])
    for M, gap in enumerate(gaps):
        if math.isclose(gap, gaps[least_gap], abs_tol=1e-9):
            q.slip(closeness, [M], rare=True)


def overfitting(rng: Random, q: Question) -> None:
    signs = [
        "Underfitting shows as a training error well above the noise.",
        "Overfitting shows as a training error below the noise and a validation error well above.",
        "A good fit has both errors near the noise.",
    ]
    right = rng.randrange(3)
    clear: list[tuple[float, float]] = []
    while not clear:
        for t, v in _errors(rng):  # each with a wide margin, so that it is beyond dispute
            underfits = min(t, v) > 4 * NOISE
            overfits = t < NOISE / 3 and v > 3 * NOISE
            fits_well = 0.6 * NOISE < t <= v < 1.4 * NOISE
            if [underfits, overfits, fits_well][right]:
                clear.append((t, v))
    t, v = rng.choice(clear)
    q.ask.text(
        f"Noise alone would give an MSE of {NOISE}. A model has training MSE {t} and validation "
        f"MSE {v}. Which describes it?"
    )
    q.offer(["underfits", "overfits", "good"], formulas=False)
    q.solution.text(signs[right])
    q.answers = [{"abc"[right]}]
    q.mistakes = [(f"{signs[k]} That is not so here.", {"abc"[k]}) for k in range(3) if k != right]
