"""Working, as in an exam. `posing` builds the problem, and `solution` works it and answers it."""

from .solution import explain as explain
