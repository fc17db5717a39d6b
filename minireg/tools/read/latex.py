"""LaTeX as text that can be read in a terminal."""

import re
import unicodedata

TOKEN = r"\\(?:text|begin|end)\{[^{}]*\}|\\[a-zA-Z]+|\\.|."
NAMES = "sum prod partial nabla cdot times pm lt gt le ge ne approx sim propto in infty to top mid"
SYMBOLS = dict(zip(NAMES.split(), "ΣΠ∂∇·×±<>≤≥≠≈~∝∈∞→T|"))
SYMBOLS |= {"leftarrow": "←", "dots": "…", "lambda": "λ", "Lambda": "Λ", "left": "", "right": ""}
SYMBOLS |= {"quad": "\t", "qquad": "\t", ",": " ", ";": " ", "!": "", "\\": "\n", "mathrm": ""}
ACCENTS = {r"\hat": "\u0302", r"\bar": "\u0304", r"\tilde": "\u0303"}
SMALL = {
    "_": dict(zip("0123456789ijk", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖ")),
    "^": dict(zip("0123456789-T*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ*")),
}
# A number, a letter or a name, with any marks: 12, x̄₁, S_xy or SSE, but not 2m or mp.
SINGLE = r"([\d.]+|∂?[^\W\d][\u0300-\u036f]*|[A-Z]{3,}|[a-z]{3,}|se)(_\w+)?[₀-₉ᵢⱼₖ⁰¹²³⁴-⁹ᵀ]*"
LOOSE = "=<>≤≥≠≈←→+-±,&\t\n"  # these bind less tightly than a division


def readable(latex: str) -> str:
    r"""Brackets take the place of the layout.

    >>> readable(r"\frac{1}{2m} \sum_i \sqrt{x_i + \alpha^2}")
    '(1/(2m)) Σᵢ √(xᵢ + α²)'
    """
    text = _group(re.findall(TOKEN, " ".join(latex.split()))).replace("&", "")
    text = re.sub(r"(?<=[∂∇\n]) | (?=\n)", "", re.sub(" +", " ", text))
    return unicodedata.normalize("NFC", re.sub(r" ?\t ?", "    ", text))


def _bracketed(text: str) -> str:
    return text if re.fullmatch(SINGLE, text.replace("∂ ", "∂")) else f"({text})"


def _group(tokens: list[str]) -> str:
    """Use up the tokens, as far as the end of this group."""
    text = ""
    while tokens and not re.match(r"\}|\\end", token := tokens.pop(0)):
        piece = _piece(token, tokens)
        if token.endswith("frac"):  # it needs brackets beside a factor, a function or a power
            after = next((t for t in tokens if t not in (" ", r"\left", r"\right")), "}")
            after = SYMBOLS.get(after[1:], after)[:1]
            if text.rstrip(" ")[-1:] not in LOOSE + "([" or after not in LOOSE + ")]}":
                piece = f"({piece})"
        text += piece
    return text.strip(" ")


def _argument(tokens: list[str]) -> str:
    return _piece(tokens.pop(0), tokens).strip() or _argument(tokens)


def _piece(token: str, tokens: list[str]) -> str:
    """One token, with the arguments that it takes."""
    if token == "{":
        return _group(tokens)
    if token.startswith(r"\text{"):
        return token[6:-1]
    if token.startswith(r"\begin"):
        text = _group(tokens)
        rows = [", ".join(map(str.strip, row.split("&"))) for row in text.split("\n")]
        return text if "align" in token else "[[" + "], [".join(rows) + "]]"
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
    if token in SMALL:
        text = _argument(tokens)
        if token == "_" and "=" in text and tokens[:1] == ["^"]:  # the limits of a sum
            del tokens[0]
            return f"[{text} to {_argument(tokens)}]"
        if set(text) <= set(SMALL[token]):
            return "".join(SMALL[token][letter] for letter in text)
        if token == "_" and not text.isalnum():
            return f"[{text}]"
        gap = " " if re.match(r"\w|\\(?!right)", "".join(tokens[:1]).strip("_")) else ""
        return token + (text if token == "_" else _bracketed(text)) + gap
    return _symbol(token[1:]) if token[0] == "\\" else token


def _symbol(name: str) -> str:
    try:
        return unicodedata.lookup(f"GREEK {'SMALL' if name.islower() else 'CAPITAL'} LETTER {name}")
    except KeyError:
        return SYMBOLS.get(name, name)  # log and max stand for themselves
