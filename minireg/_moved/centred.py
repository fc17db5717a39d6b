from ._engine.centred import *
