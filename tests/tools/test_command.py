"""The command as a whole: its reports, its notices, and the ways it ends."""

import ast
import io
import math
import os
import shlex
import signal
import subprocess
import sys

import pytest

from minireg import __version__

from ..support import ROOT, cases

COMMAND = [sys.executable, "-S", "-m", "minireg"]  # -S: with nothing installed
HELP = subprocess.check_output([*COMMAND, "--help"], cwd=ROOT, text=True)
LINE = "x,y\n1,2\n2,4\n3,7\n"
WIDE = "".join(",".join(str((i + 2) ** j % 101) for j in range(31)) + "\n" for i in range(40))
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and a pseudo-terminal")


def test_the_report(minireg, tmp_path):
    (tmp_path / "t.csv").write_text(LINE)
    words = " ".join(minireg("fit", "t.csv", "--target", "y", "--exact").out.split())
    assert words == (
        "y = -2/3 + 5/2*x term coefficient 1 -0.6666666667 = -2/3 x 2.5 = 5/2 "
        "R^2 0.986842 RMSE 0.235702 rows used 3"
    )


def test_json_has_null_for_an_undefined_r2(minireg):
    assert minireg.fit("1,5\n2,5\n3,5\n", "--target", 2).json["r2"] is None


def test_the_demo_tells_the_story_in_one_screen(minireg):
    lines = minireg("demo").out.splitlines()
    assert len(lines) < 24 and max(map(len, lines)) <= 88
    verdicts = [line.split(maxsplit=5)[-1] for line in lines[3:13]]
    assert verdicts[:4] == ["underfits"] * 3 + ["chosen"] and verdicts[9] == "overfits"
    assert lines[-2].partition("=")[2] == lines[-3].partition("=")[2]


@pytest.mark.parametrize("line", HELP.split("examples:\n")[1].splitlines())
def test_the_examples_in_the_help_run(line, minireg, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    result = minireg(*shlex.split(line.partition(">")[0])[1:])
    assert result.code == 0 and result.out and (result.out.isascii() or "read" in line)


def test_the_tools_import_nothing_that_must_be_installed():
    imported = set()
    for path in (ROOT / "minireg" / "tools").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    assert "argparse" in imported and imported <= sys.stdlib_module_names


def test_version_and_help(minireg):
    assert minireg("--version").out == f"minireg {__version__}\n"
    assert "examples:\n  minireg fit" in minireg("fit", "--help").out


def test_the_printed_equation_predicts(minireg):
    times = [1_700_000_000 + 60 * i for i in range(9)]
    rows = "".join(f"{t},{i**3 - 4 * i}\n" for i, t in enumerate(times))
    result = minireg.fit("time (s),class\n" + rows, "--target", 2, "--degree", 3)
    space = {**vars(math), "time_s": times[5]}
    exec(result.json["equation"], space)
    assert space["class_"] == pytest.approx(105, abs=1e-4)
    assert "the equation is centred" in result.err


def test_notices(minireg, tmp_path):
    (tmp_path / "new.csv").write_text("x\n2\n9\n")
    result = minireg.fit(LINE, "--target", "y", "--predict", "new.csv")
    assert result.json["predictions"] == pytest.approx([13 / 3, 131 / 6])
    assert "Extrapolating on line 3: x is outside the fitted range, 1 to 3" in result.err
    assert "by construction" in minireg.fit(LINE, "--target", "y", "--degree", 2).err
    short = minireg.fit(LINE, "--target", "y", "--solver", "gd", "--steps", 1, "--alpha", 0.1)
    assert "not converged" in short.err and short.json["converged"] is False


@pytest.mark.parametrize(
    ("table", "flags", "message"),
    [
        (LINE, "", "--target"),
        (LINE, "--target y --features y", "named twice"),
        (LINE, "--target y --degree -1", "--degree"),
        (LINE, "--target y --degree 3", "4 terms"),
        (LINE, "--target y --fourier 1", "go together"),
        (LINE, "--target y --fourier 1 --period 0", "period"),
        (LINE, "--target y --alpha 0.1", "--solver gd"),
        (LINE, "--target y --solver gd --alpha 9", "is safe"),
        (LINE, "--target y --ridge -1", "negative"),
        (LINE, "--target y --degree auto --folds 9", "9 folds"),
        (LINE, "--target y --predict nowhere.csv", "nowhere.csv"),
        (LINE, "--target y --html t.csv", "overwrite"),
        (LINE, "--target y --html no/page.html", "page.html"),
        (LINE, "--target y --encoding latin-99", "unknown"),
        (LINE, "--target y --degree 1000000000 --ridge 1", "limit is 1000 terms"),
        (LINE, "--target y --fourier 1000000000 --period 1", "limit is 1000 terms"),
        (LINE, "--target y --degree auto --max-degree 1000000000", "1000 degrees"),
        (LINE, "--target y --ridge 1e999999999", "not a number"),
        (LINE + "1e999999999,1\n", "--target y --exact", "limit for exact numbers"),
        (WIDE, "--target 1 --fourier 1 --period 2", "Name it with --features"),
        (WIDE, "--target 1 --degree 8", "48903492 terms"),
    ],
    ids=lambda value: value[:40],
)
def test_a_mistake_gets_one_plain_message(minireg, table, flags, message):
    assert message in minireg.fit(table, *flags.split()).refusal


def test_explain_names_a_flag_only_where_it_applies(minireg):
    waves = ["--fourier", 1, "--period", 2]
    table = minireg("explain", "example:stackloss", "--target", "loss", *waves)
    typed = minireg("explain", "--x", 1, 2, "--x", 3, 5, "--y", 1, 2, *waves)
    assert table.refusal.endswith("not 3. Name it with --features.")
    assert typed.refusal.endswith("not 2. Pick one.")


def test_advice_to_use_exact_arithmetic_names_the_flag(minireg):
    twins = "a,b,y\n1,2,1\n2,4,3\n3,6,4\n4,8,8\n"
    last_digits = "x,y\n1,1000000000000000\n2,1000000000000001\n3,1000000000000003\n"
    assert minireg.fit(twins, "--target", "y").refusal.endswith("them or add ridge (--ridge).")
    waves = minireg.fit(last_digits, "--target", "y", "--fourier", 1, "--period", 5)
    assert "--exact" not in waves.refusal
    assert "or use exact arithmetic (--exact)." in minireg.fit(last_digits, "--target", "y").refusal


@pytest.mark.parametrize("name", ["Pick one.", "exact arithmetic"])
def test_a_column_named_like_advice_keeps_its_name(minireg, name):
    table = f"x,y,{name}\n1,2,1\n2,4,1\n3,7,1\n4,8,1\n"
    assert f"Column {name} is constant" in minireg.fit(table, "--target", "y").refusal
    assert f"x, y, {name}." in minireg.fit(table, "--target", "z").refusal


def start(*words, **streams):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:  # a background job ignores Ctrl-C, and so would the processes that it starts
        return subprocess.Popen([*COMMAND, *words], cwd=ROOT, **{**pipes, **streams})
    finally:
        signal.signal(signal.SIGINT, before)


def test_standard_input():
    out, _ = start("fit", "-", "--target", "y", "--exact").communicate(LINE.encode())
    assert out.startswith(b"y = -2/3 + 5/2*x")


@posix
def test_a_closed_pipe_is_quiet():
    with start("quiz", "--sheet", "--count", "40", "--topic", "step") as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@posix
def test_progress_on_a_terminal_and_ctrl_c():
    screen, terminal = os.openpty()
    with (
        start("fit", "-", "--target", "y", stderr=terminal) as process,
        open(screen, "rb", 0) as seen,
    ):
        assert b"Reading..." in seen.read(1000)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
        os.close(terminal)
        assert b"Traceback" not in seen.read(1000)


@posix
def test_ctrl_c_in_a_quiz_gives_the_score():
    with start("quiz", "--topic", "count") as process:
        process.stdin.write(b"?\n")
        process.stdin.flush()
        assert any(b"Problem 2" in line for line in process.stdout), process.stderr.read()
        process.send_signal(signal.SIGINT)
        assert process.stdout.read().split()[-2:] == [b"total", b"0/1"]
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def shell(line, folder):
    command = line.format(shlex.join(COMMAND))
    places = {**os.environ, "PYTHONPATH": str(ROOT)}
    (folder / "t.csv").write_text(LINE)
    return subprocess.run(
        command, shell=True, cwd=folder, env=places, capture_output=True, text=True
    )


@posix
@cases(
    "line, code",
    little_memory=("ulimit -v 100000; {} fit t.csv --target y", 0),
    no_stdin=("{} fit - --target y <&-", 1),
    a_quiz_with_no_stdin=("{} quiz <&-", 0),
    no_stdout=("{} fit t.csv --target y >&-", 0),
    no_stderr=("{} fit t.csv --target y --degree 2 2>&-", 0),
    the_table_redirected=("{} fit - --target y --html t.csv < t.csv", 1),
    the_table_piped=("cat t.csv | {} fit - --target y --html t.csv", 1),
)
def test_odd_surroundings(line, code, tmp_path):
    result = shell(line, tmp_path)
    assert result.returncode == code and "Traceback" not in result.stderr
    assert (tmp_path / "t.csv").read_text() == LINE


def test_a_pipe_gets_utf_8_whatever_the_code_page():
    command = [sys.executable, "-m", "minireg", "read", "3"]
    env = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONPATH": str(ROOT)}
    text = subprocess.run(command, env=env, capture_output=True).stdout.decode("utf-8")
    assert "ŷ" in text and "\\u" not in text


def test_a_program_that_runs_the_command_gets_its_settings_back():
    script = """import gc, sys
from minireg.tools.cli import main
limit = getattr(sys, "get_int_max_str_digits", int)
before = limit()
main(["read", "Sheet"])
print(limit() == before, gc.isenabled())"""
    output = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, encoding="utf-8")
    assert output.startswith("Revision sheet") and output.endswith("True True\n")
