"""What a function or a class is meant to be, read from the names of its parameters.

A name is split into words, and takes the first role that has one of them. The roles say what the
function can be. Its own name only chooses among those, as between a cost and a gradient.
"""

import ast
import inspect
import re
from typing import Any, NamedTuple

from ... import one_page
from .script import Script

ROLES = {
    "cost": r"(cost|loss)_(func\w*|fn)",  # these three are given the file's own functions
    "gradient": r"grad\w*_(func\w*|fn)",
    "predict": r"(predict\w*|hypothesis)_(func\w*|fn)",
    "penalty": r"lam|lambda?|lmbda|l_[12]|reg|regulari\w+|penalty",
    "tolerance": "tol|tolerance|eps|epsilon|threshold|precision",
    "alpha": r"alpha|lr|eta|gamma|l?rate|learning\w*|step_?size",
    "steps": r"n?iter\w*|n?epochs?|n?steps",
    "D": "(n|num)_(features|inputs)|dim",
    "y_hat": r"y?hat|y?pred\w*|fitted",
    "b0": "bias|intercept|c|(b|w|theta|beta)_0",
    "b": r"b|w|thetas?|betas?|θ|β|weights?|coef\w*|param\w*|slope",
    "X": "x[sb]?|features|inputs|design|rows|data",
    "y": "ys?|targets?|labels|actual|truth|outputs",
    "m": "m|(n|num)_samples",
}


class Kind(NamedTuple):
    title: str
    words: str  # one of which its name would have
    needs: str  # roles
    takes: str = ""


FITTING = r"fit|train|ols|normal|squares|regress\w*|closed|descent|gd"
KINDS = {
    "predict": Kind("predictions", r"predict\w*|hypothesis|h|forward", "X b"),
    "cost": Kind("a cost", "cost|loss|j|mse|mean_squared?", "y", "X b y_hat"),
    "gradient": Kind("a gradient", r"grad\w*|deriv\w*", "X y b"),
    "step": Kind("one step", "step|update|descent", "X y b alpha"),
    "descent": Kind("a whole descent", FITTING, "X y alpha steps", "b"),
    "solve": Kind("a solver of A b = c", r"solve|gauss\w*|eliminat\w+", "A c"),
    "r_squared": Kind("R^2", "r_2|r_?squared?|determination", "y y_hat"),
    "fit": Kind("a least-squares fit", FITTING, "X y", "b alpha steps"),
}
ANY_KIND = {"cost", "gradient", "predict", "penalty", "tolerance", "D", "m", "b0"}
OTHER_TASKS = (
    r"plot|draw|show|print|save|test|check|split|logistic|classifier|entropy|ridge|lasso|poly\w*"
    r"|sse|rss|root|rmse|mae|absolute|l_1|adj\w*|numeric\w*"
)
OTHER_METHODS = (
    r"sgd|stochastic|shuffle|permutation|randint|choice|batch_size|mini\w*|momentum|velocity|adam"
    r"|decay|clip|sigmoid|exp|log|sign|huber|weighted|neighbou?rs|degree|tol|tolerance|std|sqrt|eye"
)
# Signs of code for exactly k coefficients, as b[1], zeros(2), [0, 0] and b0, b1 = b are for two.
WIDTH = r"(?<!shape)\[(:, )?{last}(, 0)?\]|(zeros|ones|randn?|range|reshape)\(+{k}[,)]"
WIDTH += r"|[\[(]0\.?0?(, 0\.?0?){{{last}}}[\])]|\w+(, \w+){{{last}}}\)? = \w+\n"
USUAL_NAMES = "Use names such as X, y, b, alpha and steps, or give a default"
Reasons = dict[str, str]  # for each thing that is not checked, why not


class Reading(NamedTuple):
    name: str
    kinds: list[str]
    stages: list[dict[str, str]]  # each parameter's role; a class has three calls
    uses: list[str]  # the names in its code
    in_order: bool = False  # as in the template: one layout, J as its cost, no argument changed
    sure: bool = True  # its name says what it is for
    outside: tuple[str, ...] = ()  # the globals that are set for it, as if they were parameters
    width: int = 0  # how many coefficients it seems to be written for, if that is fixed

    @property
    def roles(self) -> dict[str, str]:
        return {role: name for stage in self.stages for name, role in stage.items()}

    @property
    def is_class(self) -> bool:
        return len(self.stages) > 1

    @property
    def descends(self) -> bool:
        return any(role(name) in ("alpha", "steps") for name in self.uses)

    def in_words(self, kind: str) -> str:
        if self.in_order:
            given = ", ".join(name for name in self.roles.values() if name not in self.outside)
            return f"{kind}({given}), as in the template"
        words = {"b": "slopes" if "b0" in self.roles else "b", "b0": "intercept"}
        roles = {n: words.get(r, r) for stage in self.stages for n, r in stage.items()}
        roles = {"the global " * (n in self.outside) + n: r for n, r in roles.items()}
        title = "a model, judged by its predictions" if self.is_class else KINDS[kind].title
        return f"{title}; " + ", ".join(n if n == r else f"{n} as {r}" for n, r in roles.items())


def says(name: str, words: str) -> bool:
    """
    >>> says("numIters", "iters"), says("theta0", "theta_0"), says("beta", "eta")
    (True, True, False)
    """
    split = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)", "_", name).lower()
    return bool(re.search(f"(^|_)({words})(_|$)", split))


def role(name: str) -> str | None:
    return next((role for role, words in ROLES.items() if says(name, words)), None)


def _roles(parameters: dict[str, bool]) -> dict[str, Any]:
    roles = {name: role(name) for name in parameters}
    if [name.lower() for name in parameters] in (["a", "b"], ["a", "c"]):
        return dict(zip(parameters, "Ac"))
    unknown = [name for name in roles if parameters[name] and not roles[name]]
    if len(unknown) == 1 and "y" in roles.values() and "X" not in roles.values():
        roles[unknown[0]] = "X"
    # Beside w or m, a plain b is the intercept. With no slopes beside it, theta0 is the start.
    intercepts = [n for n in roles if roles[n] == "b0" or re.fullmatch(r"(\w+_)?b(_\D+)?", n)]
    intercepts = [n for n in intercepts if roles[n] in ("b", "b0")]
    slopes = [n for r in ("b", "m") for n in roles if roles[n] == r and n not in intercepts]
    if intercepts:
        roles.update({intercepts[0]: "b0", slopes[0]: "b"} if slopes else {intercepts[0]: "b"})
    return roles


def _filled(parameters: dict[str, bool], allowed: set[str]) -> dict[str, str]:
    """The parameters that can be given a value. The others must have defaults."""
    filled: dict[str, str] = {}
    for name, role in _roles(parameters).items():
        if role in allowed and role not in filled.values():
            filled[name] = role
    if unknown := " and ".join(n for n in parameters if parameters[n] and n not in filled):
        raise ValueError(f"there is no telling what to give as {unknown}. {USUAL_NAMES}")
    return filled


def read_file(
    found: dict[str, Any], names: dict[str, str], script: Script
) -> tuple[dict[str, Reading], Reasons]:
    """A reading of each thing that has one. `names` maps the eight to the file's own names."""
    readings, unread = {}, {}
    wanted = {ours: name for ours, name in names.items() if name in found}
    for name in found:
        if found[name]["own"] and name[0] != "_" and name not in names.values():
            if name in names:
                unread[name] = f"--as puts {names[name]} in its place"
            else:
                wanted[name] = name
    for key, name in wanted.items():
        try:
            readings[key] = _with_globals(name, found[name], key if key in names else None, script)
        except ValueError as reason:
            unread[name] = str(reason)
    return readings, unread


def _with_globals(name: str, found: dict[str, Any], ours: str | None, script: Script) -> Reading:
    """The count of rows, the rate and the count of steps may stand outside the code."""
    taken = {r for stage in found["stages"] for r in _roles(stage).values()} - {"m"}
    outside = {n: "m" if script.counts_rows(n) else role(n) for n in script.globals_of(name)}
    settings = {n: False for n, r in outside.items() if r in {"alpha", "steps"} - taken}
    first, *rest = found["stages"]
    reading = _read(name, found | {"stages": [first | settings, *rest]}, ours)
    rows = {
        n: "m" for n, r in outside.items() if r == "m" and script.variables[n] not in ("0", "0.0")
    }
    stages = [reading.stages[0] | rows, *reading.stages[1:]]
    code = "\n".join(map(ast.unparse, script.code_of(name)))
    width = max((k for k in (2, 3) if re.search(WIDTH.format(k=k, last=k - 1), code)), default=0)
    given = tuple(n for n in [*settings, *rows] if n in stages[0])
    return reading._replace(stages=stages, outside=given, width=width)


def _read(name: str, found: dict[str, Any], ours: str | None) -> Reading:
    """`ours` is the one of the eight that it stands for. A ValueError says why there is none."""
    if not ours and says(name, OTHER_TASKS):
        raise ValueError("its name says that it has another task")
    if found["class"]:
        return _read_class(name, found["stages"], found["uses"])
    return _read_function(name, found["stages"][0], found["uses"], ours)


def _read_class(name: str, parameters: list[dict[str, bool]], uses: list[str]) -> Reading:
    allowed = {"X", "y", "alpha", "steps", "penalty", "tolerance", "D"}
    stages = [_filled(stage, allowed) for stage in parameters]
    roles = {role for stage in stages for role in stage.values()}
    if len(stages) < 3 or not roles >= {"X", "y"} or not stages[2]:
        raise ValueError("a class needs fit(X, y) and predict(X)")
    kinds = ["descent", "fit"] if roles >= {"alpha", "steps"} else ["fit"]
    return Reading(name, kinds, stages, uses)


def _read_function(name: str, parameters: dict[str, bool], uses: list[str], ours: Any) -> Reading:
    if ours:
        template = list(inspect.signature(getattr(one_page, ours)).parameters)
        plain = Reading(name, [ours], [dict(zip(template, template))], uses, True)
        if list(parameters) in (template, []):
            return plain
    roles = set(_roles(parameters).values())
    required = {role for name, role in _roles(parameters).items() if parameters[name]}
    fitting = {}
    for kind, (_, _, needs, takes) in KINDS.items():
        allowed = {*needs.split(), *takes.split()} | ANY_KIND
        complete = kind != "cost" or roles >= {"X", "b"} or "y_hat" in roles
        if complete and roles >= set(needs.split()) and required <= allowed:
            fitting[kind] = _filled(parameters, allowed)
    if "step" in fitting:  # a gradient has no use for a rate, whatever it is called
        fitting.pop("gradient", None)
    named = [kind for kind in fitting if says(ours or name, KINDS[kind].words)]
    if "descent" in fitting:
        named = ["descent", "fit"]
    elif ours in fitting:
        named = [ours]
    if kinds := named or [kind for kind in fitting if kind != "fit"]:
        return Reading(name, kinds, [fitting[kinds[0]]], uses, sure=bool(named))
    # One of the eight, under names that say nothing, is given its arguments in order.
    if ours and sum(parameters.values()) <= len(template) <= len(parameters):
        clash = any(role(a) not in (None, role(b)) for a, b in zip(parameters, template))
        if not clash or name != ours or ours in ("polynomial", "solve", "z_scores"):
            return plain
    if ours:
        raise ValueError(f"its parameters do not fit {ours}({', '.join(template)})")
    _filled(parameters, set(ROLES))  # which names the parameter that has no role, if there is one
    raise ValueError("its name and parameters are not those of anything that check knows")
