"""Multiple linear regression and feature mapping, from scratch, written to be read.

>>> from minireg import fit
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

if _portable.TYPE_CHECKING:
    from .features import Fourier
    from .matrix import Matrix
    from .model import Model, fit
    from .running import RunningFit
    from .selection import choose_degree

_HOMES = {
    "Fourier": "features",
    "Matrix": "matrix",
    "Model": "prediction",
    "RunningFit": "running",
    "choose_degree": "selection",
    "fit": "model",
}


def __dir__() -> list[str]:
    return sorted(set(globals()) | set(__all__))


def __getattr__(name: str) -> object:
    """A chapter is loaded when it is first asked for, which spares a small heap."""
    if name in _HOMES:
        return getattr(_portable.Later(_HOMES[name]), name)
    try:
        if name[:1] != "_":
            return __import__(__name__ + "." + name, None, None, ["__name__"])
    except ImportError:
        pass
    raise AttributeError(name)


if not _portable.DESKTOP and _portable.free_heap() > 150_000:  # its `import *` is not lazy
    from . import system  # noqa: F401

    for _name in _HOMES:
        globals()[_name] = __getattr__(_name)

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
