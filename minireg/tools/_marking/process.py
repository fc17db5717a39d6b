"""Running a student's file in a process of its own, with a time limit on each call."""

import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

SECONDS, SECONDS_TO_LOAD = 3, 10  # for each call, and for the file's imports
Outcome = dict[str, Any]  # "value" and "changed", or "error", "message" and "line"


class Process:
    """`loaded` has what the file defines, or else why it did not load."""

    def __init__(self, path: str) -> None:
        self.path, self.folder = os.path.abspath(path), tempfile.TemporaryDirectory()
        self.stuck = Path(self.folder.name, "stuck")
        self.loaded = self._start()

    def call(self, job: dict[str, Any]) -> Outcome:
        if self.child.poll() is not None:  # a call that never returns ends its process
            self._start()
        with suppress(OSError):
            self.child.stdin.write(json.dumps(job).encode() + b"\n")
            self.child.stdin.flush()
        return self._answer()

    def close(self) -> None:
        self._end()
        self.folder.cleanup()

    def _start(self) -> Outcome:
        script = Path(__file__).with_name("trial.py")
        words = [sys.executable, "-B", script, self.path, self.stuck, SECONDS_TO_LOAD, SECONDS]
        self.child: Any = subprocess.Popen(
            list(map(str, words)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        return self._answer()

    def _end(self) -> None:
        if self.child.returncode is None:
            self.child.communicate()

    def _answer(self) -> Outcome:
        if answer := self.child.stdout.readline():
            return dict(json.loads(answer))
        self._end()
        where = self.stuck.read_text(errors="replace")
        name = os.path.basename(self.path).encode("ascii", "backslashreplace").decode()
        line = re.search(re.escape(name) + r'", line (\d+)', where)
        late = "it ran out of time. Is there an endless loop?"
        message = late if where else "it ended the whole process"
        return {"error": "Stopped", "message": message, "line": line and int(line[1])}


def fault(outcome: Outcome) -> str:
    where = f" on line {outcome['line']}" if outcome["line"] else ""
    return f"{outcome['error']}{where}: {outcome['message']}".rstrip(": ")
