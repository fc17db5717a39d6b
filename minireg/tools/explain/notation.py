"""A formula in ASCII becomes LaTeX."""

import re
from typing import Any

LATEX: list[tuple[str, Any]] = [
    (r"^R\d+ <-.*", lambda rows: re.sub(r"R(\d+)", r"R_{\1}", rows[0])),  # elsewhere R2 is R²
    (r"sum_([xy]+)2", r"sum \1^2"),
    (r"sum_", "sum "),
    (r"adjusted_R2", r"R^2_\\mathrm{adj}"),
    (r"\b([Rs])2\b", r"\1^2"),
    (r"\b(se|margin)_(\w+)", r"\1(\2)"),
    (r"\b(margin|sign|new|MSR)\b", r"\\mathrm{\1}"),
    (r"cov_xy", r"\\mathrm{cov}(x, y)"),
    (r"Xty(\d)", r"(X^T y)_\1"),
    (r"XtX(\d\d)", r"(X^T X)_{\1}"),
    (r"\bt_(b\d+)", r"t_{ \1}"),
    (r"\bdf_", "df _"),
    (r"_(nested|small)", r" _\\mathrm{\1}"),
    (r"t_beta1", r"t_{beta1}"),
    (r"beta1", r"\\beta_1"),
    (r"\bs([xy])\b", r"s_\1"),
    ("t_star", r"t^\\ast"),
    (r"(\d)e([+-])0*(\d+)", lambda m: rf"{m[1]} \times 10^{{{int(m[2] + m[3])}}}"),
    (r"(?<![\w.^])(\d+)/(\d+)(?![\d.])", r"\\frac{\1}{\2}"),
    (r"\^(\d\d+)", r"^{\1}"),
    (r"\b([buxzC])(\d+)", r"\1_{\2}"),
    (r"\b(alpha|chi|lambda|mu|sigma|psi|pi|sum|sin|cos|exp|log)\b", r"\\\1"),
    (r"\b(SS[ERT]?|MSE?|df|VIF|se|mean|deviation)\b", r"\\mathrm{\1}"),
    (r"y_hat", r"\\hat{y}"),
    (r"([xy])_bar", r"\\bar{\1}"),
    (r"\bS([xy]{2})\b", r"S_{\1}"),
    (r"\bsqrt\(((?:[^()]|\([^()]*\))*)\)", r"\\sqrt{\1}"),
    (r"_jj", r"_{jj}"),
    (r"\^-1", r"^{-1}"),
    (r"\.\.\.", r"\\cdots"),
    (r" ?\* ?", r" \\cdot "),
    (r"<->", r"\\leftrightarrow"),
    (r"<-", r"\\leftarrow"),
    (r"~", r"\\approx"),
]


def latex(formula: str) -> str:
    r"""A formula for a Markdown page.

    >>> print(latex("b1 <- 14/15 * alpha"))
    b_{1} \leftarrow \frac{14}{15} \cdot \alpha
    """
    for pattern, replacement in LATEX:
        formula = re.sub(pattern, replacement, formula)
    return formula
