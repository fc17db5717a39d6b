"""Wide numbers: take the inputs exactly, work with 57 digits, and round once at the end.

They are `Decimal`s on a desktop, and have a stand-in on a board. `kind` is the type of number
that the caller gave and gets back. Fractions, which never round, stay as they are.
"""

import math

from ._checks import epsilon
from ._portable import (
    DESKTOP,
    TYPE_CHECKING,
    Any,
    Decimal,
    Fraction,
    Number,
    door,
)

NOISE_BITS = 170  # a wide number has about 187 bits, and its last few gather rounding

if TYPE_CHECKING or DESKTOP:
    from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_EVEN, Context, DivisionByZero, localcontext
    from operator import truediv

    Wide, lcm, quotient, size = Decimal, math.lcm, truediv, int.bit_length
    _CONTEXT = Context(57, ROUND_HALF_EVEN, MIN_EMIN, MAX_EMAX, 1, 0, [], [DivisionByZero])

    def wide_arithmetic() -> Any:
        """Work on wide numbers inside `with wide_arithmetic():`."""
        return localcontext(_CONTEXT)

    def ratio(value: Any) -> tuple[int, int]:
        """Any number is exactly one whole number over another.

        >>> ratio(0.75), ratio(0.1)
        ((3, 4), (3602879701896397, 36028797018963968))
        """
        try:
            return value.as_integer_ratio()  # type: ignore[no-any-return]
        except AttributeError:
            return door.own_ratio(value)
else:
    from ._standins import Wide, lcm, quotient, ratio, size, wide_arithmetic  # noqa: F401


def wide_type(kind: Any) -> Any:
    """The type to work in. One that is finer than floats needs Fractions to do it justice."""
    return Fraction if DESKTOP and kind is not float and epsilon(kind) < 2**-52 else Wide


def widen(value: Number, wide: Any = Wide) -> Number:
    """A caller's number as a wide one."""
    n, d = ratio(value)
    number: Number = wide(n) / d
    return number


def narrow(value: Number, kind: Any = float, noise: Number = 0) -> Number:
    """A wide number, rounded to the caller's kind. Beyond the range of floats it is infinite.

    Digits below `noise` go first. So a true 0 comes back as 0, and not as 1e-56, and a value
    that is truly halfway between two floats is rounded as a tie.

    >>> narrow(Decimal("1e-56"), noise=Decimal("1e-50"))
    0.0
    """
    n, d = ratio(value)
    if noise > 0:
        top, bottom = ratio(noise)
        shift = size(bottom) - size(top) - 8  # 2^-shift is well above the noise
        up, down = 1 << max(shift, 0), 1 << max(-shift, 0)
        n, d = (2 * n * up + d * down) // (2 * d * down) * down, up
    try:
        number: Number = kind(quotient(n, d)) if issubclass(kind, float) else kind(n) / kind(d)
    except OverflowError:
        number = kind("inf" if n > 0 else "-inf")
    return number


def root(value: Number) -> float:
    """The square root as a float, even of a number that no float can hold."""
    n, d = ratio(value)
    half = (size(n) - size(d)) // 2  # √(n/d) is near 2^half
    return math.ldexp(math.sqrt(quotient(n << max(-2 * half, 0), d << max(2 * half, 0))), half)


def difference(x: Number, centre: Number) -> Number:
    """x − centre. Python would round a Decimal or Fraction to a float first, so go by `ratio`."""
    if isinstance(x, (Decimal, Fraction)) and isinstance(centre, (int, float)):
        (a, b), (c, d) = ratio(x), ratio(centre)
        return x - centre if type(x) is Fraction and d == 1 else quotient(a * d - c * b, b * d)
    return x - centre
