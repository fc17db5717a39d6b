"""`minireg fit --export`: the model as code, with any formulas of --features inside it."""

import math
from decimal import Decimal

from ...engine import Model
from ..export import DOUBLE_BITS, source_of
from ..tables.dataset import Dataset

ROWS_TRIED = 200  # spread over the table
SINGLE_EXPONENT = 125  # the largest power of two that is safe in a 32-bit float
SINGLE_SLACK = 1000  # such floats may be off by a thousandth of y's range, not a millionth


def exported(model: Model, data: Dataset, language: str, name: str | None) -> str:
    def formulas_hold(bits: int) -> bool:
        """Work some rows again, rounding each number to so many bits, as the export would."""

        def blur(value: Decimal, how: str) -> Decimal:
            if language == "python" and value == value.to_integral_value():
                return value
            fraction, exponent = math.frexp(value)
            if bits < DOUBLE_BITS and abs(exponent) > SINGLE_EXPONENT:
                raise OverflowError
            return Decimal(math.ldexp(round(math.ldexp(fraction, bits)), exponent - bits))

        some = slice(None, None, len(data.lines) // ROWS_TRIED + 1)
        values, lines = {j: cells[some] for j, cells in data.values.items()}, data.lines[some]
        try:
            rows = list(zip(*[f.values(values, lines, False, blur) for f in data.inputs]))
            pairs = zip(model.predict(rows), model.predict(data.X[some]))
        except (ValueError, OverflowError):
            return False
        allowed = model.allowed * (SINGLE_SLACK if bits < DOUBLE_BITS else 1)
        return all(abs(float(a) - float(b)) <= allowed for a, b in pairs)

    raw, inputs, _ = data.expressions(numbered=True)
    name = "predict" if name is None else name
    return source_of(model, language, data.target, name, (raw, inputs), data.units, formulas_hold)
