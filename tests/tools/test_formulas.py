"""Formulas, used either way round, against the lessons that work from the rows."""

import math
from fractions import Fraction as F

import pytest
from hypothesis import assume, given

from minireg.further import standard_errors as lesson
from minireg.further.line import correlation, line, means_and_sums
from minireg.further.testing import f_statistic
from minireg.tools.explain.formulas import A_LINE, ANY_MODEL, reachable, value_of
from minireg.tools.explain.working_out import Working

from ..strategies import points

FORMULAS = ANY_MODEL + A_LINE


def following(**values):
    return Working(values, {}, FORMULAS).known


@given(points)
def test_all_follows_from_the_sums_and_every_rule_agrees(points):
    x, y = ([F(v) for v in column] for column in zip(*points))
    X, m = [[1, v] for v in x], len(x)
    assume(lesson.sse(X, y) and line(x, y)[1] and sum(x))
    sums = {"m": F(m), "p": F(2), "sum_x": sum(x), "sum_y": sum(y), "x": F(20)}
    sums |= {"sum_x2": sum(v * v for v in x), "sum_y2": sum(v * v for v in y)}
    sums["sum_xy"] = sum(u * v for u, v in zip(x, y))
    sums |= {"beta1": F(1, 7), "q": F(1), "SSE_small": lesson.sst(y)}
    known = following(**sums)
    assert set(known) == reachable(sums, FORMULAS)
    assert [known["b0"], known["b1"], known["F"]] == [*line(x, y), f_statistic(X, y)]
    assert tuple(known[name] for name in ("x_bar", "y_bar", "Sxx", "Sxy", "Syy")) == means_and_sums(
        x, y
    )
    assert [known["se_b0"], known["se_b1"]] == pytest.approx(lesson.standard_errors(X, y))
    assert known["F_nested"] == known["F"]
    assert known["t_beta1"] == pytest.approx(known["t"] - 1 / 7 / known["se_b1"])
    assert known["r"] == pytest.approx(correlation(x, y))
    assert known["adjusted_R2"] == lesson.adjusted_r_squared(X, y)
    assert known["h"] == lesson.leverage(X, [1, 20])
    for name, expression in (formula.split(" = ") for formula in FORMULAS):
        assert value_of(expression, known) == pytest.approx(known[name])


def test_a_root_waits_for_any_exact_route():
    known = following(Sxx=F(2), Syy=F(3), r=F(1))
    assert (known["SSE"], known["b1"]) == (0, pytest.approx(math.sqrt(3 / 2)))


def test_what_has_no_one_value_stays_unknown():
    assert "r" not in following(R2=F(1, 4))
    assert following(R2=F(1, 4), b1=F(-1, 3))["r"] == F(-1, 2)
