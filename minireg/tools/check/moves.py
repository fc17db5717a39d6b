"""A descent that sets its own start, rate or scale is judged by its moves, against the gradient."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from typing import Any

from ... import one_page
from .answers import AXIS, Examiner
from .fitting_mistakes import AFTER_FIT, STEPS
from .problems import ONE, PROBES, TWO, Call
from .process import Outcome
from .subjects import Subject
from .trials import COEFFICIENTS
from .verdicts import Verdict, judge
from .views import REFITTED, views
from .watch import Parts

Descent = tuple[Verdict, Call]
NOT_THE_LAST_B = r"(?is)return \(?\w*(best|avg|cost|loss|err|mse)|(\w+)\.append.*return \(?\2\b"
LOST = "Its steps are right, but it does not return the b at which they end, scaled back or not."


def by_moves(examiner: Examiner, problem: Call, outcome: Outcome) -> Verdict | None:
    """None, unless some coefficient follows its own slope."""
    trial, found = examiner.trial, list(_descents(examiner, problem, outcome))
    if not found:
        return None
    verdict, end = max(found, key=lambda each: (each[0].passed, bool(each[0].mistake)))
    verdict = trial.described(verdict, "moves", "" if verdict.passed else "below is one move")
    if verdict.passed and examiner.subject.predictor and end["y"] == problem["y"]:
        asked = [{"X": end["X"][:3], "b": end["b"]}]
        predicts = judge("predict", AFTER_FIT, asked, [REFITTED.narrowed(outcome)], (), 1e-3)
        if not predicts.passed:
            read = f"{verdict.read}; its steps are right, but not its predictions for three rows"
            return replace(predicts, kind="moves", read=read)
    seems_lost = verdict.passed and _loses_its_fit(examiner.subject, problem, outcome, end)
    # A way of scaling back may hold only at the best fit.
    if seems_lost and not any(fit.passed for fit in examiner.at_the_end()):
        return replace(verdict, passed=False, mistake=LOST, outcome=outcome, is_sure=True)
    wider = [PROBES[TWO] | {"steps": problem["steps"]}] * (verdict.passed and trial.inputs == ONE)
    for problem, outcome in examiner.calls(wider):
        if not any(again.passed for again, _ in _descents(examiner, problem, outcome)):
            why = f"With one input its steps follow the gradient, but not with two. {AXIS}"
            return replace(verdict, passed=False, mistake=why, outcome=outcome, is_sure=True)
    return verdict


def _loses_its_fit(subject: Subject, problem: Call, outcome: Outcome, end: Call) -> bool:
    """Whether a function shows nothing, or returns coefficients that are not those of the `end`."""
    if subject.line or subject.method or re.search(NOT_THE_LAST_B, subject.own_code):
        return False
    if not outcome["parts"]:
        return outcome["value"] == "None" and not re.search(r"print|plot|plt|log", subject.code)
    unscale_y = one_page.normal_equations([[1, v] for v in end["y"]], problem["y"])
    y_hat = one_page.predict([[1, v] for v in one_page.predict(end["X"], end["b"])], unscale_y)
    right = end["b"], one_page.normal_equations(problem["X"], y_hat)
    returned = [view.of(outcome["parts"]) for view in views(outcome["parts"], len(end["b"]), True)]
    slack = 0.1 if "round(" in subject.code else 1e-6
    gaps = [math.dist(u, v) for u in returned for v in right if len(u) == len(v)]
    return min(gaps, default=0) > slack


def _descents(examiner: Examiner, problem: Call, outcome: Outcome) -> Iterator[Descent]:
    """A verdict for each way to see variables as X, y and b, and those three at the end."""
    paths: list[list[Parts]] = outcome["paths"]
    roles, returned, b = set(examiner.trial.roles), outcome["parts"], problem["b"]
    if COEFFICIENTS & roles and not outcome["has_cut"] and "steps" not in roles:  # one step
        paths = paths + [[{"b": b}, {"b": v.of(returned)}] for v in views(returned, len(b), True)]
    rates = list(map(float, re.findall(r"\b(0\.\d+|\de-\d+)", examiner.subject.code)))
    rates = [problem["alpha"]] * ("alpha" in roles) + rates
    for path in paths:
        first = path[0]
        kept = [n for n in first if all(len(parts.get(n, ())) == len(first[n]) for parts in path)]
        fixed = [first[n] for n in kept if all(parts[n] == first[n] for parts in path)]
        moving = {n: first[n] for n in kept if first[n] != path[1][n]}
        known = rates + [v[0] for v in fixed if len(v) == 1 and 0 < v[0] < 1]
        for X, y in _data(fixed, problem):
            for view in views(moving, len(X[0]), any_order=True):
                steps = [{"X": X, "y": y, "b": view.of(parts)} for parts in path]
                if verdict := _judged(steps[:4], known, examiner):
                    yield verdict, steps[-1]


def _data(fixed: list[list[float]], problem: Call) -> Iterator[tuple[Any, Any]]:
    """What was given, and what the code may have made of it by scaling it or adding columns."""
    X, y, m = problem["X"], problem["y"], len(problem["y"])
    designs, targets, ranks = [X], [y], sorted(range(m), key=y.__getitem__)
    for values in fixed:
        columns = [values[j :: len(values) // m] for j in range(len(values) // m)]
        design = [[1.0, *x] for x in zip(*[c for c in columns if len(set(c)) > 1])]
        if len(values) == m and sorted(range(m), key=values.__getitem__) == ranks:
            targets += [values] * (values not in targets)
        elif len(values) % m == 0 and 0 < len(columns) < 7 and design not in [[], *designs]:
            designs.append(design)
    return product(designs, targets)


def _judged(steps: list[Call], rates: list[float], examiner: Examiner) -> Verdict | None:
    """A coefficient's move, over the move that α = 1 would give it, is the α that it took."""
    taken = []
    for now, later in pairwise(steps):
        moves = zip(now["b"], later["b"], one_page.step(**now, alpha=1))
        taken.append([(b_j - new) / (b_j - full or math.nan) for b_j, new, full in moves])
    m = len(steps[0]["y"])
    multiples = list(product((1, 2, m, 2 * m), rates))  # which are right for one cost or another

    def place(alphas: Sequence[float]) -> int:
        near = [math.isclose(abs(alphas[0]), k * rate, rel_tol=1e-6) for k, rate in multiples]
        return [*near, True].index(True)

    def as_steps(alphas: Sequence[float]) -> Verdict:
        calls = [now | {"alpha": abs(alpha)} for now, alpha in zip(steps, alphas)]
        got = [{"given": call, "value": later["b"]} for call, later in zip(calls, steps[1:])]
        return judge("step", STEPS, calls, got, examiner.excused, 1e-13 + 1e-6 * abs(alphas[0]))

    steady = list(zip(*taken))
    if not all(map(_are_alike, taken)):  # if they are, the rate may well decay
        steady = [a for a in steady if _are_alike(a) and (a[1:] or place(a) < len(multiples))]
    if not steady:
        return None
    alphas = min(steady, key=place)
    verdict = as_steps(alphas)
    if verdict.passed and place(alphas) < len(multiples) and _are_alike(alphas):
        return as_steps([multiples[place(alphas)][1]] * len(alphas))  # to see whose cost it is
    may_be_meant = examiner.subject.other_method or len(steady) == len(taken[0])  # two rates
    return verdict if verdict.passed or verdict.mistake or not may_be_meant else None


def _are_alike(alphas: Sequence[float]) -> bool:
    return all(math.isclose(a, alphas[0], rel_tol=1e-6) and 0 < abs(a) < math.inf for a in alphas)
