"""`explain --given`: all that follows from a question's summaries, step by step."""

import math
import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations

from ...engine import Refusal, critical_t, decimal, f_tail, p_text, t_tail
from ...rounding import Number
from ..terminal import counted
from .document import Document
from .formulas import COUNTS, Figure, Known, exact, figure_of, reachable
from .givens import Givens
from .ranges import Range
from .steps import show_anova_table, show_solve
from .working_out import behind, listed, work_out

OF_A_LINE = ["b1", "b0", "r"]
OF_ANY_MODEL = ["SST", "SSR", "SSE", "R2", "adjusted_R2", "s", "F"]
ON_THE_WAY = ["m", "x_bar", "y_bar", "Sxx", "Sxy", "Syy"]  # answers too, if they were not given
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
    if at and not givens.is_a_line:
        way = "This has other terms, so" if "p" in givens.known else "Give its b0 and b1, or"
        raise ValueError(f"--at needs a line. {way} drop --at.")
    return str(_Working(givens, level, markdown).written(at))


def _shown(formula: str) -> str:
    """With ^ for a power, and no double brackets."""
    return re.sub(r"\((\([^()]*\))\)", r"\1", re.sub(r" ?\*\* ?", "^", formula))


class _Working:
    def __init__(self, givens: Givens, level: float, markdown: bool) -> None:
        self.givens, self.level, self.doc = givens, level, Document(markdown)
        self.known = known = dict(givens.known)
        self.counts = {name: int(known[name].value) if name in known else 0 for name in COUNTS}
        self.wanted = OF_A_LINE + OF_ANY_MODEL + OF_ITS_ERRORS
        if self.counts["p"] != 2:
            self.wanted = OF_ANY_MODEL + [name for name in OF_ITS_ERRORS if name in known]
        if givens.matrices:
            each = [f"{what}b{j}" for what in ("", "se_", "t_") for j in range(self.counts["p"])]
            self.wanted = [name for name in each if name in known] + OF_ANY_MODEL + ["t"]
        self.wanted += [test for test, names in ASKED_FOR.items() if names & set(givens.typed)]
        self.wanted += [name for name in ON_THE_WAY if name in known and name not in givens.typed]
        if self.counts["df_E"]:
            known["t_star"] = exact(critical_t(level, self.counts["df_E"]))
        self.loose: list[Figure] = []  # those that have been shown with their range

    def written(self, at: Sequence[Number]) -> Document:
        """The working comes last, but is written first, to learn which figures are loose."""
        doc, givens, known = self.doc, self.givens, self.known
        predictions = [work_out(known | {"x": exact(x)}, givens.formulas) for x in at]
        predictions = [each for each in predictions if "y_hat" in each]
        if matrices := givens.matrices:
            show_solve(doc, matrices.A, matrices.c)
            doc.heading("The rest")
            doc.matrix("C = (X^T X)^-1", matrices.C)
            if "sum_y" in known and "sum_y" not in givens.typed:
                doc.text("`X` is taken to start with ones, which gives `m` and `sum_y`.")
        needed = [*self.wanted, "df_E", "df_R", *["x_bar"] * bool(at), *givens.typed]
        self._steps(behind(needed, known), known)
        self._anova()
        self._intervals()
        for each in predictions:
            self._prediction(each)

        self.doc = answer = doc.sequel("The answer")
        self._answer(predictions)
        self._what_is_missing(at)
        if (p := self.counts["p"]) and not matrices:
            inputs = counted(p - 1, "input")
            answer.text(f"`p = {p}` counts the intercept, so this is for {inputs}.")
        answer.heading("The working")
        answer.include(doc)
        return answer

    def _answer(self, predictions: list[Known]) -> None:
        doc, known = self.doc, self.known
        line = [known.get(name) for name in ("b0", "b1")]
        if self.givens.is_a_line and all(b and not b.is_loose for b in line):
            b0, b1 = (doc.number(known[name].value) for name in ("b0", "b1"))
            doc.code(f"y_hat = {b0} + {b1}*x".replace("+ -", "- "))
        for name in filter(known.__contains__, self.wanted):
            doc.maths(name, self._result(known[name]))
        for each in predictions:
            x, y_hat = doc.number(each["x"].value), self._result(each["y_hat"])
            doc.text(f"At `x = {x}`: `y_hat {y_hat}`.")
        self._p_values()
        if repeats := [f"`{name}`" for name in self.givens.typed if known[name].how]:
            doc.text(
                f"The other givens settle {listed(repeats)} at least as closely as you typed, and "
                "agree within rounding. So their value is the one used."
            )
        if {"SSR", "SSE"} & set(known):
            doc.text(
                "`SSE` is the residual sum of squares, `SSR` is the regression's, and `SST` is the "
                "total. If your course's SSR is the residual sum, type it as `SSE`, and type its "
                "explained sum as `SSR`."
            )
        if self.loose:
            names = listed(f"`{name}`" for name in self._too_short())
            doc.text(
                f"A range says how far the rounding of the givens could move a figure. To narrow "
                f"it, give more digits of {names}. Write one that is exact as a fraction, like 3/5."
            )

    def _too_short(self) -> list[str]:
        """The givens that do the most to make some figure loose."""
        most = set[str]()
        for effects in [figure.span.effects for figure in self.loose if figure.is_settled]:
            most |= {k for k in effects if 3 * abs(effects[k]) > max(map(abs, effects.values()))}
        if not all(figure.is_settled for figure in self.loose):  # that leaves no effects to go by
            most |= set(self.givens.texts)
        rounded = [name for name, figure in self.givens.typed.items() if figure.span.width]
        return sorted({name[:3] if name[:2] == "Xt" else name for name in most}) or rounded

    def _range(self, figure: Figure) -> str:
        """What to put after a figure that its givens leave loose."""
        self.loose += [figure] * figure.is_loose
        words = figure.span if figure.is_settled else "the givens do not settle it"
        return f" ({words})" if figure.is_loose else ""

    def _result(self, figure: Figure) -> str:
        if figure.value is None:
            return "= ?" + self._range(figure)
        text = self.doc.number(figure.value)
        is_decimal = "/" not in text and Fraction(text) == figure.value
        if is_decimal and figure.how and figure.span.width and text != decimal(figure.value):
            return f"~ {decimal(figure.value)}" + self._range(figure)  # the rest are only rounding
        return (f"= {text}" if is_decimal else self.doc.result(figure.value)) + self._range(figure)

    def _steps(self, names: Sequence[str], known: Known) -> None:
        def put_in(name: re.Match[str]) -> str:
            value = known[name[0]].value if name[0] in known else None
            return name[0] if value is None else self.doc.factor(value)

        for name in names:
            if how := known[name].how:
                numbers = [] if how in known else ["= " + _shown(re.sub(r"\w+", put_in, how))]
                self.doc.maths(name, "= " + _shown(how), *numbers, self._result(known[name]))

    def _what_is_missing(self, at: Sequence[Number]) -> None:
        """For each result that is not known, the fewest more givens from which it would follow."""
        have = [*self.known, "x"]
        asked = sorted(ASKED_FOR["F_nested"]) * ("F_nested" in self.wanted)
        asked += ["b1", "se_b1"] * ("t_beta1" in self.wanted and self.counts["p"] != 2)
        likely = ["m", "sum_y2", "sum_y"] if self.givens.matrices else MIGHT_BE_GIVEN
        spare = [name for name in likely + asked if name not in have]
        additions = [more for k in range(len(spare) + 1) for more in combinations(spare, k)]
        results = {more: reachable([*have, *more], self.givens.formulas) for more in additions}
        lacking: dict[tuple[str, ...], list[str]] = {}
        for name in [*self.wanted, *["y_hat"] * bool(at)]:
            more = next((more for more in additions if name in results[more]), ())
            if name not in [*self.known, *more] and (more or name != "y_hat"):
                lacking.setdefault(more, []).append(f"`{name}`")
        for more, names in lacking.items():
            if more:
                self.doc.text(f"For {listed(names)}, also give {listed(f'`{n}`' for n in more)}.")
            else:
                self.doc.text(f"Undefined here, since it would divide by 0: {listed(names)}.")

    def _anova(self) -> None:
        known = {name: f.value for name, f in self.known.items() if f.value is not None}
        if {"SSR", "SSE", "df_R", "df_E"} <= set(known):
            self.doc.heading("The ANOVA table")
            sums = known["SSR"], known["SSE"], known["df_R"], known["df_E"]
            show_anova_table(self.doc, *sums, known.get("F", ""))

    def _p_values(self) -> None:
        known, df = self.known, self.counts["df_E"]
        for t in [t for t in self.wanted if df and t in known and re.match(r"t$|t_", t)]:
            p = self._p_value(known[t], lambda value: t_tail(value, df))
            self.doc.text(f"The two-sided p-value of `{t}`, on {df} degrees of freedom, is `{p}`.")
        for F, tested in ("F", self.counts["df_R"]), ("F_nested", self.counts["q"]):
            if df and tested and F in known:
                p = self._p_value(known[F], partial(lambda k, value: f_tail(value, k, df), tested))
                freedom = f"{tested} and {df} degrees of freedom"
                self.doc.text(f"The p-value of `{F}`, on {freedom}, is `{p}`.")

    def _p_value(self, statistic: Figure, tail: Callable[[float], float]) -> str:
        """It falls as the statistic moves away from 0."""
        value, span, _ = statistic
        p = None if value is None else tail(float(value))
        if statistic.is_settled:
            low, high = sorted([tail(span.low), tail(span.high)])
            span = Range(0, {}, math.inf, (low, 1 if span.low < 0 < span.high else high))
        return ("?" if p is None else p_text(p)) + self._range(Figure(p, span))

    def _intervals(self) -> None:
        doc, known = self.doc, work_out(self.known, self.givens.formulas)
        margins = [name for name in known if name.startswith("margin")]
        if margins:
            doc.heading("Intervals")
            freedom = f"{self.counts['df_E']} degrees of freedom"
            star = doc.result(known["t_star"].value)
            doc.text(f"For {100 * self.level:g}% on {freedom}, a table gives `t_star {star}`.")
        for name in sorted(margin.removeprefix("margin_") for margin in margins):
            self._interval(f"`{name}`", name, f"margin_{name}", known)

    def _interval(self, what: str, centre: str, margin: str, known: Known) -> None:
        low, high = (figure_of(f"{centre} {sign} {margin}", known) for sign in "-+")
        if low and high:
            self._steps([margin], known)
            ends = "?" if low.value is None else self.doc.vector([low.value, high.value])
            if low.is_loose or high.is_loose:
                widest = Range(0, {}, math.inf, (low.span.low, high.span.high))
                ends += self._range(Figure(None, widest))
            self.doc.text(f"The {100 * self.level:g}% interval for {what} is `{ends}`.")

    def _prediction(self, known: Known) -> None:
        self.doc.heading(f"The prediction at x = {self.doc.number(known['x'].value)}")
        self._steps([name for name in ("y_hat", "h") if name in known], known)
        self._interval("the mean", "y_hat", "margin_mean", known)
        self._interval("a new `y`", "y_hat", "margin_new", known)
        if "margin_new" not in known:
            lacking = [f"`{name}`" for name in ("m", "x_bar", "Sxx", "s") if name not in known]
            self.doc.text(f"Its intervals would need {listed(lacking or ['more rows'])}.")
