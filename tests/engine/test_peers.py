"""numpy's arrays as input, and what the documents say of scikit-learn."""

import re

import pytest

from minireg import RunningFit, choose_degree, fit

from ..support import ROOT

X = [[i % 7, i * i % 11] for i in range(30)]
Y = [i * 5 % 13 for i in range(30)]


@pytest.mark.parametrize("kind", ["int16", "uint8", "float32", "float64"])
def test_arrays_and_their_scalars(kind):
    numpy = pytest.importorskip("numpy")
    x, y = numpy.array([1, 2, 3], kind), numpy.array([4, 3, 8], kind)
    for inputs in (x, x[:, None], list(x), list(x[:, None])):
        model = fit(inputs, y, numpy.int64(1))
        assert model.coefficients == pytest.approx([1, 2])
        assert model.predict(inputs) == pytest.approx([3, 5, 7])
        assert {type(value) for value in model.coefficients} == {float}
    running = RunningFit(1, numpy.array([[0, 4]], kind))
    for row, target in zip(x[:, None], y):
        running.add(row, target)
    assert running.model().coefficients == pytest.approx([1, 2])
    assert choose_degree(x, y, numpy.arange(2)).validation == pytest.approx({0: 10.5, 1: 27})


def test_ridge_is_theirs_with_alpha_of_m_lambda():
    theirs = pytest.importorskip("sklearn.linear_model").Ridge(alpha=30 * 0.5).fit(X, Y)
    ours = fit(X, Y, ridge=0.5, scale=False).coefficients
    assert ours == pytest.approx([theirs.intercept_, *theirs.coef_])


def test_the_lines_for_moving_on_do_the_same_job():
    pytest.importorskip("sklearn")
    text = (ROOT / "tests" / "benchmark" / "README.md").read_text("utf-8")
    names = {"X": X, "y": Y}
    exec(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1], names)
    assert list(names["model"].predict(X)) == pytest.approx(fit(X, Y, 3).predict(X))
