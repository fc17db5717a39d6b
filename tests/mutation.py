"""Do the tests bite? Plant one small fault at a time, and count those that they catch.

    python -m tests.mutation                 300 mutants of each part
    python -m tests.mutation engine --seed 2 --sample 100
    python -m tests.mutation lessons --file cost.py

Cosmic Ray makes the mutants, with all its operators. Annotations are not code, and are left alone.
Each part is judged by its doctests and by the tests that PARTS gives it. A test that runs far
longer than it did has caught an endless loop. The work is done on a copy of the tree, on one core,
and needs fork.
"""

import argparse
import gc
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import warnings
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType

import pytest
from _pytest.runner import runtestprotocol

ROOT = Path(__file__).resolve().parent.parent
CENTRAL = "test_solvers_agree.py"
PARTS = {  # the source in minireg/, its tests in tests/, and the share that they must catch
    "lessons": (["[a-z]*.py", "further/*.py"], ["lessons", CENTRAL], 0.95),
    "engine": (["engine/*.py"], ["engine", CENTRAL], 0.9),
    "tinyfit": (["tinyfit.py"], ["test_tinyfit*.py"], 0),
    "tables": (["tools/tables/*.py"], ["tools/tables"], 0.85),
}
QUIET = ["-q", "-p", "no:cacheprovider", "--assert=plain", "--hypothesis-profile=no-shrinking"]


def in_annotation(node):
    while node.parent:
        before = node.get_previous_sibling()
        if before == "->" or (before == ":" and node.parent.type in ("tfpdef", "annassign")):
            return True
        node = node.parent
    return False


def mutants(path):
    """Each as (path, line, operator, which of the operator's places in the file)."""
    from cosmic_ray import ast, plugins

    nodes = list(ast.ast_nodes(ast.get_ast_from_path(path)))
    for kind in map(plugins.get_operator, sorted(plugins.operator_names())):
        if not kind.arguments():  # the others must be told which variables to change
            operator = kind()
            places = [(n, start) for n in nodes for start, _ in operator.mutation_positions(n)]
            for k, (node, (line, _)) in enumerate(places):
                if not in_annotation(node):
                    yield path, line, operator, k


def functions(code):
    """The code of each function and method in a module, by its name and first line."""
    found = {}
    for inner in code.co_consts:
        if isinstance(inner, CodeType) and not inner.co_name.startswith("<"):
            is_function = inner.co_flags & 1  # and not the body of a class
            found |= {place(inner): inner} if is_function else functions(inner)
    return found


def place(code):
    return code.co_filename, code.co_name, code.co_firstlineno


class Judge:
    """A pytest plugin. It runs the tests once, and then again in a fork for each mutant."""

    def __init__(self, chosen):
        self.chosen, self.killed = chosen, 0
        self.seconds, self.calls, self.last_killer = {}, {}, {}

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call):
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            if self.calls_are_known:
                os._exit(1)
            pytest.exit(f"A test fails without any mutant: {call.excinfo.getrepr()}", 2)
        return (yield)

    def pytest_runtestloop(self, session):
        from cosmic_ray.mutating import mutate_code

        if session.testsfailed:
            pytest.exit("Some tests cannot be collected. Run pytest to see why.", 2)
        self.calls_are_known = False
        for test in session.items:
            self.watch(test)
        self.calls_are_known = True
        self.tests = sorted(filter(self.can_fork, session.items), key=self.seconds.get)
        self.live = [thing for thing in gc.get_objects() if isinstance(thing, FunctionType)]
        self.caches = [thing for thing in gc.get_objects() if type(thing) is type(cache(len))]
        gc.freeze()
        if self.killer(self.tests, {}):
            pytest.exit("A test fails when it is run a second time.", 2)
        for path, line, operator, k in self.chosen:
            source = path.read_text("utf-8")
            mutant = mutate_code(source, operator, k)
            if self.caught(path, source, mutant):
                self.killed += 1
            else:
                text = mutant.splitlines()[line - 1].strip()
                print(f"{path.name}:{line} {type(operator).__name__}: {text}", flush=True)
        return True

    def watch(self, test):
        """Note how long a test takes, and which functions it calls."""
        called, start = {}, time.process_time()
        names = dict(test.dtest.globs) if hasattr(test, "dtest") else None

        def note(frame, *_):
            called[id(frame.f_code)] = frame.f_code

        sys.settrace(note)
        run(test)
        sys.settrace(None)
        if names:  # a doctest forgets them once it has run
            test.dtest.globs = names
        self.seconds[test] = time.process_time() - start
        self.calls[test] = set(map(place, called.values()))

    def can_fork(self, test):
        """In a fork, polars waits for ever for threads that are gone. So its tests are left out."""
        return not any("polars" in Path(file).parts for file in {at[0] for at in self.calls[test]})

    def caught(self, path, source, mutant):
        try:
            old, new = (functions(compile(text, path, "exec")) for text in (source, mutant))
        except SyntaxError:
            return True
        changed = {at: code for at, code in new.items() if old.get(at) != code}
        if changed and old.keys() == new.keys():
            at = min(changed)
            tests = [test for test in self.tests if at in self.calls[test]]
            tests.sort(key=lambda test: test is not self.last_killer.get(at))
            killer = self.killer(tests, changed)
            self.last_killer[at] = killer or self.last_killer.get(at)
            return bool(killer)
        # A constant, a default or a decorator has changed, so the package must be imported afresh.
        tests = [test for test in self.tests if self.calls[test] & old.keys()] or self.tests
        command = [sys.executable, "-m", "pytest", "-x", "--tb=no", *QUIET]
        path.write_text(mutant, "utf-8")
        shutil.rmtree(path.parent / "__pycache__", ignore_errors=True)
        try:
            limit = 20 + 5 * sum(map(self.seconds.get, tests))
            command += [test.nodeid for test in tests]
            result = subprocess.run(command, capture_output=True, timeout=limit)
            return result.returncode in (1, 2) or b"while loading conftest" in result.stderr
        except subprocess.TimeoutExpired:
            return True
        finally:
            path.write_text(source, "utf-8")
            shutil.rmtree(path.parent / "__pycache__", ignore_errors=True)

    def killer(self, tests, changed):
        """The first of these tests to fail once the changed code is put in, or None."""
        with tempfile.TemporaryFile(buffering=0) as started:
            if not (child := os.fork()):
                try:
                    for cached in self.caches:
                        cached.cache_clear()
                    for function in self.live:
                        if place(function.__code__) in changed:
                            function.__code__ = changed[place(function.__code__)]
                    for test in tests:
                        started.write(b".")
                        signal.setitimer(signal.ITIMER_PROF, 0.5 + 3 * self.seconds[test])
                        signal.alarm(int(30 + 10 * self.seconds[test]))  # a wait uses no CPU time
                        run(test)
                    os._exit(0)
                finally:
                    os._exit(1)
            return tests[started.tell() - 1] if os.waitpid(child, 0)[1] else None


def run(test):
    runtestprotocol(test, log=False)


def matching(folder, patterns):
    return sorted(path for pattern in patterns for path in (ROOT / folder).glob(pattern))


def judge(part, options):
    """Whether this part's tests reach its goal. This runs in the copy."""
    sources, tests, goal = PARTS[part]
    paths = matching("minireg", sources)
    if part == "lessons":
        paths.remove(ROOT / "minireg" / "tinyfit.py")
    wanted = [path for path in paths if not options.file or path.name in options.file]
    every = [mutant for path in wanted for mutant in mutants(path)]
    chosen = random.Random(options.seed).sample(every, min(options.sample, len(every)))
    plugin = Judge(sorted(chosen, key=lambda mutant: mutant[:2]))
    drawn = f"{len(chosen)} of {len(every)} mutants, by seed {options.seed}"
    print(f"{part}: {drawn}. These survive:", flush=True)
    words = [*QUIET, "-s", "--no-summary", *map(str, matching("tests", tests) + paths)]
    words += ["-m", "not sweep"] if options.no_sweeps else []
    if not chosen or pytest.main(words, [plugin]):
        return False
    print(f"{part}: {plugin.killed} of {len(chosen)} killed, {plugin.killed / len(chosen):.1%}")
    return plugin.killed >= goal * len(chosen)


def main():
    parser = argparse.ArgumentParser("python -m tests.mutation", description="Do the tests bite?")
    parser.add_argument("part", nargs="?", choices=PARTS, help="all, if left out")
    parser.add_argument("--file", nargs="+", help="only these, such as cost.py")
    parser.add_argument("--sample", type=int, default=300, help="how many mutants of each part")
    parser.add_argument("--seed", type=int, default=0, help="of that sample")
    parser.add_argument("--no-sweeps", action="store_true", help="leave out the slow tests")
    options = parser.parse_args()
    if os.environ.get("MINIREG_MUTATION_COPY") == str(ROOT):
        os.nice(10)
        warnings.simplefilter("ignore", SyntaxWarning)  # for mutants such as x is 1
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))  # for mutants such as 1 << 10**9
        return not judge(options.part, options)
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder).resolve() / "copy"
        shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__"))
        (copy.parent / "shared").symlink_to(ROOT.parent / "shared")  # reference data, if any
        env = os.environ | {"MINIREG_MUTATION_COPY": str(copy), "PYTHONPATH": str(copy)}
        env["OPENBLAS_NUM_THREADS"] = env["OMP_NUM_THREADS"] = "1"  # a fork has only one thread
        env["ARROW_DEFAULT_MEMORY_POOL"] = "system"  # its own would reserve most of the limit
        command = [sys.executable, "-m", "tests.mutation"]
        runs = [sys.argv[1:]] if options.part else [[part, *sys.argv[1:]] for part in PARTS]
        codes = [subprocess.run(command + words, cwd=copy, env=env).returncode for words in runs]
        return any(codes)


if __name__ == "__main__":
    sys.exit(main())
