from ._engine.centred import written_terms
from ._engine.equations import *
from ._engine.notation import *
