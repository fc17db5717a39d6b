"""`minireg fit` with its options drawn in combination.

A run agrees with the lessons in Fractions. It may be refused only where they have no answer, and
then each piece of its advice is followed until there is one.
"""

import functools
import math
import random
import re
from dataclasses import dataclass, replace
from fractions import Fraction as F
from pathlib import Path
from statistics import NormalDist

import pytest

from minireg import Fourier, Matrix
from minireg.cost import hypothesis
from minireg.cross_validation import hold_out, k_fold
from minireg.elimination import SingularError, solve
from minireg.further.groups import grouped
from minireg.further.ridge import add_ridge
from minireg.further.standard_errors import inverse, quadratic_form
from minireg.further.step_size import safe_alpha, step_by_sums
from minireg.further.weights import weighted_mse

from ..engine.problems import Problem

RIDGES = [0, *(float(f"1e{power}") for power in range(-8, 3))]  # what --ridge auto tries

FORMULAS = {
    "a*b": lambda a, b: a * b,
    "b^2-a": lambda b, a: b**2 - a,
    "1/a": lambda a: 1 / a,
    "2*a": lambda a: 2 * a,
    "log(a)": lambda a: F(math.log(a)),
    "y/a": lambda y, a: y / a,
    "log(y)": lambda y: F(math.log(y)),
    "w/a": lambda w, a: w / a,
    "1/s^2": lambda s: 1 / s**2,
    "s/y": lambda s, y: s / y,
}
FEATURES = ["a", "a", "b", "log(a)", "a b", "1/a b", "a a*b", "b^2-a", "a 2*a"]
LEVELS = {"kind": ["red", "green", "blue"], "code": ["10", "9"]}


class NoAnswer(Exception):
    """The lessons cannot do what was asked."""


def require(condition):
    if not condition:
        raise NoAnswer


def near(expected):
    return pytest.approx(expected, rel=1e-6, abs=1e-8)


def columns_in(*formulas):
    words = re.findall(r"[a-z]+", " ".join(filter(None, formulas)))
    return [word for word in words if word != "log"]


def value(formula, row):
    return FORMULAS.get(formula, F)(*[F(row[name]) for name in columns_in(formula)])


def random_row(rng):
    ranges = {"a": (5, 99), "b": (-60, 60), "y": (10, 999), "w": (1, 40), "s": (1, 30)}
    row = {name: str(rng.randint(*ends) / 10) for name, ends in ranges.items()}
    return row | {name: rng.choice(LEVELS[name]) for name in LEVELS} | {"lot": rng.choice("pqrt")}


@dataclass
class Run:
    """A table, the rows to predict at, and the flags. None stands for a flag that is not given."""

    rows: list
    new: list
    target: str
    features: list
    category: str | None = None
    degree: int | str | None = None
    max_degree: int | None = None
    fourier: int | None = None
    period: str | None = None
    ridge: str | None = None
    no_intercept: bool = False
    no_scale: bool = False
    exact: bool = False
    solver: str | None = None
    steps: int | None = None
    alpha: str | None = None
    weights: str | None = None
    sigma: str | None = None
    stats: bool = False
    level: str | None = None
    folds: int | str | None = None
    holdout: str | None = None
    group: str | None = None
    seed: int | None = None

    def words(self):
        self.level = self.level if self.stats else None
        words = ["--features", *self.inputs()] + ["--predict", "new.csv"] * bool(self.new)
        for name, given in vars(self).items():
            wanted = given is not None and given is not False and not isinstance(given, list)
            if wanted and (name, given) != ("category", "kind"):  # text needs no flag
                words += ["--" + name.replace("_", "-")] + [str(given)] * (given is not True)
        return words

    def __repr__(self):
        return "\n".join([" ".join(self.words()), csv(self.rows), csv(self.new)])

    def inputs(self):
        return [self.category] * bool(self.category) + self.features

    def kept(self):
        needed = columns_in(self.target, self.group, *self.inputs())
        return [row for row in self.rows if all(row[name] for name in needed)]

    def levels(self):
        found = {row[self.category] for row in self.kept()} if self.category else []
        return sorted(found, key=int if self.category == "code" else str)

    def x(self, row):
        flagged = self.levels()[0 if self.no_intercept else 1 :]
        flags = [F(row[self.category] == level) for level in flagged]
        return flags + [value(formula, row) for formula in self.features]

    def weight(self, row):
        """1 for a row that does not say."""
        formula = self.weights or self.sigma
        if not formula or not set(columns_in(formula)) <= set(row):
            return F(1)
        return value(formula, row) ** (-2 if self.sigma else 1)

    def validates(self):
        return self.folds or self.holdout or self.group or "auto" in (self.degree, self.ridge)


def csv(rows):
    return "".join(",".join(line) + "\n" for line in rows[:1] + [row.values() for row in rows])


def draw(seed):
    rng = random.Random(seed)

    def sometimes(chance, *choices):
        return rng.choice(choices) if rng.random() < chance else None

    rows = [random_row(rng) for _ in range(rng.choice([4, 7, 9, 10, 12]))]
    for row in rows[3:]:
        row[sometimes(0.2, "a", "b", "y", "kind") or "lot"] *= rng.random() < 0.8
        row["w"] = sometimes(0.2, "0") or row["w"]
    run = Run(rows, [], sometimes(0.3, "y/a", "log(y)") or "y", rng.choice(FEATURES).split())
    run.category = sometimes(0.3, *LEVELS)
    run.degree = sometimes(0.7, 0, 1, 2, 2, 3, "auto", "auto")
    run.max_degree = rng.choice([1, 2]) if run.degree == "auto" else None
    run.fourier = sometimes(0.25 if len(run.features) == 1 else 0.03, 1, 2)
    run.period = run.fourier and rng.choice(["13", "7.31"])
    run.ridge = sometimes(0.35, "0.5", "0.5", "1/3", "20", "auto")
    for flag in ("no_intercept", "no_scale", "exact"):
        setattr(run, flag, rng.random() < 0.3)
    if rng.random() < 0.2:
        run.solver, run.steps, run.alpha = "gd", rng.randrange(4), sometimes(0.3, "1e-12", "50")
    run.weights = sometimes(0.35, "w", "w", "w/a", "1/s^2")
    run.sigma = None if run.weights else sometimes(0.4, "s", "s", "s/y")
    if run.sigma == "s" and run.target != "y":
        run.sigma = "1*s"
    run.stats = rng.random() < (0.15 if run.ridge or run.solver else 0.7)
    run.level = sometimes(0.3 * run.stats, "0.8")
    run.folds = sometimes(0.25, 2, 3, 5, "loo")
    run.holdout = None if run.folds else sometimes(0.2, "0.25", "0.4")
    run.group = sometimes(0.15, "lot")
    run.seed = sometimes(0.5 * bool(run.validates()), 1, 7)
    if rng.random() < 0.6:
        extra = columns_in(run.weights, run.sigma) * (rng.random() < 0.6)
        names = list(dict.fromkeys(["lot", *extra, *columns_in(*run.inputs())]))
        new = [random_row(rng) for _ in range(3)]
        new[1]["b"] = sometimes(0.7, new[1]["b"]) or ""
        run.new = [{name: row[name] for name in names} for row in new]
    return run


class Lessons(Problem):
    """Here a row is (x, y, weight)."""

    w = property(lambda self: self.column(2))

    def equations(self, scaled=True):
        X = Matrix(self.design(scaled=scaled))
        WX = Matrix([w * v for v in x] for w, x in zip(self.w, X))
        A = add_ridge(WX.T @ X, sum(self.w), self.ridge, self.intercept)
        return A, (WX.T @ Matrix.column(self.y)).flat()

    def unscale(self, weights):
        return self.scaler().unscale(weights, self.terms())

    def coefficients(self):
        return self.unscale(solve(*self.equations()))

    def in_fold(self, training):
        """A term with a two-valued input is left out of a fold that cannot pin it down."""
        part = self.only(training).used()
        require(part.rows and (self.ridge or len(part.rows) >= len(self.terms())))
        try:
            return part.coefficients()
        except SingularError:
            self.coefficients()
        flags = {j for j, column in enumerate(zip(*self.inputs)) if len(set(column)) == 2}
        (A, c), kept, weights = part.equations(), [], {}
        for k, term in enumerate(self.terms()):
            trial = [*kept, k]
            try:
                found = solve([[A[i][j] for j in trial] for i in trial], [c[i] for i in trial])
                kept, weights = trial, dict(zip(trial, found))
            except SingularError:
                require(flags & set(term))
        return part.unscale([weights.get(k, F(0)) for k in range(len(c))])

    def validation_mse(self, splits):
        X, y, y_hat, w = self.design(), [], [], []
        for training, held in splits:
            b = self.in_fold(training)
            y += self.only(held).y
            w += self.only(held).w
            y_hat += [hypothesis(X[i], b) for i in held]
        require(any(w))
        return weighted_mse(y, y_hat, w)

    def descend(self, steps, alpha):
        (A, c), m = self.equations(), sum(self.w)
        weights, alpha, last = [F(0)] * len(c), F(alpha) if alpha else safe_alpha(A, m), 0
        for _ in range(steps):
            weights = step_by_sums(A, c, m, weights, alpha)
            J = quadratic_form(weights, A) / 2 - hypothesis(c, weights)  # but for a constant
            require(last >= J)
            last = J
        return self.unscale(weights)


def lessons(run, degree, ridge):
    rows = [(run.x(row), value(run.target, row), run.weight(row)) for row in run.kept()]
    flags = list(range(len(rows[0][0]) - len(run.features)))
    waves = run.fourier and Fourier(run.fourier, float(run.period))
    intercept, scale = not run.no_intercept, not run.no_scale
    problem = Lessons(rows, degree, intercept, F(str(ridge)), scale, flags, waves, None, F)
    require(problem.terms())
    return problem


def splits_of(run):
    groups = [row[run.group] if run.group else i for i, row in enumerate(run.kept())]
    count = len(set(groups))
    k = {"loo": count, None: min(count, 5)}.get(run.folds, run.folds)
    require(count > 1 and (run.holdout or k <= count))
    how = (hold_out, float(run.holdout)) if run.holdout else (k_fold, k)
    return grouped(groups, *how, run.seed or 0)


def validation_errors(run, degrees, ridges):
    splits, errors = splits_of(run), {}
    for candidate in [(degree, ridge) for degree in degrees for ridge in ridges]:
        try:
            errors[candidate] = lessons(run, *candidate).validation_mse(splits)
        except (NoAnswer, SingularError):
            continue
    require(errors)
    return errors


@functools.cache
def critical(level, df):
    """t*, or z* with no df. With t = √df·tan(θ), the density goes as cos^(df-1)."""
    if df is None:
        return NormalDist().inv_cdf((1 + level) / 2)

    def area(angle):  # by Simpson's rule
        heights = [math.cos(angle * k / 400) ** (df - 1) for k in range(401)]
        return angle * (sum(heights[:-1:2]) + 4 * sum(heights[1::2]) + sum(heights[2::2]))

    low, high, wanted = 0, math.pi / 2, level * area(math.pi / 2)
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if area(middle) < wanted else (low, middle)
    return math.sqrt(df) * math.tan(low)


def statistics(run, problem, b, new):
    X, df = problem.design(), len(problem.rows) - len(b)
    require(not problem.ridge and (df > 0 or run.sigma))
    require(b == problem.coefficients())
    SSE = weighted_mse(problem.y, [hypothesis(x, b) for x in X], problem.w) * sum(problem.w)
    C, variance = inverse(problem.equations(scaled=False)[0]), 1 if run.sigma else SSE / df
    errors = [math.sqrt(variance * C[j][j]) for j in range(len(b))]
    expected = {"df": df, "standard_errors": near(errors)}
    if run.sigma:
        expected["chi_squared"] = near(SSE)
    t = critical(float(run.level or 0.95), None if run.sigma else df)

    def interval(psi, noise):
        margin = t * math.sqrt(variance * (quadratic_form(psi, C) + noise))
        return near([hypothesis(psi, b) - margin, hypothesis(psi, b) + margin])

    if new:
        expected["mean_intervals"] = [psi and interval(psi, 0) for psi in new]
        ends = [psi and interval(psi, 1 / run.weight(row)) for psi, row in zip(new, run.new)]
        has_bars = set(columns_in(run.sigma)) <= set(run.new[0])
        expected["prediction_intervals"] = ends if has_bars else None
    return expected


def answer(run, got):
    """What the JSON should hold. Of candidates that tie, the one in `got` is taken."""
    require(not (run.exact and (run.fourier or "log" in " ".join([run.target, *run.features]))))
    require(not run.fourier or len(run.features) == 1)
    require(not run.category or (len(run.levels()) > 1 and not unseen_levels(run)))
    degree, ridge = int(not run.fourier) if run.degree is None else run.degree, run.ridge or 0
    expected = {}
    if run.validates():
        degrees = range(run.max_degree + 1) if degree == "auto" else [degree]
        errors = validation_errors(run, degrees, RIDGES if ridge == "auto" else [ridge])
        least, chosen = min(errors.values()), (got.get("degree"), got.get("ridge"))
        tied = [key for key in errors if float(errors[key]) == near(float(least))]
        degree, ridge = chosen if chosen in tied else min(tied, key=errors.get)
        expected["validation_mse"] = near(least)
        held = lessons(run, degree, ridge).only([i for _, rows in splits_of(run) for i in rows])
        mean = hypothesis(held.w, held.y) / sum(held.w)
        spread = weighted_mse(held.y, [mean] * len(held.y), held.w)
        expected["validation_r2"] = near(1 - least / spread) if spread else None

    problem = lessons(run, degree, ridge).used()
    b = problem.descend(run.steps, run.alpha) if run.solver else problem.coefficients()
    y_hat = [hypothesis(psi, b) for psi in problem.design()]
    exactly = run.exact and run.ridge != "auto"

    def same(number):
        return str(number) if exactly else near(float(number))

    expected |= {
        "degree": degree,
        "coefficients": list(map(same, b)),
        "rmse": near(math.sqrt(weighted_mse(problem.y, y_hat, problem.w))),
        "rows_used": len(problem.rows),
        "rows_left_out": len(run.rows) - len(problem.rows),
    }
    filled = [all(row[name] for name in columns_in(*run.inputs())) for row in run.new]
    new = [problem.design([run.x(row)])[0] if ok else None for row, ok in zip(run.new, filled)]
    if new:
        expected["predictions"] = [psi and same(hypothesis(psi, b)) for psi in new]
    if run.exact and not exactly:
        for key in {"coefficients", "predictions"} & set(got):
            got[key] = [number and float(F(number)) for number in got[key]]
    return expected | (statistics(run, problem, b, new) if run.stats else {})


def unseen_levels(run):
    return [row for row in run.new if row[run.category] not in run.levels()]


def more_rows(run, _):
    rng = random.Random(len(run.rows))
    return {"rows": run.rows + [random_row(rng) for _ in range(6)]}


def fewer_features(run, message):
    if run.category and (run.category in message or len(run.features) == 1):
        return {"category": None}
    return {"features": run.features[:1]} if run.features[1:] else None


def lower_degree(run, _):
    if run.degree == "auto":
        return {"degree": 0, "max_degree": None}
    return {"degree": (1 if run.degree is None else run.degree) - 1}


def fewer_terms(run, message):
    if run.fourier:
        return {"fourier": None, "period": None}
    return fewer_features(run, message) or lower_degree(run, message)


def fitted_levels(run, _):
    return {"new": [row | {run.category: run.levels()[0]} for row in run.new]}


ADVICE = {
    r"drop --exact|drop one": lambda *_: {"exact": False},
    r"drop --no-scale": lambda *_: {"no_scale": False},
    r"drop --solver gd": lambda *_: {"solver": None, "steps": None, "alpha": None},
    r"alpha=\S+ is safe": lambda _, text: {"alpha": re.findall(r"=(\S+) is safe", text)[0]},
    r"add ridge": lambda run, text: {"ridge": "0.01", "stats": run.stats and "--stats" not in text},
    r"without ridge": lambda *_: {"ridge": None},
    r"raise the degree": lambda *_: {"degree": 1},
    r"lower the degree": lower_degree,
    r"add rows": more_rows,
    r"use fewer terms|drop the fourier": fewer_terms,
    r"use fewer harmonics": lambda run, _: {"fourier": run.fourier - 1},
    r"use fewer features|remove (it|one of them)|leave it out": fewer_features,
    r"name it with --features": lambda run, _: {"features": run.features[:1]},
    r"use fewer folds": lambda *_: {"folds": 2},
    r"group by another column": lambda *_: {"group": "s"},
    r"leave out rows of weight 0": lambda run, _: {"rows": [r for r in run.rows if r["w"] != "0"]},
    r"was not fitted\. use": fitted_levels,
}


def check(minireg, run):
    """The refusal, or None for an answer. Either must be what the lessons give."""
    Path("new.csv").write_text(csv(run.new))
    result = minireg.fit(csv(run.rows), *run.words())
    got = {} if result.code else result.json
    try:
        expected = answer(run, got)
    except (NoAnswer, SingularError):
        assert result.code, f"There is no answer to {run}"
        return result.refusal
    assert not result.code, f"{result.refusal} But the lessons can answer {run}"
    assert {key: got.get(key) for key in expected} == expected, run
    return None


def ways_out(run, refusal):
    found = [change for words, change in ADVICE.items() if re.search(words, refusal.lower())]
    changes = [change(run, refusal) for change in found]
    assert changes and all(changes), f"{refusal} That cannot be done to {run}"
    return [replace(run, **change) for change in changes]


def follow(minireg, run, refusal, patience=8):
    """Every way out must get past this refusal, and the first must lead on to an answer."""
    assert patience, f"{refusal} The advice never ends for {run}"
    ways = ways_out(run, refusal)
    outcomes = [check(minireg, way) for way in ways]
    assert refusal not in outcomes, f"{refusal} It is the same for {ways[outcomes.index(refusal)]}"
    if all(outcomes):
        follow(minireg, ways[0], outcomes[0], patience - 1)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(80))
def test_a_run_is_right_or_refused_with_a_way_out(minireg, seed):
    run = draw(seed)
    refusal = check(minireg, run)
    if refusal:
        follow(minireg, run, refusal)


def test_a_small_hold_out_is_not_called_0_per_cent(minireg):
    table = "".join(f"{x},{x % 7}\n" for x in range(500))
    result = minireg.fit(table, "--target=2", "--holdout=0.004").json
    assert result["split"] == "a hold-out of a shuffled 0.4%"
