from ._engine.running import *
from ._engine.sums import add_compensated
