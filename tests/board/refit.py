"""The least microseconds that a cubic's add, prediction, refit and statistics take, in turns."""

import time

from tinyfit import TinyFit

stream = TinyFit(3)
for i in range(2000):
    x = i * 37 % 4096
    stream.add(x, 5 + x / 2 - x**2 / 1000 + x**3 / 10**7)
curve = stream.model()
jobs = [lambda: stream.add(7, 8.5), lambda: curve(50), stream.model, lambda: curve.standard_errors]
best = [10**9] * len(jobs)
for _ in range(200):
    for k, job in enumerate(jobs):
        start = time.ticks_us()
        job()
        best[k] = min(best[k], time.ticks_diff(time.ticks_us(), start))
print(*best)
