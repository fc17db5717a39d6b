"""The lasso, against scikit-learn."""

import pytest

from minireg.lasso import lasso


@pytest.mark.parametrize("penalty", [0.01, 0.5, 3])
def test_it_agrees_with_scikit_learn(penalty):
    inputs = [[i % 7 - 3, i * i % 11 - 4, i % 2] for i in range(30)]
    y = [2 * a - b / 4 + i % 3 for i, (a, b, _) in enumerate(inputs)]
    peer = pytest.importorskip("sklearn.linear_model").Lasso(penalty, tol=1e-12).fit(inputs, y)
    b = lasso([[1, *row] for row in inputs], y, penalty, sweeps=100)
    assert b == pytest.approx([peer.intercept_, *peer.coef_], abs=1e-8)
    assert [value == 0 for value in b[1:]] == [value == 0 for value in peer.coef_]
