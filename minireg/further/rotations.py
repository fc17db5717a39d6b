"""Least squares on a stream, in plain floats and fixed memory. rotations.c is the same in C.

>>> stream = FloatFit(degree=2)
>>> for x, y in [(0, 1), (1, 6), (2, 17), (3, 34)]:
...     stream.add(x, y)
>>> round(stream.predict(stream.solve(), 4), 9)
57.0

A running mean is `mean += share * (value - mean)`. That fits a column by the ones, and leaves
value - mean. Fit what is left by what is left of x, in the same way, and so on down the columns.
y is just the last column. This is QR by Givens rotations, in Gentleman's form with no roots.

    T[k][k]  the sum of squares of what is left of column k. For y, it is the SSE
    T[k][j]  the slope of column j on what is left of column k. Row 0 holds the means

It imports nothing, and runs on MicroPython. Section 30 of the walkthrough works it by hand.
"""

EPSILON = min(0.5**bits for bits in range(60) if 1 + 0.5**bits > 1)  # the gap after 1
TOLERANCE = 1 / 1024  # the share of a column that may be rounding
HUGE = 1e30  # squares stay between 1/HUGE and HUGE, well inside a 32-bit float


class Triangle:
    """A fit of y by any p terms."""

    def __init__(self, p: int) -> None:
        if p < 1:
            raise ValueError("A fit needs one term or more.")
        self.p = p
        self.T = [[0.0] * (p + 1) for _ in range(p + 1)]
        self.lost = [[0.0] * (p + 1) for _ in range(p + 1)]

    def grow(self, k: int, j: int, change: float) -> None:
        """(46)  T[k][j] += change, by Kahan's sum. Without it a long stream stops learning."""
        old = self.T[k][j]
        change += self.lost[k][j]
        self.T[k][j] = old + change
        self.lost[k][j] = change - (self.T[k][j] - old)

    def rotate(self, reading: list[float], weight: float = 1.0) -> None:
        """(47)  Learn from one reading: its p terms, and then y."""
        T, row = self.T, [float(value) for value in reading]
        if len(row) != self.p + 1:
            raise ValueError("A reading needs a value for each term, and then y.")
        if not (weight >= 0 and all(weight * value * value < HUGE for value in row)):
            raise ValueError("This reading or its weight is out of range, or no number. Skip it.")
        for k in range(self.p + 1):
            old, square = T[k][k], weight * row[k] * row[k]
            if square == 0:
                continue
            self.grow(k, k, square)
            keep, share = old / T[k][k], weight * row[k] / T[k][k]
            for j in range(k + 1, self.p + 1):
                left = row[j] - row[k] * T[k][j]  # what column k does not explain
                if keep > 0.5:
                    self.grow(k, j, share * left)
                else:  # the same, but this reading outweighs the past, so that sum would cancel
                    T[k][j] = keep * T[k][j] + share * row[j]
                    self.lost[k][j] = 0.0
                row[j] = left
            weight *= keep  # the rest of it went into the slopes

    def fade(self, factor: float) -> None:
        """Multiply every weight so far by this. The slopes stay as they are."""
        if not 0.5 <= factor <= 1:
            raise ValueError("The factor must be from 0.5 to 1. Try 0.99.")
        for k in range(self.p + 1):
            self.grow(k, k, (factor - 1) * self.T[k][k])

    def solve(self) -> list[float]:
        """(14)  Fit each column n by those before it. The last is y, so its fit is the answer."""
        T, b = self.T, [0.0] * self.p
        squares = [0.0] * (self.p + 1)  # the sum of squares of each whole column
        for n in range(self.p + 1):
            squares[n] = T[n][n]
            cancelled = 0.0  # that of the parts b[k] * column k, which were taken from this one
            for k in range(n - 1, -1, -1):
                b[k] = T[k][n]
                for j in range(k + 1, n):
                    b[k] -= T[k][j] * b[j]
                squares[n] += T[k][k] * T[k][n] * T[k][n]
                cancelled += squares[k] * b[k] * b[k]
            # Each part was rounded. What is left of a term must stand well clear of that.
            blur = (squares[n] + cancelled) * (EPSILON / TOLERANCE) * (EPSILON / TOLERANCE)
            is_clear = n == self.p or T[n][n] > blur + 1 / HUGE
            if not (is_clear and blur < HUGE):
                raise ValueError("Rounding would decide. Add different readings, or drop a term.")
        return b


class FloatFit(Triangle):
    """A polynomial in u = (x - x0)/span, for y - y0, where (x0, y0) is the first reading.

    `span` is roughly the range of x. Ints are subtracted as ints, so timestamps lose nothing.
    """

    def __init__(self, degree: int = 1, span: float = 1.0) -> None:
        if not 0 < span < HUGE:
            raise ValueError("span must be above 0. Give roughly the range of x.")
        super().__init__(degree + 1)
        self.span = span
        self.x0: float = 0
        self.y0: float = 0

    def add(self, x: float, y: float, weight: float = 1.0) -> None:
        if self.T[0][0] == 0:  # nothing has weighed yet
            self.x0, self.y0 = x, y
        u, row = less(x, self.x0) / self.span, [1.0] * (self.p + 1)
        for k in range(1, self.p):
            row[k] = row[k - 1] * u
        row[self.p] = less(y, self.y0)
        self.rotate(row, weight)

    def predict(self, b: list[float], x: float) -> float:
        """ŷ by Horner's rule, from the b that `solve` gave."""
        u, total = less(x, self.x0) / self.span, 0.0
        for k in range(self.p - 1, -1, -1):
            total = total * u + b[k]
        return float(self.y0) + total


def less(value: float, origin: float) -> float:
    """value - origin, as a float. The smaller is taken from the larger, for unsigned ints' sake."""
    return float(value - origin) if value >= origin else -float(origin - value)
