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
FEWEST_GROUPS = 3  # with one held back, two are left to draw a line through
USUAL_FOLDS = 5


class Validator:
    """Which rows are held back together, and the validation that follows.

    keywords    for `choose_degree`
    stage       shows progress
    groups      a label for each row: those with one label stay together. Or each row is a group
    timeline    the times in order, if splits are to follow them
    takes_each  whether each group is held back alone, in turn
    method      the splits in words, to which `name` adds what stays together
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
        self.options, self.X, self.y, self.keywords, self.stage = options, X, y, keywords, stage
        self.groups, self.timeline = groups, list[Any]()
        together = f", in groups by {options.group}" if groups else ""
        # A row is too easy to predict if the row just before it, or a repeat of it, was fitted.
        if not groups and options.folds is None:
            if times and len(set(times)) >= FEWEST_GROUPS:
                self.groups, self.timeline = times, sorted(set(times))
            elif options.holdout is None and self._repeated_points() >= FEWEST_GROUPS:
                self.groups, together = list(map(tuple, X)), ", with replicates kept together"
        self.group_count = len(set(self.groups)) if self.groups else len(y)
        self.split_count = self._split_count()
        self.takes_each = (
            options.holdout is None and self.split_count == self.group_count and not self.timeline
        )
        self.method = self._method()
        self.name = self.method + together

    def _split_count(self) -> int:
        folds = self.options.folds
        if self.options.holdout is not None:
            return 1
        if folds is None:
            folds = max(2, min(self.group_count, USUAL_FOLDS))
        elif folds == "loo":
            folds = self.group_count
        if self.groups and not 2 <= folds <= self.group_count:
            raise ValueError(
                f"{folds} folds cannot be made of {self.group_count} groups. Use fewer folds, or "
                "group by another column."
            )
        return int(folds)

    def _method(self) -> str:
        if self.options.holdout is not None:
            which = "the latest" if self.timeline else "a shuffled"
            return f"a hold-out of {which} {100 * float(self.options.holdout):.3g}%"
        if self.timeline:
            return f"{self.split_count} runs of consecutive rows"
        return "leave-one-out" if self.takes_each else f"{self.split_count} shuffled folds"

    def splits(self) -> Folds:
        held = self._held_in_time() if self.timeline else self._held_at_random()
        folds = Folds.of_groups(self.groups or range(len(self.y)), held)
        folds.held = self._watched(folds.held)
        return folds

    def _held_at_random(self) -> list[list[int]]:
        """The groups that each split holds back, numbered in the order of their first rows."""
        share, seed = self.options.holdout, self.options.seed
        if share is None:
            return deal(self.group_count, self.split_count, seed)
        [(_, held)] = hold_out(self.group_count, float(share), seed)
        return [held]

    def _held_in_time(self) -> list[list[int]]:
        """The same, where each split holds back a stretch of the timeline."""
        if self.options.holdout is None:
            places = runs(self.group_count, self.split_count)
            stretches = [[self.timeline[place] for place in run] for run in places]
        else:
            [as_many] = self._held_at_random()
            stretches = [self.timeline[-len(as_many) :]]
        # `Folds.of_groups` numbers the groups by their first rows, which may not be in order.
        number = {time: k for k, time in enumerate(dict.fromkeys(self.groups or ()))}
        return [[number[time] for time in stretch] for stretch in stretches]

    def _watched(self, parts: Iterable[list[int]]) -> Iterator[list[int]]:
        for k, held in enumerate(parts, 1):
            self.stage(f"Validating on split {k} of {self.split_count}")
            yield held

    def degrees(self, also: int = 0) -> range:
        """Every degree up to --max-degree, or up to `also` if that is higher."""
        options, dummies = self.options, len(self.keywords.get("indicators", ()))
        top = top_degree(options, len(self.X[0]) - dummies)
        first = 0 if options.intercept or options.fourier or dummies else 1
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

        # This first pass only lists the degrees. Each one's errors are then those of its best λ.
        joint = self.by_degree(self.degrees(), ridge=1)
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
        if self.timeline and self.options.seed:
            note("--seed changes nothing, since the rows are held back in order of time.")
        if names and not self.groups and (points := self._repeated_points()) >= FEWEST_GROUPS:
            column = names[0] if len(names) == 1 and names[0].isidentifier() else "COLUMN"
            note(
                f"The {len(self.y)} rows repeat {points} different inputs, so this split measures "
                f"the error at inputs already seen. For new inputs, add --group {column}."
            )
