from ._engine.accuracy import DependentColumn, condition
from ._engine.pivots import MARGIN
