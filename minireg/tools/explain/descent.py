"""A run of descent: its first steps written out, and a table of them all."""

from collections.abc import Collection, Iterator
from itertools import cycle, islice
from typing import Any

from ...engine import MAX_STEPS, Data, amount, fit, vector, whole
from ...further.minibatch import batches
from ...further.step_size import safe_alpha
from ...rounding import Number, Vector, fractions
from .document import Document
from .problem import Problem, as_fractions
from .steps import show_cost, show_step

MOST_STEPS = 5  # that are written out
MOST_LINES = 200  # in the table
MAX_BATCHES = 10_000

DIVERGES = "`J` rose, so descent diverges. Use a smaller `alpha`, or z-scores."
Run = dict[int, tuple[Vector, Number]]  # b and J, after each step that the table shows


def show_descent(
    doc: Document, problem: Problem, start: Data | None, alpha: Any, steps: int, batch: int | None
) -> Vector | None:
    """The last b, or None if descent fails."""
    p, limit = len(problem.terms), MAX_STEPS if batch is None else MAX_BATCHES
    if steps > limit:
        raise ValueError(f"The limit is {limit} steps. Take fewer.")
    b: Vector = as_fractions([0] * p if start is None else vector(start, "start"))
    if len(b) != p:
        raise ValueError(f"To start, give one b each for {', '.join(problem.terms)}.")
    m = len(problem.y)
    rows = batches(range(m), m if batch is None else whole(batch, "batch"))
    is_batched = len(rows) > 1
    parts = [problem.part(each) for each in rows[: steps or 1]] if is_batched else [problem]
    if is_ours := alpha is None:
        alpha = min(safe_alpha(part.A, part.m) / part.times for part in parts)
    alpha = amount(alpha, "alpha", exact=True)
    if not steps:
        doc.heading("The given b")
        doc.maths("b", b)
        return b

    _show_start(doc, problem, b, alpha, batch if is_batched else None)
    if is_ours:
        doc.text("No `alpha` was given, so this is the safe one of the walkthrough's (38).")
    written = steps if steps <= MOST_STEPS else 2
    run = _costed(problem, _path(parts, b, alpha, exact=True), range(written + 1))
    show_cost(doc, problem, b)
    for step in range(1, written + 1):
        doc.heading(f"Step {step}")
        k = (step - 1) % len(parts)
        if is_batched:
            first, last = rows[k][0] + 1, rows[k][-1] + 1
            which = f"row {first}" if first == last else f"rows {first} to {last}"
            doc.text(f"The batch is {which}, so the update has `m = {doc.number(parts[k].m)}`.")
        show_step(doc, parts[k], run[step - 1][0], alpha)
        show_cost(doc, problem, run[step][0])
        if run[step - 1][1] < run[step][1] and not is_batched:
            doc.text(DIVERGES)
            doc.warnings = [DIVERGES]
    if steps > MOST_STEPS:
        doc.heading(f"Steps 3 to {steps}")
        doc.text("These go the same way, so they are taken in floats and not written out.")
        doc.fractions = False
        try:
            run |= _in_floats(problem, parts, run[0][0], alpha, steps)
        except ValueError as refusal:
            doc.text("{}", str(refusal))
            if problem.times != 1 and not is_batched:
                doc.text(f"For your cost, divide those values of `alpha` by `{problem.times}`.")
            return None
        doc.maths("b", f"~ {doc.vector(run[steps][0])}")
    _show_table(doc, problem, run)
    return fractions(run[steps][0])


def _show_start(
    doc: Document, problem: Problem, b: Vector, alpha: Number, batch: int | None
) -> None:
    doc.heading("Gradient descent")
    start = f"`b = {doc.vector(b) if any(b) else 0}`, with `m = {doc.number(problem.m)}`"
    penalty = f", `lambda = {doc.number(problem.ridge)}`" if problem.ridge else ""
    rule = "Every update in a step uses the predictions from before that step."
    doc.text(f"Start at {start}{penalty} and `alpha = {doc.number(alpha)}`. {rule}")
    if batch:
        doc.text(
            f"The rows are taken {batch} at a time, in their own order, and then from the first "
            "again. `J` is over all the rows, and need not fall at every step."
        )


def _in_floats(problem: Problem, parts: list[Problem], b: Vector, alpha: Number, steps: int) -> Run:
    gap = 1 if steps <= MOST_LINES else 10 ** len(str((steps - 1) // 100))
    shown = {*range(min(steps, 10)), *range(0, steps, gap), steps}
    path = _path(parts, b, alpha, exact=False) if parts[1:] else _by_fit(problem, b, alpha, steps)
    return _costed(problem, path, shown)


def _costed(problem: Problem, path: Iterator[Vector], shown: Collection[int]) -> Run:
    run = enumerate(islice(path, max(shown) + 1))
    return {step: (b, problem.cost(fractions(b))) for step, b in run if step in shown}


def _path(parts: list[Problem], b: Vector, alpha: Number, exact: bool) -> Iterator[Vector]:
    """b at the start and after each step, which takes the next of the parts."""
    for part in cycle(parts):
        yield b
        b = part.step(b if exact else list(map(float, b)), alpha)
        if not (exact or all(-1e150 < b_j < 1e150 for b_j in b)):
            raise ValueError("The steps grow without end. Use a smaller alpha, or z-scores.")


def _by_fit(problem: Problem, b: Vector, alpha: Number, steps: int) -> Iterator[Vector]:
    """`fit` is faster, but ridge can spare only its first column: so that one goes first."""
    y, order = list(map(float, problem.y)), sorted(range(len(b)), key=problem.charged.__getitem__)
    options: Any = {"solver": "gd", "alpha": problem.times * alpha, "steps": steps}
    options.update(problem.weighting, ridge=problem.our_ridge, start=[b[j] for j in order])
    X = [[x[j] for j in order] for x in problem.X]
    descent = fit(X, y, features=list, intercept=0 in problem.charged, **options).descent
    assert descent
    places = [order.index(j) for j in range(len(b))]
    return ([w[place] for place in places] for w, _ in descent.path)


def _show_table(doc: Document, problem: Problem, run: Run) -> None:
    doc.heading("Every step" if len(run) > max(run) else "Some of the steps")
    across = doc.shown(len(problem.terms))
    head = ["..." if j is None else f"b{j + problem.first}" for j in across]
    rows: list[list[str | Number]] = [
        [step, *("..." if j is None else doc.rounded(b[j]) for j in across), doc.rounded(J)]
        for step, (b, J) in sorted(run.items())
    ]
    doc.table(["Step", *head, "J"], rows)
