"""`minireg quiz`: ask, mark, diagnose and keep the score, or print a paper."""

import random
import sys
import textwrap
from argparse import Namespace
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice

from ..terminal import WIDTH, aligned
from .question import Question
from .topics import TOPICS, part, questions

MAX_COUNT = 1000  # problems, so that a slip of the finger does not take minutes


def run(options: Namespace) -> None:
    topic = options.topic and options.topic.strip().lower()
    names = [name for name in TOPICS if options.part in (None, part(name))]
    if topic == "list":
        rows = [[name, TOPICS[name].section] for name in names]
        print(*aligned([["topic", "walkthrough section"], *rows], left=2), sep="\n")
        return
    if topic and topic not in TOPICS:
        close = get_close_matches(topic, names, 1)
        near = f" Did you mean {close[0]}?" if close else ""
        raise ValueError(f"There is no topic {topic!r}.{near} The topics are {', '.join(names)}.")
    if topic and topic not in names:
        raise ValueError(f"The topic {topic} is in part {part(topic)}. Leave out --part.")
    count = 10 if options.sheet and options.count is None else options.count
    if count is not None and not 0 < count <= MAX_COUNT:
        raise ValueError(f"--count must be from 1 to {MAX_COUNT}.")
    seed = random.randrange(10_000) if options.seed is None else options.seed
    paper = islice(questions(seed, [topic] if topic else names, markdown=options.sheet), count)
    if options.sheet:
        _print_sheet(list(paper), seed)
    else:
        _ask_each(paper, seed)


def _where_to_read(q: Question) -> str:
    section = TOPICS[q.topic].section
    return f"See walkthrough.md, section {section}: minireg read {section.partition('.')[0]}"


def _print_sheet(paper: list[Question], seed: int) -> None:
    print(f"# Regression practice paper\n\nSeed {seed}. Give fractions, or two decimals.\n")
    for k, q in enumerate(paper, 1):
        print(f"## Problem {k}\n\n{q.ask}")
    print("# Solutions")
    for k, q in enumerate(paper, 1):
        solution = str(q.solution).replace("## ", "### ")
        print(
            f"\n## Solution {k}\n\n**{q.written(q.answers[0])}**\n\n{solution}\n{_where_to_read(q)}"
        )


def _ask_each(paper: Iterable[Question], seed: int) -> None:
    print(f"Seed {seed}. Give fractions, or two decimals. Type ? for the solution, or q to stop.")
    marks: dict[str, list[bool]] = {}
    try:
        for k, q in enumerate(paper, 1):
            print(f"\n=== Problem {k}: {q.topic} ===\n\n{q.ask}")
            right, verdict = _answer(q)
            marks.setdefault(q.topic, []).append(right)
            print(textwrap.fill(verdict, WIDTH))
            if not right:
                print(f"\n{q.solution}\nAnswer: {q.written(q.answers[0])}\n{_where_to_read(q)}")
                if sys.stdin.isatty() and input("\nPress Enter to go on. ").strip().lower() == "q":
                    break
    except (EOFError, KeyboardInterrupt):
        print()
    if marks:
        rows = {topic: marks[topic] for topic in TOPICS if topic in marks}
        rows["total"] = [mark for got in marks.values() for mark in got]
        score = [[topic, f"{sum(got)}/{len(got)}"] for topic, got in rows.items()]
        print("", *aligned([["topic", "score"], *score], left=1), sep="\n")


def _answer(q: Question) -> tuple[bool, str]:
    while True:
        typed = input("> ").strip()
        if typed.lower() in ("q", "quit", "exit"):
            raise EOFError  # as Ctrl-D does, so that both end with the score
        if typed.lower() in ("?", "skip"):
            return False, "Skipped."
        if typed:
            try:
                while q.wants_more(typed) and (more := input("  ").strip()):
                    typed += " " + more
                right, diagnosis = q.mark(typed)
            except ValueError as unclear:
                print(unclear, "Try again, or type ? for the solution.")
            else:
                return right, "Right." if right else f"Not quite. {diagnosis or ''}"
