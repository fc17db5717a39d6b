"""A fitted model written as a formula, with enough digits to predict with.

A term's peak is the largest size that it has over the fitted rows. An error in its coefficient
moves ŷ by at most that error times the peak. The fit's `allowed` is how far ŷ may be moved in all:
a millionth of the range of y.
"""

import math
from collections.abc import Container, Sequence
from decimal import Decimal
from fractions import Fraction

from ..rounding import Number, Vector
from .design import EPSILON, bracketed
from .options import input_names
from .solve import PARTS_OF_THE_RANGE, ROUNDINGS, Solution, rounded
from .text import decimal, identifiers
from .values import Labels

LEAST_DIGITS = 6  # in a coefficient, even where fewer would do
READABLE_DIGITS = 12  # if the caller's units need more, the centred form is easier to read
SURE_DIGITS = 15  # a float always holds this many
ALL_DIGITS = 17  # and no float has more
UNSEEN = 10**6  # a term that is this many times smaller than its share of the error is left out
NARROW_GAPS = 8192  # short floats may be off by so many ε times y's range: in 32 bits, 1/1024 of it
TURN = 7  # radians in one period, rounded up


class Formulas:
    """The ways to write one model. `inputs` always has an expression for each of its inputs."""

    def __init__(self, fit: Solution) -> None:
        self._fit = fit

    def equation(self, names: Labels, target: str) -> str:
        """What `Model.equation` returns. A caller's `row[0]` or `self.t` is left as it is."""
        own = self._fit.design.names
        given = [*(own if names is None else input_names(names, len(own))), target]
        safe = identifiers(given)
        for j, name in enumerate(given):
            was_asked_for = names is not None or j == len(own)
            if was_asked_for and _is_item_or_attribute(name) and given.count(name) == 1:
                safe[j] = name
        return f"{safe[-1]} = {self.plainest(safe[:-1])}"

    def plainest(self, inputs: Sequence[str]) -> str:
        """The right-hand side: in the caller's units if it can be, and otherwise centred."""
        if plain := self.uncentred(inputs):
            return plain
        terms = self.terms(self.scaled_inputs(inputs), inputs)
        if self._fit.system.exact and not self.holds_in(EPSILON):
            exact = [f"({weight})*{term}" for weight, term in zip(self._fit.weights, terms)]
            return " + ".join(exact) + "  # in fractions only: floats lose too many digits"
        return self.weighted_sum(terms)

    def uncentred(self, inputs: Sequence[str]) -> str:
        """The right-hand side in the caller's units, or nothing if its terms cancel too much."""
        fit, peaks = self._fit, self._peaks(scaled=False)
        size = sum(abs(b) * peak for b, peak in zip(fit.coefficients, peaks))
        floats_suffice = ROUNDINGS * size <= fit.allowed / Fraction(EPSILON)
        if not floats_suffice:
            return ""
        terms = self.terms(inputs, inputs)
        return written_sum(fit.coefficients, terms, peaks, fit.allowed, READABLE_DIGITS)

    def weighted_sum(self, terms: list[str]) -> str:
        """Each weight times its term, where the terms are in the scaled inputs."""
        return written_sum(self._fit.weights, terms, self._peaks(scaled=True), self._fit.allowed)

    def scaled_inputs(self, inputs: Sequence[str]) -> list[str]:
        """(16)  Each u as a formula."""
        scaled, scaler = [], self._fit.system.scaler
        for name, centre, spread in zip(inputs, scaler.centres, scaler.spreads):
            if centre:
                name = f"({name} {'-' if centre > 0 else '+'} {_in_full(abs(centre))})"
            scaled.append(name if spread == 1 else f"({bracketed(name)}/{_in_full(spread)})")
        return scaled

    def terms(self, factors: Sequence[str], inputs: Sequence[str]) -> list[str]:
        """Each term as a product of the `factors`. Waves take the input itself."""
        design = self._fit.design
        terms = design.written_terms(factors, "**")
        if design.fourier:
            x = bracketed(inputs[design.powered[0]])
            turn = design.turn(x)
            if self._wave_error(EPSILON) > self._fit.allowed / 100:  # x is far from 0
                n, d = design.fourier.period.as_integer_ratio()  # so whole periods come off first
                turn = f"({x}*{d} % {n})/{n}" if d > 1 else f"({x} % {n})/{n}"
            terms[-2 * design.fourier.harmonics :] = design.wave_names(turn)
        return ["1", *terms[1:]] if self._fit.system.intercept else terms

    def digits_to_predict(self, scaled: bool = False) -> int:
        """How many digits b needs, or w if `scaled`, to give each ŷ to 10⁻⁴ of y's range."""
        fit = self._fit
        pairs = zip(fit.weights if scaled else fit.coefficients, self._peaks(scaled))
        size, wanted = sum(abs(b) * peak for b, peak in pairs), 100 * fit.allowed
        for digits in range(LEAST_DIGITS, ALL_DIGITS + 1):
            if 5 * size <= wanted * 10**digits:  # rounding is off by 5 in the next digit
                return digits
        return ALL_DIGITS

    def cancels(self) -> bool:
        """Whether b, in the caller's units, needs more digits to predict with than floats hold."""
        return self.digits_to_predict() > SURE_DIGITS

    def holds_in(self, epsilon: float, as_ints: Container[int] = ()) -> bool:
        """Whether floats with this gap after 1 can take the inputs and give the predictions.

        From the inputs in `as_ints`, the centre and whole periods are subtracted with no rounding.
        """
        fit, scaler = self._fit, self._fit.system.scaler
        blur = []  # how far rounding each x moves its u, in units of ε/2
        for j, (centre, spread) in enumerate(zip(scaler.centres, scaler.spreads)):
            blur.append((min(abs(centre), 1) if j in as_ints else abs(centre)) / spread)
        has_exact_turns = fit.design.fourier and fit.design.powered[0] in as_ints
        error = 0 if has_exact_turns else self._wave_error(epsilon) / 2
        for term, weight, peak in zip(fit.design.monomials, fit.weights, self._peaks(scaled=True)):
            roundings = 2 + sum(blur[j] for j in term) / 2  # a product, a sum, and each of its u
            error += abs(weight) * peak * roundings * Fraction(epsilon)
        return error / fit.allowed <= max(1, NARROW_GAPS * epsilon * PARTS_OF_THE_RANGE)

    def _wave_error(self, epsilon: float) -> Number:
        """How far rounding x or the period may move the waves' sum."""
        fit, fourier = self._fit, self._fit.design.fourier
        if not fourier:
            return 0
        turns = max(abs(end) for end in fit.system.bounds[fit.design.powered[0]]) / fourier.period
        heights = fit.weights[-2 * fourier.harmonics :]  # a sine's and a cosine's for each harmonic
        steepness = sum(abs(height) * (j // 2 + 1) for j, height in enumerate(heights))
        return TURN * epsilon * turns * steepness

    def _peaks(self, scaled: bool) -> list[Number]:
        system, scaler, largest = self._fit.system, self._fit.system.scaler, []
        for ends, centre, spread in zip(system.bounds, scaler.centres, scaler.spreads):
            if not scaled:
                centre, spread = 0, 1
            furthest = max(abs(Fraction(end) - Fraction(centre)) for end in ends)
            largest.append(rounded(furthest / Fraction(spread), system.exact))
        return [math.prod([largest[j] for j in term]) for term in self._fit.design.monomials]


def _is_item_or_attribute(name: str) -> bool:
    bare = name.replace(".", "_").replace("[", "_").replace("]", "")
    return bare != name and identifiers([bare]) == [bare]


def written_sum(
    b: Vector, terms: list[str], peaks: Vector, allowed: Number, most: int = ALL_DIGITS
) -> str:
    """The sum as text, or nothing if `most` digits are too few.

    The terms share half of the allowed error. The rest is for the floats that will add them up.
    """
    share, text = allowed / (2 * len(b)), ""
    for weight, term, peak in zip(b, terms, peaks):
        if weight == 0 or (isinstance(weight, float) and abs(weight) * peak * UNSEEN < share):
            continue  # what the rounding of the inputs left, where the answer is zero
        number = _shortest(abs(weight), share / (peak or 1), most)
        if number is None:
            return ""
        text += " - " if weight < 0 else " + "
        text += number if term == "1" else f"{number}*{term}"
    if text.startswith(" - "):
        return "-" + text.removeprefix(" - ")
    return text.removeprefix(" + ") or "0"


def _shortest(value: Number, budget: Number, most: int) -> str | None:
    """A simple fraction, or else the fewest digits that are within `budget` of the value."""
    if isinstance(value, Fraction) and max(value.as_integer_ratio()) < 10**READABLE_DIGITS:
        return str(value)
    for digits in range(LEAST_DIGITS, most + 1):
        text = decimal(value, digits)
        read = Fraction(Decimal(text)) if isinstance(value, Fraction) else float(text)
        if abs(read - value) <= budget or digits == ALL_DIGITS:
            return text
    return None


def _in_full(value: Number) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return f"({value})" if value % 1 else str(value)
