from ._engine.sums import *
