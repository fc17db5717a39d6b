"""Columns of text, and their levels."""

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
    words=("male Male FEMALE female", {"": 2}),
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
