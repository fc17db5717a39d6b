from ._engine.validation import *
