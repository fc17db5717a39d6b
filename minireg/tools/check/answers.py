"""Code judged by its answers: each is looked up in the catalogue, on problems of several sizes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from .fitting_mistakes import REMARKS, histories, ways
from .problems import ARGUMENTS, LONG, OF_THEIR_OWN, POWERS, PROBES, SHORT, SQUARE, TWO, Call
from .process import Outcome, Process
from .trials import COEFFICIENTS, FLAT, LISTS, ONES, Trial
from .verdicts import Verdict, is_known, judge
from .views import PREDICTIONS, REFITTED, WHOLE, View, views

SECOND = r"(?<!shape)\[(:, )?1[],]"  # as in b[1]
AXIS = "Check the axis of each sum and mean."
INTEGERS = (
    "It works on floats, but not on an array of integers, which cannot hold a fraction: whatever "
    "you store there is truncated. Start from np.array(..., dtype=float)."
)


class Examiner:
    """Calls code in one way. `excused` are the slips that are right by this file's cost."""

    def __init__(self, trial: Trial, process: Process, excused: list[str]) -> None:
        self.trial, self.process, self.excused = trial, process, excused
        self.subject = trial.subject

    def call(self, problem: Call, number: type = float) -> Outcome:
        return self.process.call(self.trial.job(problem, number))

    def calls(self, problems: list[Call], number: type = float) -> list[tuple[Call, Outcome]]:
        """Code that crashes on more inputs, or picks out b[1], is not meant for more."""
        trial, found = self.trial, []
        is_fixed = trial.form == FLAT or bool(re.search(SECOND, self.subject.code))
        is_fixed = "M" not in trial.roles if trial.inputs == POWERS else is_fixed
        for problem in problems:
            is_wider = len(problem.get("b", ())) > len(PROBES[trial.inputs]["b"])
            is_optional = is_wider and trial.inputs != TWO and not self.subject.in_order
            if not (is_optional and is_fixed):
                outcome = self.call(problem, number)
                found += [] if is_optional and "error" in outcome else [(problem, outcome)]
                if outcome.get("error") == "Stopped":
                    break
        return found

    def views(self, kind: str, outcome: Outcome) -> list[View]:
        """Where its answer may stand. A class that predicts is judged by that first."""
        parts = {n: v for n, v in outcome["parts"].items() if n not in PREDICTIONS[0] + REFITTED[0]}
        if kind in ("cost", "predict", "r_squared", "solve"):
            return [WHOLE, *(View((name,)) for name in parts if name.startswith("item"))]
        found = views(parts, len(PROBES[self.trial.inputs]["b"]), self.trial.form != ONES)
        return [*[PREDICTIONS] * self._predicts(kind), *found, WHOLE]

    def _predicts(self, kind: str) -> bool:
        return bool(self.subject.predictor) and kind in ("fit", "descent")

    def known(self, kind: str, problem: Call, outcome: Outcome) -> Iterator[Verdict]:
        """A verdict for each view in which this outcome is a known answer, right or wrong."""
        call, slack = self._arguments(kind, problem), self._slack(kind, problem)
        for view in self.views(kind, outcome):
            if is_known(kind, view == PREDICTIONS, call, view.narrowed(outcome), slack):
                verdict = self.verdict(kind, view, LONG if problem in LONG else [])
                if verdict.passed and self._predicts(kind) and view != PREDICTIONS:
                    verdict = self.verdict(kind, PREDICTIONS, LONG if problem in LONG else [])
                    verdict.fits_rightly = True
                yield verdict

    def at_the_end(self) -> Iterator[Verdict]:
        """The same for where it settles, given steps enough."""
        outcome = self.call(LONG[0])
        if "parts" in outcome:
            yield from self.known("fit", LONG[0], outcome)

    def _slack(self, kind: str, problem: Call) -> float:
        is_rounded = "round(" in self.subject.code and kind not in ("step", "descent", "descend")
        return 3e-3 if is_rounded or problem in LONG else 1e-5 if kind == "fit" else 1e-7

    def _arguments(self, kind: str, problem: Call) -> Call:
        """In the catalogue's order. A descent that is given no start is taken to start at zero."""
        if kind == "descent" and not COEFFICIENTS.intersection(self.trial.roles):
            problem = problem | {"b": [0.0] * len(problem["b"])}
        if kind == "z_scores" and self.trial.form == FLAT:
            return {role: [row[:1] for row in rows] for role, rows in problem.items()}
        return {role: problem[role] for role in ARGUMENTS[kind].split()}

    def verdict(self, kind: str, view: View, problems: list[Call], number: type = float) -> Verdict:
        """As this kind of thing, on these problems or else the usual ones."""
        in_order, inputs = self.subject.in_order, self.trial.inputs
        usual = [SQUARE] * bool(in_order) + SHORT[inputs] + [PROBES[inputs]] * (number is float)
        posed, got = zip(*self.calls(problems or OF_THEIR_OWN.get(kind, usual), number))
        calls, seen = [self._arguments(kind, p) for p in posed], list(map(view.narrowed, got))
        excused: Any = REMARKS if kind == "cost" and not in_order else self.excused
        slack = self._slack(kind, posed[0])
        verdict = judge(kind, ways(kind, view == PREDICTIONS), calls, seen, excused, slack)
        verdict = self.trial.described(verdict, kind, str(view))
        narrow = sum(len(problem.get("b", ())) == 2 for problem in posed)
        if not (verdict.passed or in_order or inputs) and verdict.right == narrow > 0:
            why = verdict.mistake or f"It is right with one input, but not with two. {AXIS}"
            return replace(verdict, mistake=why, is_sure=True)
        if verdict.passed and (in_order or kind == "solve") and self.trial.holder != LISTS:
            whole = verdict if number is int else self.verdict(kind, view, problems, int)
            return whole if whole.passed else replace(whole, mistake=INTEGERS, is_sure=True)
        items = [name for name in got[0].get("parts", ()) if name.startswith("item")]
        for name in items if verdict.passed and kind == "descent" and view != PREDICTIONS else ():
            history = [View((name,)).narrowed(outcome) for outcome in got]
            costs = judge("costs", histories(verdict.way), calls, history, REMARKS, 1e-7)
            if costs.mistake:
                why = f"b is right, but its costs are not. {costs.mistake}"
                return replace(costs, mistake=why, read=verdict.read, kind=kind, is_sure=True)
        return verdict
