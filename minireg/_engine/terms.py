"""Monomials: the terms of a polynomial.

A monomial is a tuple that lists the inputs to multiply: () is 1, and (0, 0, 1) is x1²·x2.
"""

from ._checks import Checked, whole
from ._portable import Data, Number, Sequence, Term, door, refusals


def count_monomials(D: int, M: int) -> int:
    """(3)  C(D + M, M): how many monomials `monomials` would list.

    >>> count_monomials(2, 2), count_monomials(30, 8)
    (6, 48903492)
    """
    count = 1
    for k in range(1, min(D, M) + 1):
        count = count * (D + M + 1 - k) // k
    return count


def monomials(D: int, M: int) -> list[Term]:
    """Every product of at most M of the D inputs, lowest degree first.

    >>> monomials(2, 2)
    [(), (0,), (1,), (0, 0), (0, 1), (1, 1)]
    """
    D, M = whole(D, "D"), whole(M, "M")
    if M > 10**4 or M * count_monomials(D, M) > 10**7:
        raise refusals.too_many_terms(D, M)
    terms: list[Term] = [()]
    newest = terms
    for _ in range(M):
        # Indices never go down, so x1·x2 is made and its twin x2·x1 is not.
        newest = [term + (j,) for term in newest for j in range(max(term, default=0), D)]
        terms = terms + newest
    return terms


def product(x: Data, term: Term) -> Number:
    """The value of one monomial at one row of inputs."""
    x = x if type(x) is Checked else door.row(x)
    value: Number = 1
    for j in term:
        value = value * x[j]
    return value


def term_name(term: Term, names: Sequence[str], power: str = "^") -> str:
    """A monomial as it is written.

    >>> term_name((0, 0, 1), ["x1", "x2"])
    'x1^2*x2'
    """
    factors = []
    for j in sorted(set(term)):
        k = term.count(j)
        factors.append(names[j] if k == 1 else f"{names[j]}{power}{k}")
    return "*".join(factors) or "1"


def times(s: Term, t: Term) -> Term:
    """The product of two terms.

    >>> times((0, 1), (0,))
    (0, 0, 1)
    """
    return tuple(sorted(s + t))
