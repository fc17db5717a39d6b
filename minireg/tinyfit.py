"""Least squares on a stream, in one file for a board. Copy it anywhere: it imports only math.

>>> stream = TinyFit(degree=2)
>>> for x, y in [(0, 1), (1, 6), (2, 17), (3, 34)]:
...     stream.add(x, y)
>>> curve = stream.model()
>>> curve.coefficients, curve(4), round(curve.inverse(57, 0, 10), 6)
([1.0, 2.0, 3.0], 57.0, 4.0)

The normal equations need only sums of products, so each reading is added to those and let go.
A float is a whole number over a power of 2, and Python never rounds whole numbers. So the sums
and the solve are exact, and the answer is rounded once.

A term is a tuple of the values to multiply. The inputs count from 0, and y comes after them: with
one input, (0, 0, 1) is x²·y. A number such as (45) cites an equation in minireg's walkthrough.md.
"""

import math

TYPE_CHECKING = False
if TYPE_CHECKING:  # names for the annotations, which a board could not evaluate
    _Terms = list[tuple[int, ...]]
    _Sums = dict[tuple[int, ...], int]

# The bits of a float: 53 on a desktop, and 24 or 22 on most boards.
_DIGITS = min(bits for bits in range(99) if 1 + 0.5**bits == 1)

# How many times y's spread the parts of a prediction may be. Their rounding then costs at most a
# thousandth of y's range with 24 bits, or a millionth with 53.
_MOST = max(1024, 2**_DIGITS // 16_000_000)


class TinyFit:
    """A polynomial of this degree in so many inputs, fitted to readings that come one at a time."""

    def __init__(self, degree: int = 1, inputs: int = 1) -> None:
        if not (type(degree) is type(inputs) is int and degree >= 0 and inputs >= 1):
            raise ValueError("degree must be an int of 0 or more, and inputs one of 1 or more.")
        self._degree, self._inputs = degree, inputs
        self._terms: _Terms = [()]  # (2)  the monomials, lowest degree first
        for term in self._terms:  # the list grows while it is being read
            if len(term) < degree:
                self._terms += [term + (j,) for j in range(max(term, default=0), inputs)]
        columns = self._terms + [(inputs,)]  # of X, and then y
        # The shifts, and the sums. An input or y with the shift k is counted in units of 1/2ᵏ.
        self._kept = [0] * (inputs + 1), {_times(s, t): 0 for s in columns for t in columns}

    def add(self, x: "float | list[float]", y: float) -> None:
        """Learn from one reading. x is a number, or a list of them."""
        self._kept = self._with(x, y, 1)  # the one change, so an error on the way spoils nothing

    def remove(self, x: "float | list[float]", y: float) -> None:
        """Take back a reading, given just as it was added. Not every wrong one can be noticed."""
        shifts, sums = self._with(x, y, -1)
        m, factors = sums[()], range(len(shifts))
        spreads = [m * sums.get((j, j), 0) - sums.get((j,), 0) ** 2 for j in factors]
        if min(spreads) < 0 or (m < 1 and any(sums.values())):
            raise ValueError("This reading was not added. Give the x and y that were.")
        self._kept = shifts, sums

    def _with(self, x: "float | list[float]", y: float, weight: int) -> "tuple[list[int], _Sums]":
        """(45)  New shifts, and new sums that have gained weight · product."""
        old_shifts, sums = self._kept[0], dict(self._kept[1])
        values = [_whole(value) for value in _numbers(x, self._inputs) + _numbers([y], 1)]
        shifts = [max(old, shift) for old, (_, shift) in zip(old_shifts, values)]
        counts = [n << (new - shift) for new, (n, shift) in zip(shifts, values)]
        for term, total in sums.items():
            product = weight
            for j in term:
                product *= counts[j]
                total <<= shifts[j] - old_shifts[j]  # if this reading needs a finer unit
            sums[term] = total + product
        return shifts, sums

    def model(self) -> "_Curve":
        """The fit to the readings so far. More can be added afterwards."""
        return _Curve(self._terms, *self._kept)

    def state(self) -> str:
        """One line of text, from which `restore` carries on.

        Its words are "tinyfit", the version 1, and then in hexadecimal: the degree, the inputs,
        the shifts, the sums in the sorted order of their terms, and a checksum of all before it.
        """
        shifts, sums = self._kept
        numbers = [self._degree, self._inputs] + shifts + [sums[term] for term in sorted(sums)]
        return _sealed(["tinyfit", "1"] + [hex(n) for n in numbers])

    @staticmethod
    def restore(text: str) -> "TinyFit":
        """The stream whose `state` this is."""
        words = str(text).split()
        if words[:2] != ["tinyfit", "1"] or _sealed(words[:-1]).split() != words:
            raise ValueError("This state is cut, altered or not of version 1. Use another copy.")
        degree, inputs, *numbers = [int(word, 16) for word in words[2:-1]]
        stream = TinyFit(degree, inputs)
        sums = dict(zip(sorted(stream._kept[1]), numbers[inputs + 1 :]))
        stream._kept = numbers[: inputs + 1], sums
        return stream


class _Curve:
    """A fit. It predicts in floats, from inputs and a y that are scaled to a size near 1."""

    def __init__(self, terms: "_Terms", shifts: list[int], sums: "_Sums") -> None:
        m, y = sums[()], len(shifts) - 1
        self._terms, self._shifts, self._sums = terms, shifts, sums
        self._centres = [_centre(sums.get((j,), 0), m or 1, shifts[j]) for j in range(y + 1)]
        origin = [(n << new) >> old for (n, old), new in zip(map(_whole, self._centres), shifts)]
        sums = _moved(sums, origin)
        sizes = [_bits(sums.get((j, j), 0) // (m or 1)) // 2 for j in range(y + 1)]  # deviations
        self._exponents = [shift - size for shift, size in zip(shifts, sizes)]
        self._w = [_quotient(*w) for w in _solve(sums, terms, sizes)]

        # Adding floats costs a share of their size. So how large are ŷ's parts, beside y's spread?
        parts = abs(_quotient(origin[y], 8, -sizes[y]))  # y's centre is added only once
        for term, w in zip(terms, self._w):
            size = sum(sizes[j] for j in term)
            parts += abs(w) * math.sqrt(_quotient(sums[_times(term, term)], m, -2 * size))
        variance = _quotient(m * sums[y, y] - sums[y,] ** 2, m * m, -2 * sizes[y])
        self._spread = 2 * math.sqrt(variance)  # y's range is at least this
        if variance and not parts <= _MOST * self._spread:
            cause = "Floats would lose this fit: y varies only in its last digits, or terms cancel."
            raise ValueError(cause + " Subtract a constant from y, or use fewer terms or inputs.")

    @property
    def coefficients(self) -> list[float]:
        """b in the units of x and y: for 1, the inputs, their squares and products, and so on."""
        exact = _solve(self._sums, self._terms, self._shifts)
        if any(n and _quotient(n, d, shift - _DIGITS) == 0 for n, d, shift in exact):
            raise ValueError("A coefficient is too small for a float. Change the units.")
        return [_quotient(*b) for b in exact]

    def __call__(self, x: "float | list[float]") -> float:
        """(42)  ŷ = ψ(u)·w"""
        u = [self._scaled(value, j) for j, value in enumerate(_numbers(x, len(self._shifts) - 1))]
        total = parts = 0.0
        for term, part in zip(self._terms, self._w):
            for j in term:
                part *= u[j]
            total, parts = total + part, parts + abs(part)
        y_hat = self._centres[-1] + _ldexp(total, -self._exponents[-1])
        if y_hat - y_hat != 0 or parts > _MOST * max(self._spread, abs(total)):
            raise ValueError(f"Floats would lose the answer at {x}. Stay nearer the readings.")
        return y_hat

    def inverse(self, y: float, low: float, high: float) -> float:
        """The one x from low to high at which the curve is y. It is an int if no float holds it."""
        y, low, high = _numbers([y, low, high], 3)
        if len(self._shifts) > 2 or low >= high:
            raise ValueError("inverse needs a curve of one input, and low below high.")
        w = [self._w[0] - self._scaled(y, 1)] + self._w[1:]  # the curve less y
        dust = (abs(_ldexp(y, self._exponents[1])) + abs(w[0]) + 1) * 0.5 ** (_DIGITS - 2)
        found = _zeros(w, self._scaled(low, 0), self._scaled(high, 0), dust)
        if not found or found[-1] - found[0] > 0.5 ** (_DIGITS // 2 - 2):  # or floats see just one
            count, advice = ("More than one", "Narrow") if found else ("No", "Widen")
            raise ValueError(f"{count} x from {low} to {high} gives {y}. {advice} the range.")
        centre, step = self._centres[0], _ldexp(found[0], -self._exponents[0])
        return min(max(centre + (round(step) if abs(centre) > 2**_DIGITS else step), low), high)

    def _scaled(self, value: float, j: int) -> float:
        """(16)  u = (x − centre) · 2ᵉ. A whole x becomes an int, so that it loses no digit."""
        return _ldexp((value if value % 1 else int(value)) - self._centres[j], self._exponents[j])


def _moved(sums: "_Sums", origin: list[int]) -> "_Sums":
    """(41)  Σ (x − centre)·t = Σ x·t − centre · Σ t, once for each x in a term."""
    sums, longest_first = dict(sums), sorted(sums, key=len, reverse=True)
    for j, centre in enumerate(origin):
        for power in range(len(longest_first[0])):
            for term in longest_first:
                if term.count(j) > power:
                    at = term.index(j)
                    sums[term] -= centre * sums[term[:at] + term[at + 1 :]]
    return sums


def _solve(sums: "_Sums", terms: "_Terms", shifts: list[int]) -> list[tuple[int, int, int]]:
    """(15)  The b that solves A·b = c, for values that were counted in units of 1/2^shift.

    Each b_j comes back exactly, as the n, d and k of n/d · 2ᵏ.

    This is (13) with each row multiplied by the pivot, so that no fraction appears. Bareiss showed
    that the pivot before it then divides every entry exactly, which keeps the numbers short.
    """
    p, last = len(terms), 1
    rows = [[sums[_times(s, t)] for t in terms + [(len(shifts) - 1,)]] for s in terms]  # A and c
    for k, top in enumerate(rows):
        if top[k] <= 0:
            cause = f"{p} terms need {p} different readings, and no input that follows from others."
            raise ValueError(cause + " Add different readings, or use fewer terms or inputs.")
        for i in range(k + 1, p):
            for j in range(i, p + 1):  # A mirrors itself, so half of it is enough
                rows[i][j] = (top[k] * rows[i][j] - top[i] * top[j]) // last
        last = top[k]
    b = [0] * p
    for k in range(p - 1, -1, -1):  # (14), times the last pivot, which makes each b whole
        b[k] = (last * rows[k][p] - sum(rows[k][j] * b[j] for j in range(k + 1, p))) // rows[k][k]
    return [(n, last, sum(shifts[j] for j in t) - shifts[-1]) for n, t in zip(b, terms)]


def _zeros(w: list[float], low: float, high: float, dust: float) -> list[float]:
    """Where w0 + w1·u + w2·u² + ... is 0. It crosses at most once between zeros of its slope."""
    slope = [k * w[k] for k in range(1, len(w))]
    edges = [low] + (_zeros(slope, low, high, 0) if slope else []) + [high]
    found = [u for u in edges if abs(_horner(w, u)) <= dust]
    for a, b in zip(edges, edges[1:]):
        above = _horner(w, a) > 0
        if a not in found and b not in found and above != (_horner(w, b) > 0):
            while a < (middle := a / 2 + b / 2) < b:  # keep the half in which it crosses
                a, b = (middle, b) if (_horner(w, middle) > 0) == above else (a, middle)
            found.append(b)
    return sorted(found)


def _horner(w: list[float], u: float) -> float:
    """w0 + u·(w1 + u·(w2 + ...))"""
    return w[0] + u * _horner(w[1:], u) if w[1:] else w[0]


# A first reading can stop here. The rest is small arithmetic, and checks.


def _times(s: tuple[int, ...], t: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(s + t))


def _whole(value: float) -> tuple[int, int]:
    """n and k, where the value is exactly n / 2ᵏ."""
    shift = 0
    while value % 1:
        value, shift = value * 256, shift + 8
    return int(value), shift


def _centre(total: int, m: int, shift: int) -> float:
    """The mean as a float if that has a fraction, or else the nearest int."""
    mean, d = _quotient(total // m, 1, -shift), m << shift
    return mean if mean % 1 else (2 * total + d) // (2 * d)


def _bits(n: int) -> int:
    """How many binary digits n has. `bin` is slow on a long number, so that is cut down first."""
    n, bits = abs(n), 0
    while n >> 64:
        n, bits = n >> 64, bits + 64
    return bits + len(bin(n)) - 2


def _quotient(n: int, d: int, shift: int) -> float:
    """The float nearest to n/d · 2^shift, though n and d may each be too large for one."""
    up = _DIGITS + 2 + _bits(d) - _bits(n)
    q, rest = divmod(n << max(up, 0), d << max(-up, 0))
    return _ldexp(q | (1 if rest else 0), shift - up)  # so that a little over a half rounds up


def _ldexp(value: float, exponent: int) -> float:
    """value · 2^exponent"""
    if value and math.frexp(value)[1] + exponent > (1024 if _DIGITS > 24 else 128):
        raise ValueError("A number in this fit is too large for a float. Change the units.")
    return math.ldexp(value, exponent)


def _numbers(x: "float | list[float]", count: int) -> list[float]:
    """So many finite ints or floats."""
    values = list(x) if isinstance(x, (list, tuple)) else [x]
    if len(values) != count or not all(isinstance(v, (int, float)) and v - v == 0 for v in values):
        raise ValueError(f"Give {count} finite int or float, not {x!r}. Skip this reading.")
    return values


def _sealed(words: list[str]) -> str:
    """The words as a line, with its checksum after them."""
    line, total = " ".join(words), 0
    for letter in line:
        total = (total * 131 + ord(letter)) % 1_000_000_007
    return line + " " + hex(total)
