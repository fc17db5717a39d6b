"""One call of a student's code, in the student's process: the values go in, and all comes out."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from importlib import import_module
from typing import Any

from .watch import Watcher, flat, parts, plain

Space = dict[str, Any]  # the file's globals


def crash(error: BaseException, path: str) -> dict[str, Any]:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == path]
    line = lines[-1] if lines else None
    return {"error": type(error).__name__, "message": str(error)[:200], "line": line}


def _made(space: Space, held: list[Any], columns: Any = None) -> Any:
    holder, value = held
    if holder == "frame" and isinstance(value[0], list):
        return import_module("pandas").DataFrame(value, columns=columns or None)
    if holder == "frame":
        return import_module("pandas").Series(value)
    if holder == "function":
        return space[value]
    return getattr(import_module("numpy"), holder)(value) if holder else value


def call(space: Space, job: dict[str, Any], loops: dict[int, Any]) -> dict[str, Any]:
    """The three stages of values are for the globals, for making an object, and for the call."""
    stages = [{k: _made(space, v, job["columns"]) for k, v in s.items()} for s in job["stages"]]
    outside, making, given = stages
    values, result, model = outside | making | given, None, None
    before = {name: plain(value) for name, value in values.items()}
    space.update({name: deepcopy(space[name]) for name in job["watched"] if name in space})
    for name in ["random", "numpy.random"][: 1 + ("numpy" in sys.modules)]:
        import_module(name).seed(0)  # so that a file always gets the same verdict
    watcher = Watcher(job["passes"], job["watched"])
    space.update(outside, _watcher=watcher)
    if job["line"]:
        code, definitions = loops[job["line"]]
        space.update(definitions)
        exec(compile(code, space["__file__"], "exec"), space)
    else:
        thing = space[job["name"]]
        if job["is_bound"]:
            thing = model = thing(**making)
        thing = getattr(thing, job["method"]) if job["method"] else thing
        if job["each"]:
            result = [thing(**{**given, job["each"]: row}) for row in given[job["each"]]]
        else:
            result = thing(*given.values()) if job["in_order"] else thing(**given)
        result = list(result) if isinstance(result, Iterator) else result
    changed = {name: value for name, value in values.items() if plain(value) != before[name]}
    assigned = {name: space.get(name) for name in job["set"]}
    found = parts({"its answer": result, "self": model} | assigned | changed)
    outcome = {"value": plain(result), "changed": list(changed), "parts": found}
    outcome.update(paths=watcher.paths[:3], has_cut=watcher.has_cut)
    for name, rows in job["to_predict"].items():
        try:
            answers = _predicted(getattr(model, job["predictor"]), _made(space, rows))
            found[name] = list(map(float, flat(plain(answers))))
        except Exception as error:
            outcome["predicting"] = crash(error, space["__file__"])
    return outcome


def _predicted(predict: Any, rows: Any) -> Any:
    """All at once or, if that fails, a row at a time."""
    try:
        return predict(rows)
    except Exception:
        with suppress(Exception):
            return [predict(row) for row in rows]
        raise
