from ._engine.selection import *
from .cross_validation import hold_out, shuffled
