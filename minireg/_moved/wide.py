from ._engine.wide import *
from ._portable import difference
