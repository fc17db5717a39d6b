"""For boards: what `Decimal`, `as_integer_ratio` and int / int do on a desktop."""

import math

from ._portable import Any

BITS = 192


def size(n: int) -> int:
    """The bits of n, rounded up to a multiple of 4."""
    return 4 * len(hex(abs(n))) - 8


def ratio(value: Any) -> tuple[int, int]:
    if isinstance(value, Wide):
        return (value.n << value.e, 1) if value.e > 0 else (value.n, 1 << -value.e)
    d = 1
    while isinstance(value, float) and value % 1:
        value, d = value * 256, d << 8
    return int(value), d


def quotient(n: int, d: int) -> float:
    """n / d, to the last place but one, though n and d may each be too large for a float."""
    q = Wide(abs(n)) / d
    try:
        return math.ldexp((q.n >> 120) * (1 if n > 0 else -1), q.e + 120) if n else 0.0
    except ValueError:
        raise OverflowError


def lcm(a: int, b: int) -> int:
    product = a * b
    while b:
        a, b = b, a % b
    return product // a


class Wide:
    """n · 2ᵉ, where n is cut to BITS bits. Its other operand may be an int."""

    def __init__(self, n: int, e: int = 0) -> None:
        extra = size(n) - BITS
        self.n, self.e = n >> extra if extra > 0 else n << -extra, e + extra if n else 0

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
        return quotient(*ratio(self))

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


class NoContext:
    """Wide numbers need no setting up."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, *fault: object) -> None:
        pass
