"""A model's equation and its table of coefficients, as the terminal and the page both show them."""

from collections.abc import Sequence

from ..engine import Model, decimal, identifiers

TABLE_DIGITS = 10  # at least, so that a coefficient can be checked against another program's


def in_u(model: Model, inputs: Sequence[str]) -> tuple[list[str], list[str]]:
    """A line that defines each scaled input u, and the model's terms in those."""
    letters = [f"u{j + 1}" for j in range(len(inputs))] if len(inputs) > 1 else ["u"]
    letters = identifiers([*inputs, *letters])[len(inputs) :]  # an input may be called u already
    definitions = []
    for u, formula in zip(letters, model.formulas.scaled_inputs(inputs)):
        bare = formula[1:-1] if formula.startswith("(") else formula
        definitions.append(f"{u} = {bare}")
    return definitions, model.formulas.terms(letters, inputs)


def coefficient_rows(model: Model, inputs: Sequence[str]) -> tuple[list[str], list[list[str]]]:
    """Any lines that define u, and then each term beside a coefficient to predict with."""
    is_centred = model.formulas.cancels() and not model.exact
    if is_centred:
        definitions, terms = in_u(model, inputs)
        terms, values = [term.replace("**", "^") for term in terms], model.weights
    else:
        definitions, terms, values = [], model.terms, model.coefficients
    digits = max(model.formulas.digits_to_predict(scaled=is_centred), TABLE_DIGITS)
    return definitions, [[term, decimal(value, digits)] for term, value in zip(terms, values)]
