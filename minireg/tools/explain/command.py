"""`minireg explain`: take the points from a table or from the options, and print the working."""

from argparse import Namespace
from typing import Any

from ...engine import fit
from ..fit.validation import Validator
from ..options import level, model_options, wants_validation
from ..rules import BESIDE_GIVEN, EXPLAIN, check
from ..terminal import note, working
from .document import Document
from .folds import show_folds
from .points import Points, numbers
from .solution import solution
from .summaries import explain_summaries

PASSED_ON = "solver alpha steps batch z_scores scale_terms design ones cost stats markdown"
UNSET: dict[str, Any] = {"names": None, "indicators": (), "sample_weight": None, "sigma": None}


def run(options: Namespace) -> None:
    if options.summaries:
        return _from_summaries(options)
    descends = (options.start, options.alpha, options.steps, options.batch) != (None,) * 4
    if descends and "--solver" not in options.given:
        options.solver = "gd"
    check(options, EXPLAIN)
    keywords = model_options(options)
    has_inputs = options.file or options.x
    if not has_inputs:
        options.degree = 0
    with working("Working") as stage:
        points = Points(options)
        X, y, degree, ridge = points.X, points.y, options.degree, options.ridge
        keywords.update(points.keywords)
        validation = Document(options.markdown)
        if wants_validation(options):
            degree, ridge = _validate(validation, options, points, keywords, stage)
        if points.rounded and not ridge and options.solver == "normal":
            # Fractions would take rounding for a difference between columns. `fit` refuses that.
            own = {**keywords, "intercept": options.intercept and not options.design}
            fit([list(map(float, x)) for x in X], list(map(float, y)), degree, **own)
        keywords.update({name: getattr(options, name) for name in PASSED_ON.split()})
        keywords.update(start=options.start and numbers(options.start, "--start"), at=points.at)
        keywords.update(X=X if has_inputs else None, y=y, degree=degree, ridge=ridge)
        answer, worked = solution(Namespace(**UNSET | keywords, level=level(options)))
    ones = [j for j, column in enumerate(zip(*X), 1) if set(column) == {1}]
    if options.design and ridge and ones and not options.ones and (ones[0] > 1 or len(X[0]) == 1):
        note(
            f"Ridge charges the ones in column {ones[0]}: it spares them only if they stand before "
            "the other columns. Courses differ, so add --ones spare or --ones charge."
        )
    if options.exact and not points.rounded:
        note("explain always works in fractions where it can, so --exact changes nothing here.")
    if not options.scale:
        note("explain scales only with --z-scores, so --no-scale changes nothing here.")
    answer.include(validation)
    print(answer, worked, sep="\n", end="")


def _from_summaries(options: Namespace) -> None:
    """--stats is allowed, though the statistics come without it."""
    idle = options.given - BESIDE_GIVEN
    if options.file or idle:
        what = "A table" if options.file else min(idle)
        raise ValueError(f"{what} cannot go with --given, which has no rows. Drop one of them.")
    at = [numbers(words, "--at") for words in options.at or []]
    text = explain_summaries(options.summaries, at, level(options), options.markdown, options.exact)
    print(text, end="")


def _validate(
    doc: Document, options: Namespace, points: Points, keywords: dict[str, Any], stage: Any
) -> tuple[int, Any]:
    """The degree and λ to work with."""
    keywords = {**keywords, "scale": not options.ridge}  # ridge as it is on paper
    targets = list(map(float, points.y))
    validator = Validator(options, points.X, targets, keywords, stage, points.groups, points.times)
    choice = validator.choose()
    if "--seed" in options.given and validator.takes_each:
        note("Leave-one-out holds back everything in turn, so --seed changes nothing here.")
    is_a_choice = "auto" in (options.degree, options.ridge)
    title = f"The {choice.of}" if is_a_choice else "Validation"
    doc.heading(f"{title}, by {validator.method}")
    if options.group:
        doc.text("Rows with the same {} stay together.", options.group)
    doc.code(str(choice) if is_a_choice else choice.table(mark=""))
    show_folds(doc, points.X, points.y, validator.splits(), choice, **keywords)
    return choice.degree, choice.ridge
