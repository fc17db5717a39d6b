"""The engine behind `fit`, `RunningFit` and `choose_degree`: a faster way to the lessons' answers.

Part III of walkthrough.md explains its ideas. The files, from the bottom up:

    numbers     wide standins terms checks finite labels door
    the solve   design sums blocks pivots system scores convergence
    the answer  prediction inference distributions storage
    the callers model running recent validation selection candidates
    wording     notation equations centred diagnosis reports

What a stream seldom needs is imported where it is used, to spare a board's heap.
"""

# These come first, since an import within an import uses the stack, of which a board has little.
from . import checks, terms, wide  # noqa: F401
