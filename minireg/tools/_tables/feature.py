"""What the user names as a feature or a target: a column, or a formula in columns."""

from collections.abc import Callable, Sequence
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
        self,
        columns: Any,
        lines: Sequence[int],
        exact: bool,
        blur: Callable[..., Any] | None = None,
    ) -> Sequence[Any]:
        """Its value on each line, given the column at each of `places`.

        `blur` is given each number on the way, and the step that made it, and may change it.
        """
        return columns[0]  # type: ignore[no-any-return]
