"""The `minireg` command: run it, and give one plain message for whatever goes wrong."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from .. import Refusal
from .arguments import parser
from .terminal import note, printed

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
    """The engine knows no flags. Advice about one that this command lacks is dropped."""
    advice = []
    for option, words in refusal.remedies:
        if option == "ridge" and getattr(options, "stats", False) and not options.ridge:
            words = "add ridge (--ridge) and drop --stats"
        elif option in FLAGS:
            words += f" ({FLAGS[option]})"
        elif option in ("exact", "floats", "scale") and options.command != "fit":
            continue
        elif option != "inputs" or options.file:
            words = INSTEAD.get(option or "", words)
        advice.append(words)
    return Refusal(refusal.cause, *advice)


def main(arguments: Sequence[str] | None = None) -> int:
    has_output = sys.stdout is not None
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it was closed before we started
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    if not has_output:
        note("Standard output is closed, so the results will be lost.")
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # a console may lack a name's letters
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    printed.clear()
    arguments = sys.argv[1:] if arguments is None else arguments
    commands = parser(arguments)
    options = commands.parse_args(arguments)
    options.given = {word.partition("=")[0] for word in arguments if word.startswith("--")}
    if [] in vars(options).values():  # what argparse makes of --ridge=--
        commands.error("-- is not a value")
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)  # the engine has its own limit on exact numbers
    collecting = gc.isenabled()
    gc.disable()  # it would search every row of a long table for cycles, again and again
    try:
        code = 0
        if options.command:  # loaded only now, so that `fit` starts quickly
            home = ".demo" if options.command == "demo" else f".{options.command}.command"
            code = import_module(home, __package__).run(options)
        else:
            commands.print_help()
        sys.stdout.flush()
        return code or 0
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes at exit
        return 141
    except OSError as fault:
        note(f"Cannot use {fault.filename or 'a file'}: {fault.strerror}. Check the path.")
    except Refusal as refusal:
        note(str(_with_flags(refusal, options)))
    except ValueError as refusal:
        note(str(refusal))
    except OverflowError:
        note("A result is too large for a float. Change the units.")
    except MemoryError:
        note("There is not enough memory. Use fewer rows, fewer features or a lower degree.")
    finally:
        if collecting:
            gc.enable()
    return 1
