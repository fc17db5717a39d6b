"""A refusal: its cause, and the ways out."""

from ..rounding import SingularError

Remedy = str | tuple[str | None, str] | None  # advice, perhaps after the option that it concerns
PACKAGE = __name__.rsplit(".", 2)[0]  # where a traceback should send its reader, and pickle look


class Refusal(ValueError):
    """Why there is no answer, and the ways out.

    Each of `remedies` is a pair: the name of the option that it concerns, or None, and the advice.

    >>> refusal = Refusal("That is too steep.", ("degree", "lower the degree"), "add rows")
    >>> str(refusal), refusal.remedies[1]
    ('That is too steep. Lower the degree or add rows.', (None, 'add rows'))
    """

    __module__ = PACKAGE

    def __init__(self, cause: str, *remedies: Remedy) -> None:
        self.cause = cause
        self.remedies = [(None, r) if isinstance(r, str) else r for r in remedies if r]
        advice = [words for _, words in self.remedies]
        text = ", ".join(advice[:-1]) + " or " + advice[-1] if advice[1:] else "".join(advice)
        super().__init__(f"{cause} {text[0].upper()}{text[1:]}." if text else cause)


class NoUniqueFit(Refusal, SingularError):
    """A term follows from the others, exactly or but for rounding."""

    __module__ = PACKAGE
