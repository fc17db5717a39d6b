"""Why code that did not pass may yet be right. Then it is not checked, and never failed."""

import re

from .process import fault
from .script import Script
from .signatures import KINDS, OTHER_METHODS, Reading, role, says
from .verdicts import Verdict

# Errors that no other layout of the data would cure.
CRASHES = (
    r"NameError|UnboundLocalError|ZeroDivisionError|Stopped|RecursionError"
    r"|IndexError(?!.*only integers)|TypeError.*(not callable|positional argument|\^|bitwise_xor)"
    r"|AttributeError.*module '(?!numpy' has no attribute '(float|int|mat|asscalar|NaN|Inf)')"
)


def doubt(reading: Reading, verdict: Verdict, script: Script, has_lost_names: bool) -> str | None:
    """`has_lost_names` says that an `import *` failed."""
    outcome = verdict.outcome
    if not outcome:
        return None
    absent = re.match(r"name '(\w+)' is not defined", outcome.get("message", ""))
    if absent and (has_lost_names or absent[1] in script.imports):
        return f"it needs {absent[1]}, from an import that failed. Put that module within reach"
    if absent and absent[1] in script.variables:
        return f"it needs {absent[1]}, from a line that was skipped. Pass it in as a parameter"
    is_crash = "error" in outcome and re.match(CRASHES, fault(outcome))
    outside = [name for name in script.globals_of(reading.name) if name not in reading.outside]
    may_be_data = not is_crash or outcome["error"] in ("IndexError", "ZeroDivisionError")
    if outside and may_be_data and not verdict.mistake:
        return f"it reads {outside[0]} from outside itself. Pass it in as a parameter"
    return None if reading.in_order else _by_its_shape(reading, verdict, bool(is_crash))


def _by_its_shape(reading: Reading, verdict: Verdict, is_crash: bool) -> str | None:
    outcome = verdict.outcome
    assert outcome
    if not reading.sure:
        return f"it is not {KINDS[reading.kinds[0]].title}, and its name does not say what it is"
    if "error" in outcome and not is_crash and not verdict.sized:
        return f"no way of calling it worked. {fault(outcome)}"
    if outcome.get("value") == "None" and outcome["changed"]:
        return f"it returns nothing, and changes {outcome['changed'][0]}"
    if verdict.mistake or outcome.get("value") == "None":
        return None
    if reading.width > 2 and outcome.get("error", "IndexError") == "IndexError":
        return f"it seems to be for exactly {reading.width} coefficients"
    moves = reading.descends or says(reading.name, KINDS["step"].words)
    wanted = {"alpha", "steps"} if "fit" in reading.kinds else {"alpha"}
    is_fixed = reading.kinds[-1] in ("fit", "gradient") and not wanted <= set(reading.roles)
    if is_fixed and moves and outcome.get("error", "Stopped") == "Stopped":
        return "it has its own rate or count of steps, and did not settle. Make those parameters"
    if "error" in outcome:
        return None
    if verdict.sized < 2:
        return "what it returns is not the size of an answer, so it may mean something else"
    for name in [reading.name, *reading.uses]:
        given = role(name) in reading.roles
        if not given and (says(name, OTHER_METHODS) or role(name) == "penalty"):
            return f"its answers differ, but '{name}' suggests that it means another method"
    return None
