from ._engine.blocks import *
