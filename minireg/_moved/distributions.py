from ._engine.distributions import *
