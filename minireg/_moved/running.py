from ._engine.accuracy import add_compensated
from ._engine.running import *
