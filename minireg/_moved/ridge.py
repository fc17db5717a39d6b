from .further.ridge import *
