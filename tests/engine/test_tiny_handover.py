"""`RunningFit.tiny`, on states that minireg 0.1.0 wrote on a board with 32-bit floats."""

import json
import math
from fractions import Fraction

import pytest

from minireg import RunningFit
from minireg.further.weights import weighted_equations
from minireg.tinyfit import TinyFit

from ..support import ROOT, cases

STATES = json.loads((ROOT / "tests" / "states_from_a_board.json").read_text())
READINGS = [(i / 2, i * i % 7 + i / 4, 1 + i % 2 / 2) for i in range(13)]  # they hold twelve


def waves(x):
    return [math.sin(math.tau * x / 8), math.cos(math.tau * x / 8)]


def own(row):
    return [1, row[0] / 4, row[0] ** 2]


@cases(
    "name, inputs, terms, fade",
    cubic=("cubic", lambda x: x, lambda x: [1, x, x**2, x**3], 1),
    origin=("origin", lambda x: x, lambda x: [x], 1),
    faded=("faded", lambda x: x, lambda x: [1, x, x**2], 0.875),
    waves=("waves", waves, lambda x: [1, *waves(x)], 1),
    both=("trend and waves", lambda x: [x, x**2, *waves(x)], lambda x: [1, x, x**2, *waves(x)], 1),
    own=("own", lambda x: own([x]), lambda x: own([x]), 1),
)
def test_a_stream_that_a_board_saved_carries_on_in_tinyfit(name, inputs, terms, fade):
    running = RunningFit.restore(STATES[name], own if name == "own" else None)
    tiny = TinyFit.restore(running.tiny().state())
    assert tiny.model().coefficients == running.model().coefficients
    x, y, weight = READINGS[-1]
    tiny.fade(fade)
    tiny.add(inputs(x), y, weight)
    X = [list(map(Fraction, terms(x))) for x, _, _ in READINGS]
    w = [Fraction(weight * fade ** (12 - i)) for i, (_, _, weight) in enumerate(READINGS)]
    b = weighted_equations(X, [Fraction(y) for _, y, _ in READINGS], w)
    assert tiny.model().m == 13
    assert tiny.model().coefficients == pytest.approx(b, rel=1e-4 if "waves" in name else 1e-15)


@cases(
    "options, readings, message",
    empty=({}, [], "0 rows"),
    ridge=({"ridge": 0.1}, [(1, 2)], "no ridge"),
    thirds=({}, [(Fraction(1, 3), 2)], "ints or floats"),
)
def test_what_tinyfit_cannot_carry_on_is_refused(options, readings, message):
    running = RunningFit(1, **options)
    for reading in readings:
        running.add(*reading)
    with pytest.raises(ValueError, match=message):
        running.tiny()
