"""A student's values as plain numbers, and loops that are watched and cut short."""

import ast
import sys
from collections.abc import Iterable, Iterator
from itertools import count, islice
from typing import Any

Parts = dict[str, list[float]]  # numbers, by the name of the variable or item that holds them
FIRST_PASSES, MOST_NUMBERS = 4, 200


def plain(value: Any) -> Any:
    """A result as lists and floats, or as text if it is something else."""
    if callable(value):
        return "a function"
    value = value.to_numpy() if hasattr(value, "iloc") else value
    value = value.tolist() if hasattr(value, "tolist") else value
    value = list(value.values()) if isinstance(value, dict) else value
    if isinstance(value, (list, tuple, Iterator)):
        return [plain(item) for item in islice(value, 1000)]
    return float(value) if hasattr(value, "__float__") else repr(value)[:60]


def flat(value: Any) -> list[Any]:
    return [v for item in value for v in flat(item)] if isinstance(value, list) else [value]


def parts(things: dict[str, Any], depth: int = 2) -> Parts:
    """Also what is in a tuple, a dict or the file's own object, and the end of a history."""
    found: Parts = {}
    for name, value in things.items():
        inner = {}
        if isinstance(value, (tuple, list, dict)) and value:
            items = list(value.values()) if isinstance(value, dict) else value
            if len(items) <= 5 and (name == "its answer" or not isinstance(value, list)):
                inner = {f"item {k} of {name}": item for k, item in enumerate(items, 1)}
            if hasattr(items[-1], "__len__"):
                inner[f"the last item of {name}"] = items[-1]
        elif type(value).__module__ == "student":
            inner = {f"{name}.{key}": item for key, item in getattr(value, "__dict__", {}).items()}
        is_numeric = isinstance(value, (int, float, tuple, list, dict)) or hasattr(value, "size")
        if is_numeric and not callable(value) and getattr(value, "size", 0) <= MOST_NUMBERS:
            numbers = flat(plain(value))
            if len(numbers) <= MOST_NUMBERS and all(isinstance(v, float) for v in numbers):
                found[name] = numbers
        found |= parts(inner, depth - 1) if depth else {}
    return found


class Watcher:
    """Every loop runs through `passes`, which ends it after the `most`.

    `paths` has, for each outermost loop, the variables before its first passes, and at its end.
    """

    def __init__(self, most: int | None = None, outside: Iterable[str] = ()) -> None:
        self.most, self.outside, self.depth, self.has_cut = most, outside, 0, False
        self.paths: list[list[Parts]] = []

    def passes(self, items: Iterable[Any] | None) -> Iterable[Any]:
        """An uncut loop gets no generator, in which a time limit may lose sight of its line."""
        items = count() if items is None else items
        return self._cut(items) if self.most else items

    def _cut(self, items: Iterable[Any]) -> Iterator[Any]:
        frame, path = sys._getframe(1), list[Parts]()
        is_watched, self.depth = not self.depth, self.depth + 1

        def look() -> Parts:
            outside = {name: frame.f_globals.get(name) for name in self.outside}
            return parts(outside if frame.f_locals is frame.f_globals else outside | frame.f_locals)

        try:
            for k, item in enumerate(items):
                if k == self.most:
                    self.has_cut = True
                    break
                path += [look()] if is_watched and k < FIRST_PASSES else []
                yield item
        finally:
            self.depth -= 1
            if len(path) >= FIRST_PASSES - 1:
                self.paths.append([*path, look()])


class Watched(ast.NodeTransformer):
    """Rewrites each loop to run through the global `_watcher`."""

    def visit_For(self, loop: ast.For) -> ast.AST:
        passes = ast.Attribute(ast.Name("_watcher", ast.Load()), "passes", ast.Load())
        loop.iter = ast.Call(passes, [loop.iter], [])
        return ast.fix_missing_locations(self.generic_visit(loop))

    def visit_While(self, loop: ast.While) -> ast.AST:
        body: list[ast.stmt] = [ast.If(loop.test, loop.body, [*loop.orelse, ast.Break()])]
        endless = ast.For(ast.Name("_pass", ast.Store()), ast.Constant(None), body, [])
        return self.visit_For(ast.copy_location(endless, loop))
