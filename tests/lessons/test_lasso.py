"""The lasso: by hand, by the slopes at its optimum, and against scikit-learn."""

from fractions import Fraction as F

import pytest

from minireg.descent import gradient
from minireg.further.lasso import lasso


@pytest.mark.parametrize("penalty", [0.01, 0.5, 3])
def test_it_agrees_with_scikit_learn(penalty):
    inputs = [[i % 7 - 3, i * i % 11 - 4, i % 2] for i in range(30)]
    y = [2 * a - b / 4 + i % 3 for i, (a, b, _) in enumerate(inputs)]
    peer = pytest.importorskip("sklearn.linear_model").Lasso(penalty, tol=1e-12).fit(inputs, y)
    b = lasso([[1, *row] for row in inputs], y, penalty, sweeps=100)
    assert b == pytest.approx([peer.intercept_, *peer.coef_], abs=1e-8)
    assert [value == 0 for value in b[1:]] == [value == 0 for value in peer.coef_]


def test_one_sweep_by_hand():
    X, y = [[1, 1, 0], [1, 2, 0], [1, 3, 0]], [F(4), 3, 8]
    assert lasso(X, y, F(1, 3), sweeps=1) == [5, F(3, 14), 0]  # b1 = (4 − 1) / 14
    assert lasso(X, y, F(1, 3), sweeps=1, intercept=False) == [F(14, 3), F(5, 14), 0]
    assert lasso(X, y, F(1, 3), sweeps=0) == [0, 0, 0]


def test_at_the_end_each_slope_of_j_balances_the_charge():
    X = [[1, i % 7 - 3, i * i % 11 - 4, i % 2] for i in range(12)]
    y = [2 * a - b + i % 3 for i, (_, a, b, _) in enumerate(X)]
    b = lasso(X, y, 0.5, sweeps=30)
    *slopes, last = gradient(X, y, b)
    assert slopes == pytest.approx([0, -0.5, 0.5], abs=1e-9) and b[1] > 0 > b[2]
    assert b[3] == 0 and abs(last) < 0.5


def test_with_no_charge_it_is_least_squares():
    assert lasso([[2]], [6], 0, sweeps=1) == [3]


def test_a_negative_penalty_is_refused():
    with pytest.raises(ValueError, match="0 or more"):
        lasso([[1, 1], [1, 2]], [4, 3], -0.5, sweeps=1)
