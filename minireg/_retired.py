"""Released helpers that teach nothing. Each is imported by the lesson that it was released in."""

from ._inputs import as_rows, vector
from ._portable import DESKTOP, Data, Number, Sequence, Term

BLOCK = 1000 if DESKTOP else 20  # how many rows `fit` sums at a time


def combine(columns: Data, b: Data) -> list[Number]:
    """X·b as a list, for an X that is kept as a list of its columns."""
    columns = as_rows(columns)
    b = vector(b, "b", len(columns))
    return [sum(v * b_j for v, b_j in zip(row, b)) for row in zip(*columns)]


def cross_products(columns: Data) -> list[list[Number]]:
    """XᵀX from the columns of X."""
    columns = as_rows(columns)
    return [[sum(a * b for a, b in zip(u, v)) for v in columns] for u in columns]


def polynomial_columns(inputs: Data, terms: Sequence[Term], ones: Data) -> list[list[Number]]:
    """The column of each monomial, from the columns of the inputs."""
    made: dict[Term, list[Number]] = {(): vector(ones, "ones")}
    inputs = [vector(column, "An input", len(made[()])) for column in inputs]
    for term in filter(None, terms):
        shorter = made[term[:-1]] if term[1:] else [1] * len(made[()])
        made[term] = [a * b for a, b in zip(shorter, inputs[term[-1]])]
    return [made[term] for term in terms]
