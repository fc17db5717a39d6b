"""What there is to try in a file, and how likely each of its names is to stand for each role.

A role's price is how unlikely it is. Prices only order the search, with one exception: a name that
says degree is never taken for another count.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from .problems import ARGUMENTS
from .script import Script, free, variables

OUTSIDE, MAKING, CALLING = range(3)  # a global, a parameter of a class, and one of the call
AGAINST = 4  # the price of a role that goes against a name, or against how it is used
USUAL = ["X", "y", "b", "intercept", "slopes", "alpha", "steps", "points", "y_hat"]
RARE = ["M", "m", "zero", "b reversed", "b2", "A", "c"]
COUNTS = {"steps", "M", "m", "D"}
SCALARS = {*COUNTS, "alpha", "zero", "intercept", "b2"}
RATE = r"alpha|lr|eta|gamma|l?rate|learn\w*|step_?size"
HINTS = {  # the words of a name, and the roles that they suggest
    r"lam|lambda?|lmbda|l_[12]|reg|regulari\w+|penalty|decay|tol\w*|eps\w*|thresh\w*": ["zero"],
    RATE: ["alpha"],
    r"n?iter\w*|n?epochs?|n?steps": ["steps"],
    r"deg|degree|order": ["M"],
    r"(n|num)_(features|inputs)|dim": ["D"],
    r"y?hat|y?pred\w*|fitted": ["y_hat"],
    r"bias|intercept|(b|w|theta|beta)_0": ["intercept", "b"],
    r"w|thetas?|betas?|θ|β|weights?|coef\w*|param\w*|slope": ["b", "slopes", "b reversed", "b2"],
    r"b": ["b", "intercept", "slopes", "c"],
    r"points|data\w*|df": ["points", "X"],
    r"t?x(s|b|points)?|features|inputs|design": ["X"],
    r"y(s|points)?|targets?|labels|actual|truth": ["y"],
    r"m": ["slopes", "m", "M"],
}
FITTING = r"fit|train\w*|ols|normal|squares|regress\w*|closed|descen[dt]|gd"
NAMED = {  # the words by which a function says what it is
    "predict": r"predict\w*|hypothesis|h|forward",
    "cost": r"cost|loss|j|mse|mean_squared?",
    "gradient": r"grad\w*|deriv\w*",
    "step": r"step|update|descent",
    "descent": FITTING,
    "fit": FITTING,
    "solve": r"solve|gauss\w*|eliminat\w+",
    "r_squared": r"r_2|r_?squared?|determination",
}
OTHER_TASKS = (
    r"plot\w*|draw|show|print|save|test|check|split|logistic|classifier|entropy|ridge|lasso|tree"
    r"|knn|root|rmse|mae|absolute|l_1|adj\w*|numeric\w*"
)
OTHER_METHODS = (
    r"sgd|stochastic|shuffle|permutation|rand(int|range)|choice|batch_size|momentum|velocity|adam"
    r"|sigmoid|logistic|huber|weighted|ridge|lasso|lam|penalty|normali\w+|scal\w+"
    r"|^(clip|exp|log|sign|std|sqrt|eye|identity|max|sample)$"
)
# Code that fits updates something by a product, or solves.
UPDATE = r"\b([\w.]+)(\[[^=]*\])? (-=|= \1\S* -) .*\*|\b(alpha|lr|\w*rate|0\.[01]\d*) \*"
SOLVING = r"(lstsq|solve|inv)\("
ROWS = r"(float\()?(len\((?!theta|w|b|feat|col)[\w.]+\)|[\w.]+\.(shape\[0\]|size))\)?"


class Slot(NamedTuple):
    """A name that can be given a value. The role "" leaves it as it is, and "f()" gives it f."""

    stage: int
    name: str
    prices: dict[str, int]


@dataclass(eq=False)
class Subject:
    """A function, a method or a loop. `nodes` has its own code, and then all that it calls."""

    name: str
    nodes: list[ast.stmt]
    said: set[str]  # the kinds that its name claims
    slots: Sequence[Slot] = ()
    in_order: str = ""  # its kind, if it is called as the template is: J is then its cost
    method: str = ""
    is_bound: bool = False  # the method needs an object
    predictor: str = ""  # the method of that object which predicts
    line: int = 0  # of a loop

    def __post_init__(self) -> None:
        texts = [re.sub(r'(?s)""".*?"""', "", ast.unparse(node)) for node in self.nodes]
        self.own_code, self.code = "".join(texts[:1]), "\n".join(texts)
        self.words = re.findall(r"\w+", re.sub(r"'.*?'", "", self.code))
        self.other_method = next((word for word in self.words if says(word, OTHER_METHODS)), "")
        self.fits = bool(re.search(f"{UPDATE}|{SOLVING}", self.own_code))
        self.may_fit = "fit" in self.said


def says(name: str, words: str) -> bool:
    """
    >>> says("numIters", "iters"), says("theta0", "theta_0"), says("beta", "eta")
    (True, True, False)
    """
    split = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)", "_", name).lower()
    return bool(re.search(f"(^|_)({words})(_|$)", split))


def _prices(name: str, is_needed: bool, code: str, functions: list[str]) -> dict[str, int]:
    def is_used(pattern: str) -> bool:
        return bool(re.search(pattern.replace("_", rf"(?<![\w.])(self\.)?{name}\b"), code))

    hinted = next((roles for words, roles in HINTS.items() if says(name, words)), [])
    prices = {role: (role in RARE) + (not is_needed) for role in USUAL + RARE}
    if hinted:
        prices = {role: int(role not in (hinted[0], *USUAL)) for role in hinted}
        prices |= {role: AGAINST for role in USUAL + RARE if role not in hinted}
    if is_used(r"range\((\w+, )?_"):
        prices |= dict.fromkeys(set(prices) - COUNTS, AGAINST)
    if is_used(r"_(\[|\.shape|\.T)|(len\(|in )_"):
        prices |= dict.fromkeys(SCALARS.intersection(prices), AGAINST)
    if hinted == ["M"]:  # as a count of terms, it would hide a power that is lost
        prices = {role: price for role, price in prices.items() if role not in COUNTS - {"M"}}
    if is_used(r"_\("):
        alike = sorted(functions, key=lambda f: -SequenceMatcher(None, name, f).ratio())
        prices = {f + "()": min(k, 1) for k, f in enumerate(alike)}
    elif is_used(r"_\.append") and not hinted:
        prices = {"a list": 0}
    elif len(re.findall(rf"\b{name}\b", code)) == 1:  # it is never read
        prices["nothing"] = 0
    return prices if is_needed else {"": int(bool(hinted))} | prices


def _said(name: str, owner: str = "") -> set[str]:
    is_other = says(f"{owner}_{name}", OTHER_TASKS)
    return {kind for kind, words in NAMED.items() if says(name, words) and not is_other}


class Subjects:
    """`loaded` is what the process found in the file."""

    def __init__(self, script: Script, loaded: dict[str, Any]) -> None:
        self.script, self.found, self.set = script, loaded["found"], loaded["set"]
        self.variables = variables(script.statements)
        self.own = [name for name in script.definitions if name in self.found]
        self.functions = [name for name in self.own if not self.found[name]["methods"]]

    def every(self, names: dict[str, str]) -> dict[str, Subject]:
        """`names` maps the template's functions to the file's own."""
        found = {ours: self._function(n, ours) for ours, n in names.items() if n in self.found}
        for name in self.own:
            if name[0] != "_" and name not in [*names, *names.values()]:
                found |= {name: self._function(name)} if name in self.functions else {}
                found |= {f"{name}.{subject.method}": subject for subject in self._methods(name)}
        for line, (loop, body) in self.script.loops.items():
            name = self.script.where([line])
            if free(loop) & set(variables([loop])):  # it carries something from pass to pass
                subject = Subject(name, self.script.reached(loop), set(), line=line)
                known = variables(self.script.statements, line) | variables(body, line)
                found[name] = replace(subject, slots=self._globals(subject, known))
        return found

    def _function(self, name: str, ours: str = "") -> Subject:
        node, parameters = self.script.definitions.get(name), self.found[name]["parameters"]
        subject = Subject(name, self.script.reached(node) if node else [], _said(ours or name))
        slots, roles = self._slots(CALLING, parameters, subject), ARGUMENTS.get(ours, "").split()
        has_room = sum(parameters.values()) <= len(roles) <= len(parameters)
        is_never_searched = ours in ("polynomial", "z_scores")
        if ours and (list(parameters) == roles or (has_room and is_never_searched)):
            slots, subject.in_order = [Slot(CALLING, role, {role: 0}) for role in roles], ours
        subject.slots = slots and slots + self._globals(subject, self.variables)
        return subject

    def _methods(self, name: str) -> Iterator[Subject]:
        nodes, found = self.script.reached(self.script.definitions[name]), self.found[name]
        inside = [node for each in reversed(nodes) for node in ast.walk(each)]
        bodies = {node.name: node for node in inside if isinstance(node, ast.FunctionDef)}
        methods = {m: dict(p) for m, p in found["methods"].items() if m in bodies and m[1:2] != "_"}
        single = [m for m in methods if sum(methods[m].values()) == 2 and "predict" in _said(m)]
        for method in sorted(methods, key=lambda m: (m[0] == "_", not says(m, FITTING))):
            subject = Subject(name, [bodies[method], *nodes], _said(method, name), method=method)
            slots = self._globals(subject, self.variables)
            if methods[method].pop("self", False):
                subject.is_bound = True
                subject.predictor = min(single, key=lambda m: m != "predict", default="")
                slots += self._slots(MAKING, found["parameters"], subject)
            subject.slots = self._slots(CALLING, methods[method], subject) + slots
            yield subject

    def _slots(self, stage: int, is_needed: dict[str, bool], subject: Subject) -> list[Slot]:
        code = subject.own_code if stage == CALLING else subject.code + " ".join(["", *is_needed])
        others = [name for name in self.functions if name != subject.name]
        return [Slot(stage, n, _prices(n, is_needed[n], code, others)) for n in is_needed]

    def _globals(self, subject: Subject, known: dict[str, str]) -> list[Slot]:
        """The `known` variables that it reads. A loop needs those that have no value."""
        read = {name for node in subject.nodes for name in free(node)} - set(self.found)
        needs = {n: bool(subject.line) and n not in self.set for n in sorted(read & set(known))}
        return [
            slot._replace(prices={"m": 0}) if re.fullmatch(ROWS, known[slot.name]) else slot
            for slot in self._slots(OUTSIDE, needs, subject)
        ]
