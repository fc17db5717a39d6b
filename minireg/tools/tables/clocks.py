"""Times with no date, such as a log that runs from 22:00 to 04:00.

A turn is once round the clock: a day, or half of one, or for mm:ss an hour.

Times count on past midnight or noon only if --clock says so. Where they are in order but for a
drop, or huddle round midnight, the user is asked. Times in no order stay as they are written.
"""

import re
from fractions import Fraction
from itertools import accumulate, pairwise

from ..terminal import note
from .columns import Column
from .dates import DAY, HOUR
from .moments import Moments

HALF_DAY = 12 * HOUR
PASSES = {HOUR: "the hour", HALF_DAY: "noon", DAY: "midnight"}  # by the length of one turn
STEPS_TO_A_DROP = 3  # times in no order step back about as often as on
Times = dict[int, Fraction]  # seconds, by row


def counted_on(
    column: Column, moments: Moments, in_minutes: bool, start: tuple[str, Moments] | None
) -> Moments:
    """Times alone, each moved to its own turn. `start` is the column that a shift begins with."""
    turn_length = HOUR if in_minutes else DAY
    times = {i: moment.seconds for i, moment in enumerate(moments) if moment}
    if any(moment and moment.day for moment in moments) or max(times.values()) > turn_length:
        return moments
    if start:
        turns, turn_length = _after_the_start(column, times, turn_length, *start)
    elif column.table.options.is_new:
        turns, turn_length = _as_fitted(column, times)
    else:
        turns, turn_length = _in_a_log(column, times, turn_length)
    if any(turns) and not column.table.options.is_new:
        note(
            f"Column {column.name} passes {PASSES[turn_length]}, so the times after that count on."
        )
    moved = {i: times[i] + turn * turn_length for i, turn in zip(times, turns) if turn}
    return [
        m._replace(seconds=moved[i], turn_length=turn_length) if m and i in moved else m
        for i, m in enumerate(moments)
    ]


def _is_twelve_hour(cell: str) -> bool:
    """Whether it could be before noon or after it."""
    return bool(re.fullmatch(r"(0?[1-9]|1[0-2]):[\d:.]+", cell))


class Run:
    """The steps from row to row, counted the way that most go: the newest row may be first.

    A step back is a drop if it is longer than the usual step, and so is no mere swap of two rows.
    `turns` counts the drops before each row.
    """

    def __init__(self, times: list[Fraction], turn_length: int) -> None:
        steps = [after - before for before, after in pairwise(times)]
        moves = sorted((step for step in steps if step), key=abs) or [Fraction(1)]
        usual = moves[(len(moves) - 1) // 2]
        way = 1 if usual > 0 or abs(usual) > turn_length / 2 else -1
        self.turn_length, self.steps = turn_length, [way * step for step in steps]
        longest_swap = min(abs(usual), Fraction(turn_length, 4))
        self.turns = [0, *accumulate(way if -step > longest_swap else 0 for step in self.steps)]

    def is_in_order(self) -> bool:
        """Whether it steps back once, or seldom, or only as a clock does that comes round."""
        back, on = sum(step < 0 for step in self.steps), sum(step > 0 for step in self.steps)
        is_seldom = on > 1 and back <= max(1, on / STEPS_TO_A_DROP)
        passes_midnight = all(step % self.turn_length < self.turn_length / 2 for step in self.steps)
        passes_noon = {step + HALF_DAY for step in self.steps if step < 0} <= set(self.steps)
        return is_seldom or passes_midnight or passes_noon

    def is_under_a_turn(self) -> bool:
        return abs(self.turns[-1]) == 1 and sum(self.steps) < 0


def _in_a_log(column: Column, by_row: Times, turn_length: int) -> tuple[list[int], int]:
    """Each row's count of turns, and the length of one."""
    options, times = column.table.options, list(by_row.values())
    run = Run(times, turn_length)
    is_log = run.is_in_order() or options.clock == "12h"
    if is_log:
        first = min(run.turns)
        turns = [turn - first for turn in run.turns]
    else:  # they may huddle round midnight, as bedtimes do, with half a day empty between
        gap, last = max((after - before, before) for before, after in pairwise(sorted(times)))
        turns = [int(gap > turn_length / 2 and time <= last) for time in times]
    if not any(turns) or options.heed("clock") in ("hh:mm", "mm:ss"):
        return [], turn_length
    may_be_noon = is_log and turn_length == DAY and all(map(_is_twelve_hour, column.distinct))
    if options.clock == "12h" and may_be_noon:
        return turns, HALF_DAY
    if options.clock == "log":
        return turns, turn_length
    has_dates = list(column.table.kinds.values()).count("date") > 1
    if has_dates and not (options.clock or run.is_under_a_turn()):  # it is the time of each day
        return [], turn_length
    row = next(i for i, turn in zip(by_row, turns) if turn != turns[0])
    raise _doubt(column, row, turn_length, "breaks the run of the times before it", may_be_noon)


def _after_the_start(
    column: Column, times: Times, turn_length: int, name: str, starts: Moments
) -> tuple[list[int], int]:
    """In out - in, a night shift ends at an earlier time than it began. So does 9:00 to 5:00."""
    early = {i: m.seconds - times[i] if (m := starts[i]) and not m.day else 0 for i in times}
    latest = max(m.seconds for m in starts if m)
    may_be_noon = (
        turn_length == DAY and latest < 13 * HOUR and all(map(_is_twelve_hour, column.distinct))
    )
    allowed = 2 * HOUR if may_be_noon else turn_length / 4  # a bus may come before it is due
    if max(early.values()) <= allowed and column.table.options.clock != "12h":
        return [], turn_length
    clock = column.table.options.heed("clock")
    if not clock or (clock == "12h" and not may_be_noon):
        row = max(early, key=early.__getitem__)
        raise _doubt(column, row, turn_length, f"is earlier than {name}", may_be_noon)
    turns = [int(by > 0 and clock in ("log", "12h")) for by in early.values()]
    return turns, HALF_DAY if clock == "12h" else turn_length


def _as_fitted(column: Column, times: Times) -> tuple[list[int], int]:
    """A new time falls on the turn that brings it nearest to a fitted log."""
    known = [moment.seconds for moment in column.style.moments]
    if not (turn_length := max(moment.turn_length for moment in column.style.moments)):
        return [], DAY
    if max(known) - min(known) >= turn_length:
        cause = f"{column.where(column.distinct[0])} may be on any day of the log."
        raise ValueError(f"{cause} Write it as the hours since the first midnight, such as 25.5.")
    middle = (min(known) + max(known)) / 2
    may_move = {i: turn_length != HALF_DAY or _is_twelve_hour(column.cells[i]) for i in times}
    turns = [
        round((middle - time) / turn_length) if may_move[i] else 0 for i, time in times.items()
    ]
    return turns, turn_length


def _doubt(column: Column, row: int, turn_length: int, why: str, may_be_noon: bool) -> ValueError:
    noon = "--clock 12h if it is a 12-hour clock that passes noon, " if may_be_noon else ""
    written = "mm:ss" if turn_length == HOUR else "hh:mm"
    halves = " Or write am and pm." if may_be_noon else ""
    return ValueError(
        f"{column.where(column.cells[row], row)} {why}. Add {noon}--clock log if the clock passes "
        f"{PASSES[turn_length]}, or --clock {written} to take every time as "
        f"it is written.{halves}"
    )
