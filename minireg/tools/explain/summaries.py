"""`explain --given`: all that follows from a question's summaries, step by step."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from ...engine import Refusal, critical_t, decimal, f_tail, p_text, t_tail
from ...rounding import Vector
from ..terminal import counted
from . import contradictions
from .contradictions import quoted
from .document import Document, joined
from .doubts import Doubts
from .formulas import FOR_A_PREDICTION, LEAST_COUNTS, reachable, value_of
from .givens import OF_A_LINE, Givens
from .missing import show_missing
from .posing import MAX_TERMS
from .steps import show_anova_table, show_solve
from .working_out import LOOSE, Values, Working

OF_THE_ANOVA = ["SST", "SSR", "SSE", "R2", "adjusted_R2", "s", "F"]
ON_THE_WAY = ["m", "x_bar", "y_bar", "Sxx", "Sxy"]  # answers too, if they were not given
ASKED_FOR = {"t_beta1": {"beta1"}, "F_nested": {"SSE_small", "q"}}  # by giving one of these
SUMS_OF_SQUARES = {*OF_THE_ANOVA, "Syy", "sum_y2", "s2", "MSR", "SSE_small"}
MIGHT_BE_GIVEN = ["m", "p", "x_bar", "y_bar", "Sxx", "Sxy", "Syy", "SSE"]


def explain_summaries(
    words: Sequence[str], at: Sequence[Vector], level: float, markdown: bool, exact: bool
) -> str:
    """`words` are such as "Sxx=10", and `at` has the numbers of each --at."""
    if not 0 < level < 1:
        raise Refusal(f"The level must be between 0 and 1, not {level:g}.", "write 0.95 for 95%")
    givens = Givens(words, exact)
    contradictions.check(givens)
    return str(Key(givens, at, level, markdown).written())


def _shown(formula: str) -> str:
    """With ^ for a power, and no double brackets."""
    return re.sub(r"\((\([^()]*\))\)", r"\1", re.sub(r" ?\*\* ?", "^", formula))


class Key:
    """The answer and its working, as an exam's key has them: from the givens as they were typed."""

    def __init__(self, givens: Givens, at: Sequence[Vector], level: float, markdown: bool) -> None:
        self.givens, self.level, self.blank = givens, level, Document(markdown)
        self.blank.follow(givens.typed.values())
        self.doubts = Doubts()
        known = givens.working(givens.rounding, {}).known
        self.counts = {name: int(known.get(name, 0)) for name in LEAST_COUNTS}
        df = self.counts["df_E"]
        table: Values = {"t_star": critical_t(level, df)} if df else {}
        self.working = givens.working(givens.rounding, table)
        self.known = self.working.known
        terms = givens.p if givens.p and givens.p <= MAX_TERMS else 0  # that an equation may have
        self.inputs = ["x"] if givens.is_a_line else [f"x{j}" for j in range(1, terms)]
        self.predictions = [
            givens.working(givens.rounding, table | point, self._prediction_formulas())
            for point in self._points(at)
        ]
        self.results = [name for name in self._results() if name in self.known]

    def _points(self, at: Sequence[Vector]) -> list[Values]:
        if at and not (self.inputs and self.givens.has_ones):
            raise ValueError("--at needs an equation. Give b0, b1 and so on, or drop --at.")
        if len(self.inputs) == 1:
            at = [[x] for numbers in at for x in numbers]
        if any(len(numbers) != len(self.inputs) for numbers in at):
            raise ValueError(f"Give each --at a value for each of {', '.join(self.inputs)}.")
        return [dict(zip(self.inputs, numbers)) for numbers in at]

    def _prediction_formulas(self) -> list[str]:
        terms = "".join(f" + b{j} * {x}" for j, x in enumerate(self.inputs, 1))
        formulas = [f"y_hat = b0{terms}", *FOR_A_PREDICTION]
        if self.givens.matrices and not self.givens.is_a_line:
            formulas.append(self.givens.matrices.leverage())
        return formulas

    def _results(self) -> list[str]:
        """The names that the answer has, if they follow."""
        givens = self.givens
        b = [f"b{j}" for j in givens.indexes]
        names = [*b, "r", *OF_THE_ANOVA, *(f"se_{b_j}" for b_j in b)]
        if not givens.is_a_line or givens.matrices or {"se_b0", "t_b0"} & givens.typed.keys():
            names += [f"t_{b_j}" for b_j in b]
        names += ["t", *(test for test, by in ASKED_FOR.items() if by & givens.typed.keys())]
        return names + [name for name in ON_THE_WAY if name not in givens.typed]

    def written(self) -> Document:
        answer = self.blank.sequel("The answer")
        figures = self.blank.sequel("")
        self._equation(figures)
        self._figures(figures)
        self._tests(figures)
        self._predictions(figures)
        self._warn(answer)
        answer.include(figures)
        self.doubts.show(answer)
        self._remarks(answer)
        answer.include(self._working())
        return answer

    # The answer.

    def _equation(self, doc: Document) -> None:
        names = [f"b{j}" for j in range(len(self.inputs) + 1)]
        if self.inputs and self.givens.has_ones and all(name in self.known for name in names):
            b, terms = [self.known[name] for name in names], ["1", *self.inputs]
            text = doc.exact_sum(b, terms) or joined([decimal(b_j) for b_j in b], terms)
            doc.code(f"y_hat = {text}")

    def _figures(self, doc: Document) -> None:
        for name in self.results:
            doc.maths(name, self._result(name, self.working))
            if name not in self.givens.typed:
                self.doubts.add_figure(name, name, self.working)

    def _result(self, name: str, working: Working) -> str:
        """Past six digits, what comes from rounded givens is only their rounding."""
        doc, value = self.blank, working.known[name]
        if not doc.ends(value):
            return doc.result(value)
        is_blurred = name in working.steps and any(working.effects(name).values())
        if is_blurred and doc.number(value) != decimal(value):
            return f"~ {decimal(value)}"
        return f"= {doc.number(value)}"

    def _tests(self, doc: Document) -> None:
        df = self.counts["df_E"]
        if not df:
            return
        for name in self.results:
            if re.match(r"t$|t_", name):
                p = self._p_value(name, partial(t_tail, df=df))
                freedom = f"{df} degrees of freedom"
                doc.text(f"The two-sided p-value of `{name}`, on {freedom}, is `{p}`.")
        for name, tested in ("F", self.counts["df_R"]), ("F_nested", self.counts["q"]):
            if tested and name in self.known:
                p = self._p_value(name, partial(f_tail, df1=tested, df2=df))
                freedom = f"{tested} and {df} degrees of freedom"
                doc.text(f"The p-value of `{name}`, on {freedom}, is `{p}`.")
        for j in self.givens.indexes:
            self._interval(doc, f"b{j}", f"b{j}", f"margin_b{j}", self.working)

    def _p_value(self, name: str, tail: Callable[[float], float]) -> str:
        self.doubts.add_p_value(name, tail, self.working)
        return p_text(tail(float(self.known[name])))

    def _interval(self, doc: Document, what: str, centre: str, margin: str, work: Working) -> None:
        if centre in work.known and margin in work.known:
            ends = doc.vector([value_of(f"{centre} {sign} {margin}", work.known) for sign in "-+"])
            shown = f"`{what}`" if what == centre else what
            doc.text(f"The {100 * self.level:g}% interval for {shown} is `{ends}`.")
            self.doubts.add_interval(f"interval for {what}", centre, margin, work)

    def _place(self, working: Working) -> str:
        return ", ".join(f"{x} = {self.blank.number(working.known[x])}" for x in self.inputs)

    def _predictions(self, doc: Document) -> None:
        for working in self.predictions:
            if "y_hat" in working.known:
                place = self._place(working)
                doc.text(f"At `{place}`: `y_hat {self._result('y_hat', working)}`.")
                self.doubts.add_figure(f"y_hat at {place}", "y_hat", working)
                self._interval(doc, f"the mean at {place}", "y_hat", "margin_mean", working)
                self._interval(doc, f"a new y at {place}", "y_hat", "margin_new", working)

    def _warn(self, doc: Document) -> None:
        """What only rounding can explain, and then what it could do."""
        working = self.working
        for name, how in list(working.impossible.items())[:1]:
            found = contradictions.worked_out(name, how, working)
            advice = "Check the givens, or give more digits."
            doc.text("Take care. {}, which it cannot be, so it is not settled. {}", found, advice)
        for clash in list(contradictions.clashes(working, self.givens, LOOSE))[:1]:
            advice = "Only coarse rounding could explain that, so check the givens."
            doc.text("Take care. {}. {}", clash, advice)
        self.doubts.warn(doc)

    def _remarks(self, doc: Document) -> None:
        givens, known = self.givens, self.known
        if not self.working.impossible:
            self._what_is_missing(doc)
        if {"SSR", "SSE"} & known.keys():
            doc.text(
                "`SSE` is the residual sum of squares, `SSR` is the regression's, and `SST` is the "
                "total. If your course's SSR is the residual sum, type it as `SSE`, and type its "
                "explained sum as `SSR`."
            )
        if givens.p and not givens.matrices:
            inputs = counted(givens.p - 1, "input")
            doc.text(f"`p = {givens.p}` counts the intercept, so this is for {inputs}.")

    def _wanted(self) -> list[str]:
        """The results that the question seems to be after, to judge by what it gives."""
        givens, wanted = self.givens, []
        typed = givens.typed.keys()
        if givens.is_a_line and typed & {*OF_A_LINE.split()}:
            wanted += ["b1", "b0", "r"]
        if givens.matrices or typed & SUMS_OF_SQUARES:
            wanted += OF_THE_ANOVA
            wanted += ["se_b0", "se_b1", "t"] if "b1" in wanted else []
        return wanted + [test for test, by in ASKED_FOR.items() if by & typed]

    def _what_is_missing(self, doc: Document) -> None:
        givens, known, wanted = self.givens, self.known, self._wanted()
        follows = reachable(known, givens.formulas)
        undefined = [name for name in wanted if name in follows and name not in known]
        if undefined:
            doc.text(f"Undefined here, since it would divide by 0: {quoted(undefined)}.")
        likely = ["m", "sum_y2", "sum_y"] if givens.matrices else list(MIGHT_BE_GIVEN)
        likely += sorted(ASKED_FOR["F_nested"]) if "F_nested" in wanted else []
        likely += ["b1", "se_b1"] if "t_beta1" in wanted else []
        formulas = givens.formulas
        if self.predictions and givens.is_a_line:
            wanted, formulas = [*wanted, "y_hat"], formulas + self._prediction_formulas()
        show_missing(doc, wanted, [*follows, *self.inputs], likely, formulas)
        counts = [name for name in ("m", "p") if name not in known]
        has_a_test = any(re.match(r"t$|t_|F", name) for name in self.results)
        if has_a_test and counts and not self.counts["df_E"]:
            doc.text(f"For a p-value, also give {quoted(counts)}.")
        if self.predictions:
            self._what_a_prediction_lacks(doc, self.predictions[0].known)

    def _what_a_prediction_lacks(self, doc: Document, known: Values) -> None:
        b = [f"b{j}" for j in range(len(self.inputs) + 1) if f"b{j}" not in known]
        if b and not self.givens.is_a_line:
            doc.text(f"For `y_hat`, also give {quoted(b)}.")
        elif not b and "margin_new" not in known:
            needed = ["m", "x_bar", "Sxx", "s"] if self.givens.is_a_line else ["s"]
            lacking = [name for name in needed if name not in known]
            if not (self.givens.is_a_line or self.givens.matrices):
                lacking = ["XtX", "Xty", *lacking]
            more = quoted(lacking) if lacking else "more rows"
            doc.text(f"An interval for a prediction would need {more}.")

    # The working.

    def _working(self) -> Document:
        doc = self.blank.sequel("The working")
        if matrices := self.givens.matrices:
            show_solve(doc, matrices.A, matrices.c)
            doc.heading("The rest")
            doc.matrix("C = (X^T X)^-1", matrices.C)
            if self.givens.has_ones:
                doc.text("`X` is taken to start with ones, which gives `m` and `sum_y`.")
        x_bar = ["x_bar"] if self.predictions else []
        shown = self.working.needed_for([*self.results, "df_E", "df_R", *x_bar])
        self._steps(doc, shown, self.working)
        self._anova(doc)
        margins = [name for name in self.known if name.startswith("margin")]
        if margins:
            doc.heading("Intervals")
            self._table_value(doc)
            self._steps(doc, sorted(margins), self.working)
        for working in self.predictions:
            if "y_hat" in working.known:
                doc.heading(f"The prediction at {self._place(working)}")
                self._steps(doc, ["y_hat", "h", "margin_mean", "margin_new"], working)
        return doc

    def _steps(self, doc: Document, names: Sequence[str], working: Working) -> None:
        def put_in(name: re.Match[str]) -> str:
            return doc.factor(working.known[name[0]]) if name[0] in working.known else name[0]

        for name in names:
            how = working.steps.get(name, "")
            if how in working.known:
                doc.maths(name, f"= {how}", self._result(name, working))
            elif how:
                numbers = _shown(re.sub(r"\w+", put_in, how))
                doc.maths(name, f"= {_shown(how)}", f"= {numbers}", self._result(name, working))

    def _anova(self, doc: Document) -> None:
        known = self.known
        if {"SSR", "SSE", "df_R", "df_E"} <= known.keys():
            doc.heading("The ANOVA table")
            sums = known["SSR"], known["SSE"], known["df_R"], known["df_E"]
            show_anova_table(doc, *sums, known.get("F", ""))

    def _table_value(self, doc: Document) -> None:
        freedom, star = self.counts["df_E"], doc.result(self.known["t_star"])
        doc.text(
            f"For {100 * self.level:g}% on {freedom} degrees of freedom, a table gives "
            f"`t_star {star}`. Each interval reaches its margin to either side."
        )
