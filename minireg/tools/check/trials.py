"""The ways to call a subject, likeliest first: a role for each name, and a layout for the data."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.util import find_spec
from itertools import islice, product
from typing import Any, NamedTuple

from .fitting_mistakes import REMARKS, USUAL
from .problems import LONG, ONE, POWERS, TWO, Call, new_rows
from .script import variables
from .subjects import AGAINST, MAKING, RATE, Slot, Subject, says
from .verdicts import Verdict
from .watch import flat

ONES, BARE, FLAT = "X with its ones", "X without ones", "one input"
LISTS, ARRAYS, UPRIGHT = "lists", "numpy arrays", "numpy arrays, vectors upright"
FRAMES = "pandas frames"
HOLDERS = {  # the type, and the shapes of y and b. The first three are the usual ones
    LISTS: ("", "", ""),
    ARRAYS: ("array", "", ""),
    UPRIGHT: ("array", "upright", "upright"),
    "numpy arrays, y upright": ("array", "upright", ""),
    "numpy arrays, y upright and b as a row": ("array", "upright", "row"),
    "numpy matrices, b as a row": ("matrix", "upright", "row"),
    "numpy arrays, a column for each row": ("array", "row", "upright"),
    FRAMES: ("frame", "", ""),
}
TAKES_ROWS = r"@|\.dot\(|\.T\b|shape\[1\]|axis=|, \w+ = \w+\.shape"
BIAS = r"(?m)\bb = 0(\.0)?$"  # a b that is one number, beside the weights
TAKES_A_FRAME = r"\.(iloc|iterrows|itertuples|to_numpy)\b"
LABELS = r"\['(\w+)'\]|(?:\.i?loc\[\w+\]|\brow)\.(\w+)"  # of its columns
SENT = "name", "method", "line", "is_bound", "in_order", "predictor"  # of a subject, to the process
COEFFICIENTS = {"b", "b reversed", "intercept", "slopes", "b2"}
APART = {"intercept", "slopes"}
WAYS_TO_GIVE_B = [set(), {"b"}, {"b reversed"}, APART, APART | {"b2"}]
DATA = {"X", "y", "y_hat", "points", "A", "c"}
WAYS_TO_GIVE_DATA = [{"X", "y", "y_hat"}, {"points"}, {"A", "c"}]
REPEATABLE = {"", "zero", "a list", "nothing", "m"}
MOVING = "step", "descent", "fit"
TITLES = {"predict": "predictions", "cost": "a cost", "gradient": "a gradient", "step": "one step"}
TITLES |= {"descent": "a whole descent", "solve": "a solver of A b = c", "r_squared": "R^2"}
TITLES |= {"fit": "a least-squares fit", "moves": "a descent, judged by its moves"}
MOST_PASSES = 12  # of a loop: more than any problem has rows
MOST_ASSIGNMENTS = 20_000  # that are looked through at one price
Roles = tuple[str, ...]  # one for each slot


def kinds_for(roles: set[str]) -> list[str]:
    """What code that takes these could be."""
    data, has_b = roles & DATA, bool(roles & COEFFICIENTS)
    if roles & COEFFICIENTS not in WAYS_TO_GIVE_B:
        return []
    if data >= {"X", "y"} or data == {"points"}:
        kinds = ["fit"] * ("y_hat" not in data)
        if {"alpha", "steps"} <= roles:
            return ["descent", *kinds]
        if "alpha" in roles:
            return ["step"] * has_b + kinds
        return ["cost", "gradient"] * ((has_b or not kinds) and "steps" not in roles) + kinds
    if roles & {"alpha", "steps"}:
        return []
    if has_b:
        return ["predict"] * (data == {"X"})
    return ["cost", "r_squared"] if data == {"y", "y_hat"} else ["solve"] * (data == {"A", "c"})


class Trial(NamedTuple):
    subject: Subject
    roles: Roles
    kinds: list[str]
    inputs: str = ONE
    form: str = ONES
    holder: str = LISTS
    each: bool = False  # it is given one row at a time
    price: int = 0

    def described(self, verdict: Verdict, kind: str, where: str = "") -> Verdict:
        """With how it was read, in words."""
        in_order, slots = self.subject.in_order, self.subject.slots
        pairs = [(slot.name, role) for slot, role in zip(slots, self.roles) if role]
        given = ", ".join(name if name == role else f"{name} as {role}" for name, role in pairs)
        form = self.form if {"X", "points"}.intersection(self.roles) else ""
        words = [TITLES.get(kind), given, form, self.inputs, "a row at a time" * self.each]
        words = [f"{kind}({given}), as in the template"] if in_order else words
        usual = USUAL if kind == "cost" and not in_order else ""
        remark = REMARKS.get(verdict.way.diagnosis, usual) if verdict.passed else ""
        read = "; ".join(filter(None, [*words, self.holder, where, remark]))
        return replace(verdict, kind=kind, read=read, in_order=bool(in_order))

    def _values(self, call: Call) -> dict[str, Any]:
        values = {"zero": 0, "a list": [], "nothing": None, **call}
        if "X" in call:
            X, b = call["X"], call["b"]
            has_one_slope = "b2" in self.roles or (self.form == FLAT and not b[2:])
            values.update(m=len(X), D=len(b) - 1, intercept=b[0], b2=b[-1], X=self._rows(X))
            values["slopes"] = b[1] if has_one_slope else b[1:]
            values["b reversed"] = b[::-1] if self.inputs == POWERS else [*b[1:], b[0]]
            values["points"] = [flat([x, y]) for x, y in zip(values["X"], call["y"])]
        elif self.form == FLAT:  # z-scores of one input
            values.update({role: [row[0] for row in rows] for role, rows in call.items()})
        return values

    def _rows(self, X: Sequence[list[float]]) -> list[Any]:
        start, end = int(self.form != ONES), 2 if self.inputs == POWERS else None
        return [x[1] if self.form == FLAT else x[start:end] for x in X]

    def _held(self, role: str, value: Any, number: type = float) -> tuple[str, Any]:
        """What is to hold a value, and the value in its shape."""
        if not (isinstance(value, list) and value):
            return ("function", role[:-2]) if role.endswith("()") else ("", value)
        holder, y_shape, b_shape = HOLDERS[self.holder]
        if isinstance(value[0], list):
            rows = zip(*value) if y_shape == "row" else value
            return holder, [list(map(number, row)) for row in rows]
        is_b = role in COEFFICIENTS
        vector = list(map(float if is_b or role == "y_hat" else number, value))
        shapes = {"": vector, "row": [vector], "upright": [[v] for v in vector]}
        shape = b_shape if is_b else y_shape if role != "x" else ""
        return "array" if is_b and holder == "frame" else holder, shapes[shape]

    def job(self, call: Call, number: type) -> dict[str, Any]:
        """What the process needs to make a call. The data is made of floats or of ints."""
        subject, values = self.subject, self._values(call)
        job = {key: getattr(subject, key) for key in SENT}
        stages: list[dict[str, Any]] = [{}, {}, {}]
        for slot, role in zip(subject.slots, self.roles):
            if role:
                stages[slot.stage][slot.name] = self._held(role, values.get(role), number)
        job["stages"] = stages
        job["given"] = {name: value for stage in stages for name, (_, value) in stage.items()}
        job["passes"] = None if subject.in_order else call["steps"] if call in LONG else MOST_PASSES
        job["each"] = self.each and subject.slots[self.roles.index("X")].name
        job["set"] = list(variables(subject.nodes[:1])) if subject.line else []
        job["watched"] = job["set"] + [slot.name for slot in subject.slots if not slot.stage]
        is_model = subject.predictor and "fit" in self.kinds
        rows = {"predictions": new_rows(call["X"]), "refitted": call["X"][:3]} if is_model else {}
        job["to_predict"] = {name: self._held("X", self._rows(X)) for name, X in rows.items()}
        labels = re.findall(LABELS, subject.code)
        job["columns"] = list(dict.fromkeys(map("".join, labels)))[:2] * ("points" in self.roles)
        return job


def _assignments(slots: Sequence[Slot], price: int, taken: Roles = ()) -> Iterator[Roles]:
    """A role for each slot, where those cost so much more than the cheapest."""
    if not slots:
        yield from [taken] * (price == 0)
        return
    least = min(slots[0].prices.values(), default=0)
    for role, own in slots[0].prices.items():
        if own - least <= price and (role in REPEATABLE or role not in taken):
            data, b = DATA & {*taken, role}, COEFFICIENTS & {*taken, role}
            if any(map(data.issubset, WAYS_TO_GIVE_DATA)) and any(map(b.issubset, WAYS_TO_GIVE_B)):
                yield from _assignments(slots[1:], price - own + least, (*taken, role))


def _layouts(trial: Trial, holders: dict[str, int], forms: dict[str, int]) -> Iterator[Trial]:
    """Each that suits the roles. Everything here comes with its price."""
    roles, in_order = set(trial.roles), trial.subject.in_order
    inputs = {POWERS: 0, TWO: 0} if "b2" in roles else {ONE: 0, POWERS: 1, TWO: 1}
    inputs = {POWERS: 0} if "M" in roles else inputs
    if in_order or not roles & {"X", "points"}:
        inputs, forms = {ONE: 0}, {ONES: 0, FLAT: 0} if in_order == "z_scores" else {ONES: 0}
    elif roles & {"intercept", "b reversed", "points"}:
        forms = {form: price for form, price in forms.items() if form != ONES}
    each = [False, True] if trial.kinds == ["predict"] and not in_order else [False]
    for how, form, holder, by_row in product(inputs, forms, holders, each):
        if (how, form) not in ((TWO, FLAT), (POWERS, ONES)):
            price = trial.price + inputs[how] + forms[form] + holders[holder]
            yield trial._replace(inputs=how, form=form, holder=holder, each=by_row, price=price)


def trials(subject: Subject, libraries: Sequence[str], upright: bool) -> Iterator[Trial]:
    """Cheapest first. `libraries` are those of numpy and pandas that the file has imported."""
    holders = {LISTS: 0} | (dict.fromkeys([ARRAYS, UPRIGHT], 1) if find_spec("numpy") else {})
    if "numpy" in libraries:
        holders = {UPRIGHT: 0} if upright else {ARRAYS: 0, UPRIGHT: 0}
        rare = [name for name in HOLDERS if name != FRAMES or "pandas" in libraries][3:]
        holders |= {LISTS: 0} | dict.fromkeys(rare, 1)
    if re.search(TAKES_A_FRAME, subject.code) and find_spec("pandas") and not subject.in_order:
        holders = {FRAMES: 0} | {holder: 1 for holder in holders if holder != FRAMES}
    if subject.in_order:  # but one row is list work, even beside numpy
        holders = dict.fromkeys([*holders][:1] + [LISTS] * (subject.in_order == "polynomial"), 0)
    has_bias = any(says(w, "bias") for w in subject.words) or bool(re.search(BIAS, subject.code))
    forms = {ONES: AGAINST * has_bias, BARE: 0, FLAT: 0}
    if not re.search(TAKES_ROWS, subject.code):  # if it does, a wrong axis would hide in one input
        forms = {FLAT: 0} | forms
    # A descent works out a cost and a gradient on its way, but must not pass for one of those.
    moves = subject.line or any(says(s.name, RATE) for s in subject.slots if s.stage != MAKING)
    waiting: list[Trial] = []
    for price in range(AGAINST + 2):
        for roles in islice(_assignments(subject.slots, price), MOST_ASSIGNMENTS):
            kinds = [kind for kind in kinds_for(set(roles)) if kind in MOVING or not moves]
            if kinds := [subject.in_order] if subject.in_order else kinds:
                for trial in _layouts(Trial(subject, roles, kinds, price=price), holders, forms):
                    if trial.price == price:
                        yield trial
                    else:
                        waiting.append(trial)
        yield from (trial for trial in waiting if trial.price == price)
