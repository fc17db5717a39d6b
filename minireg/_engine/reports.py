"""A summary and a choice, as tables of text."""

from .._portable import DESKTOP, EPSILON, TYPE_CHECKING, Any, Sequence
from .notation import decimal

if TYPE_CHECKING:
    from .inference import Summary
    from .selection import Choice


def aligned(rows: Sequence[Sequence[str]], left: int = 0) -> list[str]:
    """Lines of a table whose first `left` columns are flush left, and the rest flush right."""
    widths, lines = [max(map(len, column)) for column in zip(*rows)], []
    for row in rows:
        pads = [" " * (width - len(cell)) for cell, width in zip(row, widths)]
        cells = [c + pad if j < left else pad + c for j, (c, pad) in enumerate(zip(row, pads))]
        lines.append("  ".join(cells).rstrip())
    return lines


def _shown(value: Any, digits: int = 6) -> str:
    return "-" if value is None else decimal(value, digits)


def p_text(p: float | None, equals: str = "") -> str:
    """A p-value is never 0, but it may be too small for a float."""
    bound = "1e-300" if EPSILON < 1e-10 else "1e-30"
    return "< " + bound if p is not None and p < float(bound) else equals + _shown(p, 3)


def summary_text(s: "Summary") -> str:
    return "\n".join(aligned(summary_rows(s), left=1) + [""] + summary_notes(s))


def summary_rows(s: "Summary") -> list[list[str]]:
    ends = [decimal(50 + sign * 50 * s.level, 6 if DESKTOP else 4) + "%" for sign in (-1, 1)]
    rows = [["term", "coefficient", "std. error", "z" if s.known else "t", "p"] + ends + ["VIF"]]
    for j, term in enumerate(s.model.terms):
        row = [term, _shown(s.model.coefficients[j]), _shown(s.standard_errors[j], 4)]
        row += [_shown(s.t[j], 4), p_text(s.p[j])] + [_shown(end) for end in s.intervals[j]]
        rows.append(row + [_shown(s.vif[j], 3)])
    return rows


def summary_notes(s: "Summary") -> list[str]:
    lines = []
    freedom = f"on {s.df} degree{'' if s.df == 1 else 's'} of freedom"
    if s.known:
        p = p_text(s.chi_squared_p, "= ")
        lines.append(f"chi^2        {_shown(s.chi_squared)} {freedom}, p {p}")
    else:
        lines.append(f"residual sd  {_shown(s.residual_sd)} {freedom}")
    lines.append(f"R^2          {_shown(s.r2)}, adjusted {_shown(s.adjusted_r2)}")
    if s.f is not None:
        freedom = f"on {s.f_df[0]} and {s.df} degrees of freedom"
        lines.append(f"F            {_shown(s.f)} {freedom}, p {p_text(s.f_p, '= ')}")
    if not s.model.intercept:
        lines.append("With no intercept, R^2 is still taken about the mean, but F about zero.")
    if s.known:
        lines.append("The error bars are taken as known, so the errors are not rescaled.")
    elif s.residual_sd == 0:
        lines.append("The fit is exact, so there is no noise to judge it against.")
    elif s.model.sums.weighting == "relative":
        lines.append("The weights are relative: the size of the noise comes from the residuals.")
    return lines


def choice_text(choice: "Choice") -> str:
    head, *rows = choice_rows(choice)
    lines = aligned([[f"{row[0]:>6}"] + row[1:] for row in [head] + rows])
    lines[1 + sorted(choice.validation).index(choice.best)] += "  <- chosen"
    return "\n".join(lines + [f"{keys:>6}  left out. {why}" for keys, why in reasons(choice)])


def choice_rows(choice: "Choice") -> list[list[str]]:
    columns = [choice.ridges] * bool(choice.ridges) + [choice.training, choice.validation]
    head = [choice.of] + ["ridge"] * bool(choice.ridges) + ["training MSE", "validation MSE"]
    keys = sorted(choice.validation)
    return [head] + [[decimal(key)] + [decimal(column[key]) for column in columns] for key in keys]


def reasons(choice: "Choice") -> list[tuple[str, str]]:
    """Each run of candidates whose reasons differ only in their numbers, with the first reason."""
    runs: list[list[Any]] = []
    before = None
    for key in sorted(choice.skipped):
        words = [letter for letter in choice.skipped[key] if not letter.isdigit()]
        if words != before:
            runs.append([])
        runs[-1].append(key)
        before = words
    named = []
    for run in runs:
        keys = decimal(run[0]) + (" to " + decimal(run[-1]) if len(run) > 1 else "")
        named.append((keys, "In training: " + choice.skipped[run[0]]))
    return named
