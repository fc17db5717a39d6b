"""Multiple linear regression and feature mapping, from scratch, written to be read.

>>> from minireg import fit
>>> fit([0, 1, 2, 3], [1, 6, 17, 34], degree=2)
y = 1 + 2*x + 3*x**2

one_page.py is the whole method in 50 lines. Then read the lessons in this order:

    matrix  features  cost  descent  elimination  least_squares  scaling  cross_validation

A number such as (11) cites an equation in walkthrough.md, which is one folder up. further/ has what
exams add. Skip files and folders whose names start with _, tools/, and the code below.

    m  rows                  X      design matrix, m × p    b      coefficients
    D  inputs in a row       y      targets                 J      cost
    M  degree                y_hat  predictions, ŷ          alpha  step size, α
    p  terms, columns of X   psi    feature map, ψ          ridge  penalty, λ
"""

import gc

from ._portable import DESKTOP, TYPE_CHECKING, Refusal

if TYPE_CHECKING:
    from ._engine.model import fit
    from ._engine.prediction import Model
    from ._engine.running import RunningFit
    from ._engine.selection import choose_degree, choose_ridge
    from .features import Fourier, monomials
    from .matrix import Matrix

__version__ = "0.1.0"
__all__ = ["Fourier", "Matrix", "Model", "Refusal", "RunningFit"]
__all__ += ["choose_degree", "choose_ridge", "fit", "monomials"]

_HOMES = {
    "Fourier": "features",
    "Matrix": "matrix",
    "Model": "_engine.prediction",
    "RunningFit": "_engine.running",
    "choose_degree": "_engine.selection",
    "choose_ridge": "_engine.selection",
    "fit": "_engine.model",
    "monomials": "features",
}
_MODULES = """ accuracy bias blocks centred convergence cost cross_validation descent design \
distributions elimination features further inference lasso least_squares line matrix minibatch \
model notation one_page pivots prediction recent ridge running scaling scores selection storage \
sums system terms validation wide """


def __dir__() -> list[str]:
    return sorted(set(globals()) | set(__all__))


def __getattr__(name: str) -> object:
    """Each name is loaded when it is first asked for, which spares a small heap."""
    if not (name in _HOMES or f" {name} " in _MODULES or (DESKTOP and name == "tools")):
        raise AttributeError(name)
    if not DESKTOP:
        gc.collect()  # code that is loaded among garbage leaves the heap in small pieces
    module = __import__(__name__ + "." + _HOMES.get(name, name), None, None, ["__name__"])
    return getattr(module, name) if name in _HOMES else module


if DESKTOP:  # released modules that now live elsewhere. On a board they stand beside this file.
    __path__.append(__path__[0] + "/_moved")
elif gc.mem_free() > 150_000:  # type: ignore[attr-defined]  # its `import *` is not lazy
    from . import elimination  # noqa: F401  (in this order, the imports nest least deeply)

    for _name in sorted(_HOMES):
        globals()[_name] = __getattr__(_name)
