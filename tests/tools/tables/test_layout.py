"""Where the table is in its file: separators, headers, comments, quotes and footnotes."""

import random
import re

import pytest

from ...support import cases
from .examples import CLEAN, ROWS, advice, on_the_line, saved

WAYS = {
    "clean": CLEAN,
    "Windows": "\ufeff" + saved(end="\r\n"),
    "old Mac": saved(end="\r"),
    "no last line break": CLEAN.strip(),
    "semicolons": saved(";"),
    "decimal commas": saved(";").replace(".", ","),
    "quoted decimal commas": saved(cell='"{}"').replace(".", ","),
    "Excel's hint": "sep=;\n" + saved(";"),
    "tabs": saved("\t"),
    "tabs and decimal commas": saved("\t").replace(".", ","),
    "spaces and decimal commas": saved(" ").replace(".", ","),
    "aligned": saved(" ", cell="{:>9}"),
    "padded": saved(cell=" {} "),
    "no-break spaces": saved(cell="{}\u00a0").replace("-", "−"),
    "Markdown": saved("|", "|\n").replace("price|\n", "price|\n---|---|---|\n"),
    "capitals": CLEAN.upper(),
    "title": "Flats sold in 2024\n\n" + CLEAN,
    "spreadsheet title": "Flats,,\n,,\n" + CLEAN + ",,\n",
    "comments": "# from the survey\n" + CLEAN.replace("\n8", "\n# checked\n8"),
    "header in a comment": "# " + saved(" "),
    "units": CLEAN.replace("price\n", "price\nm2,count,k$\n"),
    "blank lines": saved(end="\n\n"),
    "trailing separators": saved(end=",\n"),
    "total": CLEAN + "Total,12,69.5\n",
    "footnote": CLEAN + "\nSource: the survey\n",
    "R's write.csv": saved(rows=[[f'"{i or ""}"', *row] for i, row in enumerate(ROWS)]),
    "R's write.table": saved(" ", rows=ROWS[:1] + [[i, *r] for i, r in enumerate(ROWS[1:], 1)]),
    "a text column": saved(rows=[[*row, '"a, ""b""\nc"'] for row in ROWS]),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("flags", [[], ["--exact"]])
def test_every_way_of_saving(minireg, way, flags):
    result = minireg.fit(WAYS[way], "--target", " Price", *flags).json
    assert list(map(float, result["coefficients"])) == pytest.approx([1, 2, 3])
    assert result["rows_used"] == 5


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_other_encodings_need_the_flag(minireg, encoding):
    table = CLEAN.replace("area", "m²").encode(encoding)
    assert "--encoding" in minireg.fit(table, "--target", 3).refusal
    assert minireg.fit(table, "--target", 3, "--encoding", encoding).json["terms"][1] == "m²"


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (CLEAN.replace("2.5,", "2.5 m,"), "'2.5 m' in column area, line 3"),
        (CLEAN.replace("2.5,", "#DIV/0!,"), "'#DIV/0!' in column area, line 3"),
        (CLEAN.replace("2.5,", "inf,"), "'inf' in column area, line 3"),
        (CLEAN.replace("2.5,", "1_0,"), "'1_0' in column area, line 3"),
        (CLEAN.replace("2.5,", "1e999,"), "too large"),
        (CLEAN.replace("2.5,", "2,5,"), "Line 3 of t.csv has 4 cells"),
        (CLEAN.replace("2.5,", ""), "Line 3 of t.csv has 2 cells"),
        (CLEAN.replace("2.5,", '"2.5,'), "quote on line 3"),
        (CLEAN.replace("price", "prices"), "Did you mean 'prices'?"),
        (CLEAN.replace("area", "price"), "Columns 1, 3 are all named"),
        ('x,price\n1,"1,234"\n2,"2,345"\n3,900\n', "'1,234' in column price, line 2"),
        ("x;price\n1;1.234\n2;2.345\n3;900\n", "ambiguous"),
        ("x,price\n1,5 kg\n2,7 kg\n3,8 kg\n", "is text"),
        ("x,price\n2024-01-31,1\n2024-02-30,2\n2024-03-31,4\n", "not a valid date"),
        ("x,price\n", "no rows"),
        ("", "no rows"),
    ],
)
def test_what_cannot_be_read_is_named(minireg, table, message):
    assert message in minireg.fit(table, "--target", "price").refusal


@pytest.mark.parametrize("header", ["", "x,storey,y\n"])
def test_spaces_within_text_do_not_part_columns(minireg, header):
    table = header + "1,01 TO 03,12\n2,04 TO 06,14\n3,04 TO 06,16\n"
    assert minireg.fit(table, "--target", 3).json["coefficients"] == pytest.approx([10, 2])


def named_lines(notices):
    named = set()
    for listed in re.findall(r"(?:Skipped|Left out|cell in [^:]*:) lines? ([\d, to]+)", notices):
        for first, last in re.findall(r"(\d+)(?: to (\d+))?", listed):
            named.update(range(int(first), int(last or first) + 1))
    return named


@pytest.mark.parametrize("seed", range(150))
def test_every_line_with_a_number_is_used_or_named(minireg, seed):
    rng = random.Random(seed)
    label, gap = rng.choice([[], ["tag"]]), rng.choice([",", ";", "\t", " ", "|", ", "])
    rows = [[*label, str(x), f"{rng.uniform(1, 99):.2f}"] for x in rng.sample(range(99), 9)]
    total = [f"{sum(float(row[j]) for row in rows):.2f}" for j in (-2, -1)]
    strays = ["", "# 2 more", "# " + gap.join(rows[0]), gap.join([*label, "NA", "5"])]
    body = [gap.join(row) for row in rows]
    for _ in range(rng.randrange(4)):
        body.insert(rng.randrange(len(body) + 1), rng.choice(strays))
    above = rng.sample(["Survey of 2024", "# run 7", ""], rng.randrange(3))
    header = [gap.join([*label, "x", "y"]), *rng.choice([[], [gap.join([*label, "m2", "kg"])]])]
    below = rng.choice([[], [gap.join([*label, *total])], ["", "Source: table 3"], ["# end 9"]])
    lines = above + header + body + below
    run = minireg.fit("\n".join(lines), "--target", "y", "--features", "x")
    if skip := re.search(r"may be a total.*--skip (\d+)", run.err):
        assert lines[int(skip[1]) - 1] == gap.join([*label, *total])
        run = minireg.fit("\n".join(lines), "--target", "y", "--features", "x", "--skip", skip[1])
    with_digits = {number for number, line in enumerate(lines, 1) if re.search(r"\d", line)}
    assert run.json["rows_used"] == len(with_digits - named_lines(run.err)) >= 9


@cases(
    "table, words",
    ragged=("x,y\n1,3\n2,5,8\n3,7\n4,9\n5\n6,13\n", "--target y"),
    unreadable=("x,y\n1,3\n2,<5\n3,7\n4,9\n5,9 or so\n6,13\n", "--target y"),
    quote=('x,y\n1,3\n"2"5,5\n3,7\n4,9\n6,13\n', "--target y"),
    stray_quotes=('x,y,n\n1,3,a\n2,8,"b\n3,7,c\n4,9,d"\n6,13,e\n', "--target y"),
    two_tables=("x,y\n1,3\n3,7\n4,9\n6,13\n\nu,v\n5,5\n8,2\n", "--target 2"),
    a_unit_like_the_name=("x,,m\ns,m,kg\n1,2,3\n3,4,7\n4,1,9\n6,3,13\n", "--target m --features 1"),
    a_bad_first_row=("2,5?\n1,3\n3,7\n4,9\n6,13\n", "--target 2"),
)
def test_the_lines_that_a_refusal_names_are_the_ones_to_skip(minireg, table, words):
    refusal = minireg.fit(table, *words.split()).refusal
    on_the_line(minireg.fit(table, *words.split(), *advice(refusal, "--skip")), 4)


@cases(
    "table",
    dittos='n,x,y\na,1,3\n",",3\nb,2,5\n",4,9\n',
    tags="n,x,y\n#1,1,3\n#2,2,5\n# 3 more\n#3,3,7\n#ff0000,4,9\n",
    commented_out="x,y\n1,3\n#2,50\n3,7\n4,9\n6,13\n",
    padded_quotes='"x" ,"y" \n"1" ,3\n3,7\n4,9\n6,13\n',
    header_and_units_again="x,y\ns,m\n1,3\n3,7\nx,y\ns,m\n4,9\n6,13\n",
    settings_padded="low,high,step\n0,9,1\n,,\nx,y,\n1,3,\n3,7,\n4,9,\n6,13,\n",
)
def test_no_row_is_lost_and_none_is_gained(minireg, table):
    by_number = ["--target=2", "--features=1"]
    on_the_line(minireg.fit(table, *["--target=y"] if table[0] == "n" else by_number), 4)


def test_the_second_of_two_tables_can_be_chosen(minireg):
    table = "u,v\n5,5\n8,2\n9,9\n7,1\n\nx,y\n1,3\n3,7\n4,9\n"
    refusal = minireg.fit(table, "--target=2").refusal
    assert "--skip 7-10;" in refusal and "--skip 1-6." in refusal
    on_the_line(minireg.fit(table, "--target=2", "--skip", "1-6"), 3)


@cases(
    "table, flags, message",
    two_currencies=("x,y\n1,$3\n2,€5\n3,$8\n", "--target y", "'€5' in column y, line 3"),
    half_in_per_cent=("x,y\n1,3%\n2,0.05\n3,8%\n", "--target y", "has no %"),
    a_name_or_a_place=("a,b,2\n1,2,3\n2,5,4\n4,4,9\n", "--target 2", "--target 'b'"),
    a_separator=("1,5 200\n2,5 310\n3,5 470\n", "--target 2", "--separator comma"),
)
def test_a_doubt_is_said_aloud(minireg, table, flags, message):
    assert message in minireg.fit(table, *flags.split()).err


def test_control_characters_do_not_reach_the_terminal(minireg, tmp_path):
    (tmp_path / "t.csv").write_text("g\x1b[2J,y\x07\na\x9b,1\nb\x1b,2\nb\x1b,4\n", "utf-8")
    for command in ("fit", "explain"):
        run = minireg(command, "t.csv", "--target", 2, "--features", 1)
        assert run.code == 0 and (run.out + run.err).replace("\n", "").isprintable()


@cases(
    "tail, is_data",
    more_rows=("\n6,13.1\n7,14.9\n", True),
    many_more_rows=("\n" + "".join(f"{x},{9 * x}\n" for x in range(7)), True),
    no_gap=("2,1\n", True),
    a_slope_and_an_intercept=(",\n2,1\n", False),
    two_blocks=("\n2,1\n\n0.01,0.02\n", False),
)
def test_rows_below_a_gap_are_data_if_the_others_predict_them(minireg, tail, is_data):
    table = "x,y\n1,3\n2,5\n3,7\n4,9\n5,11\n" + tail
    run = minireg.fit(table, "--target=y")
    if not is_data:
        on_the_line(minireg.fit(table, "--target=y", *advice(run.refusal, "--skip")), 5)
        run = minireg.fit(table, "--target=y", *advice(run.refusal, "--keep"))
    assert run.json["rows_used"] == len(re.findall(r"\d\n", table))


def test_a_curve_goes_on_below_a_gap(minireg):
    table = "x,y\n" + "".join(f"{x},{x * x}\n" for x in range(9)) + "\n12,144\n15,225\n"
    assert minireg.fit(table, "--target=y").json["rows_used"] == 11


def test_a_row_whose_name_may_be_a_comment_is_asked_about(minireg):
    table = "n,x,y\na,1,3\n#python,2,5\nb,3,7\n# c,9,9\nd,4,9\n"
    refusal = minireg.fit(table, "--target=y").refusal
    on_the_line(minireg.fit(table, "--target=y", *advice(refusal, "--keep")), 4)
    on_the_line(minireg.fit(table, "--target=y", *advice(refusal, "--skip")), 3)
