"""The engine behind `fit`, `RunningFit` and `choose_degree`: a faster way to the lessons' answers.

Part III of walkthrough.md explains its ideas, and fitting.py is the place to start. Each file
imports only those before it:

    refusals       a cause, and the ways out
    values         a caller's numbers, checked
    options        a caller's options, checked
    inputs         lists, arrays and frames become columns
    design         which terms there are
    sums           the exact totals
    solve          eliminate, refine, and round once
    text           numbers and tables as text
    formulas       a model as a formula
    diagnosis      why a fit is refused
    descent        steps, and when to stop
    distributions  tail areas
    summary        standard errors and tests
    states         the stored formats
    model          Model
    fitting        fit
    readings       what a stream remembers
    running        RunningFit
    splits         the sums of training rows and of validation rows
    choice         what validation found
    validation     choose_degree and choose_ridge

The names below are all that tools may import. Only those that `minireg` itself has are a promise.
"""

from .choice import Choice
from .descent import MAX_STEPS
from .design import MAX_TERMS, Design
from .distributions import critical_t, f_tail, t_tail
from .fitting import fit
from .formulas import written_sum
from .inputs import Table, check_row_order, new_rows, row_weights, vector
from .model import Model, r_squared_and_rmse, with_weights
from .options import amount, input_names, whole
from .refusals import NoUniqueFit, Refusal
from .running import RunningFit
from .solve import wide_arithmetic
from .splits import Folds
from .summary import Summary
from .text import aligned, decimal, identifiers, p_text
from .validation import RIDGES, choose_degree, choose_ridge
from .values import Data, Real, as_list

# Fitting, and what comes of it.
__all__ = ["Choice", "Folds", "Model", "NoUniqueFit", "Refusal", "RunningFit", "Summary"]
__all__ += ["choose_degree", "choose_ridge", "fit", "r_squared_and_rmse", "with_weights"]
__all__ += ["MAX_STEPS", "MAX_TERMS", "RIDGES", "critical_t", "f_tail", "t_tail"]
# The checks of `fit`, so that `explain` and `plot` take what it takes.
__all__ += ["Data", "Design", "Real", "Table", "amount", "as_list", "check_row_order"]
__all__ += ["input_names", "new_rows", "row_weights", "vector", "whole", "wide_arithmetic"]
# The text that a model, a summary and a choice print themselves with.
__all__ += ["aligned", "decimal", "identifiers", "p_text", "written_sum"]
