"""Fitting a stream."""

import math
import pickle

import pytest

from minireg import Fourier, RunningFit, fit

from .support import close


@pytest.mark.parametrize(
    ("X", "degree", "features"),
    [
        ([[3]] * 4, 1, None),
        ([[1], [2]] * 3, 2, None),
        ([[1], [2]], 2, None),
        ([[k, 2 * k + 1] for k in range(5)], 1, None),
        ([[k] for k in range(8)], None, Fourier(2, 4)),
        ([[k] for k in range(0, 28, 7)], None, Fourier(1, 7)),
    ],
)
def test_a_stream_is_refused_in_the_same_words(X, degree, features):
    running = RunningFit(degree, [(0, 30)] * len(X[0]), features=features)
    for y, x in enumerate(X):
        running.add(x, y)
    with pytest.raises(ValueError) as batch:
        fit(X, range(len(X)), degree, features=features)
    with pytest.raises(ValueError) as stream:
        running.model()
    assert str(batch.value).split(" has ")[-1] == str(stream.value).split(" has ")[-1]


def test_a_bad_reading_spoils_nothing():
    running = RunningFit(1, [(0, 10)])
    for x in range(4):
        for bad in [
            ([math.nan], 1),
            ([1], math.inf),
            ([11], 1),
            ([1, 2], 1),
            (["1"], 1),
            (1, None),
        ]:
            with pytest.raises(ValueError, match=r"Skip|Give"):
                running.add(*bad)
        running.add(x, 1 + 2 * x)
    assert (running.m, running.model().coefficients) == (4, close([1, 2]))


def test_a_stream_grows_only_by_the_digits_of_its_sums():
    running, sizes = RunningFit(3, [(0, 1)]), []
    for count in (300, 3000):
        for i in range(count):
            running.add(i / count, math.sin(i))
        sizes.append(len(pickle.dumps(running)))
    assert sizes[1] < 1.1 * sizes[0]
