"""One problem, its classic wrong answers, and the reading of an answer as people type it."""

import math
import re
from fractions import Fraction
from itertools import combinations

from ..._portable import Number, Vector
from .._tables.cells import exactly, tidy
from .document import Document

Answer = Vector | set[str]  # numbers in order, or the letters of some choices
LABEL = r"\b[^\W\d][\w^]*( [^\W\d]\w*)?\s*(?:[=:≈~]|\bis\b)"
NUMBER = r"([+-]?)(sqrt)?(\d+\.?\d*(?:e[+-]?\d{1,2})?|\.\d+)(?:/([1-9]\d*(?:\.\d+)?))?"


class Question:
    """The first of `answers` is shown, and all are right. `mistakes` has (diagnosis, answer)."""

    def __init__(self, topic: str, markdown: bool) -> None:
        self.topic, self.ask, self.solution = topic, Document(markdown), Document(markdown)
        self.answers: list[Answer] = []
        self.mistakes: list[tuple[str, Answer]] = []
        self.choices: dict[str, str] = {}

    def offer(self, choices: list[str], formulas: bool = True) -> None:
        self.choices = dict(zip("abcdef", choices))
        mark, bullet = "`" * formulas, "- " * self.ask.markdown
        for letter, choice in self.choices.items():
            self.ask.text(f"{bullet}({letter}) {mark}{choice}{mark}")
        self.ask.blocks[-len(choices) :] = ["\n".join(self.ask.blocks[-len(choices) :])]

    def picked(self, flags: list[bool]) -> set[str]:
        return {letter for letter, flag in zip(self.choices, flags) if flag}

    def written(self, answer: Answer) -> str:
        if isinstance(answer, set):
            return ", ".join(sorted(answer)) or "none"
        return ", ".join(map(self.solution.number, answer))

    def is_telling(self) -> bool:
        """Whether no two answers could be confused, even when rounded to two decimals."""

        def differ(a: Answer, b: Answer) -> bool:
            if isinstance(a, set) or len(a) != len(b):
                return a != b
            return any(abs(u - v) > 0.025 for u, v in zip(a, b))  # type: ignore[operator]

        answers = self.answers + [answer for _, answer in self.mistakes]
        return bool(self.answers) and all(differ(a, b) for a, b in combinations(answers, 2))

    def mark(self, typed: str) -> tuple[bool, str | None]:
        """Right or wrong, and any diagnosis. A ValueError asks for the answer again."""
        typed = tidy(typed).casefold().rstrip(".")
        outcomes: list[tuple[str | None, Answer]] = [(None, answer) for answer in self.answers]
        given = self._letters(typed) if self.choices else read_numbers(typed)
        for diagnosis, answer in outcomes + self.mistakes:
            if given == answer if isinstance(given, set) else _matches(given, answer, 2):
                return diagnosis is None, diagnosis
        if not isinstance(given, set):
            count = len(self.answers[0])
            if len(given) != count:
                hint = " Write decimals with a point." * bool(re.search(r"\d,\d", typed))
                raise ValueError(f"That reads as {len(given)} numbers, but it takes {count}.{hint}")
            if _matches(given, self.answers[0], 1):
                raise ValueError("Give at least two decimals, or a fraction.")
        return False, None

    def _letters(self, typed: str) -> set[str]:
        """Choices go by letter, or by their text: "0.5", "overfitting"."""
        letters: set[str] = set()
        for word in re.findall(r"[a-z]+|[\d./]+", typed):
            named = {
                letter
                for letter, text in self.choices.items()
                if word == text or (word.isalpha() and word[3:] and word[:4] in text)
            }
            if word in ("none", "all", "and", "it", "is"):
                letters |= set(self.choices) if word == "all" else set()
            elif len(named) == 1 or set(word) <= set(self.choices):
                letters |= named or set(word)
            elif not named:
                raise ValueError(f"Answer with letters from a to {max(self.choices)}, or none.")
        if not letters and "none" not in typed:
            raise ValueError(f"Answer with letters from a to {max(self.choices)}, or none.")
        return letters


def read_numbers(typed: str) -> list[tuple[Number, int]]:
    """Each number, and how many decimals it was given to.

    >>> read_numbers("[b0 = 2 / 5; b1 = -0.93]")
    [(Fraction(2, 5), 0), (Fraction(-93, 100), 2)]
    """
    typed = re.sub(r"(/ ?\d+)\s*[=≈~]\s*-?[\d.]+", r"\1", typed)  # 14/15 = 0.933 is one number
    typed = re.sub(LABEL, " ", typed).replace("√", "sqrt")
    typed = re.sub(r"sqrt\((\d+)\)", r"sqrt\1", re.sub(r"\s*/\s*", "/", typed))
    numbers = []
    for word in re.sub(r"[][(){},;|x×]|\b(and|by)\b", " ", typed).split():
        match = re.fullmatch(NUMBER, word)
        if not match or len(word) > 40:
            raise ValueError(f"{word!r} is not a number such as 14/15 or 0.93.")
        sign, root, top, bottom = match.groups()
        value = math.sqrt(float(top)) if root else exactly(top)
        places = 0 if root or bottom or "e" in top else len(top.partition(".")[2])
        numbers.append((value / Fraction(sign + (bottom or "1")), places))
    return numbers


def _matches(given: list[tuple[Number, int]], answer: Answer, least: int) -> bool:
    """A decimal of at least so many places may be rounded either way."""
    return len(given) == len(answer) and all(
        abs(value - true) < max(Fraction(places >= least, 10**places), 1e-9)  # type: ignore[operator]
        for (value, places), true in zip(given, answer)
    )
