"""Running a student's functions in a process of their own, within a time limit."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

SECONDS, SECONDS_TO_LOAD = 3, 10  # for each function, and for the file's imports
Outcome = dict[str, Any]  # "value" and "changed", or "error", "message" and "line"


def outcomes(
    path: str,
    names: dict[str, str],
    problems: dict[str, list[Any]],
    columns: bool,
    lists: bool = False,
) -> dict[str, list[Outcome]]:
    """For each function that the file defines, its outcomes. "file" has any failure to load."""
    found: dict[str, list[Outcome]] = {}
    while names:  # a function that never returns ends its process, and the rest need another
        job = {"path": os.path.abspath(path), "names": names, "problems": problems}
        (first, *results), ending = _run({**job, "columns": columns, "lists": lists})
        if "found" not in first:
            return {**found, "file": [first]}
        waiting = list(first["found"])
        while waiting:
            name = waiting.pop(0)
            count = len(problems[name])
            found[name], results = results[:count], results[count:]
            if len(found[name]) < count:
                found[name].append(ending)
                break
        names = {name: names[name] for name in waiting}
    return found


def _run(job: dict[str, Any]) -> tuple[list[Outcome], Outcome]:
    """The lines that the process wrote, and the outcome of whatever it left unfinished."""
    job.update(seconds=SECONDS, seconds_to_load=SECONDS_TO_LOAD)
    with tempfile.TemporaryDirectory() as folder:
        results, stuck = Path(folder, "results"), Path(folder, "stuck")
        script = Path(__file__).with_name("trial.py")
        subprocess.run(
            [sys.executable, "-B", script, results, stuck],
            input=json.dumps(job).encode(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        lines, where = results.read_text().splitlines(), stuck.read_text(errors="replace")
    name = os.path.basename(job["path"]).encode("ascii", "backslashreplace").decode()
    line = re.search(re.escape(name) + r'", line (\d+)', where)
    ending: Outcome = {"error": "Stopped", "message": "it ended the whole process", "line": None}
    if where:
        message = "it ran out of time. Is there an endless loop?"
        ending.update(message=message, line=line and int(line[1]))
    return [json.loads(line) for line in lines] or [ending], ending
