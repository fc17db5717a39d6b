"""The search: call code in one way after another, until what it does is a known thing.

A wrong way of calling can make right code look mistaken. So a pass ends the search at once, while a
mistake stands only if no way that is nearly as likely gives a pass.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..mistakes import BROADCAST, CHANGED
from .answers import AXIS, Examiner
from .fitting_mistakes import INNOCENT, MISCOUNTS, NEVER_MOVES
from .moves import by_moves
from .problems import ONE, PROBES, SQUARE
from .process import Outcome, Process
from .trials import COEFFICIENTS, FRAMES, ONES, Trial
from .verdicts import Verdict
from .views import WHOLE

LEEWAY = 2  # how much dearer a way of calling may be than one that has shown a mistake
Tried = list[tuple[Examiner, Outcome]]


def search(
    trials: Iterable[Trial], process: Process, excused: list[str], effort: int
) -> tuple[Verdict | None, Tried]:
    """A verdict if there is one, and every call. Of the `effort`, a crash takes the least."""
    found: list[Verdict] = []
    tried: Tried = []
    last_price = 99
    for trial in trials:
        if effort < 0 or trial.price > last_price:
            break
        examiner = Examiner(trial, process, excused)
        outcome, verdicts = _tried(examiner)
        tried.append((examiner, outcome))
        found += verdicts
        if found and (best := max(found, key=_weight)).passed:
            return _unless_changed(best, trial, outcome), tried
        if outcome.get("error") == "Stopped" or any(verdict.is_sure for verdict in verdicts):
            break
        last_price = min(last_price, trial.price + LEEWAY) if found else last_price
        is_slow = outcome.get("paths") or trial.holder == FRAMES
        effort -= 10 if is_slow else 3 if "parts" in outcome else 1
    if not any(verdict.mistake not in (None, BROADCAST) for verdict in found):
        found += _at_the_end(tried)
    return max(found or _by_its_name(tried), key=_weight, default=None), tried


def _weight(verdict: Verdict) -> tuple[bool, bool, bool, int]:
    return verdict.passed, verdict.is_sure, verdict.mistake not in (None, BROADCAST), verdict.right


def _tried(examiner: Examiner) -> tuple[Outcome, list[Verdict]]:
    trial, subject = examiner.trial, examiner.subject
    if subject.in_order:
        verdict = examiner.verdict(subject.in_order, WHOLE, [])
        return verdict.outcome or verdict.example, [verdict]
    problem = PROBES[trial.inputs]
    outcome = examiner.call(problem)
    if outcome.get("error") == "ZeroDivisionError" and "steps" in trial.roles:
        problem = problem | {"steps": 1000}  # it may report at every tenth of them
        outcome = examiner.call(problem)
    if "error" in outcome:
        return outcome, []
    verdicts = []
    for kind in trial.kinds:
        for verdict in examiner.known(kind, PROBES[trial.inputs], outcome):
            if verdict.passed:
                return outcome, [verdict]
            if verdict.mistake == NEVER_MOVES and (subject.other_method or "zero" in trial.roles):
                continue  # its true rate may have been given the zero
            if verdict.is_sure or kind in subject.said or _is_telling(verdict):
                verdicts.append(verdict)
    if any(verdict.is_sure for verdict in verdicts):
        return outcome, verdicts
    moved = by_moves(examiner, problem, outcome) if "fit" in trial.kinds else None
    miscounts = [verdict for verdict in verdicts if verdict.mistake in MISCOUNTS]
    if moved and moved.passed and miscounts:  # each step is right, but not the whole
        return outcome, [replace(miscounts[0], is_sure=True)]
    return outcome, verdicts + ([moved] if moved else [])


def _is_telling(verdict: Verdict) -> bool:
    """Whether nothing but a slip in that kind of code would give this answer."""
    is_main = verdict.kind in ("cost", "gradient", "step", "descent")
    return verdict.fits_rightly or (is_main and verdict.mistake not in (None, *INNOCENT))


def _unless_changed(verdict: Verdict, trial: Trial, outcome: Outcome) -> Verdict:
    """Nothing may change the data that it is given, and the template must leave b alone too."""
    guarded = {"X", "y", "y_hat", "x", "train", "new", *["b"] * bool(trial.subject.in_order)}
    for slot, role in zip(trial.subject.slots, trial.roles):
        if slot.stage and role in guarded and slot.name in outcome["changed"]:
            why = CHANGED.format(slot.name)
            return replace(verdict, passed=False, mistake=why, outcome=outcome)
    return verdict


def _at_the_end(tried: Tried) -> Iterator[Verdict]:
    """Another method, such as momentum, is right if it ends at the least-squares fit."""
    ran = [(e, got) for e, got in tried if "parts" in got and "fit" in e.trial.kinds]
    iterative = [e for e, got in ran if got["has_cut"] or "steps" in e.trial.roles]
    for examiner in [e for e in iterative if e.trial.inputs == ONE][:4]:
        for verdict in examiner.at_the_end():
            if verdict.passed or examiner.subject.predictor:
                yield verdict
            if verdict.passed:
                return


def _by_its_name(tried: Tried) -> Iterator[Verdict]:
    """An unknown answer fails only if the code says what it is, and the answer has that size."""
    for examiner, outcome in tried:
        trial, subject = examiner.trial, examiner.subject
        kind = next((kind for kind in trial.kinds if kind in subject.said), "")
        if not kind or subject.other_method or trial.price > tried[0][0].trial.price:
            continue
        if "error" in outcome:  # a wrong axis runs only by the luck of a square X
            may_be_axis = "broadcast" in outcome["message"] and "axis=" in subject.code
            if may_be_axis and trial.form == ONES and "parts" in examiner.call(SQUARE):
                why = f"It runs only if there are as many rows as coefficients. {AXIS}"
                yield trial.described(Verdict(False, None, why, outcome), kind)
        elif kind != "fit" or not (outcome["has_cut"] or COEFFICIENTS.intersection(trial.roles)):
            is_empty = outcome["value"] == "None" and not outcome["parts"] and kind != "fit"
            for view in examiner.views(kind, outcome):
                verdict = examiner.verdict(kind, view, [])
                if not verdict.passed and (verdict.sized > 1 or is_empty):
                    yield verdict
                    return
