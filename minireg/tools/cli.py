"""The `minireg` command: run it, and give one plain message for whatever goes wrong."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib import import_module

from .. import Refusal
from .arguments import parser
from .terminal import note, notices

INTERRUPTED, PIPE_CLOSED = 130, 141  # the statuses that a shell gives for those two signals

# What to add to the engine's advice about an option, or to say instead of it.
FLAGS = {"degree": "--degree", "ridge": "--ridge", "period": "--period", "steps": "--steps"}
INSTEAD = {
    "exact": "use exact arithmetic (--exact)",
    "floats": "drop --exact",
    "scale": "drop --no-scale",
    "solver": "drop --solver gd",
    "inputs": "name it with --features",
}


def _with_flags(refusal: Refusal, options: argparse.Namespace) -> Refusal:
    """The engine knows no flags, so they are put into its advice here."""
    advice = [_advice(option, words, options) for option, words in refusal.remedies]
    return Refusal(refusal.cause, *advice)


def _advice(option: str | None, words: str, options: argparse.Namespace) -> str | None:
    """One way out, in the terms of this command. None if the command lacks that option."""
    if option == "ridge" and getattr(options, "stats", False) and not options.ridge:
        return "add ridge (--ridge) and drop --stats"
    if option in FLAGS:
        return f"{words} ({FLAGS[option]})"
    if option in ("exact", "floats", "scale") and options.command != "fit":
        return None
    if option == "inputs" and not options.file:  # typed points have no columns to name
        return words
    return INSTEAD.get(option or "", words)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command that these words give, or else those of `sys.argv`. Returns its status."""
    _prepare_streams()
    notices.clear()  # a program may run several commands, and a page lists only its own notices
    arguments = sys.argv[1:] if arguments is None else arguments
    commands = parser(arguments)
    options = commands.parse_args(arguments)
    options.given = {word.partition("=")[0] for word in arguments if word.startswith("--")}
    if [] in vars(options).values():  # argparse reads --ridge=-- as an empty list
        commands.error("-- is not a value")
    try:
        with _python_set_for_long_jobs():
            status = _run(commands, options)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as after `| head`. Python's last flush would report it again
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except (OSError, ValueError, OverflowError, MemoryError) as fault:
        note(_message(fault, options))
        return 1


def _run(commands: argparse.ArgumentParser, options: argparse.Namespace) -> int:
    if not options.command:
        commands.print_help()
        return 0
    home = ".demo" if options.command == "demo" else f".{options.command}.command"
    command = import_module(home, __package__)  # only now, so that `fit` starts quickly
    return command.run(options) or 0


def _prepare_streams() -> None:
    """Make printing safe, if a stream is closed or a console cannot show some letter."""
    has_output = sys.stdout is not None
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it was closed before we started
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    if not has_output:
        note("Standard output is closed, so the results will be lost.")
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


@contextmanager
def _python_set_for_long_jobs() -> Iterator[None]:
    """Two of Python's settings are changed in here, and then put back."""
    with ExitStack() as afterwards:
        if hasattr(sys, "set_int_max_str_digits"):
            afterwards.callback(sys.set_int_max_str_digits, sys.get_int_max_str_digits())
            sys.set_int_max_str_digits(0)  # the engine has its own limit on exact numbers
        if gc.isenabled():
            afterwards.callback(gc.enable)
            gc.disable()  # it would search every row of a long table for cycles, again and again
        yield


def _message(fault: Exception, options: argparse.Namespace) -> str:
    if isinstance(fault, OSError):
        return f"Cannot use {fault.filename or 'a file'}: {fault.strerror}. Check the path."
    if isinstance(fault, Refusal):
        return str(_with_flags(fault, options))
    if isinstance(fault, OverflowError):
        return "A result is too large for a float. Change the units."
    if isinstance(fault, MemoryError):
        return "There is not enough memory. Use fewer rows, fewer features or a lower degree."
    return str(fault)
