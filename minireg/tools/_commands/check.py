"""`minireg check`: run a student's file, and say what is wrong with each function."""

import inspect
import json
import textwrap
from argparse import Namespace
from typing import Any

from ... import one_page
from .._marking.marking import Verdict, mark
from .._study.mistakes import WAYS
from .._terminal import note, printable, some


def run(options: Namespace) -> int:
    if options.template:
        print(template(), end="")
        return 0
    if not options.file:
        raise ValueError("Name a file to check. For a start: minireg check --template > mine.py")
    open(options.file, "rb").close()
    names = {name: name for name in WAYS}
    for pair in options.names or []:
        ours, _, theirs = pair.partition("=")
        if ours not in WAYS or not theirs.isidentifier():
            raise ValueError(f"Write --as step=my_update, starting with one of {some(list(WAYS))}.")
        names[ours] = theirs
    note(f"Running {options.file} as Python, with your permissions.")
    verdicts = mark(options.file, names, options.columns)
    absent = [names[name] for name in WAYS if name not in verdicts and "file" not in verdicts]
    for name in absent:
        if name not in WAYS:
            raise ValueError(f"{options.file} has no function {name}. Check the name in --as.")
    if not verdicts:
        raise ValueError(f"{options.file} defines none of {some(absent)}. Map its names with --as.")

    if options.json:
        print(json.dumps({name: _data(verdict) for name, verdict in verdicts.items()}))
    else:
        for name, verdict in verdicts.items():
            print(printable(_text(name, verdict)))
        passed = sum(verdict.passed for verdict in verdicts.values())
        print(f"\n{passed} of {len(verdicts)} passed.")
        if absent:
            print(f"Not in the file: {some(absent)}.")
    return 0 if all(verdict.passed for verdict in verdicts.values()) else 1


def template() -> str:
    parts = [
        '"""Fill these in, then run: minireg check mine.py. A matrix is a list of rows.'
        '\n\nIf this file imports numpy, you are given arrays instead.\n"""\n'
    ]
    for name in WAYS:
        function = getattr(one_page, name)
        head = f"def {name}({', '.join(inspect.signature(function).parameters)}):"
        parts.append(f'{head}\n    """{function.__doc__}"""\n    raise NotImplementedError\n')
    return "\n\n".join(parts)


def _data(verdict: Verdict) -> dict[str, Any]:
    data: dict[str, Any] = {"passed": verdict.passed, "mistake": verdict.mistake}
    if verdict.outcome and "error" in verdict.outcome:
        data.update(error=_fault(verdict.outcome), line=verdict.outcome["line"])
    return data


def _fault(outcome: dict[str, Any]) -> str:
    where = f" on line {outcome['line']}" if outcome["line"] else ""
    return f"{outcome['error']}{where}: {outcome['message']}".rstrip(": ")


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return "[" + ", ".join(map(_shown, value)) + "]"
    return value if isinstance(value, str) else f"{float(value):.8g}"


def _text(name: str, verdict: Verdict) -> str:
    outcome = verdict.outcome
    if not outcome:
        return f"{name:<17} passed"
    if outcome.get("error") == "NotImplementedError":
        return f"{name:<17} not written yet"
    got = _fault(outcome) if "error" in outcome else _shown(outcome["value"])
    if not verdict.arguments:
        return f"The file did not load. {got}"
    given = ", ".join(f"{key}={_shown(value)}" for key, value in verdict.arguments.items())
    lines = [
        f"given     {given}",
        f"expected  {_shown(verdict.expected)}",
        f"got       {got[:400]}",
    ]
    if outcome.get("arrays"):
        lines[0] += ", as numpy arrays"
    if name == "solve" and not verdict.mistake:
        lines.append("Check the swap: largest by abs, from row k down, and with numpy, on copies.")
    if got == "None":
        lines.append("Is a return missing?")
    lines += textwrap.wrap(verdict.mistake or "", 84)
    return "\n    ".join([f"{name:<17} FAILED", *lines])
