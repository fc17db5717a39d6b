from ._engine.design import *
