"""Which verdicts the report lists, and which code it only mentions.

Code that got no verdict is listed as not checked, and so keeps the file from passing, if it seems
to fit or calls itself a cost, a gradient or the like. A helper is judged through what calls it.
"""

from dataclasses import replace

from . import adapters, functions
from .marking import Marker
from .names import Parameter, role_of
from .parts import Part, loose_fits
from .verdicts import Finding, Verdict

PIECES = "polynomial", "predict", "cost", "step", "descend", "solve", "r_squared", "z_scores"
LOOSE = Verdict(Finding.UNKNOWN, "It seems to fit, but code outside any function is never run.")
ONLY_THE_DEFAULT = Verdict(Finding.UNKNOWN, "Only its default value was tried.")


class Listing:
    """`verdicts` are by title, and `others` names the rest of the code.

    `adapter` is for the last thing that was not checked, which is likely to call the rest.
    """

    def __init__(self, marker: Marker) -> None:
        self.marker, self.adapter = marker, ""
        self.verdicts: dict[str, Verdict] = {}
        self.others: list[str] = []
        for part in marker.parts:
            if self._is_made_up_for(part):
                self.others.append(part.name)
            elif marker.verdicts[part.name].is_given:
                self._add_checked(part)
            else:
                self._add_unchecked(part)
        for part in loose_fits(marker.script):
            self.verdicts[part.name] = LOOSE
            self.adapter = adapters.for_a_fit(part, marker.process)

    def _is_made_up_for(self, part: Part) -> bool:
        """A gradient may leave a sign or a 1/m to its caller, if that caller's steps are right."""
        verdicts = self.marker.verdicts
        if verdicts[part.name].passed or self._claim(part) != "gradient":
            return False
        return any(verdicts[name].way for name in self._checked_callers(part))

    def _add_checked(self, part: Part) -> None:
        self.verdicts[self._title(part)] = self.marker.verdicts[part.name]
        for parameter in self._parameters(part):
            if role_of(parameter.name) == "method":  # it may choose other code, which was not run
                self.verdicts[f"{part.name}({parameter.name}=...)"] = ONLY_THE_DEFAULT

    def _title(self, part: Part) -> str:
        """A class with one fit goes by its own name, and a function by that of --as, if free."""
        if self.marker.fit_methods(part.owner) == [part]:
            return part.owner
        kind = self.marker.kinds.get(part.name, part.name)
        return part.name if kind in self.marker.signatures or kind in self.verdicts else kind

    def _add_unchecked(self, part: Part) -> None:
        marker, callers, kind = self.marker, self._checked_callers(part), self._claim(part)
        if any(map(marker.template_kind, callers)):
            return  # an adapter has checked it
        if kind:
            self.adapter = adapters.for_a_piece(part, kind, marker.process)
        elif callers or self._is_part_of_a_fit(part):
            if functions.is_named(part.short_name, "cost"):  # a fit that passes may only print it
                self.others.append(part.name)
            return
        elif marker.may_fit(part):
            self.adapter = adapters.for_a_fit(part, marker.process)
        else:
            if not part.short_name.startswith("_"):
                self.others.append(part.name)
            return
        verdict = marker.verdicts[part.name]
        if outside := part.outside_variables():
            advice = f"It reads {outside[0]} from the script, which may not suit the test data."
            verdict = replace(verdict, remark=f"{verdict.remark} {advice}")
        self.verdicts[part.name] = verdict

    def _checked_callers(self, part: Part) -> list[str]:
        checked = [p for p in self.marker.parts if self.marker.verdicts[p.name].is_given]
        return [other.name for other in checked if other.reaches(part)]

    def _is_part_of_a_fit(self, part: Part) -> bool:
        fit_methods = self.marker.fit_methods(part.owner)
        return part not in fit_methods and any(fit.reaches(part) for fit in fit_methods)

    def _claim(self, part: Part) -> str | None:
        """What --as says that it is, or else what both its name and its parameters say."""
        if part.name in self.marker.kinds:
            return self.marker.kinds[part.name]
        if self.marker.template_kind(part.name) in PIECES:
            return part.name
        roles = self.marker.roles(part)
        kinds = [kind for kind in functions.kinds_of(roles) if kind != "step"]  # that may be a fit
        if part.owner:
            reads_its_own_b = sorted(roles.values()) == ["X", "y"]
            is_called_after_a_fit = reads_its_own_b and not self._is_part_of_a_fit(part)
            kinds = ["cost"] if "cost" in kinds or is_called_after_a_fit else []
        return next((kind for kind in kinds if functions.is_named(part.short_name, kind)), None)

    def _parameters(self, part: Part) -> list[Parameter]:
        """A method's come after those of its class."""
        signatures = self.marker.signatures
        return signatures.get(part.owner, []) + signatures.get(part.name, [])
