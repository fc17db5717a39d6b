"""The engine is a faster way to the lessons' answers, whatever the options."""

import json
import math
from fractions import Fraction as F

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from minireg import Matrix, Model, RunningFit, choose_degree, choose_ridge, cross_validation
from minireg.cost import hypothesis, r_squared
from minireg.engine import Folds, r_squared_and_rmse
from minireg.engine.distributions import ENDLESS, chi_squared_tail, f_tail, t_tail
from minireg.features import polynomial
from minireg.further import standard_errors as lesson
from minireg.further.groups import grouped
from minireg.further.ridge import add_ridge, penalties
from minireg.further.step_size import safe_alpha, step_by_sums
from minireg.further.testing import f_statistic
from minireg.further.weights import chi_squared, divide_rows, weighted_equations, weighted_mse
from minireg.least_squares import normal_equations

from .problems import problems

PLAIN = {"intercept": True, "weighting": None, "ridge": 0}
STREAM = {"scale": True, "indicators": []}


def near(expected, rel=1e-11):
    return pytest.approx(expected, rel=rel, abs=1e-300)


def through_json(thing):
    return type(thing).restore(json.loads(json.dumps(thing.state())))


@settings(max_examples=20)
@given(problems(indicators=[], features=None, kind=float, **PLAIN))
def test_what_fit_means(p):
    X = [polynomial([F(v) for v in x], p.degree) for x in p.inputs]
    b = normal_equations(X, [F(v) for v in p.y])
    assert p.fit().coefficients == [float(b_j) for b_j in b]


@settings(max_examples=100)
@given(problems())
def test_fit(p):
    model, w = p.fit(), p.weights()
    b = p.scaler().unscale(w, p.terms())
    assert (model.coefficients, model.weights) == (p.rounded(b), p.rounded(w))
    assert {type(b_j) for b_j in model.coefficients} == {p.kind}

    inputs = p.used().inputs
    y_hat = pytest.approx([hypothesis(psi, b) for psi in p.design(inputs)], abs=2e-5)
    assert model.predict(inputs) == y_hat and [model(*x) for x in inputs] == y_hat

    for_each_row = [
        vars(math) | dict(zip(["x1", "x2", "x3"] if x[1:] else ["x"], x)) for x in inputs
    ]
    assert [eval(str(model)[4:], row) for row in for_each_row] == y_hat


@settings(max_examples=40)
@given(problems(), st.integers(0, 3), st.booleans(), st.booleans())
def test_descent_takes_the_lessons_steps(p, steps, from_zero, own_alpha):
    X, y, W = Matrix(p.design(scaled=True)), list(map(F, p.y)), p.w
    WX, ridge, size = Matrix([w * v for v in x] for w, x in zip(W, X)), F(p.ridge), X.shape[1]
    A, c = add_ridge(WX.T @ X, sum(W), ridge, p.intercept), (WX.T @ Matrix.column(y)).flat()
    alpha = safe_alpha(A, sum(W)) / (2 if own_alpha else 1)
    path = [[F(0 if from_zero else 2 * j - 3, 4) for j in range(size)]]
    for _ in range(steps):
        path.append(step_by_sums(A, c, sum(W), path[-1], alpha))

    def J(w):
        charge = hypothesis([v * v for v in w], penalties(size, ridge, p.intercept))
        return (weighted_mse(y, [hypothesis(x, w) for x in X], W) + charge) / 2

    start = None if from_zero else p.scaler().unscale(path[0], p.terms())
    fitted = p.fit(solver="gd", steps=steps, start=start, alpha=alpha if own_alpha else None)
    for model in (fitted, through_json(fitted)):
        assert (model.steps, model.alpha) == (steps, near(alpha))
        assert model.weights == pytest.approx(path[-1], abs=1e-9)
        assert model.history == near(list(map(J, path)), 1e-8)


def streamed(p, reboot_at=None, **options):
    running = RunningFit(
        p.degree, p.bounds, features=p.features, intercept=p.intercept, ridge=p.ridge, **options
    )
    for i, reading in enumerate(readings(p)):
        running = through_json(running) if i == reboot_at else running
        running.add(*reading)
    return running


def readings(p):
    return list(zip(p.inputs, p.y, map(p.kind, p.w)))


def bounded(p):
    return p.but(bounds=[(p.kind(-20), p.kind(44))] * len(p.inputs[0]))


streams = st.sampled_from([None, "sample_weight"]).flatmap(
    lambda weighting: problems(spare=5, weighting=weighting, **STREAM)
)


@settings(max_examples=40)
@given(streams, st.booleans(), st.integers(0, 12))
def test_a_stream(p, has_bounds, reboot_at):
    p = bounded(p) if has_bounds else p
    running = streamed(p, reboot_at)
    assert running.model().coefficients == p.rounded(p.coefficients())
    assert running.m == len(p.used().rows)


@settings(max_examples=40)
@given(streams, st.sets(st.integers(0, 11), min_size=1, max_size=4), st.booleans())
def test_a_stream_without_some_readings(p, gone, reboot):
    p = bounded(p) if p.ridge else p  # the charge depends on the scaling, which bounds hold still
    running, rest = streamed(p), p.only(i for i in range(len(p.rows)) if i not in gone)
    for i in gone:
        running.remove(*readings(p)[i])
        running = through_json(running) if reboot else running
    model = running.model()
    assert model.coefficients == p.rounded(rest.coefficients())
    assert running.m == len(rest.used().rows)
    if not p.ridge:
        assert model.summary().standard_errors == near(rest.fit().summary().standard_errors)


@settings(max_examples=30)
@given(streams, st.sampled_from([F(3, 4), F(15, 16)]), st.integers(0, 12))
def test_a_stream_that_forgets(p, root, reboot_at):
    p = bounded(p) if p.ridge else p
    model = streamed(p, reboot_at, forget=p.kind(root * root)).model()
    rows = p.used().rows[::-1]  # each newer reading multiplies a weight by root², so σ by 1/root
    faded = p.but(rows=[(x, y, sigma / root**age) for age, (x, y, sigma) in enumerate(rows)])
    assert model.coefficients == near(faded.coefficients(), 1e-15)


@settings(max_examples=15)
@given(streams)
def test_a_streams_model_is_not_moved_by_later_readings(p):
    running = streamed(p)
    model = running.model()
    before = json.dumps(model.state())
    running.add([p.kind(99.001)] * len(p.inputs[0]), p.kind(-7e3), p.kind(0.3))
    running.remove(*readings(p.used())[0])
    assert json.dumps(model.state()) == before


SPLITS = {
    "hold_out": lambda m: cross_validation.hold_out(m, 0.25, 1),
    "k_fold": lambda m: cross_validation.k_fold(m, 3, 2),
    "leave_one_out": cross_validation.leave_one_out,
    "grouped": lambda m: grouped([i * i % 11 for i in range(m)], cross_validation.k_fold, 4),
}


def as_folds(splits):
    return Folds(sum(map(len, splits[0])), [held for _, held in splits])


def pooled(p, splits):
    """(18) with weights: the MSE on the rows that were fitted, and on those held back."""
    halves = [([], [], []), ([], [], [])]
    for split in splits:
        b = p.only(split[0]).coefficients()
        for (y, y_hat, w), half in zip(halves, map(p.only, split)):
            y += map(F, half.y)
            y_hat += [hypothesis(psi, b) for psi in half.design()]
            w += half.w
    return [weighted_mse(*half) for half in halves]


@pytest.mark.parametrize("how", SPLITS)
@settings(max_examples=5)
@given(problems(spare=6, D=1, features=None, **PLAIN))
def test_validation_is_the_plain_loop(how, p):
    splits = SPLITS[how](len(p.rows))
    assert list(as_folds(splits)) == splits
    error = cross_validation.validation_mse(p.design(), list(map(F, p.y)), splits)
    for given_as in (splits, as_folds(splits)):
        choice = choose_degree(p.inputs, p.y, [p.degree], splits=given_as, **p.options("degree"))
        assert choice.validation == {p.degree: p.kind(error)}


@settings(max_examples=30)
@given(
    problems(spare=6),
    st.sampled_from(["hold_out", "k_fold", "grouped"]),
    st.sampled_from([list, as_folds]),
    st.sampled_from(["degree", "ridge"]),
)
def test_a_choice(p, how, form, of):
    assume(p.intercept or p.degree)
    keys = sorted({p.degree, 1}) if of == "degree" else [0.125, p.ridge]
    options = p.options(of) | {of + "s": keys}
    choose = choose_degree if of == "degree" else choose_ridge
    plain = SPLITS[how](len(p.rows))
    errors = {key: pooled(p.but(**{of: key}), plain) for key in keys}

    choice = choose(p.inputs, p.y, splits=form(plain), **options)
    for key in keys:
        assert [choice.training[key], choice.validation[key]] == p.rounded(errors[key])
    winner = p.but(**{of: min(sorted(keys), key=lambda key: errors[key][1])})
    assert (choice.degree, choice.ridge) == (winner.degree, winner.ridge)
    assert choice.held == sum(len(p.only(held).used().rows) for _, held in plain)


@settings(max_examples=12)
@given(problems(features=None, **PLAIN), st.sampled_from([0.5, 0.95]))
def test_a_plain_summary_is_the_lesson(p, level):
    X, y, s = p.design(), list(map(F, p.y)), p.fit().summary(level)
    assert s.r2 == near(r_squared(y, p.predict(p.inputs)))
    assert s.adjusted_r2 == near(lesson.adjusted_r_squared(X, y))
    assert s.standard_errors == near(lesson.standard_errors(X, y))
    assert s.t == near(lesson.t_values(X, y))
    assert s.f == (near(f_statistic(X, y)) if len(X[0]) > 1 else None)
    assert s.vif == [None] + [near(lesson.vif(X, j)) for j in range(1, len(X[0]))]
    assert s.leverage(p.inputs[:1]) == near([lesson.leverage(X, X[0])])
    for mean in (False, True):
        expected = lesson.interval(X, y, X[0], s.critical, mean)
        assert s.interval(p.inputs[:1], mean) == [pytest.approx(expected, abs=1e-8)]


@settings(max_examples=40)
@given(problems(ridge=0), st.sampled_from([0.5, 0.9, 0.99]), st.booleans())
def test_every_figure_of_a_summary(p, level, stored):
    """Rows divided by their σ are plain rows, whose column of ones has become 1/σ."""
    model, b = through_json(p.fit()) if stored else p.fit(), p.coefficients()
    s, p = model.summary(level), p.used()
    raw, targets, sigma = p.design(), list(map(F, p.y)), p.column(2)
    X, y = divide_rows(raw, targets, sigma)
    m, df, known = len(X), len(X) - len(b), p.weighting == "sigma"
    t_df = ENDLESS if known else df

    def about_the_mean(values):
        [mean] = weighted_equations([[1]] * m, values, p.w)
        return chi_squared(values, [mean] * m, sigma)

    def spread(values):
        return about_the_mean(values) if p.intercept else chi_squared(values, [0] * m, sigma)

    SSE = chi_squared(targets, [hypothesis(psi, b) for psi in raw], sigma)
    SST, noise = about_the_mean(targets), lesson.noise_variance(X, y)
    assert (s.df, s.residual_sd) == (df, near(math.sqrt(noise)))
    assert (s.r2, s.adjusted_r2) == near((1 - SSE / SST, 1 - noise / (SST / (m - 1))))
    assert r_squared_and_rmse(model) == near((1 - SSE / SST, math.sqrt(SSE / sum(p.w))))

    C, variance = lesson.inverse(Matrix(X).T @ Matrix(X)), 1 if known else noise
    errors = [math.sqrt(variance * C[j][j]) for j in range(len(b))]
    t = [b_j / error for b_j, error in zip(b, errors)]
    assert (s.standard_errors, s.t) == (near(errors), near(t))
    assert s.p == near([t_tail(value, t_df) for value in t], 1e-9)
    assert t_tail(s.critical, t_df) == near(1 - level)
    margins = [s.critical * error for error in errors]
    assert s.intervals == [near((v - e, v + e), 1e-9) for v, e in zip(b, margins)]
    vif = [near(C[j][j] * spread(column)) for j, column in enumerate(zip(*raw))]
    assert s.vif == ([None, *vif[1:]] if p.intercept else vif)

    tested, tests = len(b) - p.intercept, [None] * 4
    if known:
        tests[:2] = near(SSE), near(chi_squared_tail(float(SSE), df), 1e-9)
    elif tested:
        f = float((spread(targets) - SSE) / tested / noise)
        tests[2:] = near(f), near(f_tail(f, tested, df), 1e-9)
    assert [s.chi_squared, s.chi_squared_p, s.f, s.f_p] == tests and s.f_df == (tested, df)

    new = [[value + 1 for value in p.inputs[0]]]
    [psi] = p.design(new)
    h, y_hat = lesson.quadratic_form(psi, C), hypothesis(psi, b)
    assert s.leverage(new) == near([h])
    for mean in [True] if known else [True, False]:
        e = s.critical * math.sqrt(variance * (h if mean else 1 + h))
        assert s.interval(new, mean) == [pytest.approx((y_hat - e, y_hat + e), abs=1e-7)]


@settings(max_examples=40)
@given(problems())
def test_a_restored_model_is_the_same_model(p):
    model = p.fit(names=["é", "b", "c"][: len(p.inputs[0])])
    twin = through_json(model)
    assert isinstance(twin, Model) and twin.coefficients == p.rounded(p.coefficients())
    for name in ("weights", "terms", "degree", "ridge", "intercept", "bounds", "m"):
        assert getattr(twin, name) == getattr(model, name)
    assert twin.state() == model.state()
    assert (twin.predict(p.inputs), str(twin)) == (model.predict(p.inputs), str(model))
