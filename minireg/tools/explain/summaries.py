"""`explain --given`: all that follows from a question's summaries, step by step."""

import re
from collections.abc import Sequence
from itertools import combinations

from ...engine import Refusal, critical_t, f_tail, p_text, t_tail
from ...rounding import Number
from ..terminal import counted
from .document import Document
from .formulas import Known, reachable, work_out
from .givens import Givens, listed
from .steps import show_anova_table

OF_A_LINE = ["b1", "b0", "r"]
OF_ANY_MODEL = ["SST", "SSR", "SSE", "R2", "adjusted_R2", "s", "F"]
OF_ITS_ERRORS = ["se_b0", "se_b1", "t"]
ASKED_FOR = {"t_beta1": {"beta1"}, "F_nested": {"SSE_small", "q"}}
MIGHT_BE_GIVEN = ["m", "p", "x_bar", "y_bar", "Sxx", "Sxy", "Syy", "SSE"]


def explain_summaries(
    words: Sequence[str], at: Sequence[Number], level: float, markdown: bool
) -> str:
    """`words` are such as "Sxx=10", and `at` has values of x to predict at."""
    if not 0 < level < 1:
        raise Refusal(f"The level must be between 0 and 1, not {level:g}.", "write 0.95 for 95%")
    givens = Givens(words)
    if at and givens.known.get("p") != 2:
        raise ValueError("--at needs a line. Give its b0 and b1, or drop --at.")
    return str(_Working(givens, level, markdown).written(at))


def _shown(formula: str) -> str:
    """With ^ for a power, and no double brackets."""
    return re.sub(r"\((\([^()]*\))\)", r"\1", re.sub(r" ?\*\* ?", "^", formula))


class _Working:
    def __init__(self, givens: Givens, level: float, markdown: bool) -> None:
        self.givens, self.level, self.doc = givens, level, Document(markdown)
        self.known = dict(givens.known)
        self.wanted = OF_A_LINE + OF_ANY_MODEL + OF_ITS_ERRORS
        if self.known.get("p") != 2:
            self.wanted = OF_ANY_MODEL + [name for name in OF_ITS_ERRORS if name in self.known]
        self.wanted += [test for test, names in ASKED_FOR.items() if names & set(givens.typed)]
        if self.known.get("df_E"):
            self.known["t_star"] = critical_t(level, int(self.known["df_E"]))

    def written(self, at: Sequence[Number]) -> Document:
        doc, givens = self.doc, self.givens
        doc.heading("The answer")
        if {"b0", "b1"} <= set(self.known):
            b0, b1 = (doc.number(self.known[name]) for name in ("b0", "b1"))
            doc.code(f"y_hat = {b0} + {b1}*x".replace("+ -", "- "))
        for name in self.wanted:
            if name in self.known:
                doc.maths(name, self.known[name])
        worked = [work_out(self.known | {"x": x}, givens.formulas) for x in at]
        predictions = [(known, steps) for known, steps in worked if "y_hat" in known]
        for known, _ in predictions:
            doc.text(f"At `x = {doc.number(known['x'])}`: `y_hat {doc.result(known['y_hat'])}`.")
        self._p_values()
        self._what_is_missing(at)
        if p := self.known.get("p"):
            doc.text(
                f"`p = {p}` counts the intercept, so this is for {counted(int(p) - 1, 'input')}."
            )
        doc.heading("The working")
        if repeats := [self._name(name) for name in givens.typed if name in givens.steps]:
            doc.text(f"The other givens also settle {listed(repeats)}, and agree within rounding.")
        needed = givens.behind([*self.wanted, "df_E", "df_R", *["x_bar"] * bool(at), *givens.typed])
        self._steps(
            {name: givens.steps[name] for name in needed if name in givens.steps}, self.known
        )
        self._anova()
        self._intervals()
        for known, steps in predictions:
            self._prediction(known, steps)
        return doc

    def _name(self, name: str) -> str:
        return f"`{name}`"

    def _steps(self, steps: dict[str, str], known: Known) -> None:
        def put_in(name: re.Match[str]) -> str:
            return self.doc.factor(known[name[0]]) if name[0] in known else name[0]

        for name, how in steps.items():
            numbers = [] if how in known else ["= " + _shown(re.sub(r"\w+", put_in, how))]
            self.doc.maths(name, "= " + _shown(how), *numbers, known[name])

    def _what_is_missing(self, at: Sequence[Number]) -> None:
        """For each result that is not known, the fewest more givens from which it would follow."""
        have = [*self.known, "x"]
        asked = sorted(ASKED_FOR["F_nested"]) * ("F_nested" in self.wanted)
        asked += ["b1", "se_b1"] * ("t_beta1" in self.wanted and self.known.get("p") != 2)
        spare = [name for name in MIGHT_BE_GIVEN + asked if name not in have]
        additions = [more for k in range(len(spare) + 1) for more in combinations(spare, k)]
        results = {more: reachable([*have, *more], self.givens.formulas) for more in additions}
        lacking: dict[tuple[str, ...], list[str]] = {}
        for name in [*self.wanted, *["y_hat"] * bool(at)]:
            more = next((more for more in additions if name in results[more]), ())
            if name not in [*self.known, *more] and (more or name != "y_hat"):
                lacking.setdefault(more, []).append(self._name(name))
        for more, names in lacking.items():
            if more:
                self.doc.text(f"For {listed(names)}, also give {listed(map(self._name, more))}.")
            else:
                self.doc.text(f"Undefined here, since it would divide by 0: {listed(names)}.")

    def _anova(self) -> None:
        known = self.known
        if {"SSR", "SSE", "df_R", "df_E"} <= set(known):
            self.doc.heading("The ANOVA table")
            sums = known["SSR"], known["SSE"], known["df_R"], known["df_E"]
            show_anova_table(self.doc, *sums, known.get("F", ""))

    def _p_values(self) -> None:
        known, df = self.known, int(self.known.get("df_E", 0))
        for t in [t for t in ("t", "t_beta1") if df and t in known]:
            p, freedom = p_text(t_tail(float(known[t]), df)), f"{df} degrees of freedom"
            self.doc.text(f"The two-sided p-value of {self._name(t)}, on {freedom}, is `{p}`.")
        for F, tested in ("F", "df_R"), ("F_nested", "q"):
            if df and F in known and known.get(tested):
                p = p_text(f_tail(float(known[F]), int(known[tested]), df))
                freedom = f"{known[tested]} and {df} degrees of freedom"
                self.doc.text(f"The p-value of {self._name(F)}, on {freedom}, is `{p}`.")

    def _intervals(self) -> None:
        doc, (known, steps) = self.doc, work_out(self.known, self.givens.formulas)
        if steps:
            doc.heading("Intervals")
            star = f"`t_star {doc.result(known['t_star'])}`"
            freedom = f"{known['df_E']} degrees of freedom"
            doc.text(f"For {100 * self.level:g}% on {freedom}, a table gives {star}.")
        for name in ("b0", "b1"):
            self._interval(f"`{name}`", name, f"margin_{name}", known, steps)

    def _interval(
        self, what: str, centre: str, margin: str, known: Known, steps: dict[str, str]
    ) -> None:
        if centre in known and margin in steps:
            self._steps({margin: steps[margin]}, known)
            ends = self.doc.vector([known[centre] + sign * known[margin] for sign in (-1, 1)])
            self.doc.text(f"The {100 * self.level:g}% interval for {what} is `{ends}`.")

    def _prediction(self, known: Known, steps: dict[str, str]) -> None:
        self.doc.heading(f"The prediction at x = {self.doc.number(known['x'])}")
        self._steps({name: steps[name] for name in ("y_hat", "h") if name in steps}, known)
        self._interval("the mean", "y_hat", "margin_mean", known, steps)
        self._interval("a new `y`", "y_hat", "margin_new", known, steps)
        if "margin_new" not in known:
            self.doc.text("Its intervals would need `m`, `x_bar`, `Sxx` and `s`.")
