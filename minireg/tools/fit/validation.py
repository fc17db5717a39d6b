"""Validation as the command line asks for it: of one model, or to choose M or λ."""

from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from ...cross_validation import deal, hold_out
from ...engine import RIDGES, Choice, Folds, choose_degree, choose_ridge
from ...further.groups import runs
from ...rounding import Vector
from ..options import fixed_degree, top_degree
from ..terminal import note

FEW_POINTS = 50  # with more different points than this, a polynomial cannot memorise them


class Validator:
    """`keywords` are for `choose_degree`, and `stage` shows progress.

    `method` names the splits, and `name` says too which rows stay together.
    """

    def __init__(
        self,
        options: Namespace,
        X: Sequence[Vector],
        y: Vector,
        keywords: dict[str, Any],
        stage: Callable[[str], None],
        groups: Sequence[Any] | None = None,
        times: Sequence[Any] | None = None,
    ) -> None:
        """Unless the user names a split, a held-back row has no twin or neighbour in training."""
        self.options, self.X, self.y, self.keywords, self.stage = options, X, y, keywords, stage
        is_free = not groups and options.folds is None
        moments = sorted(dict.fromkeys(times)) if times and is_free else []
        self.order = moments if len(moments) > 2 else []  # the times, if splits are to follow them
        by = f"in groups by {options.group}" if groups else ""
        if self.order:
            groups = times
        elif is_free and options.holdout is None and self._repeated_points() > 2:
            groups, by = list(map(tuple, X)), "with replicates kept together"
        self.groups = groups
        count = self.units = len(set(groups)) if groups else len(y)  # rows or groups to share out
        if options.holdout is not None:
            self.count, share = 1, f"{100 * float(options.holdout):.3g}%"
            self.name = f"a hold-out of {'the latest' if self.order else 'a shuffled'} {share}"
        else:
            k = {"loo": count, None: max(2, min(count, 5))}.get(options.folds, options.folds)
            self.count = k
            self.name = "leave-one-out" if k == count else f"{k} shuffled folds"
            self.name = f"{k} runs of consecutive rows" if self.order else self.name
        self.method, self.name = self.name, self.name + (f", {by}" if by else "")
        self.takes_each = options.holdout is None and self.count == count and not self.order
        if groups and not 2 <= self.count <= count and options.holdout is None:
            raise ValueError(
                f"{self.count} folds cannot be made of {count} groups. Use fewer folds, or "
                "group by another column."
            )

    def splits(self) -> Folds:
        share, seed = self.options.holdout, self.options.seed
        if share is None and self.order:
            held = runs(self.units, self.count)
        elif share is None:
            held = deal(self.units, self.count, seed)
        else:
            [(_, rows)] = hold_out(self.units, float(share), seed)
            held = [list(range(self.units - len(rows), self.units)) if self.order else rows]
        if self.order and self.groups:  # from places in time to the groups' own numbers
            number = {time: k for k, time in enumerate(dict.fromkeys(self.groups))}
            held = [[number[self.order[place]] for place in run] for run in held]
        folds = Folds.of_groups(self.groups or range(len(self.y)), held)
        folds.held = self._watched(folds.held)
        return folds

    def _watched(self, parts: Iterable[list[int]]) -> Iterator[list[int]]:
        for k, held in enumerate(parts, 1):
            self.stage(f"Validating on split {k} of {self.count}")
            yield held

    def degrees(self, also: int = 0) -> range:
        """Every degree up to --max-degree, or up to `also` if that is higher."""
        options, flags = self.options, len(self.keywords.get("indicators", ()))
        top = top_degree(options, len(self.X[0]) - flags)
        first = 0 if options.intercept or options.fourier or flags else 1
        return range(first, max(top, also) + 1)

    def by_degree(self, degrees: Sequence[int], ridge: Any) -> Choice:
        problem = self.X, self.y, degrees
        return choose_degree(*problem, splits=self.splits(), ridge=ridge, **self.keywords)

    def _by_ridge(self, degree: int | None) -> Choice:
        return choose_ridge(self.X, self.y, degree, splits=self.splits(), **self.keywords)

    def choose(self) -> Choice:
        """The choice of whatever is auto. With nothing to choose, there is one candidate."""
        self._notice_split()
        choice = self._search()
        if self.options.ridge == "auto" and choice.ridge == RIDGES[-1]:
            scale = "" if self.options.scale else ", or drop --no-scale"
            note(
                f"--ridge auto chose {choice.ridge}, the top of its range, so more may be better. "
                f"Try a larger --ridge with --folds{scale}."
            )
        return choice

    def _search(self) -> Choice:
        options = self.options
        if options.degree != "auto":
            if options.ridge == "auto":
                return self._by_ridge(options.degree)
            return self.by_degree([fixed_degree(options)], options.ridge)
        if options.ridge != "auto":
            return self.by_degree(self.degrees(), options.ridge)

        joint = self.by_degree(self.degrees(), 1)  # then each degree gets its own best λ
        for M in list(joint.validation):
            best = self._by_ridge(int(M))
            joint.ridges[M] = best.ridge
            joint.training[M] = best.training[best.ridge]
            joint.validation[M] = best.validation[best.ridge]
            if best.standard_errors:
                joint.standard_errors[M] = best.standard_errors[best.ridge]
            if best.r2:
                joint.r2[M] = best.r2[best.ridge]
        joint.degree = int(joint.winner())
        joint.ridge = joint.ridges[joint.degree]
        return joint

    def _repeated_points(self) -> int:
        """How many different rows of inputs there are, if they are few and repeat. Otherwise 0."""
        points = len(set(map(tuple, self.X)))
        numeric = len(self.X[0]) > len(self.keywords.get("indicators", ()))
        return points if numeric and points <= min(len(self.y) / 2, FEW_POINTS) else 0

    def _notice_split(self) -> None:
        names = self.keywords.get("names", [])
        if self.order and self.options.seed:
            note("--seed changes nothing, since the rows are held back in order of time.")
        if names and not self.groups and (points := self._repeated_points()) > 2:
            column = names[0] if len(names) == 1 and names[0].isidentifier() else "COLUMN"
            note(
                f"The {len(self.y)} rows repeat {points} different inputs, so this split measures "
                f"the error at inputs already seen. For new inputs, add --group {column}."
            )
