"""Monomials, which features.py describes. A stream on a board has no room to load the lessons."""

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


def unscale(w: Vector, terms: Sequence[Term], centres: Vector, spreads: Vector) -> list[Number]:
    """(17)  `Scaler.unscale` without its check."""
    total: dict[Term, Number] = {}
    for term, weight in zip(terms, w):
        pieces: dict[Term, Number] = {(): weight}
        for j in term:
            grown = {piece + (j,): value / spreads[j] for piece, value in pieces.items()}
            for piece, value in pieces.items() if centres[j] != 0 else ():
                grown[piece] = grown.get(piece, 0) - value * (centres[j] / spreads[j])
            pieces = grown
        for piece, value in pieces.items():
            total[piece] = total.get(piece, 0) + value
    return [total[term] for term in terms]
