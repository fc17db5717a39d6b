"""Whether a prediction is asked for beyond the rows that were fitted."""

from collections.abc import Sequence

from ...engine import Real


def beyond(fitted: Sequence[Real], new: Sequence[Real]) -> list[int]:
    """The positions of an input's new values that are outside the range of its fitted ones."""
    low, high = min(fitted), max(fitted)
    return [i for i, value in enumerate(new) if not low <= value <= high]
