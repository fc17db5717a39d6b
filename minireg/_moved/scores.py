from ._engine.scores import *
