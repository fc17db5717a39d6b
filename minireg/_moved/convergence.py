from ._engine.convergence import *
