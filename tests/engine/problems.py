"""Small problems with their options drawn in combination, and the lessons' answers to them.

The lessons are the specification. Here they work in Fractions, so they never round.
"""

import random
from dataclasses import dataclass, replace
from fractions import Fraction as F

from hypothesis import reject
from hypothesis import strategies as st

from minireg import Fourier, fit
from minireg.cost import hypothesis
from minireg.elimination import SingularError
from minireg.features import monomials, product
from minireg.further.min_max import unit_range
from minireg.further.weights import weighted_equations


@dataclass
class Problem:
    """Each row is (x, y, σ), and a row whose σ is None has the weight 0."""

    rows: list
    degree: int
    intercept: bool
    ridge: float
    scale: bool
    indicators: list
    features: Fourier | None
    weighting: str | None
    kind: type
    bounds: list | None = None

    def but(self, **changes):
        return replace(self, **changes)

    def only(self, rows):
        return self.but(rows=[self.rows[i] for i in rows])

    def column(self, j):
        return [row[j] for row in self.rows]

    inputs = property(lambda self: self.column(0))
    y = property(lambda self: self.column(1))
    w = property(lambda self: [1 / F(sigma) ** 2 if sigma else F(0) for sigma in self.column(2)])

    def used(self):
        return self.but(rows=[row for row in self.rows if row[2]])

    def options(self, *left_out):
        """As `fit` takes them."""
        names = "degree", "intercept", "ridge", "scale", "indicators", "features"
        options = {name: getattr(self, name) for name in names if name not in left_out}
        if self.weighting:
            values = self.column(2) if self.weighting == "sigma" else self.w
            options[self.weighting] = list(map(self.kind, values))
        return options

    def fit(self, **more):
        return fit(self.inputs, self.y, **self.options(), **more)

    def rounded(self, values):
        return list(map(self.kind, values))

    def terms(self):
        """The monomials, but for those that multiply an indicator, and then the waves."""
        D = len(self.inputs[0])
        terms = [
            term
            for term in monomials(D, max(self.degree, 1))
            if len(term) <= (1 if set(term) & set(self.indicators) else self.degree)
        ]
        waves = range(D, D + 2 * self.features.harmonics) if self.features else []
        return terms[0 if self.intercept else 1 :] + [(j,) for j in waves]

    def factors(self, x):
        waves = self.features(x[-1:])[1:] if self.features else []
        return [F(value) for value in [*x, *waves]]

    def scaler(self):
        """The used rows' inputs go to [-1, 1], and keep their zero if there is no intercept."""
        pairs = [(F(-1), F(1))] * len(self.factors(self.inputs[0]))
        if self.scale:
            for j, values in enumerate(self.bounds or zip(*self.used().inputs)):
                low, high = F(min(values)), F(max(values))
                pairs[j] = (low, high) if self.intercept else (min(low, -high), max(-low, high))
        return unit_range(pairs)

    def design(self, inputs=None, scaled=False):
        rows, terms = list(map(self.factors, inputs or self.inputs)), self.terms()
        rows = self.scaler()(rows) if scaled else rows
        return [[F(product(row, term)) for term in terms] for row in rows]

    def weights(self):
        """The best coefficients of the scaled inputs, on which ridge is charged."""
        X, y = self.design(scaled=True), list(map(F, self.y))
        try:
            return weighted_equations(X, y, self.w, F(self.ridge), self.intercept)
        except SingularError:
            reject()

    def coefficients(self):
        return self.scaler().unscale(self.weights(), self.terms())

    def predict(self, inputs):
        b = self.coefficients()
        return [hypothesis(psi, b) for psi in self.design(inputs)]


@st.composite
def problems(draw, spare=3, **fixed):
    """At most seven terms, with rows to spare. An option that is not drawn can be given."""

    def pick(name, *choices):
        return fixed[name] if name in fixed else draw(st.sampled_from(choices))

    rng = random.Random(draw(st.integers(0, 10**6)))
    features = pick("features", None, None, Fourier(1, 7), Fourier(2, 5.5))
    indicators = pick("indicators", [], [0])
    D = 1 if features else pick("D", 1, 2)
    degree = pick("degree", *[1, 0, 2, 3][: 2 if features else 5 - D])
    intercept = pick("intercept", True, False) or not (degree or indicators or features)
    kind = float if features else pick("kind", float, F)  # a sine is never a Fraction
    weighting = pick("weighting", None, "sample_weight", "sigma")
    ridge, scale = pick("ridge", 0, 0, 0.375, 2), pick("scale", True, False)

    m = 7 + spare + rng.randrange(3)
    columns = [[i % 2 for i in range(m)] for _ in indicators]
    for _ in range(D):  # in 64ths, so that floats hold the centre and the spread
        offset = rng.choice([-200, 0, 0, 900])
        columns.append([F(offset + n, 64) for n in rng.sample(range(-300, 300), m)])
    y = [F(rng.randrange(-999, 999), 100) for _ in range(m)]
    sigmas = [F(1)] * m
    if weighting == "sigma":
        sigmas = [F(rng.randint(1, 12), 4) for _ in y]
    elif weighting:
        sigmas = [F(2, rng.randint(1, 6)) for _ in y]
    rows = [(list(map(kind, x)), kind(t), s) for x, t, s in zip(zip(*columns), y, sigmas)]
    if weighting == "sample_weight":  # a wild row, which must count for nothing
        wild = [kind(0)] * (len(columns) - 1) + [kind(40)]
        rows.insert(rng.randrange(m), (wild, kind(1e6), None))
    return Problem(rows, degree, intercept, ridge, scale, indicators, features, weighting, kind)
