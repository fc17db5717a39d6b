"""one_page.py on each build, on the walkthrough's three points, with answers worked by hand."""

import pytest


def test_every_function(board):
    answers = board(
        "0; from one_page import *; X, y = [polynomial([x], 1) for x in (1, 2, 3)], [4, 3, 8]",
        "polynomial([7, 12], 2)",
        "predict(X, [1, 2])",
        "[cost(X, y, [1, 2]), r_squared(y, [3, 5, 7])]",
        "step(X, y, [0, 0], 0.1)",
        "solve([[0, 2], [4, 1]], [6, 11])",
        "normal_equations(X, y)",
        "z_scores([[2], [4], [6]], [[9]])[0]",
        "choose_degree([[x] for x in (0, 1, 2, 3, 4)], [0, 1, 4, 9, 16], 2, 2)",
    )
    expected = [0, [1, 7, 12, 49, 84, 144], [3, 5, 7], [1, 4 / 7], [1 / 2, 17 / 15], [2, 3], [1, 2]]
    expected += [[2.5], 2]
    assert answers == [pytest.approx(value, rel=100 * board.epsilon) for value in expected]
