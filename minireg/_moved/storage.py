from ._engine.prediction import Model
from ._engine.running import RunningFit
from ._engine.storage import *

restore_model, restore_stream = Model.restore, RunningFit.restore
