"""The models behind a choice, for a page that shows them all."""

from .._portable import Any, Refusal, Sequence
from .design import Design
from .prediction import Model
from .selection import Choice
from .system import System
from .wide import wide_arithmetic


def fit_each(choice: Choice, names: Sequence[str], **options: Any) -> dict[Any, Model | Refusal]:
    """Each candidate that was validated, fitted to all the rows from the sums that are at hand."""
    models: dict[Any, Model | Refusal] = {}
    with wide_arithmetic():
        for key in sorted(choice.validation):
            M, ridge = choice.degree, key
            if choice.of == "degree":
                M, ridge = key, choice.ridges.get(key, choice.ridge)
            try:
                system = System(Design(names, M, **options), choice._sums, ridge)
                models[key] = Model(system, *system.solve())
            except Refusal as refusal:  # validation needs no coefficients in the caller's units
                models[key] = refusal
    return models
