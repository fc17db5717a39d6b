"""Small problems for property tests."""

from fractions import Fraction as F

from hypothesis import strategies as st

from minireg import Matrix

numbers = st.builds(F, st.integers(-20, 20), st.integers(1, 4))


small = st.integers(-9, 9)


points = st.lists(st.tuples(small, small), min_size=6, max_size=12, unique_by=lambda p: p[0])


def vectors(n):
    return st.lists(numbers, min_size=n, max_size=n)


def matrices(m, n):
    return st.lists(vectors(n), min_size=m, max_size=m).map(Matrix)


designs = matrices(5, 2).map(lambda X: Matrix([1, *row] for row in X))
