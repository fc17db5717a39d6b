"""Wide numbers: take the inputs exactly, work with 57 digits, and round once at the end.

They are `Decimal`s on a desktop, and have a stand-in on a board. `kind` is the type of number
that the caller gave and gets back. Fractions, which never round, stay as they are.
"""

import math

from .._portable import (
    DESKTOP,
    EPSILON,
    TYPE_CHECKING,
    Any,
    Decimal,
    Fraction,
    Iterable,
    Number,
    Refusal,
    epsilon,
    ratio,
)

NOISE_BITS = 170  # a wide number has about 187 bits, and its last few gather rounding
MAX_DIGITS = 30_000  # in an exact answer

if TYPE_CHECKING or DESKTOP:
    import operator
    from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_EVEN, Context, DivisionByZero, localcontext

    Wide, lcm, size = Decimal, math.lcm, int.bit_length
    mul, quotient = operator.mul, operator.truediv
    _CONTEXT = Context(57, ROUND_HALF_EVEN, MIN_EMIN, MAX_EMAX, 1, 0, [], [DivisionByZero])

    def wide_arithmetic() -> Any:
        """Work on wide numbers inside `with wide_arithmetic():`."""
        return localcontext(_CONTEXT)

    def check_exact_size(values: Iterable[Any], remedy: str) -> None:
        """Fractions grow with every operation: stop before one sum takes seconds."""
        bits = sum(max(size(v.numerator), size(v.denominator)) for v in values)
        if bits * 0.3 > MAX_DIGITS:
            cause = f"Exact numbers would pass the limit of {MAX_DIGITS} digits."
            raise Refusal(cause, remedy, ("floats", "use floats"))
else:
    from .standins import Wide, lcm, mul, quotient, size, wide_arithmetic  # noqa: F401

    check_exact_size = None  # a board has no Fractions


def sumprod(u: Iterable[Number], v: Iterable[Number]) -> Number:
    """`matrix.dot` without its checks. It is built into Python from 3.12."""
    total: Number = sum(map(mul, u, v))
    return total


sumprod = getattr(math, "sumprod", sumprod)


def gap(kind: Any) -> Number:
    """`epsilon`, without measuring that of floats again at each reading of a stream."""
    return EPSILON if kind is float else epsilon(kind)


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
