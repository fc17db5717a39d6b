from .further.minibatch import *
