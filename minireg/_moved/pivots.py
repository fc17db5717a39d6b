from ._engine.pivots import *
