"""What a fit takes from a table: a column, one level of a column, or a formula in columns."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

Cells = list[Any]  # Decimals, Fractions or text, as the column's kind says, and None if missing
Values = dict[int, Cells]  # by the column's position in the fitted table
Blur = Callable[[Decimal, str], Decimal] | None


class Feature:
    """A column. `places` has the positions of the columns that it uses.

    `needs` has the names that an exported function must be given in order to work it out.
    """

    is_computed = False

    def __init__(self, name: str, places: list[int]) -> None:
        self.name, self.places, self.needs = name, places, [name]

    def written(self, variables: dict[str, str]) -> str:
        """As an expression that is both Python and C, given a variable for each of `needs`."""
        return variables[self.name]

    def values(self, columns: Values, lines: Sequence[int], exact: bool, blur: Blur) -> Cells:
        """Its value on each line.

        `blur` is given each number on the way, and the step that made it, and may change it.
        """
        return columns[self.places[0]]


class Indicator(Feature):
    """1 where a column of text has this level, and 0 elsewhere."""

    def __init__(self, column: Feature, level: str) -> None:
        super().__init__(f"{column.name}[{level}]", column.places)
        self.level = level

    def values(self, columns: Values, lines: Sequence[int], exact: bool, blur: Blur) -> Cells:
        return [int(cell == self.level) for cell in columns[self.places[0]]]
