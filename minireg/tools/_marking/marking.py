"""Marking a student's functions: small problems, and what their outcomes show."""

import math
from random import Random
from typing import Any, NamedTuple

from .._study.mistakes import BROADCAST, CHANGED, WAYS, Way
from .process import Outcome, outcomes

NO_NUMBER = "no number"  # a division by zero, however it shows


class Verdict(NamedTuple):
    passed: bool
    mistake: str | None = None
    arguments: dict[str, Any] | None = None  # of the smallest problem that failed
    expected: Any = None
    outcome: Outcome | None = None


def problems() -> dict[str, list[dict[str, Any]]]:
    """For each function, the arguments of its calls, smallest first."""
    rng = Random(7)

    def vector(count: int, low: int = -9) -> list[float]:
        return [float(v) for v in rng.sample([v for v in range(low, 10) if v], count)]

    def rows(m: int, D: int) -> list[list[float]]:
        return [list(row) for row in zip(*[vector(m, 1) for _ in range(D)])]

    found: dict[str, list[dict[str, Any]]] = {name: [] for name in WAYS}
    for D, M in (1, 1), (1, 2), (1, 3), (2, 1), (2, 2), (2, 3), (3, 2), (3, 3):
        found["polynomial"].append({"x": [2.0, 3.0, 5.0][:D], "M": M})
    found["polynomial"] += [{"x": [5.0, 2.0], "M": 2}, {"x": [2.0, 4.0], "M": 2}]  # 2·2 is 4
    for m, D in (2, 1), (3, 1), (5, 1), (4, 2), (7, 3), (8, 4):
        X, y, b = [[1.0, *row] for row in rows(m, D)], vector(m, 1), vector(D + 1, -3)
        found["predict"].append({"X": X, "b": b})
        found["cost"].append({"X": X, "y": y, "b": b})
        found["step"].append({"X": X, "y": y, "b": b, "alpha": 0.1 if m < 5 else 0.01})
        found["normal_equations"].append({"X": X, "y": y})
        found["r_squared"].append({"y": y, "y_hat": vector(m, 1)})
        found["z_scores"].append({"train": rows(m + 1, D), "new": rows(2, D)})
    for A in (
        [[2, 1], [1, 3]],
        [[1, 2], [4, 3]],
        [[0, 1], [2, 1]],
        [[1, 1, 2], [2, 2, 1], [1, 3, 1]],  # the zero appears only on the way
        [[0, 1, 2], [0, 2, 1], [-4, 1, 1]],  # the next row is no better, and the best is negative
        [vector(4) for _ in range(4)],
    ):
        found["solve"].append({"A": [list(map(float, row)) for row in A], "c": vector(len(A))})
    return found


def mark(path: str, names: dict[str, str], columns: bool) -> dict[str, Verdict]:
    calls = problems()
    verdicts = {}
    for name, got in outcomes(path, names, calls, columns).items():
        if name == "file":
            verdicts[name] = Verdict(False, outcome=got[0])
            continue
        verdicts[name] = _judge(name, calls[name], got)
        if name == "polynomial" and not verdicts[name].passed and got[0].get("arrays"):
            # One row is list work, even in a file that uses numpy for the rest.
            again = outcomes(path, {name: names[name]}, calls, columns, lists=True).get(name, got)
            if "error" not in again[0]:
                verdicts[name] = _judge(name, calls[name], again)
        if name == "z_scores" and got[0].get("error") in ("TypeError", "ValueError"):
            # It may have been written for one column at a time, which is as good.
            flat = [{k: [row[0] for row in rows] for k, rows in c.items()} for c in calls[name]]
            again = outcomes(path, {name: names[name]}, {name: flat}, columns).get(name, got)
            if "error" not in again[0]:
                verdicts[name] = _judge(name, flat, again)
    return verdicts


def _judge(name: str, calls: list[dict[str, Any]], got: list[Outcome]) -> Verdict:
    seen = [_seen(name, outcome) for outcome in got]

    def agreement(way: Way) -> list[bool]:
        return [_same(value, _worked(name, way, call)) for value, call in zip(seen, calls)]

    rights = [way for way in WAYS[name] if not way.diagnosis]
    right = max(rights, key=lambda way: sum(agreement(way)))
    agrees, mistake = agreement(right), None
    if all(agrees) and name == "polynomial" and (k := _reordered(right, calls, got)):
        mistake = "Any order of terms will do, but it must be the same order for every row."
    elif all(agrees):
        changed = [k for k, outcome in enumerate(got) if outcome["changed"] and name != "solve"]
        if not changed:
            return Verdict(True)
        k = changed[0]
        mistake = CHANGED.format(got[k]["changed"][0])
    else:
        k = agrees.index(False)
        mistake = next((way.diagnosis for way in WAYS[name] if all(agreement(way))), None)
        if "value" not in got[k] and seen[k] != NO_NUMBER:
            mistake = None
        if not mistake and _was_broadcast(name, calls[k], got[k]):
            mistake = BROADCAST
    return Verdict(False, mistake, calls[k], right.work(*calls[k].values()), got[k])


def _reordered(right: Way, calls: list[dict[str, Any]], got: list[Outcome]) -> int:
    """The first call whose terms come in another order than those of an earlier one its size."""
    orders: dict[tuple[int, int], list[int]] = {}
    for k, (call, outcome) in enumerate(zip(calls, got)):
        terms = right.work(*call.values())
        if len(set(terms)) == len(terms):
            order = [terms.index(round(value)) for value in _flat(outcome["value"])]
            if orders.setdefault((len(call["x"]), call["M"]), order) != order:
                return k
    return 0


def _was_broadcast(name: str, call: dict[str, Any], outcome: Outcome) -> bool:
    """A vector that came back as a rectangle, or numpy's own complaint."""
    value = outcome.get("value")
    rectangle = isinstance(value, list) and len(value) > 1 and isinstance(value[0], list)
    if name in ("step", "cost", "r_squared") and rectangle:
        return len(value[0]) > 1  # type: ignore[index]
    return "broadcast" in outcome.get("message", "") and "y" in call


def _flat(value: Any) -> list[Any]:
    return [v for item in value for v in _flat(item)] if isinstance(value, list) else [value]


def _comparable(name: str, value: Any) -> Any:
    """Flat and upright vectors are alike, and a polynomial's terms may come in any order."""
    values = _flat(value)
    if any(isinstance(v, str) for v in values):
        return None
    if not all(map(math.isfinite, values)):
        return NO_NUMBER
    return sorted(values) if name == "polynomial" else values


def _seen(name: str, outcome: Outcome) -> Any:
    if "value" in outcome:
        return _comparable(name, outcome["value"])
    return NO_NUMBER if outcome["error"] == "ZeroDivisionError" else None


def _worked(name: str, way: Way, call: dict[str, Any]) -> Any:
    try:
        return _comparable(name, way.work(*call.values()))
    except (ZeroDivisionError, ValueError):
        return NO_NUMBER
    except TypeError:  # a way that needs rows, on a single column
        return None


def _same(a: Any, b: Any) -> bool:
    if not (isinstance(a, list) and isinstance(b, list)):
        return bool(a == b == NO_NUMBER)
    return len(a) == len(b) and all(abs(u - v) <= 1e-7 * (1 + abs(v)) for u, v in zip(a, b))
