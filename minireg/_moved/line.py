from .further.line import *
