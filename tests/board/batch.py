"""A cubic on 100 points, by both solvers."""

from minireg import fit

X = list(range(100))
y = [5 + x / 2 - x**2 / 1000 + x**3 / 10**7 for x in X]
print(fit(X, y, degree=3))
print(fit(X, y, degree=3, solver="gd"))
