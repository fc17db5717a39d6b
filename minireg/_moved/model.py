from ._engine.model import *
