"""One problem, its classic wrong answers, and the reading of an answer as people type it."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations
from typing import Any

from ...rounding import Number, Vector
from ..explain.document import Document
from ..mistakes import BROADCAST, Way
from ..tables.cells import exactly, tidy
from ..terminal import counted

Answer = Vector | set[str]  # numbers in order, or the letters of some choices

# What people type. It has been put in lower case.
LABEL = (
    r"\b((?:dj/d ?)?[^\W\d][\w^]*(?: [^\W\d]\w*)?)"  # one word or two: b0, dj/db1, r squared
    r"\s*(?:[=:≈~←]|<-|\bis\b)"  # and what joins it to its number
)
BARE_LABEL = r"\b(b\d|mse|r\^?2|degree|slope|intercept) (?=-?[\d.])"  # with no =, as in "b0 4"
LINE = r"^(?:y\w* ?= ?)?(-?[\d./]+) ?([+-]) ?([\d./]+) ?\*? ?x$"  # such as y = 4 + 0.9x
NUMBER = (
    r"([+-]?)(sqrt)?"
    r"(\d+\.?\d*(?:e[+-]?\d{1,2})?|\.\d+)"  # 14, 0.93, 1e-3 or .9
    r"(?:/((?=[0.]*[1-9])\d+(?:\.\d+)?))?"  # perhaps over a number that is not 0
    r"(%)?"
)
LONGEST_NUMBER = 40  # characters; nobody types more
FILLERS = "none", "and", "it", "is", "fit"  # words that pick no choice, as in "it is a good fit"
STEM = 4  # letters that a word must share with a choice, so that "overfit" picks "Overfitting"

CLOSE = Fraction(1, 100)  # a decimal this near is right, however many places it has
APART = 2.5 * CLOSE  # then no typed number is close to both of two answers
EXACTLY = 1e-9  # a fraction claims to be exact, but an answer with a root is a float
SMALL_DIGITS = str.maketrans("₀₁₂²", "0122")


class Question:
    """The first of `answers` is shown, and all are right. `mistakes` has (diagnosis, answer).

    rarer      more mistakes, which are dropped where they could be confused with another answer
    labels     a pattern for the name of each number, so that they may be given in any order
    words      patterns that may be typed, and what each stands for
    is_matrix  whether the answer may come a row to a line
    inputs     how many inputs the problem is to have, if its topic can vary that
    """

    def __init__(self, topic: str, markdown: bool, inputs: int = 1) -> None:
        self.topic, self.ask, self.solution = topic, Document(markdown), Document(markdown)
        self.answers: list[Answer] = []
        self.mistakes: list[tuple[str, Answer]] = []
        self.rarer: list[tuple[str, Answer]] = []
        self.choices: dict[str, str] = {}
        self.labels: list[str] = []
        self.words: dict[str, str] = {}
        self.is_matrix, self.inputs = False, inputs

    def slip(self, diagnosis: str, answer: Answer, rare: bool = False) -> None:
        """A wrong answer, and what to tell whoever gives it."""
        (self.rarer if rare else self.mistakes).append((diagnosis, answer))

    def add(self, ways: Sequence[Way], *problem: Any, then: Any = lambda answer: answer) -> None:
        """Work the problem in each of these ways from mistakes.py, the right and the wrong.

        `then` turns each result into an answer to this question. Slips of numpy are left out.
        """
        for way in ways:
            with suppress(ZeroDivisionError, ValueError):
                value = then(way.work(*problem))
                answer = value if isinstance(value, list) else [value]
                if not way.diagnosis:
                    self.answers.append(answer)
                elif way.diagnosis != BROADCAST and None not in answer:
                    self.slip(way.diagnosis, answer, rare=not way.classic)

    def offer(self, choices: list[str], formulas: bool = True) -> None:
        self.choices = dict(zip("abcdef", choices))
        mark, bullet = "`" if formulas else "", "- " if self.ask.markdown else ""
        for letter, choice in self.choices.items():
            self.ask.text(f"{bullet}({letter}) {mark}{choice}{mark}")
        self.ask.blocks[-len(choices) :] = ["\n".join(self.ask.blocks[-len(choices) :])]

    def picked(self, flags: list[bool]) -> set[str]:
        return {letter for letter, flag in zip(self.choices, flags) if flag}

    def written(self, answer: Answer) -> str:
        if isinstance(answer, set):
            return ", ".join(sorted(answer)) or "none"
        number = self.solution.number
        return ", ".join("yes" if v is True else "no" if v is False else number(v) for v in answer)

    def settle(self) -> bool:
        """Keep each rarer mistake whose answer is unlike the others. Say if the question will do.

        It will not if it has no answer, or if two of its answers could be confused.
        """

        def differ(a: Answer, b: Answer) -> bool:
            if isinstance(a, set) or len(a) != len(b):
                return a != b
            return any(abs(u - v) > APART for u, v in zip(a, b))  # type: ignore[operator]

        answers = self.answers + [answer for _, answer in self.mistakes]
        if not (self.answers and all(differ(a, b) for a, b in combinations(answers, 2))):
            return False
        for diagnosis, answer in self.rarer:
            if all(differ(answer, other) for other in answers):
                self.mistakes.append((diagnosis, answer))
                answers.append(answer)
        return True

    def wants_more(self, typed: str) -> bool:
        """Whether this is only the start of a matrix."""
        least = min(map(len, self.answers + [answer for _, answer in self.mistakes]))
        return self.is_matrix and len(read_numbers(tidy(typed).casefold())) < least

    def _in_order(self, typed: str) -> list[tuple[Number, bool]]:
        """The numbers. One that has a known label goes to that label's place."""
        typed = re.sub(BARE_LABEL, r"\1 = ", re.sub(LINE, r"\1 \2\3", typed))
        first, *parts = re.split(LABEL, typed)
        free, placed = read_numbers(first), {}
        for label, text in zip(parts[::2], parts[1::2]):
            numbers = read_numbers(text)
            places = [k for k, name in enumerate(self.labels) if re.search(name, label)]
            if len(places) == len(numbers) == 1:
                if places[0] in placed:
                    raise ValueError(f"That gives two numbers for {label}.")
                placed[places[0]] = numbers[0]
            else:
                free += numbers
        for place in sorted(placed):
            free.insert(place, placed[place])
        return free

    def mark(self, typed: str) -> tuple[bool, str | None]:
        """Right or wrong, and any diagnosis. A ValueError asks for the answer again."""
        typed = tidy(typed).casefold().rstrip(".").translate(SMALL_DIGITS)
        for pattern, meaning in self.words.items():
            typed = re.sub(pattern, meaning, typed)
        outcomes: list[tuple[str | None, Answer]] = [(None, answer) for answer in self.answers]
        given = self._letters(typed) if self.choices else self._in_order(typed)
        for diagnosis, answer in outcomes + self.mistakes:
            is_it = given == answer if isinstance(given, set) else _matches(given, answer, CLOSE)
            if is_it:
                return diagnosis is None, diagnosis
        if not isinstance(given, set):
            count = len(self.answers[0])
            if len(given) != count:
                hint = " Write decimals with a point." if re.search(r"\d,\d", typed) else ""
                found = counted(len(given), "number")
                raise ValueError(f"That reads as {found}, but it takes {count}.{hint}")
            one_decimal = "." in typed and not re.search(r"\.\d\d", typed)
            if one_decimal and _matches(given, self.answers[0], 10 * CLOSE):
                raise ValueError("Give at least two decimals, or a fraction.")
        return False, None

    def _letters(self, typed: str) -> set[str]:
        """Choices go by letter, or by their text: "0.5", "overfitting"."""
        unclear = ValueError(f"Answer with letters from a to {max(self.choices)}, or none.")
        letters: set[str] = set()
        for word in re.findall(r"[a-z]+|[\d./]+", typed):
            if word in FILLERS:
                continue
            named = {letter for letter, choice in self.choices.items() if _names(word, choice)}
            if word == "all":
                letters |= set(self.choices)
            elif len(named) == 1 or set(word) <= set(self.choices):  # "ac" is a and c
                letters |= named or set(word)
            elif not named:
                raise unclear
        if not letters and "none" not in typed:
            raise unclear
        return letters


def _names(word: str, choice: str) -> bool:
    return word == choice or (word.isalpha() and len(word) >= STEM and word[:STEM] in choice)


def read_numbers(typed: str) -> list[tuple[Number, bool]]:
    """Each number, and whether it is a fraction, which claims to be exact.

    >>> read_numbers("[b0 = 2 / 5 = 0.4; b1 = -0.93]")
    [(Fraction(2, 5), True), (Fraction(-93, 100), False)]
    """
    typed = re.sub(LABEL, " ", typed).replace("√", "sqrt")
    typed = re.sub(r"(?<=\d)\s*[=≈~]\s*-?[\d.]+(e-?\d+)?", "", typed)  # 14/15 = 0.933 is one
    typed = re.sub(r"sqrt\(([\d.]+)\)", r"sqrt\1", re.sub(r"\s*/\s*", "/", typed))
    typed = re.sub(r"[][(){},;|x×=≈~]|\^t\b|\b(and|by|coefficients|terms)\b", " ", typed)
    numbers = []
    for word in typed.split():
        match = re.fullmatch(NUMBER, word)
        if not match or len(word) > LONGEST_NUMBER:
            raise ValueError(f"{word!r} is not a number such as 14/15 or 0.93.")
        sign, root, top, bottom, percent = match.groups()
        value = math.sqrt(float(top)) if root else exactly(top)
        if percent:
            value /= 100
        numbers.append((value / Fraction(sign + (bottom or "1")), bool(root or bottom)))
    return numbers


def _matches(given: list[tuple[Number, bool]], answer: Answer, within: Number) -> bool:
    return len(given) == len(answer) and all(
        abs(value - true) < (EXACTLY if is_exact else within)  # type: ignore[operator]
        for (value, is_exact), true in zip(given, answer)
    )


def coefficient_labels(count: int) -> list[str]:
    """b0, theta_0, w0 or intercept, and so on."""
    labels = [rf"\D{j}$" for j in range(count)]
    return [labels[0] + "|intercept", labels[1] + "|slope", *labels[2:]]
