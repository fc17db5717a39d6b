"""Bring the documents up to date with the code: python -m tests.docs

A `pycon` block is run as Python, and a `console` block as commands, in which a line of `...`
stands for lines left out. A `python` block under `<!-- source: module.name -->` is copied from
the source, with each docstring cut to its first line.
"""

import ast
import contextlib
import doctest
import inspect
import io
import re
import shlex
import textwrap
from pkgutil import resolve_name
from unittest import mock

from minireg.tools.cli import main

from .figures import PICTURES
from .support import ROOT

DOCUMENTS = [ROOT / "README.md", ROOT / "walkthrough.md", ROOT / "minireg" / "tools" / "README.md"]
BLOCK = re.compile(r"^(?:<!-- source: (.+?) -->\n)?```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def excerpt(name):
    source = textwrap.dedent(inspect.getsource(resolve_name(f"minireg.{name}")))
    if "." not in name:  # a whole module
        return source
    function, lines = ast.parse(source).body[0], source.splitlines(keepends=True)
    if docstring := ast.get_docstring(function):
        node = function.body[0]
        lines[node.lineno - 1 : node.end_lineno] = [f'    """{docstring.splitlines()[0]}"""\n']
    return "".join(lines)


def python_session(block, names):
    out = io.StringIO()
    with contextlib.redirect_stdout(out):
        for example in doctest.DocTestParser().get_examples(block):
            print(">>> " + "\n... ".join(example.source.splitlines()))
            try:
                exec(compile(example.source, "example", "single"), names)
            except ValueError as refusal:
                if not example.exc_msg:
                    raise
                kind = f"{type(refusal).__module__}.{type(refusal).__name__}"
                print("Traceback (most recent call last):")
                print(f"{kind.removeprefix('builtins.')}: {refusal}")
    return out.getvalue() + "\n"  # the blank line lets plain doctest read the block too


def shell_session(block):
    """Lines that start with `> ` are typed at the command's prompt."""
    pieces = []
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        typed, out = iter(re.findall(r"^> (.*)", shown, re.MULTILINE)), io.StringIO()

        def answer(prompt, typed=typed):
            line = next(typed, "q")
            print(prompt + line)
            return line

        streams = mock.patch.multiple("sys", stdin=io.StringIO(), stdout=out, stderr=out)
        with streams, mock.patch("builtins.input", answer):
            code = main(shlex.split(command)[1:])
        assert code == 0, out.getvalue()
        pattern = "".join(
            r"(.*\n)*" if line == "..." else re.escape(line + "\n") for line in shown.splitlines()
        )
        still_true = re.fullmatch(pattern, out.getvalue())
        pieces.append(f"$ {command}\n{shown if still_true else out.getvalue()}")
    return "".join(pieces)


def refreshed(text):
    names = {}

    def block(match):
        sources, language, body = match.groups()
        if sources:
            body = "\n".join(map(excerpt, sources.split()))
        elif language == "pycon":
            body = python_session(body, names)
        elif language == "console":
            body = shell_session(body)
        return match.string[match.start() : match.start(3)] + body + "```"

    return BLOCK.sub(block, text)


def picture_file(draw):
    return ROOT / "minireg" / "pictures" / f"{draw.__name__}.svg"


if __name__ == "__main__":
    for path in DOCUMENTS:
        path.write_text(refreshed(path.read_text("utf-8")), "utf-8")
    for draw in PICTURES:
        picture_file(draw).write_text(draw() + "\n", "utf-8")
