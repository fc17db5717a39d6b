"""The plain chapters, against hand calculation and the laws that they must obey."""

import itertools
import math
from fractions import Fraction as F

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from minireg import Fourier, Matrix, fit, monomials
from minireg.cost import cost, cost_by_matrix, hypothesis, mse, r_squared, rmse
from minireg.descent import gradient, gradient_descent, step_by_matrix, step_by_sums
from minireg.elimination import SingularError, solve
from minireg.features import count_monomials, polynomial, polynomial_columns, term_name
from minireg.least_squares import cross_products, normal_equations
from minireg.ridge import add_ridge, ridge_cost, ridge_equations, ridge_step
from minireg.scaling import unit_range, z_scores

from .support import design_rows, exact_fit

numbers = st.builds(F, st.integers(-20, 20), st.integers(1, 4))


def vectors(n):
    return st.lists(numbers, min_size=n, max_size=n)


def matrices(m, n):
    return st.lists(vectors(n), min_size=m, max_size=m).map(Matrix)


designs = matrices(5, 2).map(lambda X: Matrix([1, *row] for row in X))


@given(matrices(2, 3), matrices(3, 2), matrices(3, 2), matrices(2, 4), numbers)
def test_matrix_laws(A, B, C, D, k):
    assert (A @ B) @ D == A @ (B @ D)
    assert A @ (B + C) == A @ B + A @ C
    assert (A @ B).T == B.T @ A.T
    assert k * (B - C) == B * k - k * C
    assert A.T.T == A
    assert A.T != A


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (lambda A: A @ A, r"multiply shapes \(1, 2\) and \(1, 2\)"),
        (lambda A: A + A.T, r"add shapes \(1, 2\) and \(2, 1\)"),
        (lambda A: A - A.T, r"subtract shapes \(1, 2\) and \(2, 1\)"),
        (lambda A: A * A, "use @"),
        (lambda A: A @ [1, 2], "Make both a Matrix"),
        (lambda A: Matrix([[1, 2], [3]]), "one length"),
        (lambda A: Matrix([]), "one length"),
        (lambda A: Matrix([[1, "2"]]), "Column 2 in row 1 is the text '2'"),
        (lambda A: solve(A, [1]), "square"),
        (lambda A: hypothesis([1, 2], [1]), "2 values but b has 1"),
        (lambda A: mse([1, 2], [1]), "2 targets and 1 predictions"),
        (lambda A: list(gradient_descent(A, [1, 2], 0.1, 1)), "2 targets and 1 predictions"),
    ],
)
def test_misshapen_input_is_refused(work, message):
    with pytest.raises(ValueError, match=message):
        work(Matrix([[1, 2]]))


def test_the_matrix_update_can_be_typed_as_printed():
    X, y = Matrix([[1, 1], [1, 2], [1, 3]]), Matrix.column([2, 4, 6])
    b, alpha, m = Matrix.column([0, 0]), F(1, 10), F(3)
    b = b - alpha * (1 / m) * X.T @ (X @ b - y)
    assert b == Matrix([[F(2, 5)], [F(14, 15)]])


@pytest.mark.parametrize("D", range(5))
@pytest.mark.parametrize("M", range(6))
def test_monomials(D, M):
    pick = itertools.combinations_with_replacement
    assert monomials(D, M) == [term for k in range(M + 1) for term in pick(range(D), k)]
    assert count_monomials(D, M) == len(monomials(D, M)) == math.comb(D + M, M)


def test_table_1():
    rows = [polynomial([x], 3) for x in (1, 2, 3, 4)]
    assert rows == [[1, 1, 1, 1], [1, 2, 4, 8], [1, 3, 9, 27], [1, 4, 16, 64]]
    # By Newton's differences: 3 + 4.1(x−1) + 1.85(x−1)(x−2) + 0.8(x−1)(x−2)(x−3).
    model = fit([1, 2, 3, 4], [F(3), F("7.1"), F("14.9"), F("31.2")], 3)
    assert model.coefficients == [F("-2.2"), F("7.35"), F("-2.95"), F("0.8")]


def test_table_2():
    X, y = [[7, 12], [9, 6], [10, 18]], [4.3, 2.8, 7.6]
    names = [term_name(term, ["x1", "x2"]) for term in monomials(2, 2)]
    assert dict(zip(names, zip(*(polynomial(x, 2) for x in X)))) == {
        "1": (1, 1, 1),
        "x1": (7, 9, 10),
        "x2": (12, 6, 18),
        "x1*x2": (84, 54, 180),
        "x1^2": (49, 81, 100),
        "x2^2": (144, 36, 324),
    }
    with pytest.raises(ValueError, match=r"6 terms.*3 rows.*ridge"):
        fit(X, y, 2)
    expected, _ = exact_fit(design_rows(X, 2), y, ridge=1)
    assert fit(X, y, 2, ridge=1, scale=False).coefficients == pytest.approx(expected)


@given(matrices(4, 3))
def test_the_fast_forms_equal_the_plain_ones(inputs):
    X = Matrix(polynomial(x, 2) for x in inputs)
    columns = polynomial_columns(inputs.T.rows, monomials(3, 2), [F(1)] * 4)
    assert Matrix(columns) == X.T
    assert Matrix(cross_products(columns)) == X.T @ X


def test_cross_products_of_many_blocks():
    n = 2500
    total, squares = n * (n - 1) // 2, (n - 1) * n * (2 * n - 1) // 6
    assert cross_products([[1] * n, range(n)]) == [[n, total], [total, squares]]


def test_fourier_keeps_its_phase_far_from_zero():
    assert Fourier(2, 12)([12 * 10**13 + 3]) == pytest.approx([1, 1, 0, 0, -1], abs=1e-15)


def test_error_measures():
    y, y_hat = [1, 2, 3, 6], [2, 2, 4, 2]  # SSE = 18 and SST = 14
    assert mse(y, y_hat) == 4.5
    assert rmse(y, y_hat) == pytest.approx(math.sqrt(4.5))
    assert r_squared(list(map(F, y)), y_hat) == F(-2, 7)
    assert r_squared([0.1] * 3, [0.1] * 3) is None


@given(designs, vectors(5), vectors(3))
def test_the_gradient_is_the_central_difference_of_either_cost(X, y, b):
    assert cost(X, y, b) == cost_by_matrix(X, y, b)
    for j, slope in enumerate(gradient(X, y, b)):  # exact, since J is a quadratic
        up, down = ([v + h * (k == j) for k, v in enumerate(b)] for h in (1, -1))
        assert slope == (cost(X, y, up) - cost(X, y, down)) / 2


@given(designs, vectors(5))
def test_every_form_of_descent_gives_the_same_iterates(X, y):
    alpha, A, c = F(1, 1000), (X.T @ X).rows, (X.T @ Matrix.column(y)).flat()
    loop = list(gradient_descent(X, y, alpha, 3))
    assert loop == list(gradient_descent(X, y, alpha, 3, step_by_matrix))
    assert loop == list(
        gradient_descent(X, y, alpha, 3, lambda X, y, b, a: step_by_sums(A, c, 5, b, a))
    )
    model = fit([x[1:] for x in X], y, solver="gd", alpha=alpha, steps=3, scale=False)
    assert (model.coefficients, model.history) == (loop[-1][0], [J for _, J in loop])


def test_two_steps_by_hand():
    steps = gradient_descent(Matrix([[1, 1], [1, 2], [1, 3]]), [2, 4, 6], F(1, 10), 2)
    assert [b for b, _ in steps][1:] == [[F(2, 5), F(14, 15)], [F(43, 75), F(304, 225)]]


@given(designs, vectors(5), vectors(3))
def test_ridge_agrees_with_itself(X, y, b):
    alpha, ridge, c = F(1, 1000), F(3, 2), (X.T @ Matrix.column(y)).flat()
    A = add_ridge((X.T @ X).rows, 5, ridge)
    assert ridge_step(X, y, b, alpha, ridge) == step_by_sums(A, c, 5, b, alpha)
    best = ridge_equations(X, y, ridge)
    assert best == exact_fit(X, y, ridge)[0] == ridge_step(X, y, best, alpha, ridge)
    assert ridge_cost(X, y, b, ridge) == cost(X, y, b) + ridge * (b[1] ** 2 + b[2] ** 2) / 2
    inputs, options = [x[1:] for x in X], {"ridge": ridge, "scale": False}
    assert fit(inputs, y, **options).coefficients == best
    model = fit(inputs, y, solver="gd", alpha=alpha, steps=2, **options)
    assert model.history[-1] == ridge_cost(X, y, model.coefficients, ridge)


@given(designs, vectors(5))
def test_residuals_are_orthogonal_to_the_columns(X, y):
    assume(exact_fit(X, y))
    residuals = Matrix.column(y) - X @ Matrix.column(normal_equations(X, y))
    assert (X.T @ residuals).flat() == [0, 0, 0]


def test_pivoting_takes_the_largest_entry():
    assert solve([[0, 1], [1, 0]], [2, 3]) == [3, 2]
    assert solve([[1e-20, 1], [1, 1]], [1, 2]) == [1, 1]


@pytest.mark.parametrize("kind", [float, F])
def test_a_singular_system_is_refused(kind):
    A = [[kind(f"0.{3 * i + j + 1}") for j in range(3)] for i in range(3)]
    with pytest.raises(SingularError, match="column 3"):
        solve(A, [1, 2, 4])


def test_z_scores_reuse_the_training_statistics():
    X = [F(v) for v in (2, 4, 4, 4, 5, 5, 7, 9)]  # mean 5, Σ(x − 5)² = 32
    assert z_scores(X, sample=False)([F(10)]) == [[F(5, 2)]]
    assert z_scores(X)([10])[0] == pytest.approx([5 / math.sqrt(32 / 7)])
    with pytest.raises(ValueError, match="x2 is constant"):
        z_scores([[1, 0.1], [2, 0.1], [3, 0.1]])


@given(vectors(10), vectors(2))
def test_unscaling_keeps_the_polynomial(b, x):
    scaler = unit_range([(F(3), F(8)), (F(-5), F(1))])
    raw = scaler.unscale(b, monomials(2, 3))
    assert hypothesis(polynomial(x, 3), raw) == hypothesis(polynomial(scaler([x])[0], 3), b)
