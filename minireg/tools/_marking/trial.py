"""The process in which a student's file runs. It is started by path, and imports no minireg.

The job comes as JSON on standard input. The arguments are two files: one for a line of JSON about
each call, and one in which Python itself says where the time ran out.
"""

import copy
import faulthandler
import json
import os
import runpy
import sys
import traceback
from collections.abc import Iterator
from itertools import islice
from typing import Any


def plain(value: Any) -> Any:
    """A result as lists and floats, or as text if it is something else."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, (list, tuple, Iterator)):
        return [plain(item) for item in islice(value, 1000)]
    return float(value) if hasattr(value, "__float__") else repr(value)[:60]


def fault(error: BaseException, path: str) -> dict[str, Any]:
    lines = [
        frame.lineno
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename == path
    ]
    line = error.lineno if isinstance(error, SyntaxError) else lines[-1] if lines else None
    message = error.msg if isinstance(error, SyntaxError) else str(error)[:200]
    return {"error": type(error).__name__, "message": message, "line": line}


def call(function: Any, arguments: dict[str, Any], job: dict[str, Any]) -> dict[str, Any]:
    given, numpy = copy.deepcopy(arguments), None if job["lists"] else sys.modules.get("numpy")
    for name, value in given.items():
        if numpy and isinstance(value, list):
            given[name] = numpy.array(value)
            if job["columns"] and name != "x" and given[name].ndim == 1:
                given[name] = given[name].reshape(-1, 1)
    before = {name: plain(value) for name, value in given.items()}
    try:
        result = plain(function(*given.values()))
    except BaseException as error:
        return {**fault(error, job["path"]), "arrays": bool(numpy)}
    changed = [name for name in given if plain(given[name]) != before[name]]
    return {"value": result, "changed": changed, "arrays": bool(numpy)}


def main() -> None:
    job = json.load(sys.stdin)
    sys.path[0] = os.path.dirname(job["path"])
    with open(sys.argv[1], "w", buffering=1) as results, open(sys.argv[2], "w") as stuck:
        del sys.argv[1:]
        faulthandler.dump_traceback_later(job["seconds_to_load"], exit=True, file=stuck)
        try:
            space = runpy.run_path(job["path"], run_name="student")
        except BaseException as error:
            print(json.dumps(fault(error, job["path"])), file=results)
            return
        found = [name for name, theirs in job["names"].items() if callable(space.get(theirs))]
        print(json.dumps({"found": found}), file=results)
        for name in found:
            faulthandler.dump_traceback_later(job["seconds"], exit=True, file=stuck)
            for arguments in job["problems"][name]:
                print(json.dumps(call(space[job["names"][name]], arguments, job)), file=results)
    os._exit(0)  # without waiting for any thread that the file started


if __name__ == "__main__":
    main()
