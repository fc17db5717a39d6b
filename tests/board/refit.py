"""The microseconds that a refit of a cubic takes, by tinyfit and by RunningFit, in turns."""

import time

from minireg import RunningFit
from minireg.tinyfit import TinyFit

streams, best = [TinyFit(3), RunningFit(3)], [10**9, 10**9]
for i in range(2000):
    x = i * 37 % 4096
    for stream in streams:
        stream.add(x, 5 + x / 2 - x**2 / 1000 + x**3 / 10**7)
for _ in range(100):
    for k, stream in enumerate(streams):
        start = time.ticks_us()
        stream.model()
        best[k] = min(best[k], time.ticks_diff(time.ticks_us(), start))
print(*best)
