"""A model as an equation that can be pasted. It is centred if its plain form would lose digits."""

from .._portable import TYPE_CHECKING, Sequence
from .checks import input_names
from .notation import identifiers, peaks, term_names, written_sum
from .wide import gap, sumprod

if TYPE_CHECKING:
    from .prediction import Model


def equation(model: "Model", names: Sequence[str] | None, target: str) -> str:
    """What `Model.equation` returns. A caller's `row[0]` or `self.t` is left as it is."""
    given = model.design.names if names is None else input_names(names, len(model.design.names))
    given = given + [target]
    safe = identifiers(given)
    for j, name in enumerate(given):
        bare = name.replace(".", "_").replace("[", "_").replace("]", "")
        asked = names is not None or j == len(given) - 1
        if asked and identifiers([bare]) == [bare] != [name] and given.count(name) == 1:
            safe[j] = name
    return safe[-1] + " = " + formula(model, safe[:-1])


def formula(model: "Model", inputs: Sequence[str]) -> str:
    """The right-hand side, given an expression for each input."""
    plain = uncentred(model, inputs)
    if plain:
        return plain
    from .centred import centred

    return centred(model, inputs)


def uncentred(model: "Model", inputs: Sequence[str]) -> str | None:
    """The right-hand side in the caller's units, if 12 digits are enough for that."""
    most = peaks(model, scaled=False)
    reach = sumprod(map(abs, model.coefficients), most)
    if not 8 * max(reach * gap(model.kind), reach / 2**52) <= model.allowed:
        return None
    terms = term_names(model.design, model.intercept, inputs, "**")
    if model.design.fourier:
        from .centred import written_terms

        terms = written_terms(model, inputs, inputs)
    return written_sum(model, model.coefficients, terms, most, 12)
