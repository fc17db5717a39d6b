from ._engine.inference import *
from .further.standard_errors import inverse, quadratic_form
