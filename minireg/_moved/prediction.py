from ._engine.prediction import *
