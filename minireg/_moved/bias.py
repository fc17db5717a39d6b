from .further.bias import *
