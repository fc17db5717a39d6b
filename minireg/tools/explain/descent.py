"""A run of descent: its first steps written out, and a table of them all."""

from collections.abc import Collection, Iterator, Sequence
from itertools import cycle, islice
from typing import Any

from ...engine import MAX_STEPS, Data, amount, fit, vector, whole
from ...further.minibatch import batches
from ...further.step_size import safe_alpha
from ...rounding import Number, Vector, fractions
from .document import Document
from .problem import Problem, as_fractions
from .steps import show_cost, show_step

ALL_WRITTEN = 5  # steps. A longer run would fill pages, so it has only its first few written out
FIRST_FEW = 2
MOST_LINES = 200  # in the table. A longer run shows its first ten steps, and up to a hundred more
MAX_BATCH_STEPS = 10_000  # these go through the lessons, which are slower than `fit`
BLOWN_UP = 1e150  # a float could not hold the square of a much larger b

DIVERGES = "`J` rose, so descent diverges. Use a smaller `alpha`, or z-scores."
Run = dict[int, tuple[Vector, Number]]  # b and J, after each step that the table shows


def show_descent(
    doc: Document, problem: Problem, start: Data | None, alpha: Any, steps: int, batch: int | None
) -> Vector | None:
    """The last b, or None if descent fails."""
    limit = MAX_STEPS if batch is None else MAX_BATCH_STEPS
    if steps > limit:
        raise ValueError(f"The limit is {limit} steps. Take fewer.")
    b, m = _start(problem, start), len(problem.y)
    row_batches = batches(range(m), m if batch is None else whole(batch, "batch"))
    is_batched = len(row_batches) > 1
    parts = [problem]  # what each step works on, in turn
    if is_batched:
        parts = [problem.part(rows) for rows in row_batches[: max(steps, 1)]]
    is_given = alpha is not None
    if not is_given:  # a course's cost may be a multiple of ours, and then so is its gradient
        alpha = min(safe_alpha(part.A, part.m) / part.times for part in parts)
    alpha = amount(alpha, "alpha", exact=True)
    if not steps:
        doc.heading("The given b")
        doc.maths("b", b)
        return b

    _show_start(doc, problem, b, alpha, batch if is_batched else None)
    if not is_given:
        doc.text("No `alpha` was given, so this is the safe one of the walkthrough's (38).")
    written = steps if steps <= ALL_WRITTEN else FIRST_FEW
    run = _costed(problem, _path(parts, b, alpha, exact=True), range(written + 1))
    _write_out(doc, problem, parts, row_batches, run, alpha)
    if steps > written:
        rest = _show_the_rest(doc, problem, parts, b, alpha, steps)
        if not rest:
            return None
        run |= rest
    _show_table(doc, problem, run)
    return fractions(run[steps][0])


def _start(problem: Problem, start: Data | None) -> Vector:
    p = len(problem.terms)
    b = as_fractions([0] * p if start is None else vector(start, "start"))
    if len(b) != p:
        raise ValueError(f"To start, give one b each for {', '.join(problem.terms)}.")
    return b


def _write_out(
    doc: Document,
    problem: Problem,
    parts: list[Problem],
    row_batches: Sequence[Sequence[int]],
    run: Run,
    alpha: Number,
) -> None:
    """The working of every step in the run."""
    is_batched = len(row_batches) > 1
    show_cost(doc, problem, run[0][0])
    for step in range(1, len(run)):
        (old_b, old_J), (b, J) = run[step - 1], run[step]
        doc.heading(f"Step {step}")
        k = (step - 1) % len(parts)
        if is_batched:
            first, last = row_batches[k][0] + 1, row_batches[k][-1] + 1
            which = f"row {first}" if first == last else f"rows {first} to {last}"
            doc.text(f"The batch is {which}, so the update has `m = {doc.number(parts[k].m)}`.")
        show_step(doc, parts[k], old_b, alpha)
        show_cost(doc, problem, b)
        if old_J < J and not is_batched:
            doc.text(DIVERGES)
            doc.warnings = [DIVERGES]


def _show_the_rest(
    doc: Document, problem: Problem, parts: list[Problem], b: Vector, alpha: Number, steps: int
) -> Run | None:
    """Take the whole run again in floats, from b, and say where it ends. None if it fails."""
    doc.heading(f"Steps {FIRST_FEW + 1} to {steps}")
    doc.text("These go the same way, so they are taken in floats and not written out.")
    doc.fractions = False
    is_batched = len(parts) > 1
    try:
        if is_batched:
            path = _path(parts, b, alpha, exact=False)
        else:
            path = _by_fit(problem, b, alpha, steps)
        run = _costed(problem, path, _steps_to_list(steps))
    except ValueError as refusal:
        doc.text("{}", str(refusal))
        if problem.times != 1 and not is_batched:
            doc.text(f"For your cost, divide those values of `alpha` by `{problem.times}`.")
        return None
    doc.maths("b", f"~ {doc.vector(run[steps][0])}")
    return run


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


def _steps_to_list(steps: int) -> set[int]:
    gap = 1
    while steps > MOST_LINES and steps > 100 * gap:
        gap *= 10
    return {*range(min(steps, 10)), *range(0, steps, gap), steps}


def _costed(problem: Problem, path: Iterator[Vector], shown: Collection[int]) -> Run:
    run = enumerate(islice(path, max(shown) + 1))
    return {step: (b, problem.cost(fractions(b))) for step, b in run if step in shown}


def _path(parts: list[Problem], b: Vector, alpha: Number, exact: bool) -> Iterator[Vector]:
    """b at the start and after each step, which takes the next of the parts."""
    for part in cycle(parts):
        yield b
        b = part.step(b if exact else list(map(float, b)), alpha)
        if not (exact or all(abs(b_j) < BLOWN_UP for b_j in b)):
            raise ValueError("The steps grow without end. Use a smaller alpha, or z-scores.")


def _by_fit(problem: Problem, b: Vector, alpha: Number, steps: int) -> Iterator[Vector]:
    """The same path by `fit`, which is faster.

    Its ridge penalises every column but the first. So a column that is not `charged` goes first.
    X is already the whole design, so its feature map is just `list`.
    """
    y, has_free_column = list(map(float, problem.y)), not all(problem.charged)
    order = sorted(range(len(b)), key=lambda j: problem.charged[j])
    options: Any = {"solver": "gd", "alpha": problem.times * alpha, "steps": steps}
    options.update(problem.weighting, ridge=problem.our_ridge, start=[b[j] for j in order])
    X = [[x[j] for j in order] for x in problem.X]
    descent = fit(X, y, features=list, intercept=has_free_column, **options).descent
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
