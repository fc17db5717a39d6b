"""Columns of text, and their levels."""

import re
import shlex

import pytest

from ...support import cases


def test_a_text_feature_becomes_indicators_that_are_not_raised_to_powers(minireg, tmp_path):
    extra = {"01 TO 03": 0, "04 TO 06": 10, "07 TO 09": 30}
    rows = "".join(f"{x},{storey},{x * x + extra[storey]}\n" for x in range(3) for storey in extra)
    (tmp_path / "new.csv").write_text("Storey,note,x\n07 TO 09,a,2\n01 TO 03,b,NA\n")
    flags = [
        "--target",
        "y",
        "--features",
        "x",
        "storey",
        "--degree",
        "2",
        "--exact",
        "--predict",
        "new.csv",
    ]
    result = minireg.fit("x,storey,y\n" + rows, *flags).json
    found = dict(zip(result["terms"], result["coefficients"]))
    assert found == {
        "1": "0",
        "x": "0",
        "storey[04 TO 06]": "10",
        "storey[07 TO 09]": "30",
        "x^2": "1",
    }
    assert result["predictions"] == ["34", None]
    (tmp_path / "new.csv").write_text("storey,x\n10 TO 12,2\n")
    assert "was not fitted" in minireg.fit("x,storey,y\n" + rows, *flags).refusal


@cases(
    "levels, counts",
    words=("male Male FEMALE Female", {"": 2}),
    genes=("ADE2 ade2 het", {"--case keep": 3, "--case ignore": 2}),
    typed_otherwise=("male male. ｍａｌｅ female", {"": 2}),
    regions=("NA EU AS", {"": 3}),
    genotypes=("AA Aa aa Bb", {"--case keep": 4, "--case ignore": 2}),
    states=("NA NY CA", {"--real NA": 3, "--missing NA": 2}),
    controls=("nil low high", {"--real nil": 3, "--missing nil": 2}),
    signs=("- + o", {"--real -": 3, "--missing -": 2}),
    teeth=("missing sound filled", {"--real missing": 3, "--missing missing": 2}),
    garages=("None single double", {"": 3}),
    unknown=("? NaN red blue", {"": 2}),
    quoted=('"NA" NA NY CA', {"": 3}),
    answers=("NA YES NO", {"": 2}),
)
def test_levels_are_counted_rightly(minireg, levels, counts):
    table = "g,y\n" + "".join(f"{g},{k}\n" for k, g in enumerate(levels.split() * 3))
    for flags, count in counts.items():
        assert not flags or flags in minireg.fit(table, "--target=y", "--features=g").refusal
        run = minireg.fit(table, "--target=y", "--features=g", *flags.split())
        assert len(run.json["terms"]) == count


@cases("cells", all_different="a b c d e", nearly_numbers="<5 <5 >9 >9 <5")
def test_text_that_is_no_category_is_refused(minireg, cells):
    table = "g,y\n" + "".join(f"{cell},{k * k}\n" for k, cell in enumerate(cells.split()))
    refusal = minireg.fit(table, "--target=y", "--features=g").refusal
    assert (
        refusal.startswith(f"minireg: '{cells.split()[0]}' in column g") and "--category" in refusal
    )


def test_a_baseline_is_named_only_if_there_is_one(minireg):
    table, flags = "g,y\na,1\nb,4\nb,6\n", ["--target=y", "--features=g"]
    assert "1 column of 0 and 1, measured against 'a'." in minireg.fit(table, *flags).err
    without = minireg.fit(table, *flags, "--no-intercept")
    assert without.json["coefficients"] == [1, 5] and "2 columns of 0 and 1." in without.err


def with_levels(minireg, cells, *words):
    table = "g,y\n" + "".join(f"{cell},{k}\n" for k, cell in enumerate(cells.split()))
    return minireg.fit(table, "--target=y", "--features=g", "--no-intercept", *words)


@cases(
    "cells, words, levels",
    the_commoner_spelling=("Red red red blue", "", "blue red"),
    without_case_if_any_differ=("Red Red red blue", "", "blue Red"),
    capitals_first_otherwise=("Red Red blue", "", "Red blue"),
    three_letters=("yes Yes yes no No no", "", "no yes"),
    numbers_by_size=("10 9 2.5 10", "--category=g", "2.5 9 10"),
    one_nil=("nil low high low", "", "high low"),
    na_beside_other_case=("NA Fe Cu Fe", "", "Cu Fe"),
    a_quoted_dash=('"-" a a "-"', "--category=g", "- a"),
    a_quoted_gap=('"?" a b "?" a', "", "a b"),
    three_different=("a b c", "", "a b c"),
    four_fifths_different=("a b c d a", "", "a b c d"),
    all_different_as_asked=("a b c d", "--category=g", "a b c d"),
    half_like_numbers=("<5 >9 a b a b", "", "<5 >9 a b"),
    a_third_like_numbers=("<5 a b a b", "", "<5 a b"),
)
def test_the_levels_and_their_order(minireg, cells, words, levels):
    run = with_levels(minireg, cells, *words.split())
    assert run.json["terms"] == [f"g[{level}]" for level in levels.split()]


@cases(
    "cells, message",
    four_different=("a b c d", "does not look like categories"),
    over_four_fifths=("a b c d e a", "does not look like categories"),
    most_like_numbers=("<5 >9 a a a", "does not look like categories"),
    three_of_five_like_numbers=("<5 >9 ~7 a b a b a", "does not look like categories"),
    one_level=("a a a", "Column g is constant (a)"),
    two_letters=("ab AB cd cd", "AB, ab differ only in case"),
    odd_capitals=("mRNA mrna dna dna", "mRNA, mrna differ only in case"),
    two_nils=("nil nil low high", "--real nil"),
    sodium=("Na Fe Cu Fe", "--real Na"),
    past_no=("NA NY NY", "--real NA"),
)
def test_levels_that_cannot_be_trusted_are_refused(minireg, cells, message):
    assert message in with_levels(minireg, cells).refusal


def test_a_column_has_at_most_a_thousand_levels(minireg):
    cells = " ".join(f"g{k}" for k in range(1001))
    assert "over 1000 levels" in with_levels(minireg, cells, "--category=g").refusal


@pytest.mark.parametrize("words", [[], ["--no-intercept"]])
def test_only_the_first_category_can_stand_in_for_the_intercept(minireg, words):
    table = "g,h,y\na,u,1\nb,u,3\na,v,6\nb,v,8\n"
    run = minireg.fit(table, "--target=y", "--features", "g", "h", *words)
    assert run.json["coefficients"] == ([1, 3, 5] if words else [1, 2, 5])


@pytest.mark.parametrize("one, other", [("nil", "Nil"), ("--", "--"), ("---", " ---")])
def test_the_controls_are_asked_about_however_they_are_spelt(minireg, one, other):
    words = f"c,y\n{one},1\n{other},1\nNPK,4\nNPK,4\nlime,3\nlime,3\n", "--target=y", "--features=c"
    real, missing = map(shlex.split, re.findall(r"(--\w+ .*?) if", minireg.fit(*words).refusal))
    assert minireg.fit(*words, *real).json["rows_used"] == 6
    assert minireg.fit(*words, *missing).json["rows_used"] == 4
