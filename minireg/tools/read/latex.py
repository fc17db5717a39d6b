"""The walkthrough's LaTeX as text that can be read in a terminal. It knows only what that uses."""

import re
import unicodedata

TOKEN = r"\\(?:text|begin|end)\{[^{}]*\}|\\[a-zA-Z]+|\\.|."
SYMBOLS = {"sum": "Σ", "prod": "Π", "partial": "∂", "nabla": "∇", "infty": "∞", "dots": "…"}
SYMBOLS |= {"cdot": "·", "times": "×", "pm": "±", "top": "T", "mid": "|", "in": "∈"}
SYMBOLS |= {"lt": "<", "gt": ">", "le": "≤", "ge": "≥", "ne": "≠", "approx": "≈", "sim": "~"}
SYMBOLS |= {"propto": "∝", "to": "→", "leftarrow": "←", "lambda": "λ", "Lambda": "Λ"}
SYMBOLS |= {"quad": "\t", "qquad": "\t", ",": " ", ";": " ", "\\": "\n"}
SYMBOLS |= {"left": "", "right": "", "mathrm": "", "!": ""}
ACCENTS = {r"\hat": "\u0302", r"\bar": "\u0304", r"\tilde": "\u0303"}
SMALL = {
    "_": dict(zip("0123456789ijk", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖ")),
    "^": dict(zip("0123456789-T*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ*")),
}
# A number, a letter or a name, with any marks: 12, x̄₁, S_xy, SSE or se, but not 2m or mp.
SINGLE = r"([\d.]+|∂?[^\W\d][\u0300-\u036f]*|[A-Z]{3,}|[a-z]{3,}|se)(_\w+)?[₀-₉ᵢⱼₖ⁰¹²³⁴-⁹ᵀ]*"
LOOSE = "=<>≤≥≠≈←→+-±,&\t\n"  # these bind less tightly than a division


def readable(latex: str) -> str:
    r"""Brackets take the place of the layout.

    >>> readable(r"\frac{1}{2m} \sum_i \sqrt{x_i + \alpha^2}")
    '(1/(2m)) Σᵢ √(xᵢ + α²)'
    """
    text = _group(re.findall(TOKEN, " ".join(latex.split()))).replace("&", "")
    text = re.sub(" +", " ", text)
    text = re.sub(r"(?<=[∂∇\n]) | (?=\n)", "", text)  # no space after ∂ or ∇, or at a line's ends
    text = re.sub(r" ?\t ?", "    ", text)
    return unicodedata.normalize("NFC", text)


def _bracketed(text: str) -> str:
    return text if re.fullmatch(SINGLE, text.replace("∂ ", "∂")) else f"({text})"


def _group(tokens: list[str]) -> str:
    """Use up the tokens, as far as the end of this group."""
    text = ""
    while tokens and not re.match(r"\}|\\end", token := tokens.pop(0)):
        piece = _piece(token, tokens)
        if token.endswith("frac") and not _stands_apart(text, tokens):
            piece = f"({piece})"
        text += piece
    return text.strip(" ")


def _stands_apart(before: str, tokens: list[str]) -> bool:
    """Whether a fraction here needs no brackets: no factor, function or power is beside it."""
    before = before.rstrip(" ")
    after = next((token for token in tokens if token not in (" ", r"\left", r"\right")), "}")
    after = SYMBOLS.get(after[1:], after)  # \approx is ≈
    is_open_before = not before or before[-1] in LOOSE + "(["
    is_open_after = not after or after[0] in LOOSE + ")]}"
    return is_open_before and is_open_after


def _argument(tokens: list[str]) -> str:
    """The next piece that is not a space."""
    return _piece(tokens.pop(0), tokens).strip() or _argument(tokens)


def _piece(token: str, tokens: list[str]) -> str:
    """One token, with the arguments that it takes."""
    if token == "{":
        return _group(tokens)
    if token in SMALL:
        return _script(token, tokens)
    if token.startswith(r"\text{"):
        return token.removeprefix(r"\text{").removesuffix("}")
    if token.startswith(r"\begin"):
        text = _group(tokens)
        rows = [", ".join(map(str.strip, row.split("&"))) for row in text.split("\n")]
        return text if "align" in token else "[[" + "], [".join(rows) + "]]"
    return _command(token, tokens) if token.startswith("\\") else token


def _command(token: str, tokens: list[str]) -> str:
    if token.endswith("frac"):
        return f"{_bracketed(_argument(tokens))}/{_bracketed(_argument(tokens))}"
    if token == r"\binom":
        return f"C({_argument(tokens)}, {_argument(tokens)})"
    if token == r"\sqrt":
        return f"√({_argument(tokens)})"
    if token == r"\underbrace":
        term, _, label = _argument(tokens), tokens.pop(0), _argument(tokens)
        return f"{term} [{label}]"
    if token in ACCENTS:
        return _bracketed(_argument(tokens)) + ACCENTS[token]
    return _symbol(token[1:])


def _script(mark: str, tokens: list[str]) -> str:
    """A subscript or a superscript: in small letters if there are such, or else after its mark."""
    text = _argument(tokens)
    following = tokens[0] if tokens else ""
    if mark == "_" and "=" in text and following == "^":  # the limits of a sum
        del tokens[0]
        return f"[{text} to {_argument(tokens)}]"
    if set(text) <= set(SMALL[mark]):
        return "".join(SMALL[mark][letter] for letter in text)
    if mark == "_" and not text.isalnum():
        return f"[{text}]"
    written = mark + (text if mark == "_" else _bracketed(text))
    would_run_on = re.match(r"[^\W_]|\\(?!right)", following)  # as S_xy and b would in S_xyb
    return written + " " if would_run_on else written


def _symbol(name: str) -> str:
    try:
        return unicodedata.lookup(f"GREEK {'SMALL' if name.islower() else 'CAPITAL'} LETTER {name}")
    except KeyError:
        return SYMBOLS.get(name, name)  # log and max stand for themselves
