"""A cubic's whole life in tinyfit: 2,000 readings, a removal, a save, a restore, statistics."""

from tinyfit import TinyFit

stream = TinyFit(degree=3)
for i in range(2000):
    x = i * 37 % 4096
    stream.add(x, 5 + x / 2 - x**2 / 1000 + x**3 / 10**7)
stream.add(100, 9999.5)
stream.model()
stream.remove(100, 9999.5)
saved = stream.state()
stream = TinyFit.restore(saved)
curve = stream.model()
print(curve(50), curve.inverse(27.5125, 0, 200), curve.coefficients[1])
print(curve.r2, curve.residual_sd, curve.standard_errors[0])
