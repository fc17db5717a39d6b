from ._engine.accuracy import *
from ._engine.pivots import MARGIN
from ._engine.sums import add_compensated
