"""Marking a file: read each thing in it, try it in each layout, and keep the best verdict."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

from .._study.mistakes import BROADCAST, CHANGED
from .judging import Verdict, flat, judge
from .layouts import LISTS, MATRICES, ONE_INPUT, UPRIGHT, Layout, arguments, layouts, suited, views
from .problems import Call, problems
from .process import Outcome, Process, fault
from .reading import KINDS, OTHER_METHODS, Reading, read, role, says
from .ways import REMARKS, histories, ways

INTEGERS = (
    "It works on floats, but not on an array of integers, which cannot hold a fraction: whatever "
    "you store there is truncated. Start from np.array(..., dtype=float)."
)
DIVERGES = "The descent runs away, though the rate is small. Is the sign of the step flipped?"
ONLY_UPRIGHT = "beware: given flat vectors, numpy broadcasts and it goes wrong"
FAULTS = ("NameError", "UnboundLocalError", "IndexError", "ZeroDivisionError", "Stopped")


def mark(
    path: str, names: dict[str, str], columns: bool
) -> tuple[dict[str, Verdict], dict[str, str]]:
    """The verdicts, and for each thing that was not checked, the reason."""
    with closing(Process(path)) as process:
        if "found" not in process.loaded:
            return {"file": Verdict(False, outcome=process.loaded)}, {}
        found, readings, unchecked = process.loaded["found"], {}, {}
        wanted = [(ours, name, ours) for ours, name in names.items() if name in found]
        for name in found:
            if found[name]["own"] and name[0] != "_" and name not in names.values():
                if name in names:
                    unchecked[name] = f"--as puts {names[name]} in its place"
                else:
                    wanted.append((name, name, ""))
        for key, name, ours in wanted:
            try:
                readings[key] = read(name, found[name], ours)
            except ValueError as reason:
                unchecked[name] = str(reason)
        marker, verdicts = _Marker(process, list(readings.values()), columns), {}
        for key in sorted(readings, key=lambda key: readings[key].kinds[0] != "cost"):
            verdict = marker.mark(readings[key])
            if doubt := _doubt(readings[key], verdict):
                unchecked[readings[key].name] = doubt
            else:
                verdicts[key] = verdict
        return {key: verdicts[key] for key in readings if key in verdicts}, unchecked


def _descends(reading: Reading) -> bool:
    return "alpha" in map(role, reading.uses) or "steps" in map(role, reading.uses)


def _doubt(reading: Reading, verdict: Verdict) -> str | None:
    """Why code that did not pass may yet be right."""
    outcome = verdict.outcome
    if not outcome or reading.in_order:
        return None
    if not reading.sure:
        return f"it is not {KINDS[reading.kinds[0]].title}, and its name does not say what it is"
    if "error" in outcome and outcome["error"] not in FAULTS and not verdict.merit[1]:
        return f"no way of calling it worked. {fault(outcome)}"
    if outcome.get("value") == "None" and outcome["changed"]:
        return f"it returns nothing, and changes {outcome['changed'][0]}"
    if verdict.mistake or outcome.get("value") == "None":
        return None
    fixed = reading.kinds[-1] == "fit" and not {"alpha", "steps"} <= {*reading.roles}
    if fixed and _descends(reading) and outcome.get("error", "Stopped") == "Stopped":
        return "it did not settle. Make its rate and its count of steps parameters"
    if "error" in outcome:
        return None
    if verdict.merit[1] < 2:
        return "what it returns is not the size of an answer, so it may mean something else"
    for name in [reading.name, *reading.uses]:
        given = role(name) in reading.roles
        if not given and (says(name, OTHER_METHODS) or role(name) == "penalty"):
            return f"its answers differ, but '{name}' suggests that it means another method"
    return None


class _Marker:
    def __init__(self, process: Process, readings: list[Reading], columns: bool) -> None:
        self.process, self.readings, self.columns = process, readings, columns
        self.costs: set[bool] = set()  # for each right cost so far, whether it is the MSE

    def mark(self, reading: Reading) -> Verdict:
        verdicts = []
        for kind in reading.kinds:
            verdict = self._best(reading, kind, problems()[kind])
            puzzling = verdict.merit[1] and not verdict.mistake
            if puzzling and kind == "fit" and "steps" in reading.roles:  # it may only be slow
                longer = [{**call, "steps": 15_000} for call in problems()[kind]]
                verdict = self._best(reading, kind, longer)
            if verdict.passed and kind == "cost" and verdict.way:
                self.costs.add(verdict.way.work in REMARKS)
            verdicts.append(verdict)
            error = (verdict.outcome or {}).get("error")
            # A class is judged by where it ends. So is a descent whose first steps say nothing.
            told = verdict.mistake or ("b" in reading.roles and not error)
            settled = kind == "descent" and told and not reading.is_class
            if verdict.passed or settled or error == "Stopped":
                break
        return max(verdicts, key=lambda verdict: (verdict.passed, bool(verdict.mistake)))

    def _best(self, reading: Reading, kind: str, posed: list[Call]) -> Verdict:
        """The verdict in the first layout that is right, or else in the most telling one."""
        failures: list[tuple[Any, Verdict]] = []
        takes_rows = False
        for layout in layouts(reading, kind, self.process.loaded["numpy"], self.columns):
            if (
                layout.shape == ONE_INPUT
                and takes_rows
                and not reading.roles.get("X", "").islower()
            ):
                continue
            calls = suited(posed, reading, layout)
            got = list(self._run(reading, layout, calls, float))
            for verdict, view in self._judged(reading, kind, layout, calls, got):
                if verdict.passed:
                    if layout.holder == UPRIGHT and BROADCAST in (v.mistake for _, v in failures):
                        verdict = verdict._replace(read=f"{verdict.read}; {ONLY_UPRIGHT}")
                    return self._further(reading, kind, layout, calls, got, verdict, view)
                named = verdict.mistake and "value" in (verdict.outcome or {})
                rank = (bool(named and verdict.merit[1]), verdict.merit[::-1], "value" in got[0])
                failures.append((rank, verdict))
                takes_rows |= verdict.merit[1] == len(calls) and layout.holder != UPRIGHT
            if got[-1].get("error") == "Stopped":
                break
        verdict = max(failures, key=lambda failure: failure[0])[1]
        outcome = verdict.outcome or {}
        huge = any(not abs(v) < 1e9 for v in flat(outcome.get("value", 0)) if isinstance(v, float))
        if kind == "fit" and huge and "alpha" in reading.roles and not verdict.mistake:
            return verdict._replace(mistake=DIVERGES)
        return verdict

    def _run(
        self, reading: Reading, layout: Layout, calls: list[Call], number: type
    ) -> Iterator[Outcome]:
        # A parameter such as cost_function is given the file's own function of that kind.
        functions = {
            name: other.name
            for other in self.readings
            for name, role in reading.stages[0].items()
            if role == "function" and other.kinds[0] in ("cost", "gradient", "predict")
            if other.sure and "X" in other.roles and says(name, KINDS[other.kinds[0]].words)
        }
        job = {"name": reading.name, "arrays": layout.holder != LISTS, "in_order": reading.in_order}
        job["matrices"] = layout.holder == MATRICES
        job["each"] = layout.each and reading.roles["X"]
        for call in calls:
            stages = arguments({**call, "function": None}, reading, layout, number)
            stages[0] = {k: functions.get(k, v) for k, v in stages[0].items()}
            outcome = self.process.call({**job, "stages": stages})
            yield {**outcome, "given": stages, "arrays": job["arrays"]}
            if outcome.get("error") == "Stopped":
                break

    def _ways(self, reading: Reading, kind: str) -> Any:
        mse = not reading.ours and (kind == "cost" or self.costs != {False})
        return ways(kind, reading.is_class, mse)

    def _judge(
        self, reading: Reading, kind: str, calls: list[Call], got: Any, view: Any
    ) -> Verdict:
        slack = 1e-7 if kind != "fit" else 3e-3 if _descends(reading) else 1e-5
        return judge(kind, self._ways(reading, kind), calls, _through(view, got), slack)

    def _judged(
        self, reading: Reading, kind: str, layout: Layout, calls: list[Call], got: list[Outcome]
    ) -> Iterator[tuple[Verdict, Any]]:
        for words, view in views(got[-1].get("value"), layout):
            verdict = self._judge(reading, kind, calls, got, view)
            each = "a row at a time" if layout.each else ""
            remark = REMARKS.get(verdict.way.work) if verdict.passed and verdict.way else ""
            parts = [reading.in_words(kind), layout.shape, each, layout.holder, words, remark]
            yield verdict._replace(read="; ".join(filter(None, parts))), view
            if reading.in_order or reading.is_class or kind in ("predict", "solve"):
                break

    def _further(
        self,
        reading: Reading,
        kind: str,
        layout: Layout,
        calls: list[Call],
        got: list[Outcome],
        verdict: Verdict,
        view: Any,
    ) -> Verdict:
        """Its answers are right. What of its arguments, of integers, and of its costs?"""
        assert verdict.way
        free = reading.roles.get("b") if not reading.ours else None
        for call, outcome in zip(calls, _through(view, got)):
            if kind != "solve" and (changed := [n for n in outcome["changed"] if n != free]):
                expected = verdict.way.work(*call.values())
                return Verdict(
                    False, CHANGED.format(changed[0]), outcome, expected, read=verdict.read
                )
        if layout.holder != LISTS:
            whole = self._judge(reading, kind, calls, self._run(reading, layout, calls, int), view)
            if not whole.passed:
                return whole._replace(mistake=INTEGERS, read=verdict.read)
        for i in range(len(got[0]["value"]) if kind == "descent" and "item" in verdict.read else 0):
            costs = judge(
                "costs", histories(verdict.way), calls, _through(lambda v, i=i: v[i], got)
            )
            if costs.passed or costs.mistake:
                return costs._replace(read=f"{verdict.read}; item {i + 1} has the costs")
        return verdict


def _through(view: Any, got: Any) -> list[Outcome]:
    """The outcomes, with each value narrowed to the part that is the answer."""
    seen = []
    for outcome in got:
        try:
            seen.append({**outcome, "value": view(outcome["value"])})
        except (LookupError, TypeError):
            seen.append(outcome)
    return seen
