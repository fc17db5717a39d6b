from ._engine.recent import *
