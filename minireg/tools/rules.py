"""Which options need or exclude which, and what to say of each.

A rule is (options, when, message). It refuses if one of the options was given and `when` holds, and
{} in its message is that option. A rule that names no option is always tried.
"""

from argparse import Namespace
from collections.abc import Callable, Iterable

from ..features import Fourier
from .options import wants_validation

Rule = tuple[str, Callable[[Namespace], object], str]

COSTS = ("half-mean", "mean", "half-sum", "sum")
READING = (
    "--header --decimal --separator --missing --real --skip --keep --category --case --dates "
    "--first-year --clock --time-unit --encoding"
)
BESIDE_GIVEN = {"--given", "--at", "--level", "--stats", "--markdown", "--exact"}


def check(options: Namespace, rules: Iterable[Rule]) -> None:
    """`options.given` has the names of those that were given."""
    for names, when, message in rules:
        given = [name for name in names.split() if name in options.given]
        if (given or not names) and when(options):
            raise ValueError(message.format(*given))


def _is_scaled(o: Namespace) -> bool:
    return bool(o.z_scores or o.scale_terms)


def _differs_from_fit(o: Namespace) -> bool:
    """z-scores change the fit only under ridge, or with no intercept."""
    moved = _is_scaled(o) and (o.ridge or not o.intercept)
    return bool(moved or o.design or o.scale_terms or o.ones or "sum" in o.cost)


NEGATIVE = "{} cannot be negative. Remove the minus sign."
# fmt: off
MODEL: list[Rule] = [
    ("--fourier --period", lambda o: None in (o.fourier, o.period),
        "--fourier and --period go together, as in --fourier 2 --period 12."),
    ("--alpha --steps", lambda o: o.solver == "normal",
        "--alpha and --steps belong to gradient descent. Add --solver gd."),
    ("--max-degree", lambda o: o.degree != "auto" and "--html" not in o.given,
        "--max-degree belongs to --degree auto. Add it."),
    ("--level", lambda o: not o.stats, "--level sets the intervals of --stats. Add it."),
    ("--alpha", lambda o: o.alpha < 0, NEGATIVE),
    ("--ridge", lambda o: o.ridge != "auto" and o.ridge < 0, NEGATIVE),
    ("--period", lambda o: o.period < 0, NEGATIVE),
]
FIT: list[Rule] = [
    ("--exact", lambda o: o.fourier is not None,
        "Sines are not fractions, so --exact cannot go with --fourier. Drop one."),
    ("--name", lambda o: not o.export, "--name names an exported function. Add --export."),
    ("--predict --stats", lambda o: o.export,
        "--export prints only the source. Run {} on its own."),
    ("--predict", lambda o: o.file == o.predict == "-",
        "Standard input can be read only once. Put one of the tables in a file."),
    *MODEL,
]
EXPLAIN: list[Rule] = [
    *MODEL,
    ("", lambda o: bool(o.file) == bool(o.y) or (o.x and not o.y),
        "Give either a table with --target, --given, or points: --x 1 2 3 --y 2 4 6."),
    (f"--target {READING} --group", lambda o: not o.file,
        "{} is for a table, not for typed points. Give a table, or drop it."),
    ("--features --at", lambda o: not (o.file or o.x), "{} needs an input. Add --x, or drop it."),
    ("--start --batch", lambda o: o.solver == "normal",
        "{} belongs to gradient descent. Use --solver gd, or drop it."),
    ("--alpha --batch", lambda o: o.steps == 0,
        "{} does nothing in 0 steps. Take a step, or drop it."),
    ("--seed", lambda o: not wants_validation(o),
        "{} shares out the rows for validation. Add --folds, or drop it."),
    ("--exact", lambda o: o.fourier, "{} cannot go with sines. Drop --fourier, or drop it."),
    ("--design", lambda o: not o.intercept,
        "--design adds no ones, so --no-intercept has none to remove. Drop one."),
    ("--no-scale", _is_scaled, "z-scores scale the inputs, which --no-scale forbids. Drop one."),
    ("", lambda o: wants_validation(o) and _differs_from_fit(o),
        "Validation takes the model as fit builds it. Run it on its own."),
    ("--y", lambda o: not o.x and (o.degree or o.fourier or not o.intercept),
        "With --y alone the model is a constant. Add --x for anything more."),
]
SOLVERS = "solver must be 'normal', or 'gd' with any of alpha, steps, start, batch."
Z_SCORES = "z-scores are 'sample' or 'population', and never go with Fourier terms."
CONSTANT = "With y alone the model is a constant. Give inputs for anything more."
QUESTION: list[Rule] = [  # for the arguments of `explain`, from Python or from the command
    ("features", lambda o: not isinstance(o.features, Fourier),
        "explain takes polynomial or Fourier features. Pass your own as X."),
    ("", lambda o: o.solver not in ("normal", "gd"), SOLVERS),
    ("alpha steps start batch", lambda o: o.solver == "normal", SOLVERS),
    ("z_scores", lambda o: o.z_scores not in ("sample", "population"), Z_SCORES),
    ("features", _is_scaled, Z_SCORES),
    ("", lambda o: o.cost not in COSTS, f"cost must be one of {', '.join(COSTS)}."),
    ("", lambda o: o.design and (o.features or o.degree not in (None, 1)),
        "Columns that are already X take no degree or Fourier terms. Drop those."),
    ("", lambda o: o.stats and o.solver == "gd",
        "Standard errors are for the least-squares b. Use the normal solver."),
    ("ones", lambda o: o.ones not in ("charge", "spare") or not o.ridge,
        "The ones are set to 'charge' or 'spare' only under ridge. Add ridge."),
    ("features z_scores at", lambda o: o.X is None, CONSTANT),
    ("", lambda o: o.X is None and (o.degree or o.scale_terms or o.design or not o.intercept),
        CONSTANT),
]
# fmt: on
