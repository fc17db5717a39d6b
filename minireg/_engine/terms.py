"""Monomials, which features.py describes. A stream on a board has no room to load that file."""

from .._portable import Number, Sequence, Term, Vector


def powers(factors: Sequence[int], M: int) -> list[Term]:
    """Every product of at most M of these factors. The list grows while it is being read."""
    terms: list[Term] = [()]
    for term in terms:
        if len(term) < M:
            terms.extend(term + (j,) for j in factors if not term or j >= term[-1])
    return terms


def count_powers(D: int, M: int) -> int:
    """(3)  How many those are, of D factors."""
    count = 1
    for k in range(1, min(D, M) + 1):
        count = count * (D + M + 1 - k) // k
    return count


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
