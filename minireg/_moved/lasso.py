from .further.lasso import *
