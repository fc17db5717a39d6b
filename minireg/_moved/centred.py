from ._engine.equations import *
