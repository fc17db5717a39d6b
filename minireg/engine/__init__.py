"""The engine behind `fit`, `RunningFit` and `choose_degree`: a faster way to the lessons' answers.

Part III of walkthrough.md explains its ideas, and fitting.py is the place to start. Each file
imports only those before it:

    refusals   causes and remedies             inputs         lists, arrays and frames to columns
    design     which terms there are           sums           the exact totals
    solve      eliminate, refine, round once   text           equations and tables
    diagnosis  why a fit is refused            descent        steps, and when to stop
    distributions  tail areas                  summary        standard errors and tests
    states     the stored formats              model          Model
    fitting    fit                             running        RunningFit
    validation choose_degree, choose_ridge

The names below are all that tools may import. Only those that `minireg` itself has are a promise.
"""

from .choice import Choice
from .descent import MAX_STEPS
from .design import MAX_TERMS, Design
from .distributions import critical_t, f_tail, t_tail
from .fitting import fit
from .formulas import (
    centred_terms,
    coefficient_rows,
    formula,
    holds_in,
    in_u,
    uncentred,
    written_sum,
)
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

__all__ = [
    "Choice",
    "Folds",
    "Model",
    "RunningFit",
    "Summary",
    "choose_degree",
    "choose_ridge",
    "fit",
]
__all__ += ["MAX_STEPS", "MAX_TERMS", "RIDGES", "NoUniqueFit", "Refusal"]
__all__ += ["Data", "Design", "Real", "Table", "amount", "as_list", "check_row_order"]
__all__ += ["input_names", "new_rows", "row_weights", "vector", "whole"]
__all__ += ["critical_t", "f_tail", "r_squared_and_rmse", "t_tail", "with_weights"]
__all__ += ["aligned", "centred_terms", "decimal", "formula", "holds_in", "identifiers", "p_text"]
__all__ += ["coefficient_rows", "in_u", "uncentred", "wide_arithmetic", "written_sum"]
