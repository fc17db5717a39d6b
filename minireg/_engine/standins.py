"""For boards: what `Decimal`, `int.bit_length` and int / int do on a desktop."""

import math

from .._portable import EPSILON, Any

BITS = 192
DIGITS = 2 - math.frexp(EPSILON)[1]  # the bits of a float: 24, 22 or 53


def size(n: int) -> int:
    """The bits of n. Writing out a long number is slow, so it is cut down by halves first."""
    n, bits = abs(n), 0
    for step in (192, 96, 48, 24):
        while n >> step:
            n, bits = n >> step, bits + step
    return bits + len(bin(n)) - 2


def mul(a: Any, b: Any) -> Any:
    return a * b


def quotient(n: int, d: int) -> float:
    """The float nearest to n / d, though n and d may each be too large for one."""
    q = Wide(abs(n)) / d
    extra = BITS - DIGITS
    nearest = ((q.n >> extra - 1) + 1) >> 1 if n else 0
    return math.ldexp(nearest if n > 0 else -nearest, q.e + extra)


def lcm(a: int, b: int) -> int:
    product = a * b
    while b:
        a, b = b, a % b
    return product // a


class Wide:
    """n · 2ᵉ, where n is cut to BITS bits. Its other operand may be an int."""

    def __init__(self, n: int, e: int = 0) -> None:
        extra = size(n) - BITS
        self.n = (n >> extra) + 0 if extra > 0 else n << -extra  # + 0 frees the room cut off
        self.e = e + extra if n else 0

    def __add__(self, other: Any) -> "Wide":
        other = wide(other)
        e = min(self.e, other.e)
        return Wide((self.n << self.e - e) + (other.n << other.e - e), e)

    def __mul__(self, other: Any) -> "Wide":
        other = wide(other)
        return Wide(self.n * other.n, self.e + other.e)

    __radd__, __rmul__ = __add__, __mul__

    def __truediv__(self, other: Any) -> "Wide":
        other = wide(other)
        return Wide((self.n << BITS) // other.n, self.e - other.e - BITS)

    def __float__(self) -> float:
        return quotient(*self.as_integer_ratio())

    def as_integer_ratio(self) -> tuple[int, int]:
        return (self.n << self.e, 1) if self.e > 0 else (self.n, 1 << -self.e)

    def __neg__(self) -> "Wide":
        return Wide(-self.n, self.e)

    def __abs__(self) -> "Wide":
        return -self if self.n < 0 else self

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __eq__(self, other: Any) -> bool:
        return not (self - other).n

    def __gt__(self, other: Any) -> Any:
        return (self - other).n > 0

    def __lt__(self, other: Any) -> Any:
        return (self - other).n < 0


def wide(value: Any) -> Wide:
    return value if isinstance(value, Wide) else Wide(value)


class wide_arithmetic:
    """Wide numbers need no setting up."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, *fault: object) -> None:
        pass
