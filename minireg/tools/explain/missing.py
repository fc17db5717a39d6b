"""For each result that does not follow, the fewest more givens from which it would."""

from collections.abc import Collection, Iterable
from itertools import combinations

from .contradictions import quoted
from .document import Document
from .formulas import reachable

MOST_TO_ASK = 5  # givens, which is all that a line and its errors need beside m


def show_missing(
    doc: Document,
    wanted: Iterable[str],
    have: Collection[str],
    likely: list[str],
    formulas: list[str],
) -> None:
    """`likely` has the names that a question may well give."""
    spare = [name for name in dict.fromkeys(likely) if name not in have]
    additions = [more for k in range(MOST_TO_ASK + 1) for more in combinations(spare, k)]
    lacking = [name for name in wanted if name not in have]
    for more in additions:
        if not lacking:
            break
        reached = reachable([*have, *more], formulas)
        names = [name for name in lacking if name in reached and name not in more]
        lacking = [name for name in lacking if name not in reached]
        if more and names:
            doc.text(f"For {quoted(names)}, also give {quoted(more)}.")
