"""A cubic on 10,000 streamed points."""

from minireg import RunningFit

running = RunningFit(degree=3, bounds=[(0, 4095)])
for i in range(10_000):
    x = i * 37 % 4096
    running.add([x], 5 + x / 2 - x**2 / 1000 + x**3 / 10**7)
print(running.model())
