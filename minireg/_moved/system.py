from ._engine.system import *
