"""What the table reader can be told."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class TableOptions:
    """Each is the command line's option of that name. `minireg fit --help` describes them."""

    file: str
    # How the file is written
    encoding: str = "utf-8"
    separator: str = ""  # or several characters, to choose among
    header: bool = False
    decimal: str = ""
    dates: str = ""
    first_year: int = 0
    clock: str = ""
    case: str = ""
    missing: Sequence[str] = ()
    real: Sequence[str] = ()
    skip: Sequence[range] = ()
    keep: Sequence[range] = ()
    is_new: bool = False  # whether these are rows to predict at, whose lines no option names
    # The job of each column
    target: str | None = None
    features: Sequence[str] = ()
    category: Sequence[str] = ()
    weights: str = ""
    sigma: str = ""
    group: str = ""
    # What the cells become
    time_unit: str = ""
    exact: bool = False
    intercept: bool = True  # without one, a category needs no baseline
    period: Fraction | None = None  # only to check it against the unit of dates
