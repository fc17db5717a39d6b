"""Least squares on a stream, in one file for a board. Copy it anywhere: it imports only math.

>>> stream = TinyFit(degree=2)
>>> for x, y in [(0, 1), (1, 6), (2, 17), (3, 34)]:
...     stream.add(x, y)
>>> curve = stream.model()
>>> curve.coefficients, curve(4), curve.inverse(57, 0, 10), curve.r2
([1.0, 2.0, 3.0], 57.0, 4.0, 1.0)

The normal equations need only sums of products, so each reading is added to those and let go.
A float is a whole number over a power of 2, and Python never rounds whole numbers. So the sums,
the solve and each prediction are exact, and an answer is rounded once.

A term is a tuple of the values to multiply. The inputs count from 0, and y comes after them: with
one input, (0, 0, 1) is x²·y. A number such as (45) cites an equation in minireg's walkthrough.md.
"""

import math

TYPE_CHECKING = False
if TYPE_CHECKING:  # names for the annotations, which a board could not evaluate
    from collections.abc import Iterable
    from typing import Any

    Term = tuple[int, ...]
    Inputs = float | Iterable[float]

# The bits of a float: 53 on a desktop, and 24 or 22 on most boards.
_DIGITS = min(bits for bits in range(99) if 1 + 0.5**bits == 1)
_WEIGHT = -1  # its place among a reading's values: the inputs, y, and the weight
_SURE_BITS = 128  # for each power of x, since a solve cancels twice an input's 64 bits for each
_SPARE_BITS = 96  # below those, in which the rounding of one fade after another can gather


class TinyFit:
    """A polynomial of this degree in so many inputs, fitted to readings that come one at a time.

    Each change replaces `sums` in one step, so an error on the way spoils nothing.
    """

    def __init__(self, degree: int = 1, inputs: int = 1, intercept: bool = True) -> None:
        if not (type(degree) is type(inputs) is int and degree >= 0 and inputs >= 1):
            raise ValueError("degree must be an int of 0 or more, and inputs one of 1 or more.")
        self.degree, self.inputs, self.intercept = degree, inputs, intercept
        self.terms = _monomials(degree, inputs)
        columns = self.terms + [(inputs,)]  # of X, and then y
        totals = {_times(s, t): 0 for s in columns for t in columns}
        self.sums = Sums(totals, [0] * (inputs + 2), 0, 0)

    def add(self, x: "Inputs", y: float, weight: float = 1) -> None:
        """Learn from one reading. x is a number, or a row of them."""
        self.sums = self._sums_with(x, y, weight, 1)

    def remove(self, x: "Inputs", y: float, weight: float = 1) -> None:
        """Take back a reading, given just as it was added. Not every wrong one can be noticed."""
        if self.sums.sure_bits:
            raise ValueError("Faded readings cannot be removed. Use fade or remove alone.")
        sums = self._sums_with(x, y, weight, -1)
        least = min([sums.m, sums.totals[()]] + [sums.spread(j) for j in range(self.inputs + 1)])
        if least < 0 or (sums.m == 0 and any(sums.totals.values())):
            raise ValueError("This reading was not added. Give the x, y and weight that were.")
        self.sums = sums

    def _sums_with(self, x: "Inputs", y: float, weight: float, sign: int) -> "Sums":
        """(45)  New sums, in which each total has gained or lost weight · product."""
        old, values = self.sums, _ratios(x, self.inputs) + [_ratio(y), _ratio(weight)]
        if weight < 0:
            raise ValueError("A weight cannot be negative. Skip this reading.")
        if weight == 0:
            return old
        if old.sure_bits:  # after long fading, this weight would be a huge count of tiny units
            n, k = values[_WEIGHT]
            excess = _bits(n) - k + old.shifts[_WEIGHT] - old.sure_bits - _SPARE_BITS
            old = old.scaled(1, 0, excess) if excess > 0 else old
        shifts = [max(shift, k) for shift, (_, k) in zip(old.shifts, values)]
        counts = [n << (shift - k) for shift, (n, k) in zip(shifts, values)]
        totals = {}
        for term, total in old.totals.items():
            product = sign
            for j in term + (_WEIGHT,):
                product *= counts[j]
                total <<= shifts[j] - old.shifts[j]  # if this reading needs a finer unit
            totals[term] = total + product
        return Sums(totals, shifts, old.m + sign, old.sure_bits)

    def fade(self, factor: float) -> None:
        """Multiply every weight so far by this. The totals are rounded, or they would only grow."""
        if not (isinstance(factor, (int, float)) and 0 < factor <= 1):
            raise ValueError("The factor must be above 0 and at most 1. Try 0.99.")
        old, (n, k) = self.sums, _ratio(factor)
        if factor < 1 and old.m:
            sure_bits = old.sure_bits or _SURE_BITS * (self.degree + 1)
            cut = _bits(old.totals[()] * n) - sure_bits - _SPARE_BITS
            self.sums = Sums(old.totals, old.shifts, old.m, sure_bits).scaled(n, k, cut)

    def model(self, terms: "list[Term] | None" = None) -> "Curve":
        """The fit so far, on all the terms or just these: [(0,)] is a line through the origin."""
        terms = self.terms[0 if self.intercept else 1 :] if terms is None else list(terms)
        if not (terms and all(term in self.terms and terms.count(term) == 1 for term in terms)):
            raise ValueError("Choose some of these terms, once each: " + str(self.terms))
        return Curve(self.sums, terms)

    def state(self) -> str:
        """One line of text, from which `restore` carries on.

        Its words are "tinyfit", the version 2, and then in hexadecimal: degree, inputs, intercept,
        the m, sure_bits and shifts of `Sums`, the totals in the sorted order of their terms, and a
        checksum. Version 1 had no intercept, m, sure_bits, or shift for the weights.
        """
        sums = self.sums
        numbers = [self.degree, self.inputs, 1 if self.intercept else 0, sums.m, sums.sure_bits]
        numbers += sums.shifts + [sums.totals[term] for term in sorted(sums.totals)]
        line = "tinyfit 2 " + " ".join([hex(n) for n in numbers])
        return line + " " + _checksum(line.encode())

    @staticmethod
    def restore(text: "str | bytes") -> "TinyFit":
        """The stream whose `state` this is. It ends at a byte of 00 or FF, if there is one."""
        is_bytes = isinstance(text, (bytes, bytearray, memoryview))
        line = bytes(text) if is_bytes else str(text).encode()  # type: ignore[arg-type]
        words = line.split(b"\0")[0].split(b"\xff")[0].split()
        known = words[:2] in ([b"tinyfit", b"1"], [b"tinyfit", b"2"])
        if not known or words[-1] != _checksum(b" ".join(words[:-1])).encode():
            raise ValueError("This state is cut, altered or of a later version. Use another copy.")
        degree, inputs, *rest = [int(word, 16) for word in words[2:-1]]
        if words[1] == b"1":  # every weight was 1, so the first total is m
            rest = [1, rest[inputs + 1], 0] + rest[: inputs + 1] + [0] + rest[inputs + 1 :]
        intercept, m, sure_bits, *rest = rest
        stream = TinyFit(degree, inputs, intercept == 1)
        totals = dict(zip(sorted(stream.sums.totals), rest[inputs + 2 :]))
        stream.sums = Sums(totals, rest[: inputs + 2], m, sure_bits)
        return stream


class Sums:
    """All that is remembered of the readings.

    totals     Σ weight · term, for the product of each two columns of X and y
    shifts     a k for each input, for y and for the weight: it is counted in units of 1/2ᵏ
    m          how many readings there are
    sure_bits  0 while the totals are exact. Once they fade, how many bits can be relied on
    """

    def __init__(self, totals: "dict[Term, int]", shifts: list[int], m: int, sure_bits: int):
        self.totals, self.shifts, self.m, self.sure_bits = totals, shifts, m, sure_bits

    def scaled(self, n: int, k: int, cut: int) -> "Sums":
        """With every weight multiplied by n/2ᵏ, and so many bits cut off each total."""
        totals = {term: _shifted(total * n, -cut) for term, total in self.totals.items()}
        shifts = self.shifts[:_WEIGHT] + [self.shifts[_WEIGHT] + k - cut]
        return Sums(totals, shifts, self.m, self.sure_bits)

    def shift(self, term: "Term") -> int:
        """The k of a product."""
        return sum(self.shifts[j] for j in term)

    def spread(self, j: int) -> int:
        """Σ w·(v − mean)², times Σ w, where v is input j or y."""
        return self.totals[()] * self.totals.get((j, j), 0) - self.totals.get((j,), 0) ** 2

    def blur(self, term: "Term") -> int:
        """How much of a column's sum of squares may be only the rounding of faded totals."""
        if not self.sure_bits:
            return 0
        return _shifted(self.totals[()], 2 * self.shift(term) - self.sure_bits)

    def regress(self, column: "Term", terms: "list[Term]") -> tuple[list[int], int, int]:
        """(15)  Fit a column by these terms. Returns b, the SSE, and the denominator of both.

        This is (13) with each row multiplied by the pivot, so that no fraction appears. Bareiss
        showed that the pivot before it then divides every entry exactly, which keeps them short.
        """
        p, d, columns = len(terms), 1, terms + [column]
        rows = [[self.totals[_times(s, t)] for t in columns] for s in columns]
        for k, top in enumerate(rows[:p]):
            if top[k] <= 0:
                raise _too_alike()
            for i in range(k + 1, p + 1):
                for j in range(i, p + 1):  # the rows mirror the columns, so half is enough
                    rows[i][j] = (top[k] * rows[i][j] - top[i] * top[j]) // d
            d = top[k]
        b = [0] * p
        for k in range(p - 1, -1, -1):  # (14), times the last pivot, which makes each b whole
            b[k] = (d * rows[k][p] - sum(rows[k][j] * b[j] for j in range(k + 1, p))) // rows[k][k]
        return b, rows[p][p], d

    def check_rounding(self, terms: "list[Term]") -> None:
        """Refuse a term that follows from the others, but for fading or a float's last bits."""
        for term in terms:
            if self.sure_bits:
                _, sse, d = self.regress(term, [t for t in terms if t != term])
                if sse <= d * self.blur(term):
                    raise _too_alike()
            if len(term) == 1 and self.shift(term):  # an input with fractions, so perhaps rounded
                others = [t for t in terms if term[0] not in t]
                _, sse, d = self.regress(term, others)
                if any(others) and sse << 2 * (_DIGITS - 3) <= d * self.totals[term + term]:
                    raise _lost_in_rounding(term[0])


class Curve:
    """A fit. `curve(x)` predicts, and the statistics are those of `fit(...).summary()`."""

    def __init__(self, sums: Sums, terms: "list[Term]") -> None:
        self.terms, self.m, self._sums = terms, sums.m, sums
        self._y = len(sums.shifts) - 2  # y's place among the values, after the inputs
        self._b, self._sse, self._d = sums.regress((self._y,), terms)
        sums.check_rounding(terms)
        if self._sse < 0 and not sums.sure_bits:
            raise ValueError("A reading was removed that was not added. Add it, or start again.")

    @property
    def coefficients(self) -> list[float]:
        """b in the units of x and y, for each of `terms`."""
        return [self._coefficient(term, n, self._d) for term, n in zip(self.terms, self._b)]

    def about(self, centre: "Inputs") -> list[float]:
        """(17)  b for x − centre, and for every term up to the degree: ŷ there, the slope, ...

        Floats can predict with these near the centre, even if x is a timestamp.
        """
        counts, finer = self._counted(centre)
        degree = max(map(len, self.terms))
        terms = _monomials(degree, self._y)
        totals = dict.fromkeys(terms, 0)
        for term, n in zip(self.terms, self._in_finer_units(finer)[0]):
            parts: list[tuple[Term, int]] = [((), n)]
            for j in term:  # multiply out by x = centre + u
                with_u = [(t + (j,), v << finer) for t, v in parts]
                parts = [(t, v * counts[j]) for t, v in parts] + with_u
            for t, v in parts:
                totals[t] += v
        return [self._coefficient(t, totals[t], self._d << finer * degree) for t in terms]

    def _coefficient(self, term: "Term", n: int, d: int) -> float:
        """n/d, from the units that are counted to those of x and y."""
        sums, y = self._sums, (self._y,)
        shift = sums.shift(term) - sums.shift(y)
        squares = n * n * sums.totals[_times(term, term)]  # of this term's part in ŷ
        matters = squares << 2 * _DIGITS > d * d * sums.totals[y + y]
        if matters and _float(n, d, shift - _DIGITS) == 0:
            raise ValueError("A coefficient is too small for a float. Change the units.")
        return _float(n, d, shift)

    @property
    def r2(self) -> "float | None":
        """(9)  R² about the mean of y, or None if y is constant."""
        sums, y = self._sums, (self._y,)
        spread, weight = sums.spread(self._y), sums.totals[()]
        if spread <= weight * sums.blur(y) + sums.totals[y + y] * sums.blur(()):
            return None
        return _float(self._d * spread - weight * self._sse, self._d * spread, 0)

    @property
    def residual_sd(self) -> float:
        """(23)  s, in the units of y."""
        return self._s_over_root(1, 1, self._sums.shifts[_WEIGHT])

    @property
    def standard_errors(self) -> list[float]:
        """(24), (29)  For each term, s over the root of the SSE that the others leave of it."""
        errors = []
        for term in self.terms:
            _, sse, d = self._sums.regress(term, [t for t in self.terms if t != term])
            errors.append(self._s_over_root(sse, d, -2 * self._sums.shift(term)))
        return errors

    def _s_over_root(self, n: int, d: int, shift: int) -> float:
        """s / √(n/d · 2^shift), where s is that of the weights as they are counted."""
        spare = self.m - len(self.terms)
        if self._sums.sure_bits:
            raise ValueError("Faded readings would understate the noise. Use r2, or remove them.")
        if spare < 1:
            raise ValueError("No reading is left to measure the noise by. Add readings.")
        top, bottom = self._sse * d, self._d * spare * n
        shift += 2 * self._sums.shifts[self._y]
        half = (_bits(top) - _bits(bottom) - shift) // 2  # the root is near 2^half
        root, k = _ratio(math.sqrt(_float(top, bottom, -shift - 2 * half)))
        if root and _float(root, 1, half - k - _DIGITS) == 0:
            raise ValueError("This error is too small for a float. Change the units.")
        return _float(root, 1, half - k)

    def __call__(self, x: "Inputs") -> float:
        """(5)  ŷ. It is an int where that is nearer than any float, as for a timestamp."""
        counts, finer = self._counted(x)
        b, d = self._in_finer_units(finer)
        for k, term in enumerate(self.terms):
            for j in term:
                b[k] *= counts[j]
        return _nearest(sum(b), d)

    def inverse(self, y: float, low: float, high: float) -> float:
        """The one x from low to high at which the curve is y. Like ŷ, it may be an int."""
        sums, ((y_count, y_shift), *ends) = self._sums, _ratios([y, low, high], 3)
        finer = max(k for _, k in ends) + _DIGITS + 8  # a float's bits, and a byte to round by
        left, right = [n << (sums.shifts[0] + finer - k) for n, k in ends]
        inputs = self._y  # since y comes after them
        if inputs > 1 or left >= right:
            raise ValueError("inverse needs a curve of one input, and low below high.")
        b, d = self._in_finer_units(finer)
        w = [-y_count * d] + [0] * max(map(len, self.terms))  # the curve less y, by power of x
        for term, n in zip(self.terms, b):
            w[len(term)] += n << y_shift
        one = d << y_shift  # what 1 of y counts as in w

        # y and the readings were rounded, so a curve that ends or turns this close to y meets it.
        x_bits, y_bits = [_bits(sums.spread(j) // sums.totals[()] ** 2) // 2 for j in (0, 1)]
        reach = _shifted(8 * one, y_bits - sums.shifts[1])  # 8 deviations of y hold its readings
        close = (abs(y_count) * d + reach) >> (_DIGITS - 1)  # the last bit of those
        if abs(y) < 2**64:  # then y may be an int, which is out by a half at most
            close = min(close, one // 2)
        found = _zeros(w, left, right, close)
        blur = x_bits + finer - _DIGITS // 2 + 2  # at a turn, x has half the bits of y, less two
        if not found or _bits(found[-1] - found[0]) > blur:
            count, advice = ("More than one", "Narrow") if found else ("No", "Widen")
            cause = "%s x from %s to %s gives %s. " % (count, low, high, y)
            raise ValueError(cause + advice + " the range.")
        return _nearest(found[0], 1 << (sums.shifts[0] + finer))

    def _counted(self, x: "Inputs") -> tuple[list[int], int]:
        """The inputs as whole numbers, and how many more bits than the readings that takes."""
        values = _ratios(x, self._y)
        finer = max(k for _, k in values)
        return [n << (shift + finer - k) for shift, (n, k) in zip(self._sums.shifts, values)], finer

    def _in_finer_units(self, finer: int) -> tuple[list[int], int]:
        """b, and the denominator of ŷ, for inputs that are counted with so many more bits."""
        degree = max(map(len, self.terms))
        b = [n << finer * (degree - len(term)) for term, n in zip(self.terms, self._b)]
        return b, self._d << (finer * degree + self._sums.shifts[self._y])


def _zeros(w: list[int], low: int, high: int, close: int) -> list[int]:
    """Where w0 + w1·x + w2·x² + ... is 0. It crosses at most once between zeros of its slope."""
    slope = [k * w[k] for k in range(1, len(w))]
    edges = [low] + (_zeros(slope, low, high, 0) if any(slope) else []) + [high]
    found = [x for x in edges if abs(_horner(w, x)) <= close]
    for a, b in zip(edges, edges[1:]):
        if _horner(w, a) * _horner(w, b) < 0:
            found, above = [x for x in found if x not in (a, b)], _horner(w, a) > 0
            while b - a > 1:  # keep the half in which it crosses
                middle = (a + b) // 2
                a, b = (middle, b) if (_horner(w, middle) > 0) == above else (a, middle)
            found.append(min(a, b, key=lambda x: abs(_horner(w, x))))
    return sorted(found)


def _horner(w: list[int], x: int) -> int:
    """w0 + x·(w1 + x·(w2 + ...))"""
    return w[0] + x * _horner(w[1:], x) if w else 0


def _monomials(degree: int, inputs: int) -> "list[Term]":
    """(2)  Lowest degree first."""
    terms: list[Term] = [()]
    for term in terms:  # the list grows while it is being read
        if len(term) < degree:
            terms += [term + (j,) for j in range(max(term, default=0), inputs)]
    return terms


def _times(s: "Term", t: "Term") -> "Term":
    return tuple(sorted(s + t))


def _too_alike() -> ValueError:
    cause = "Each term needs a different reading, and no input may follow from the others."
    return ValueError(cause + " Add different readings, or use fewer terms or inputs.")


def _lost_in_rounding(j: int) -> ValueError:
    """The sums cannot tell which it is, since a heavy reading's rounding counts by its weight."""
    cause = "Input %d may follow from the others, or a huge weight may hide what it adds." % j
    return ValueError(cause + " Drop it, subtract a constant from it, or lower that weight.")


def _ratio(value: float) -> tuple[int, int]:
    """The n and k for which a number is exactly n / 2ᵏ."""
    if not (isinstance(value, (int, float, bool)) and value - value == 0):
        raise ValueError("%r is not a finite int or float. Skip this reading." % (value,))
    k = 0
    while value % 1:
        value, k = value * 256, k + 8
    return int(value), k


def _ratios(x: "Inputs", count: int) -> list[tuple[int, int]]:
    """The same for one input, or for a row of so many."""
    try:
        values: list[Any] = [x] if isinstance(x, (dict, set)) else list(x)  # type: ignore[arg-type]
    except TypeError:
        values = [x]
    if len(values) != count:
        raise ValueError("Give %d finite int or float, not %r. Skip this reading." % (count, x))
    return [_ratio(value) for value in values]


def _nearest(n: int, d: int) -> float:
    """n/d as a float, or as an int of up to 64 bits if that is nearer."""
    number, whole = _float(n, d, 0), (2 * n + d) // (2 * d)
    count, k = _ratio(number)
    int_is_nearer = abs(whole * d - n) << k < abs(count * d - (n << k))
    return whole if int_is_nearer and 0 < abs(whole) < 2**64 else number


def _float(n: int, d: int, shift: int) -> float:
    """The float nearest to n/d · 2^shift, though n and d may each be too large for one."""
    up = _DIGITS + 2 + _bits(d) - _bits(n)
    q, rest = divmod(abs(n) << max(up, 0), d << max(-up, 0))
    cut = max(_bits(q) - _DIGITS, 1)  # a board would cut these bits off, so round them here
    tie_goes_up = 1 if rest else (q >> cut) & 1  # to the even neighbour, if nothing is left over
    q = (q + (1 << (cut - 1)) - 1 + tie_goes_up) >> cut
    if q and _bits(q) + cut + shift - up > (1024 if _DIGITS > 24 else 128):
        raise ValueError("A number in this fit is too large for a float. Change the units.")
    return math.ldexp(q if n > 0 else -q, cut + shift - up)


def _shifted(n: int, k: int) -> int:
    """n · 2ᵏ, rounded down."""
    return n << k if k > 0 else n >> -k


def _bits(n: int) -> int:
    """How many binary digits n has. `bin` is slow on a long number, so that is cut down first."""
    n, bits = abs(n), 0
    while n >> 64:
        n, bits = n >> 64, bits + 64
    return bits + len(bin(n)) - 2


def _checksum(line: bytes) -> str:
    total = 0
    for letter in line:
        total = (total * 131 + letter) % 1_000_000_007
    return hex(total)
