"""The least microseconds that each of a cubic's `jobs` takes, in turns. Then its state's length."""

import time

from further.rotations import FloatFit
from tinyfit import TinyFit

tiny, floats = TinyFit(3), FloatFit(3, 4096)
for i in range(2000):
    x = i * 37 % 4096
    y = 5 + x / 2 - x**2 / 1000 + x**3 / 10**7
    tiny.add(x, y)
    floats.add(x, y)
curve = tiny.model()
jobs = [lambda: tiny.add(7, 8.5), lambda: curve(50), tiny.model, lambda: curve.standard_errors]
jobs += [lambda: floats.add(7, 8.5), floats.solve]
best = [10**9] * len(jobs)
for _ in range(200):
    for k, job in enumerate(jobs):
        start = time.ticks_us()
        job()
        best[k] = min(best[k], time.ticks_diff(time.ticks_us(), start))
print(*best, len(tiny.state()))
