"""The commands' options and their help."""

import argparse
import re
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NoReturn

from .. import __version__
from .rules import COSTS, READING
from .tables.cells import typed
from .tables.sheet import SEPARATORS

EXAMPLES = """examples:
  minireg demo --html demo.html
  minireg fit example:stackloss --target loss
  minireg fit example:stackloss --target "log(loss)" --features air "air*water" --stats
  minireg fit example:elnino --target temperature --fourier 2 --period 1
  minireg fit example:engel --target food --degree auto --json
  minireg fit example:engel --target food --degree 2 --export c
  minireg explain --x 1 2 3 --y 2 4 6
  minireg explain --x 1 2 3 --y 2 4 6 --solver gd --alpha 0.1 --steps 2
  minireg explain --x 1 2 3 --y 4 3 8 --start 1 1 --alpha 0.1 --steps 1 --cost mean
  minireg explain --x 1 2 3 --y 4 3 8 --sigma 1 2 1 --stats --at 4
  minireg explain --x 1 2 3 --y 4 3 8 --features "x^2" --folds loo --at 2 --at 5
  minireg explain --x 1 2 3 --y 4 3 8 --batch 1 --alpha 0.1 --steps 3
  minireg explain --given m=5 Sxx=10 Sxy=9 Syy=10
  minireg check --template
  minireg read 4
  minireg read --notebook > walkthrough.ipynb
  minireg quiz --count 5
  minireg quiz --sheet --seed 7
"""


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        layout = partial(argparse.RawDescriptionHelpFormatter, width=80)
        super().__init__(**options, allow_abbrev=False, formatter_class=layout)
        self._negative_number_matcher = re.compile(r"-\.?\d")  # -1/2 and -1,2 are values too
        self.register("action", None, Once)
        self.seen: set[str] = set()

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"minireg: {message}. See {self.prog} --help.\n")


class Once(argparse.Action):
    """Store a value, unless there is one already."""

    def __call__(self, parser: Any, options: Any, value: Any, flag: str | None = None) -> None:
        if self.dest in parser.seen:
            parser.error(f"{flag} is given twice. Give it once")
        setattr(options, self.dest, value)
        parser.seen.add(self.dest)


def number(text: str) -> Fraction:
    try:
        return typed(text, f"{text!r} is not a number such as 0.1 or 1/10")
    except ValueError as refusal:
        raise argparse.ArgumentTypeError(refusal) from None


def separator(text: str) -> str:
    character = {"\\t": "\t", **{name: c for c, name in SEPARATORS.items()}}.get(text, text)
    if len(character) != 1 or character.isalnum() or character in '"\r\n':
        raise argparse.ArgumentTypeError(f"{text!r} is not one character such as ; or tab or space")
    return character


def lines(text: str) -> range:
    match = re.fullmatch(r"([1-9]\d{0,9})(?:-(\d{1,10}))?,?", text)
    if not (match and (span := range(int(match[1]), int(match[2] or match[1]) + 1))):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a line such as 84, or lines such as 1-19"
        )
    return span


def year(text: str) -> int:
    if not re.fullmatch(r"[1-8]\d{3}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a year of four digits")
    return int(text)


def ridge(text: str) -> Fraction | str:
    return text if text == "auto" else number(text)


def whole_or(word: str) -> Any:
    def read(text: str) -> int | str:
        if text != word and not text.isdecimal():
            raise argparse.ArgumentTypeError(f"{text!r} is neither a whole number nor {word!r}")
        return text if text == word else int(text)

    return read


def add_table_options(command: argparse.ArgumentParser, brief: bool = False) -> None:
    """If it is `brief`, the options for reading a table work, but have no help here."""
    pointer = "For the options that say how to read it, see minireg fit --help." if brief else None
    group = command.add_argument_group("the table", pointer)

    def add(flag: str, **how: Any) -> None:
        is_hidden = brief and flag in READING.split()
        group.add_argument(flag, **how | {"help": argparse.SUPPRESS} if is_hidden else how)

    add("--target", metavar="COLUMN", help='what to predict: a name, a number from 1, or "log(y)"')
    about = 'columns, or formulas such as "a*b", "log(x)", "x^2" (default: all numeric columns)'
    add("--features", metavar="COLUMN", nargs="+", action="extend", help=about)
    add("--header", action="store_true", help="the first row holds names, even if they are numbers")
    add("--decimal", choices=["point", "comma"], help="the decimal mark, where it is in doubt")
    add("--separator", metavar="C", type=separator, help="one character, or tab or space")
    about = "codes for a missing value, such as -99.99, or y=-1 for one column"
    add("--missing", metavar="CODE", nargs="+", action="extend", help=about)
    about = "values that are data, though they look like such codes"
    add("--real", metavar="VALUE", nargs="+", action="extend", help=about)
    about = "lines of the file to leave out, as in 1-19 84"
    add("--skip", metavar="LINES", type=lines, nargs="+", action="extend", help=about)
    about = "lines that are data, though they look like a total or a header"
    add("--keep", metavar="LINES", type=lines, nargs="+", action="extend", help=about)
    about = "columns whose values are levels, even if they are numbers"
    add("--category", metavar="COLUMN", nargs="+", action="extend", help=about)
    add("--case", choices=["ignore", "keep"], help="whether Aa and aa are one level")
    orders = ["dmy", "mdy", "ymd", "my", "ym", "md", "none"]
    add("--dates", choices=orders, help="their order, if in doubt; none if 202309 is a number")
    about = "the earliest year, where years have two digits or none"
    add("--first-year", metavar="YEAR", type=year, help=about)
    about = "how to read a time with no date; log counts on past midnight, and 12h past noon"
    add("--clock", choices=["hh:mm", "mm:ss", "log", "12h"], help=about)
    units = ["seconds", "minutes", "hours", "days", "years"]
    add("--time-unit", choices=units, help="count from the earliest row (default: decimal years)")
    add("--encoding", metavar="NAME", default="utf-8", help="such as cp1252 (default: utf-8)")


def add_model_options(command: argparse.ArgumentParser, as_numbers: bool = False) -> None:
    add = command.add_argument_group("the model").add_argument
    add("--degree", metavar="N|auto", type=whole_or("auto"), help="default: 1, or 0 with --fourier")
    add("--fourier", metavar="K", type=int, help="add a sine and a cosine for K harmonics")
    add("--period", metavar="P", type=number, help="of the Fourier terms; 1 is a year for dates")
    add("--ridge", metavar="L|auto", type=ridge, default=0, help="the penalty on large weights")
    add("--no-intercept", dest="intercept", action="store_false", help="leave out the constant")
    add("--no-scale", dest="scale", action="store_false", help="do not map the inputs to [-1, 1]")
    add("--exact", action="store_true", help="work in fractions, reading decimals exactly")
    add("--solver", choices=["normal", "gd"], default="normal", help="gd is gradient descent")
    add("--alpha", metavar="A", type=number, help="the step size of descent (default: a safe one)")
    add("--steps", metavar="N", type=int, help="take exactly N steps of descent")
    add = command.add_argument_group("weights").add_mutually_exclusive_group().add_argument
    column: Any = {"metavar": "COLUMN|N", "nargs": "+"} if as_numbers else {"metavar": "COLUMN"}
    add("--weights", **column, help="a column or formula: 2 counts twice as much as 1")
    add("--sigma", **column, help="the same for known error bars: gives chi^2, and no rescaling")
    add = command.add_argument_group("statistics").add_argument
    add("--stats", action="store_true", help="standard errors, t, p and intervals")
    add("--level", metavar="P", type=number, help="of the intervals (default: 0.95)")
    validation = command.add_argument_group("validation, of the model or for a choice of auto")
    add = validation.add_argument
    about = "default: 9, or less where terms would pass 100"
    add("--max-degree", metavar="N", type=int, help=about)
    add("--seed", metavar="N", type=int, default=0, help="for sharing out the rows (default: 0)")
    add("--group", metavar="COLUMN", help="rows with the same value here stay in one fold")
    add = validation.add_mutually_exclusive_group().add_argument
    add(
        "--folds",
        metavar="K|loo",
        type=whole_or("loo"),
        help="K shuffled folds; loo leaves one out",
    )
    add(
        "--holdout", metavar="SHARE", type=number, help="keep back, say, 0.2: for dates, the latest"
    )


FILE = "a table, - for standard input, or example:stackloss, example:elnino, example:engel"
EXPLAIN_USAGE = """minireg explain --x N ... --y N ... [options]
       minireg explain --given NAME=N ... [--at X ...] [--level P] [--exact] [--markdown]
       minireg explain FILE --target COLUMN [options]"""
PAGE = "also write a page with sliders"


def _demo(command: argparse.ArgumentParser) -> None:
    command.add_argument("--html", metavar="OUT", help=PAGE)


def _fit(command: argparse.ArgumentParser) -> None:
    command.add_argument("file", metavar="FILE", help=FILE)
    add_table_options(command)
    add_model_options(command)
    output = command.add_argument_group("output")
    output.add_argument("--predict", metavar="FILE", help="new rows; columns are matched by name")
    output.add_argument("--html", metavar="OUT", help=PAGE)
    add = output.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help="print one JSON object")
    add("--export", choices=["python", "c", "c-float"], help="print the source of a function")
    output.add_argument("--name", help="of the exported function (default: predict)")


def _explain(command: argparse.ArgumentParser) -> None:
    command.usage = EXPLAIN_USAGE
    add = command.add_argument_group("the question").add_argument
    about = "an input's values; repeat for more, which --features knows as x1, x2, ..."
    add("--x", metavar="N", nargs="+", action="append", help=about)
    add("--y", metavar="N", nargs="+", help="the targets; alone, they are fitted by a constant")
    about = (
        "summaries in place of rows: m, p (which counts the intercept), sum_x sum_y sum_x2 sum_xy "
        "sum_y2 x_bar y_bar Sxx Sxy Syy sx sy cov_xy r t SSE SSR SST R2 s s2 df_R df_E df_T MSR F; "
        "b0 b1 b2 and so on, with se_b2 or t_b2; beta1 tests a slope, SSE_small with q tests q "
        'terms; XtX="3,6;6,14" Xty=15,34. With --exact, none is taken to be rounded'
    )
    add("--given", dest="summaries", metavar="NAME=N", nargs="+", action="extend", help=about)
    add("file", metavar="FILE", nargs="?", help=FILE)
    about = "inputs to predict at; repeat for more"
    add("--at", metavar="X", nargs="+", action="append", help=about)
    add("--markdown", action="store_true", help="write Markdown with LaTeX")
    add = command.add_argument_group("how your course sets it").add_argument
    add("--cost", choices=COSTS, default=COSTS[0], help="of squared errors (default: half-mean)")
    add("--start", metavar="B", nargs="+", help="b to descend from; with --steps 0, its cost")
    add("--batch", metavar="N", type=int, help="step on N rows at a time, in order; 1 is SGD")
    deviations = ["sample", "population"]
    add("--z-scores", nargs="?", const="sample", choices=deviations, help="scale first")
    add("--scale-terms", action="store_true", help="take z-scores after the powers, not before")
    add("--design", action="store_true", help="the columns are already X: add no ones")
    about = "whether ridge charges the column of ones (default: spare it if it stands first)"
    add("--ones", choices=["charge", "spare"], help=about)
    add_model_options(command, as_numbers=True)
    add_table_options(command, brief=True)


def _check(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    about = "a script or a notebook; its code is run, so check only files that you trust"
    add("file", metavar="FILE", nargs="?", help=about)
    add("--template", action="store_true", help="print the nine functions to fill in")
    about = "a function's name in your file, as in step=my_update"
    add("--as", dest="names", metavar="NAME=YOURS", nargs="+", action="extend", help=about)
    add("--columns", action="store_true", help="with numpy, give vectors upright, as (m, 1)")
    add("--json", action="store_true", help="print one JSON object")


def _read(command: argparse.ArgumentParser) -> None:
    add = command.add_mutually_exclusive_group().add_argument
    add("section", metavar="N|sheet", nargs="?", help="leave it out for the list")
    add("--notebook", action="store_true", help="print it all as a Jupyter notebook")


def _quiz(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--seed", metavar="N", type=int, help="the same seed gives the same problems")
    add("--count", metavar="N", type=int, help="default: until you stop, or 10 on a sheet")
    add("--topic", metavar="NAME", help="drill one topic; --topic list names them")
    add("--part", type=int, choices=[1, 2], help="keep to that part of the walkthrough")
    add("--sheet", action="store_true", help="print a Markdown paper, with solutions at the end")


COMMANDS = {
    "demo": (_demo, "underfit, overfit and validate a noisy sine"),
    "fit": (_fit, "fit a model to a table"),
    "explain": (_explain, "show the working, as in an exam"),
    "check": (_check, "run your own regression code, and have its mistakes named"),
    "quiz": (_quiz, "practise, and have your mistakes named"),
    "read": (_read, "print a section of the walkthrough"),
}


def parser(arguments: Sequence[str]) -> Parser:
    """If the arguments start with a command, only that one is set up, which starts sooner."""
    about = "Linear regression with polynomial and Fourier features."
    main = Parser(prog="minireg", description=about, epilog=EXAMPLES)
    main.add_argument("--version", action="version", version=f"minireg {__version__}")
    commands = main.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    for name in [word for word in arguments[:1] if word in COMMANDS] or COMMANDS:
        add_options, purpose = COMMANDS[name]
        examples = [line for line in EXAMPLES.splitlines() if f"minireg {name}" in line]
        epilog = "\n".join(["examples:", *examples])
        add_options(commands.add_parser(name, help=purpose, description=purpose, epilog=epilog))
    return main
