"""Multiple linear regression and feature mapping, from scratch, written to be read.

>>> fit([0, 1, 2, 3], [1, 6, 17, 34], degree=2)
y = 1 + 2*x + 3*x**2

Read the chapters in this order. A number such as (11) cites an equation in walkthrough.md.

    I    The lessons          matrix features cost descent elimination least_squares selection
    II   What exams add       ridge scaling
    III  A fit you can trust  wide accuracy sums design blocks system scores convergence model
                              validation running notation

Files that start with an underscore check inputs and word the output: a first reading can skip
them. `tools` is for the desktop, and the chapters never import it.

    m  rows                  X      design matrix, m × p    b      coefficients
    D  inputs in a row       y      targets                 J      cost
    M  degree                y_hat  predictions, ŷ          alpha  step size, α
    p  terms, columns of X   psi    feature map, ψ          ridge  penalty, λ
"""

from ._checks import Refusal
from ._portable import DESKTOP
from .features import Fourier, monomials
from .matrix import Matrix
from .model import Model, fit
from .running import RunningFit

if DESKTOP:
    from .selection import choose_degree
else:

    def __getattr__(name: str) -> object:
        """A small heap holds validation only if it is asked for."""
        if name != "choose_degree":
            raise AttributeError(name)
        from .selection import choose_degree

        return choose_degree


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
