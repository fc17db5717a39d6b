import json
from fractions import Fraction

import pytest

from ..support import program
from .runner import BUILDS, run

TOLERANCE = dict(zip(BUILDS, (1e-6, 1e-3, 4e-3, 1e-3, 4e-3)))


def revive(entry):
    return Fraction(*map(int, entry["ratio"])) if "ratio" in entry else entry


@pytest.fixture(params=BUILDS)
def board(request):
    """The value of each expression on one build. `_` is the value before it."""

    def values(*lines):
        result = run(program(request.param), "serve.py", text="\n".join(lines))
        assert result.returncode == 0, result.stdout[-1500:] + result.stderr
        return [json.loads(line, object_hook=revive) for line in result.stdout.splitlines()]

    values.tolerance, values.is_single = TOLERANCE[request.param], "float" in request.param
    values.epsilon = 2.0 ** {"32": -23, "30": -20}.get(request.param[-2:], -52)
    return values
