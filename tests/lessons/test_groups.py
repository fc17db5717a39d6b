"""Splits that keep groups together."""

import math

import pytest

from minireg.cross_validation import deal, k_fold, leave_one_out
from minireg.further.groups import grouped, members


def test_a_group_is_never_on_both_sides():
    groups = list("cabbacdde")
    splits = grouped(groups, k_fold, 2, 7)
    assert sorted(i for _, held in splits for i in held) == list(range(9))
    for (training, held), fold in zip(splits, deal(5, 2, 7), strict=True):
        assert {groups[i] for i in held} == {"cabde"[g] for g in fold}
        assert not {groups[i] for i in held} & {groups[i] for i in training}


def test_leaving_out_one_group_at_a_time():
    assert members("abab") == [[0, 2], [1, 3]]
    assert sorted(grouped("abab", leave_one_out)) == [([0, 2], [1, 3]), ([1, 3], [0, 2])]


@pytest.mark.parametrize("i", range(4))
def test_a_row_with_no_group_is_named(i):
    with pytest.raises(ValueError, match=f"row {i + 1} is NaN"):
        members([1.0] * i + [math.nan])
