"""Multiple linear regression and feature mapping, from scratch, written to be read.

>>> from minireg import fit
>>> fit([0, 1, 2, 3], [1, 6, 17, 34], degree=2)
y = 1 + 2*x + 3*x**2

one_page.py is the whole method in 60 lines. Then read the lessons in this order:

    matrix  features  cost  descent  elimination  least_squares  scaling  cross_validation

A number such as (11) cites an equation in walkthrough.md, which is one folder up. further/ has what
exams add. rounding.py has all that the lessons know of floats, and can wait until Part III. engine/
is a faster way to the same answers, and tools/ is the command line.

    m  rows                  X      design matrix, m × p    b      coefficients
    D  inputs in a row       y      targets                 J      cost
    M  degree                y_hat  predictions, ŷ          alpha  step size, α
    p  terms, columns of X   psi    feature map, ψ          ridge  penalty, λ
"""

from .engine import Model, NoUniqueFit, Refusal, RunningFit, choose_degree, choose_ridge, fit
from .features import Fourier, monomials
from .matrix import Matrix

__version__ = "0.4.0"
__all__ = ["Fourier", "Matrix", "Model", "NoUniqueFit", "Refusal", "RunningFit"]
__all__ += ["choose_degree", "choose_ridge", "fit", "monomials"]
