"""What the user names as a feature or a target: a column, or a formula in columns."""

from collections.abc import Sequence
from typing import Any


class Feature:
    """A column. `places` has the positions of the columns that it uses."""

    is_computed = False

    def __init__(self, name: str, places: list[int]) -> None:
        self.name, self.places = name, places

    def written(self, variables: Sequence[str]) -> str:
        """As an expression that is both Python and C, given a variable for each of `places`."""
        return variables[0]

    def values(
        self, columns: Sequence[Sequence[Any]], lines: Sequence[int], exact: bool
    ) -> Sequence[Any]:
        """Its value on each line, given the column at each of `places`."""
        return columns[0]
