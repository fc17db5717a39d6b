from ._engine.accuracy import *
from ._engine.pivots import MARGIN, DependentColumn, condition
