"""Multiple linear regression and feature mapping, from scratch, written to be read.

>>> fit([0, 1, 2, 3], [1, 6, 17, 34], degree=2)
y = 1 + 2*x + 3*x**2

Read the chapters in this order. A number such as (11) cites an equation in walkthrough.md.

    I    The lessons          matrix terms features cost descent elimination least_squares
                              scaling selection one_page
    II   What exams add       line distributions inference bias ridge lasso minibatch
    III  A fit you can trust  wide pivots accuracy sums design blocks system scores convergence
                              prediction model validation running recent storage notation centred

Files that start with an underscore check inputs and word the output: a first reading can skip
them. `tools` is for the desktop, and the chapters never import it.

    m  rows                  X      design matrix, m × p    b      coefficients
    D  inputs in a row       y      targets                 J      cost
    M  degree                y_hat  predictions, ŷ          alpha  step size, α
    p  terms, columns of X   psi    feature map, ψ          ridge  penalty, λ
"""

# Lowest first: an import within an import uses the stack, of which a board has little.
from . import _portable, _checks, wide, terms  # noqa: F401  # isort: skip
from ._checks import Refusal
from .terms import monomials

if _portable.TYPE_CHECKING or _portable.DESKTOP:
    from .features import Fourier
    from .matrix import Matrix
    from .model import Model, fit
    from .running import RunningFit
    from .selection import choose_degree

    def __getattr__(name: str) -> object:
        """`minireg.tools.plot` needs no import of its own."""
        if name != "tools":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return __import__(f"{__name__}.tools", fromlist=["plot"])
else:

    def __getattr__(name: str) -> object:
        """A small heap holds only the chapters that are asked for."""
        homes = "Fourier features Matrix matrix Model prediction RunningFit running fit model "
        words = (homes + "choose_degree selection").split()
        if name not in words[::2]:
            raise AttributeError(name)
        return getattr(_portable.Later(words[words.index(name) + 1]), name)


__all__ = [
    "Fourier",
    "Matrix",
    "Model",
    "Refusal",
    "RunningFit",
    "choose_degree",
    "fit",
    "monomials",
]
__version__ = "0.1.0"
