"""The printed equation."""

from fractions import Fraction as F

import pytest

from minireg import fit

from ..support import design_rows, exact_fit


@pytest.mark.parametrize("kind", [float, F])
@pytest.mark.parametrize(("start", "step"), [(2015, 1), (1_700_000_000, 60), (-3, 1)])
def test_a_pasted_equation_gives_the_predictions(kind, start, step):
    X, y = [kind(start + step * i) for i in range(8)], [5, 7, 6, 9, 14, 13, 20, 31]
    model = fit(X, y, 3)
    pasted = [eval(str(model)[4:], {"x": float(x)}) for x in X]
    assert pasted == pytest.approx(exact_fit(design_rows([[x] for x in X], 3), y)[1], abs=26e-6)


@pytest.mark.parametrize("name", ["a+b", "1", "2*x", "lambda", "pi"])
def test_a_name_cannot_change_the_meaning(name):
    model = fit(range(4), [1, 6, 17, 34], 2, names=[name])
    [variable] = compile(str(model)[4:], "", "eval").co_names
    assert eval(str(model)[4:], {variable: 4}) == 57
    assert len(set(model.terms)) == 3 and model.terms[2] in (f"({name})^2", f"{name}^2")
