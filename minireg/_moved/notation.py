from ._engine.equations import *
from ._engine.notation import *
