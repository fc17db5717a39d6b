"""Formulas in the columns, as inputs and as the target."""

import math

import pytest

from ...support import cases
from .examples import on_the_line, side_by_side

TABLE = "a,b,a b,y\n1,2,3,0\n4,3,1,1\n9,5,7,5\n"


@pytest.mark.parametrize(
    "formula, value",
    [
        ("a+b", lambda a, b: a + b),
        ("b-a*2", lambda a, b: b - a * 2),
        ("-a/b", lambda a, b: -a / b),
        ("(a+1)^2/4", lambda a, b: (a + 1) ** 2 / 4),
        ("a^0.5+a^-1", lambda a, b: a**0.5 + 1 / a),
        ("LN(A)+log10(b)", lambda a, b: math.log(a) + math.log10(b)),
        ("sqrt(a+b)*exp(-b)", lambda a, b: math.sqrt(a + b) * math.exp(-b)),
        ("sin(a)-cos (pi*b/7)", lambda a, b: math.sin(a) - math.cos(math.pi * b / 7)),
    ],
)
def test_a_formula_is_worked_out_as_written(minireg, formula, value):
    points = [(1.5, 2), (4, 3), (9, 5.25)]
    table = "a,b,y\n" + "".join(f"{a},{b},{1 + 2 * value(a, b)}\n" for a, b in points)
    on_the_line(minireg.fit(table, "--target=y", f"--features={formula}"), 3)


@cases(
    "formula, written",
    minus=("-a", "(-a)"),
    difference=("a-b", "(a-b)"),
    power=("(a+b)^2", "pow(a+b, 2.0)"),
    call=("log(a*b)", "log(a*b)"),
    plain_call=("sqrt(a)", "sqrt(a)"),
    the_longer_name=("a b*2", "(a_b*2.0)"),
)
def test_the_equation_has_a_formula_as_python_and_c_write_it(minireg, formula, written):
    equation = minireg.fit(TABLE, "--target=y", f"--features={formula}").json["equation"]
    assert equation.endswith("*" + written)


@pytest.mark.parametrize(
    "formula", ["a+", "2*3", "a*b#1", "tan(a)", "a(b)", "a//b", "+a", "a*1e999", "a*1j", "log()+a"]
)
def test_what_is_no_formula_is_refused(minireg, formula):
    refusal = minireg.fit(TABLE, "--target=y", f"--features={formula}").refusal
    assert "is neither a column nor a formula" in refusal


def test_a_formula_has_at_most_200_characters(minireg):
    formula = "a*1." + "0" * 196
    assert minireg.fit(TABLE, "--target=y", "--features", formula).json["rows_used"] == 3
    assert "nor a formula" in minireg.fit(TABLE, "--target=y", "--features", formula + "0").refusal


def test_a_column_wins_over_a_formula_and_a_numeral_over_a_column(minireg):
    table = "a,2,a-2,y\n1,5,0,2\n2,9,1,4\n4,6,3,8\n"
    assert minireg.fit(table, "--target=y", "--features=a-2").json["coefficients"] == [2, 2]
    assert minireg.fit(table, "--target=y", "--features=a*2").json["coefficients"] == [0, 1]


@cases(
    "formula, message",
    division=("1/(a-4)", "line 3, where it meets 1 and 0."),
    logarithm=("log(4-a)", "line 3, where it meets 0."),
    overflow=("a^400", "line 4, where it meets 9 and 400."),
    unknown=("a*c", "There is no column 'c'"),
)
def test_a_formula_with_no_value_names_the_row(minireg, formula, message):
    assert message in minireg.fit(TABLE, "--target=y", "--features", formula).refusal


@cases(
    "formula, outcome",
    thirds=("a/3", ["0", "3"]),
    decimals=("a*0.1", ["0", "10"]),
    a_whole_power=("a^3/a^2", ["0", "1"]),
    a_root=("a^0.5", "Drop --exact"),
    a_longer_root=("a^2.5", "Drop --exact"),
    a_function=("sqrt(a)", "Drop --exact"),
    a_large_factor=("a*4000", ["0", "1/4000"]),
    a_large_divisor=("a/4000+4000-4000", ["0", "4000"]),
    power_of_3000_digits=("a*1^3000", ["0", "1"]),
    power_of_more=("a*1^3001", "too many digits"),
    a_negative_power=("a*1^-3001", "too many digits"),
    a_long_base=("a+0*0.1^750", ["0", "1"]),
    a_long_base_and_more=("a+0*0.1^751", "too many digits"),
)
def test_an_exact_formula_stays_in_fractions_of_a_fair_size(minireg, formula, outcome):
    run = minireg.fit("a,y\n1,1\n4,4\n9,9\n", "--target=y", "--features", formula, "--exact")
    assert outcome in run.refusal if run.code else run.json["coefficients"] == outcome


@cases(
    "formula, is_rounding",
    in_floats=("sin(a)^2+cos(a)^2", True),
    undone=("exp(log(a))-a", True),
    in_decimals=("1/a*a", True),
    small_beside_floats=("sqrt(4)+a*1e-13", False),
    too_small_beside_floats=("sqrt(4)+a*1e-17", True),
    small_beside_decimals=("2+a*1e-36-2", False),
    too_small_beside_decimals=("2+a*1e-39-2", True),
    at_the_edge=("sqrt(11-a*1)", False),
)
def test_a_formula_that_varies_only_by_rounding_is_refused(minireg, formula, is_rounding):
    table = side_by_side(a="3 5 7 11", y="1 2 4 3")
    run = minireg.fit(table, "--target=y", "--features", formula)
    assert ("constant but for rounding" in run.err, run.code) == (is_rounding, is_rounding)


@pytest.mark.parametrize(
    "formula, is_refused",
    [
        ("cos(deg)", True),
        ("cos(deg/4)", True),
        ("cos(deg/5)", False),
        ("cos(0.1*deg)", False),
        ("cos(deg*0.1*3)", True),
        ("cos(deg*pi/180+1)", False),
        ("cos(sqrt(deg))", False),
        ("cos(x)*deg", False),
        ("sqrt(deg)", False),
    ],
)
def test_a_degree_must_shrink_to_a_fifth_before_its_cosine(minireg, formula, is_refused):
    run = minireg.fit("deg,x,y\n0,1,1\n30,2,2\n90,4,3\n", "--target=y", "--features", formula)
    assert ("cos takes radians" in run.err, run.code) == (is_refused, is_refused)


@pytest.mark.parametrize("name", ["AngleDeg", "angle (º)", "ANGLE_DEGREES", "degradation"])
def test_degrees_however_the_heading_says_so(minireg, name):
    run = minireg.fit(f"{name},y\n0,1\n30,2\n90,3\n", "--target=y", f"--features=sin({name})")
    assert ("is in degrees" in run.err) == (name != "degradation")


def test_pi_beside_a_column_of_that_name(minireg):
    words = "x,PI,y\n0,0,1\n30,1,2\n90,1.5,3\n", "--target=y", "--features"
    assert "Write PI, or else 3.14" in minireg.fit(*words, "sin(x*pi/180)").refusal
    on_the_line(minireg.fit(*words, "sin(x*3.141592653589793/180)"), 3)
