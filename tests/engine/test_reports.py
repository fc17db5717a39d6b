"""A summary and a choice, as they print. test_summary.py works the figures by hand."""

from minireg import choose_degree, fit
from minireg.cross_validation import leave_one_out
from minireg.engine import Choice, aligned, p_text

from ..support import cases

X, Y = [1, 2, 3], [4, 3, 8]


def test_a_summary():
    # With one degree of freedom, half of t lies within ±1, and p = 1 − 2·atan(t)/π.
    assert str(fit(X, Y).summary(0.5)).splitlines() == [
        "term  coefficient  std. error       t      p       25%      75%  VIF",
        "1               1       3.742  0.2673  0.834  -2.74166  4.74166    -",
        "x               2       1.732   1.155  0.454  0.267949  3.73205    1",
        "",
        "residual sd  2.44949 on 1 degree of freedom",
        "R^2          0.571429, adjusted 0.142857",
        "F            1.33333 on 1 and 1 degrees of freedom, p = 0.454",
    ]


def test_a_summary_with_error_bars():
    # The mean misses by 1, 2 and 3, so χ² = 14/4, and with two degrees of freedom p = exp(−χ²/2).
    lines = str(fit(X, Y, 0, sigma=[2, 2, 2]).summary()).splitlines()
    assert lines[0].split()[4:] == ["z", "p", "2.5%", "97.5%", "VIF"]
    assert lines[3:] == [
        "chi^2        3.5 on 2 degrees of freedom, p = 0.174",
        "R^2          0, adjusted 0",
        "The error bars are taken as known, so the errors are not rescaled.",
    ]


@cases(
    "y, options, note",
    no_intercept=(Y, {"intercept": False}, "With no intercept"),
    exact=([3, 5, 7], {}, "The fit is exact"),
    weighted=(Y, {"sample_weight": [1, 2, 1]}, "The weights are relative"),
)
def test_a_note_ends_a_summary(y, options, note):
    assert str(fit(X, y, **options).summary()).splitlines()[-1].startswith(note)


def test_a_choice():
    # A mean of two misses the third by 1.5, 3 and 4.5, and a line through two by 6, 3 and 6.
    lines = str(choose_degree(X, Y, range(6), splits=leave_one_out(3))).splitlines()
    assert lines[:3] == [
        "degree  training MSE  validation MSE",
        "     0           3.5            10.5  <- chosen",
        "     1             0              27",
    ]
    assert lines[3].startswith("2 to 5  left out. In training: Degree 2 on 1 column has 3 terms")
    assert len(lines) == 4
    last = str(choose_degree(X, Y, range(3), splits=leave_one_out(3))).splitlines()[-1]
    assert last.startswith("     2  left out.")


def test_a_p_value_too_small_for_a_float_is_a_bound():
    texts = [p_text(p, "= ") for p in (0.0, 9e-301, 1e-300, 0.25, None)]
    assert texts == ["< 1e-300", "< 1e-300", "= 1e-300", "= 0.25", "= -"]


def test_columns_are_flush_right_unless_asked():
    rows = [["a", "bb"], ["cc", "d"]]
    assert (aligned(rows), aligned(rows, 1)) == ([" a  bb", "cc   d"], ["a   bb", "cc   d"])


def test_the_mark_stands_by_the_chosen_degree():
    for degree in range(3):
        lines = str(choose_degree(range(9), [x**degree for x in range(9)], range(4))).splitlines()
        assert [line.split()[0] for line in lines if "chosen" in line] == [str(degree)]


def test_neighbours_that_are_left_out_for_one_reason_share_a_line():
    choice = Choice()
    choice.skipped = {1: "a 1", 2: "a 2", 3: "a 3", 4: "b", 5: "a 5", 6: "a 6"}
    assert [(keys, why[13:]) for keys, why in choice.reasons()] == [
        ("1 to 3", "a 1"),
        ("4", "b"),
        ("5 to 6", "a 5"),
    ]
