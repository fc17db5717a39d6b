"""Arithmetic on monomials, which features.py describes."""

from .._portable import Number, Term, Vector


def product(x: Vector, term: Term) -> Number:
    """`features.product` without its check."""
    value: Number = 1
    for j in term:
        value = value * x[j]
    return value


def times(s: Term, t: Term) -> Term:
    """The product of two terms.

    >>> times((0, 1), (0,))
    (0, 0, 1)
    """
    return tuple(sorted(s + t))
