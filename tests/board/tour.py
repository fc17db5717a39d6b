"""Every lesson once, as JSON, so that two Pythons can be compared."""

import json
import math

from minireg import (
    Fourier,
    Matrix,
    RunningFit,
    choose_degree,
    choose_ridge,
    fit,
    monomials,
    one_page,
)
from minireg.cost import cost_by_matrix, rmse
from minireg.cross_validation import hold_out, leave_one_out, validation_mse
from minireg.descent import gradient_descent, step_by_matrix
from minireg.further.lasso import lasso
from minireg.further.line import line
from minireg.further.minibatch import epoch
from minireg.further.ridge import ridge_equations
from minireg.further.standard_errors import standard_errors, vif
from minireg.further.weights import weighted_equations
from minireg.least_squares import normal_equations
from minireg.scaling import z_scores

xs = [2000 + i / 4 for i in range(30)]
y = [math.sin(x) + (i * 7 % 5) / 10 + math.cos(2 * math.pi * x) / 4 for i, x in enumerate(xs)]
pairs = [(x, i % 4) for i, x in enumerate(xs)]
X = Matrix([[1, 1], [1, 2], [1, 4]])
running = RunningFit(features=Fourier(1, 1))
for x, target in zip(xs, y):
    running.add(x, target)
models = [
    fit(xs, y, 3),
    fit(xs, y, 3, solver="gd"),
    fit(xs, y, 2, solver="gd", alpha=0.1, steps=7, ridge=0.5),
    fit(pairs, y, 2, ridge=0.01),
    fit(xs, y, 1, features=Fourier(1, 1)),
    fit(range(1, 31), y, features=lambda row: [1, math.log(row[0])]),
    running.model(),
]
choices = [
    choose_degree(xs, y, range(6), splits=s) for s in (None, hold_out(30), leave_one_out(30))
]
numbers = [model.coefficients + model.history[:8] for model in models]
numbers += [[c.degree] + [c.validation[M] for M in range(6)] for c in choices]
numbers += [
    normal_equations(X, [1, 3, 4]) + ridge_equations(X, [1, 3, 4], 0.5),
    [J for _, J in gradient_descent(X, [1, 3, 4], 0.1, 3)],
    list(gradient_descent(X, [1, 3, 4], 0.1, 3, step_by_matrix))[-1][0],
    [cost_by_matrix(X, [1, 3, 4], [1, 1]), rmse([1, 2], [2, 4]), models[0].score(xs, y)],
    z_scores(pairs)([(2001, 2)])[0],
]
text = [str(model) for model in models] + [str(choices[0]), str(2 * X.T @ X), str(monomials(2, 2))]
summary = models[0].summary()
numbers += [summary.standard_errors + summary.p + list(summary.interval([2003])[0])]
numbers += [lasso(X, [1, 3, 4], 0.1, 5) + epoch(X, [1, 3, 4], [0, 0], 0.1, 2) + line(xs, y)]
numbers += [standard_errors(X, [1, 3, 4]) + weighted_equations(X, [1, 3, 4], [1, 2, 3])]
numbers += [[validation_mse(X, [1, 3, 4], leave_one_out(3)), vif(X, 1)]]
numbers += [one_page.normal_equations([list(x) for x in X], [1, 3, 4])]
numbers += [fit(xs, y, 2, sigma=xs).coefficients + [choose_ridge(xs, y, 5).validation[0.01]]]
for bad in ([1, 1, 1], [1, "2", 3], [1, None, 3], [1, float("nan"), 3], [[1, 2], [2, 4], [3, 6]]):
    try:
        fit(bad, [1, 2, 4])
    except ValueError as refusal:
        text.append(str(refusal))
print(json.dumps({"numbers": numbers, "text": text}))
