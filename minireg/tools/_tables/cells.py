"""What one cell of a table says: a number, a date, nothing, or text."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

MAX_EXACT = 400  # digits, and size of exponent, in a number that is read exactly
MISSING = {"", "?", "??", "???", "-", "--", "---", ".", "..", "...", "\\n", "#n/a", "<na>"}
MISSING |= {"na", "n/a", "n.a.", "nan", "-nan", "nat", "null", "none", "nil", "missing"}
TYPOGRAPHY = str.maketrans("−–—．\u00a0\u202f\u2009’", "---.   '", "\u200b\ufeff")

# A number for each decimal mark. The other mark, a space or an apostrophe may group thousands.
STYLES = {
    mark: re.compile(
        rf"[+-]?(?=[{mark}]?\d)(\d*|[1-9]\d{{0,2}}([{other} ']\d{{3}})+)"
        rf"([{mark}]\d*)?([eE][+-]?\d+)?"
    )
    for mark, other in (".,", ",.")
}
DATE = re.compile(r"(\d{4})(?:-(\d\d)|[-/](\d\d?)[-/](\d\d?)(?:[T ](\d\d:\d\d.*))?)")


def tidy(cell: str) -> str:
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell).translate(TYPOGRAPHY)
    return cell.strip()


def is_missing(cell: str) -> bool:
    return cell.lower().strip("*") in MISSING


def marks(cell: str) -> str:
    """The decimal marks under which the cell is a number.

    >>> [marks(cell) for cell in ("1.5", "1,5", "1,234", "1,234.5", "12 kg")]
    ['.', ',', '.,', '.', '']
    """
    return "".join(mark for mark, style in STYLES.items() if style.fullmatch(cell))


def is_value(cell: str) -> bool:
    return bool(marks(cell) or DATE.fullmatch(cell))


def plain(cell: str, mark: str) -> str:
    """A number as Python writes it."""
    if not STYLES[mark].fullmatch(cell):
        raise ValueError(cell)
    return re.sub("[, ']" if mark == "." else "[. ']", "", cell).replace(",", ".")


def exactly(text: str) -> Fraction:
    """A decimal or fraction as typed. Its size is checked first: 1e999999999 would fill memory."""
    exponent = text.lower().partition("e")[2]
    if len(text) > MAX_EXACT or (exponent and abs(int(exponent)) > MAX_EXACT):
        raise OverflowError(
            f"is beyond the limit for exact numbers ({MAX_EXACT} digits, exponents up to "
            f"{MAX_EXACT}). Round it or change the units."
        )
    return Fraction(text if "/" in text else Decimal(text))


def decimal_year(cell: str) -> Fraction:
    """A month counts twelfths of its year, and a date the days gone by.

    >>> decimal_year("2000-04") - 2000, decimal_year("2000-07-02") - 2000
    (Fraction(1, 4), Fraction(1, 2))
    """
    from datetime import datetime, time, timedelta

    match = DATE.fullmatch(cell)
    if not match:
        raise ValueError(cell)
    year, month, day = int(match[1]), int(match[2] or match[3]), int(match[4] or 1)
    clock = time.fromisoformat((match[5] or "00:00").replace("Z", "+00:00"))
    moment = datetime.combine(datetime(year, month, day), clock, None)
    if match[2]:
        return year + Fraction(month - 1, 12)
    gone = moment - (clock.utcoffset() or timedelta()) - datetime(year, 1, 1)
    days = datetime(year, 12, 31).timetuple().tm_yday
    return year + Fraction(gone // timedelta(microseconds=1), days * 86_400_000_000)
