"""Correct digits of the worst coefficient on NIST's sets."""

from fractions import Fraction

from minireg import fit, one_page

from ..support import DATA, NIST, design_rows, digits, read_nist


def main():
    import numpy
    from sklearn.linear_model import LinearRegression

    def scikit(X, y, **options):
        if any(row[0] != 1 for row in X):
            return LinearRegression(fit_intercept=False, **options).fit(X, y).coef_
        model = LinearRegression(**options).fit([row[1:] for row in X], y)
        return [model.intercept_, *model.coef_]

    peers = {
        "`one_page.py`": one_page.normal_equations,
        "numpy lstsq": lambda X, y: numpy.linalg.lstsq(X, y)[0],
        "scikit-learn": scikit,
        "with tol=0": lambda X, y: scikit(X, y, tol=0),
    }
    table = []
    print("| Set | `fit` | Fractions |", " | ".join(peers), "|")
    for name in NIST:
        row = []
        for kind in (float, Fraction):
            X, y, options, certified = read_nist(DATA / "nist" / f"{name}.dat", kind)
            row.append(digits(fit(X, y, **options).coefficients, certified))
        rows = [list(map(float, x)) for x in design_rows(X, **options)]
        row += [max(0, digits(f(rows, list(map(float, y))), certified)) for f in peers.values()]
        table.append(row)
        print(f"| {name} |", " | ".join(f"{value:.1f}" for value in row), "|")
    print("| Mean |", " | ".join(f"{sum(column) / 11:.1f}" for column in zip(*table)), "|")
