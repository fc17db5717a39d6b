"""Where the table is in its file: separators, headers, comments, quotes and footnotes."""

import random
import re

import pytest

from ...support import cases
from .examples import CLEAN, ROWS, advice, line_of, on_the_line, saved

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
    another_group=("\n1,30\n2,41\n", True),
    no_gap=("2.01,1.02\n", True),
    one_more_decimal=("\n2.1,1.02\n", True),
    a_slope_and_an_intercept=(",\n2.01,1.02\n", False),
    two_blocks=("\n2.01,1.02\n\n1,2\n", False),
)
def test_rows_below_a_gap_are_asked_about_if_they_have_more_decimals(minireg, tail, is_data):
    table = "x,y\n1,3\n2,5\n3,7\n4,9\n5,11\n" + tail
    run = minireg.fit(table, "--target=y")
    if not is_data:
        on_the_line(minireg.fit(table, "--target=y", *advice(run.refusal, "--skip")), 5)
        run = minireg.fit(table, "--target=y", *advice(run.refusal, "--keep"))
    assert run.json["rows_used"] == len(re.findall(r"\d\n", table))


def test_a_row_whose_name_may_be_a_comment_is_asked_about(minireg):
    table = "n,x,y\na,1,3\n#python,2,5\nb,3,7\n# c,9,9\nd,4,9\n"
    refusal = minireg.fit(table, "--target=y").refusal
    on_the_line(minireg.fit(table, "--target=y", *advice(refusal, "--keep")), 4)
    on_the_line(minireg.fit(table, "--target=y", *advice(refusal, "--skip")), 3)


@pytest.mark.parametrize(
    "above, below, is_data",
    [(3, 1, True), (4, 1, False), (4, 6, False), (20, 6, False), (20, 7, True), (9, 7, True)],
)
def test_results_are_at_most_six_rows_below_at_least_four(minireg, above, below, is_data):
    table = "x,y\n" + line_of(range(above)) + "\n" + "2.01,1.02\n" * below
    run = minireg.fit(table, "--target=y")
    if is_data:
        assert run.json["rows_used"] == above + below
    else:
        assert f"--skip {above + 3}" in run.refusal


def test_only_the_block_with_more_decimals_is_in_doubt(minireg):
    table = "x,y\n" + line_of(range(5)) + "\n5,11\n6,13\n\n2.01,1.02\n"
    assert advice(minireg.fit(table, "--target=y").refusal, "--skip") == ["--skip", "11"]


FOUR = line_of([1, 3, 4, 6])


@cases(
    "table, name",
    none=(FOUR, "col1"),
    a_title=("Flats\n" + FOUR, "col1"),
    a_title_over_spaces=("Flats\n" + FOUR.replace(",", " "), "col1"),
    a_long_title_over_spaces=("Flats sold here\n" + FOUR.replace(",", " "), "col1"),
    names_over_spaces=("u v\n" + FOUR.replace(",", " "), "u"),
    a_padded_title=("Flats,\nu,v\n" + FOUR, "u"),
    a_wordy_title=("Flats,sold,here\nu,v\n" + FOUR, "u"),
    padded_names=("u,v,,\n" + FOUR, "u"),
    one_name=(",v\n" + FOUR, "col1"),
    a_word_and_a_number=("u,5\n" + FOUR, "u"),
    a_sign_and_a_year=("%,2020\n" + FOUR, "%"),
    a_comment=("# u,v\n" + FOUR, "u"),
    a_later_comment=('# a,b\n\n\n# c,d\n#"u","v"\n' + FOUR, "u"),
    a_longer_comment=("# u,v,w\n" + FOUR, "col1"),
    a_shorter_comment=("# u\n" + FOUR, "col1"),
    a_comment_with_a_number=("# u,5\n" + FOUR, "col1"),
    a_comment_set_apart=("# u,v\n\n" + FOUR, "col1"),
    a_comment_at_the_end=(FOUR + "# u,v", "col1"),
    a_fence=("```u,v\n" + FOUR + "```", "col1"),
    units_with_digits=("u,v\nm2,[1/s]\n" + FOUR, "u"),
    two_lines_of_units=("u,v\ns,m\ns,\n" + FOUR, "u"),
    wider_settings=("a,b,c\n0,9,1\nu,v\n" + FOUR, "u"),
    three_rows_of_settings=("a,b,c\n" + "0,9,1\n" * 3 + "u,v\n" + FOUR, "u"),
    settings_and_a_title=("a,b,c\n0,9,1\n0,8,2\nReadings\nu,v\n" + FOUR, "u"),
)
def test_which_line_names_the_columns(minireg, table, name):
    run = minireg.fit(table, "--target=2", "--features=1")
    on_the_line(run, 4)
    assert run.json["terms"] == ["1", name]


def test_settings_must_be_fewer_than_the_rows(minireg):
    table = "a,b,c\n" + "0,9,1\n" * 4 + "u,v\n" + FOUR
    assert "--skip" in minireg.fit(table, "--target=2", "--features=1").refusal


@cases(
    "table, is_in_doubt",
    years=("2019,2020\n1,3\n2,5\n", True),
    one_year_twice=("2020,2020\n1,3\n2,5\n", False),
    three_years=("2019,2020,2021\n1,3,1\n2,5,0\n", True),
    years_on_two_rows=("2019,2020\n2001,2003\n2,5\n2004,2009\n", True),
    years_but_on_the_next=("2019,2020\n2,5\n2001,2003\n2004,2009\n", True),
    years_on_three_rows=("2019,2020\n2001,2003\n2004,2009\n2,5\n", False),
    three_counts=("0,1,2\n1,3,1\n2,5,0\n", True),
    four_counts=("0,1,2,3\n1,3,1,1\n2,5,0,1\n", True),
    two_counts=("0,1\n1,3\n2,5\n", False),
    two_counts_over_decimals=("0,1\n1.5,3.5\n2.5,5.5\n", True),
    counts_from_one=("1,2,3\n1,3,1\n2,5,0\n", False),
)
@pytest.mark.parametrize("above", [0, 3])
def test_a_first_row_of_years_or_counts_may_be_names(minireg, table, is_in_doubt, above):
    words, rows = ("Title\n" * above + table, "--target=2", "--features=1"), table.count("\n")
    run = minireg.fit(*words)
    if is_in_doubt:
        assert f"Line {above + 1} of t.csv may be the names" in run.refusal
        run = minireg.fit(*words, *advice(run.refusal, "--keep"))
    assert run.json["rows_used"] == rows


def test_the_header_flag_takes_the_first_line_whatever_it_holds(minireg):
    table = "(a),5\n" + FOUR
    assert "Line 1 of t.csv has both words and numbers" in minireg.fit(table, "--target=2").refusal
    on_the_line(minireg.fit(table, "--target=2", "--header"), 4)


@pytest.mark.parametrize("numeral, rows", [(2, 5), (3, 4), (30, 4)])
def test_a_numeral_past_the_last_column_is_a_name(minireg, numeral, rows):
    assert minireg.fit(f"7,{numeral}\n{FOUR}", "--target", numeral).json["rows_used"] == rows


@pytest.mark.parametrize("extra", [0, 1, 2])
@pytest.mark.parametrize("separator, cell", [(" ", "{}"), (";", "{}"), ("|", "{}"), (",", '"{}"')])
def test_a_header_one_name_short_stands_over_row_names(minireg, separator, cell, extra):
    header = saved(separator, cell=cell, rows=[[*"uv"[:extra], "x", "y"]])
    rows = saved(separator, rows=[[f"r{x}", *["t"] * extra, x, 1 + 2 * x] for x in (1, 3, 4)])
    run = minireg.fit("\n\n" + header + rows, "--target", extra + 3)
    on_the_line(run, 3)
    assert run.json["terms"] == ["1", "x"] and "column 1 is row names" in run.err


@cases(
    "table, message",
    bare_commas=("x,y\na,1,3\nb,2,5\n", "Line 1 of t.csv has 2 names, but the rows have 3"),
    repeated_names=("x;y\na;1;3\na;2;5\n", "Line 1 of t.csv has 2 names, but the rows have 3"),
    two_short=("x;y\na;1;3;4\nb;2;5;7\n", "Line 1 of t.csv has 2 names, but the rows have 4"),
    text_last=("x,y,g\n0,1,3,u\n1,2,5,v\n2,4,9,u\n", "Line 1 of t.csv has 3 names, but the rows"),
    text_last_by_tabs=("x\ty\tg\n0\t1\t3\tu\n1\t2\t5\tv\n", "If they start with row names, put a"),
    the_first_of_two=("x,y\n1,3\n2\n3,7\n4,9,1\n5,11\n", "Line 3 of t.csv has 1 cell, but"),
    two_cells_short=("x,n,y\n1,a,3\n2\n3,b,7\n4,c,9\n", "Line 3 of t.csv has 1 cell, but"),
    a_gap_too_many=("x,y\n1,3\n2,5,NA\n3,7\n4,9\n", "Line 3 of t.csv has 3 cells"),
    a_word_too_many=("x,y\n1,3\n2,a,b\n3,7\n4,9\n", "Line 3 of t.csv has 3 cells"),
    a_nul=("x,y\n1,3\n\n\n2,\0\n3,7\n", "line 5 has a NUL"),
    a_nul_after_blank_lines=("\n\n\n\0", "line 4 has a NUL"),
    an_open_quote=('x,y\n1,3\n2,"5\n3,7\n', "A quote on line 3 is never closed"),
    a_swallowed_row=(
        'x,y,n\n1,3,a\n2,5,"b\n3,7,c\n4,9,d"\n6,13,e\n7,15,f\n',
        "A quote on line 3 of t.csv takes in line 4",
    ),
    units_like_a_number=("x,y\n(1/s),m\n1,3\n2,5\n4,9\n", "line 2 of t.csv, starts a second"),
    rival_headers=("x,y\ny,x\n1,3\n2,5\n", "Line 1 or line 2 of t.csv may be the header"),
)
def test_a_fault_in_the_layout_is_placed(minireg, table, message):
    assert message in minireg.fit(table, "--target=y").refusal


@pytest.mark.parametrize(
    "second, are_rivals", [("y,,,", False), ("y,s,,", False), ("y,s,m,", True)]
)
def test_a_rival_header_has_words_in_most_columns(minireg, second, are_rivals):
    table = f"x,y,u,v\n{second}\n" + FOUR.replace("\n", ",0,0\n")
    run = minireg.fit(table, "--target=y", "--features=1")
    if are_rivals:
        assert "For the first, add --skip 2; for the second, add --skip 1." in run.refusal
    else:
        on_the_line(run, 4)


@cases(
    "table, notices",
    nothing=("# a note\nx,y\n\n" + FOUR + ",\n", []),
    a_wrapped_heading=('"x\nin\n(m2)",y\n' + FOUR, []),
    a_title=("Flats\n---\nx,y\n" + FOUR, ["line 1 of t.csv, above the data"]),
    units=("x,y\ns,m\n" + FOUR, ["line 2 of t.csv, above the data"]),
    names_in_a_comment=("\n\n# x1,y\n" + FOUR, []),
    a_comment=("x,y\n1,3\n# 2 more\n3,7\n4,9\n6,13", ["line 3 of t.csv, as comments"]),
    a_last_comment=("x,y\n" + FOUR + "#2,50", ["line 6 of t.csv, as comments"]),
    header_second=("x,y\n1,3\nx,y\n3,7\n4,9\n6,13", ["line 3 of t.csv, as the header again"]),
    header_late=("x,y\n1,3\n3,7\n4,9\nx,y\n6,13", ["line 5 of t.csv, as the header again"]),
    header_last=("x,y\n" + FOUR + "x,y", ["line 6 of t.csv, below the data"]),
    a_long_cell=(
        'x,y,n\n1,3,"a\nb\nc 2"\n3,7,d\n4,9,"e\nf 5"\n6,13,g',
        ["lines 4, 7 of t.csv, as the rest of a quoted cell"],
    ),
    a_long_cell_of_another_width=(
        'x,y,n\n1,3,"a\n1,2\n1,2,3,4\nb,2,c"\n3,7,d\n4,9,e\n6,13,g',
        ["lines 3 to 5 of t.csv, as the rest of a quoted cell"],
    ),
    a_footnote=("x,y\n" + FOUR + "Slope,2", ["line 6 of t.csv, below the data"]),
    two_footnotes=(
        "x,y\n" + FOUR + "1) dry\n2) wet,cold,dark",
        ["lines 6, 7 of t.csv, below the data"],
    ),
    after_a_gap=(
        "n,x,y\n" + line_of([1, 3, 4, 6], "a,") + "\nby,me,2",
        ["line 7 of t.csv, below the data"],
    ),
    a_lone_label=(
        "n,x,y\n" + line_of([1, 3, 4, 6], "a,") + "end,,",
        ["line 6 of t.csv, below the data"],
    ),
    short_words=(
        "n,x,y\n" + line_of([1, 3, 4, 6], "a,") + "by,me",
        ["line 6 of t.csv, below the data"],
    ),
    the_same_twice=("x,y\n" + FOUR + "end\nend", ["lines 6, 7 of t.csv, below the data"]),
)
def test_a_notice_says_why_each_line_was_skipped(minireg, table, notices):
    run = minireg.fit(table, "--target=y")
    on_the_line(run, 4)
    assert re.findall(r"Skipped (.*)\.\n", run.err) == notices


@cases(
    "table, line",
    a_slip=("x,y\n" + FOUR + "7o,15", 6),
    a_word_twice=("x,y\n" + FOUR + "low,1\nlow,2", 6),
    a_word_three_times=("y,x\n" + FOUR + "7,low\n8,low\n9,low", 6),
    a_word_twice_in_column_2=("n,x,y\n" + line_of([1, 3, 4, 6], "a,") + ",low,1\n,low,2", 6),
    no_gap=("n,x,y\n" + line_of([1, 3, 4, 6], "a,") + "by,me,2\n\n", 6),
    a_gap_further_up=("n,x,y\n" + line_of([1, 3, 4], "a,") + "\na,6,13\nby,me,2", 7),
    words_throughout=("n,x,y\n" + line_of([1, 3, 4, 6], "a,") + "by,me,too", 6),
)
def test_a_bad_last_row_is_no_footnote(minireg, table, line):
    assert f"line {line} of t.csv" in minireg.fit(table, "--target=y", "--features=x").refusal


@cases(
    "rows, lines",
    a_remark=("1,3,a\n3,7,b,odd\n4,9,c\n6,13,d", "line 3"),
    a_remark_and_a_number=("1,3,a\n3,7,b,odd,5\n4,9,c\n6,13,d", "line 3"),
    absent_text=("1,3,a\n3,7\n4,9,c\n6,13,d", "line 3"),
    padding=("1,3,a\n3,7,b,, \n4,9,c\n6,13,d", ""),
)
def test_a_row_of_another_length_is_safe_if_its_numbers_are_in_place(minireg, rows, lines):
    run = minireg.fit("x,y,n\n" + rows, "--target=y", "--features=x")
    on_the_line(run, 4)
    assert f"The cells on {lines} of t.csv do not number 3" in run.err if lines else not run.err


def test_rows_of_gaps_at_either_end_are_counted_as_rows(minireg):
    run = minireg.fit(f"x,y\nNA,NA\n{FOUR}NA,NA\n", "--target=y")
    assert "Left out 2 rows with a missing cell in x, y: lines 2, 7 of" in run.err


@cases(
    "words, message",
    zero=("--target=0", "There is no column '0'"),
    past_the_last=("--target=4", "The columns are area, rooms, price."),
    part_of_a_name=("--target=ic", "Did you mean 'price'?"),
    nothing_like_it=("--target=zzz", "in t.csv. The columns"),
    none=("", "Name the column to predict"),
    twice=("--target=price --features area AREA", "Column area is named twice"),
    as_target_too=("--target=price --features price", "Column price is named twice"),
    an_encoding=("--target=price --encoding=klingon", "--encoding klingon is unknown"),
    past_the_end=("--target=price --skip=7", "Line 7 of t.csv is not a row: the file ends"),
    the_header=("--target=price --keep=1", "Line 1 of t.csv is not a row. Take it out"),
)
def test_an_option_that_names_nothing_is_refused(minireg, words, message):
    assert message in minireg.fit(CLEAN.strip(), *words.split()).refusal


@pytest.mark.parametrize("lines, named", [("6", "line 6"), ("5-99", "lines 5, 6")])
def test_lines_are_skipped_up_to_the_last(minireg, lines, named):
    for table in "x,y\n" + FOUR + "9,9", "\nx,y\n1,3\n3,7\n4,9\n9,9":
        run = minireg.fit(table, "--target=y", "--skip", lines)
        assert f"Skipped {named} of t.csv, as asked" in run.err
        assert run.json["coefficients"] == [1, 2]


@pytest.mark.parametrize(
    "header, target, notice",
    [
        (
            "3,b,c,d",
            "3",
            "name of column 1. For column number 3, give its name, as in --target 'c'",
        ),
        (
            "a,b,c,1",
            "1",
            "name of column 4. For column number 1, give its name, as in --target 'a'",
        ),
        (
            "a,b,c,2",
            "2",
            "name of column 4. For column number 2, give its name, as in --target 'b'",
        ),
        ("a,b,3,d", "3", ""),
        ("a,b,c,4", "4", ""),
        ("a,Y,y,d", "y", ""),
        ("a,Y,y,d", "Y", ""),
    ],
)
def test_the_very_name_wins_over_a_number_or_another_case(minireg, header, target, notice):
    run = minireg.fit(header + "\n1,2,3,4\n3,4,5,6\n", "--target", target, "--degree=0")
    assert run.json["coefficients"] == [header.split(",").index(target) + 2]
    assert notice in run.err if notice else not run.err


def test_columns_without_names_go_by_number(minireg):
    assert "from 1 to 2. If the first line" in minireg.fit(FOUR, "--target=y").refusal


def test_an_example_is_named_from_a_list(minireg):
    refusal = minireg("fit", "example:iris", "--target=y").refusal
    assert "The examples are elnino, engel, stackloss." in refusal
    assert minireg("fit", "example:stackloss", "--target=loss", "--json").json["rows_used"] == 21


@cases(
    "table",
    framed="| x | y |\n|---|---|\n| 1 | 3 |\n| 3 | 7 |\n| 4 | 9 |\n| 6 | 13 |\n",
    tabs_among_spaces='"x" "y"\n"1"\t3\n3 7\n4  9\n6 13\n',
    typographic_dittos="x,y\n1,3\n〃,〃\n4,9\n'',9\n",
    commas_in_text="n;x;y\na, b;1;3\nc, d;3;7\ne, f;4;9\ng, h;6;13\n",
    commas_and_spaces="x, y\n1, 3\n3, 7\n4, 9\n6, 13\n",
    tags_among_spaces="n x y\n#1 1 3\n#2 3 7\n#3\n#4 4 9\n#5 6 13\n",
    tags_among_pipes="n|x|y\n#1|1|3\n#2|3|7\n#3 is lost\n#4|4|9\n#5|6|13\n",
    tags_among_tabs="n\tx\ty\n#1\t1\t3\n#2\t3\t7\n#3 is lost\n#4\t4\t9\n#5\t6\t13\n",
    a_tag_with_a_remark="n,x,y\n#1,1,3,odd\n#2,3,7\n#4,4,9\n#5,6,13\n",
    a_tag_without_its_numbers="n,x,y\n#1,1,3\n#2,3,7\n#3,was,lost\n#4,4,9\n#5,6,13\n",
    a_short_tag="n,x,y,m\n#1,1,3,a\n#2,3,7,b\n#3,5,5\n#4,4,9,c\n#5,6,13,d\n",
    a_numbered_row_commented_out="id,x,y\n1,1,3\n2,3,7\n#3,5,5\n4,4,9\n5,6,13\n",
    a_tag_in_quotes='id,x,y\n1,1,3\n2,3,7\n"#3",4,9\n5,6,13\n',
    a_long_preamble="# note\n" * 1990 + "x,y\n" + FOUR,
)
def test_lines_are_split_into_the_cells_that_were_meant(minireg, table):
    on_the_line(minireg.fit(table, "--target=y", "--features=x"), 4)


def test_rows_past_those_that_decide_the_layout_are_read_alike(minireg):
    table = "x,y\n" + line_of(range(250)) + "#3,50\n7,M\n" + line_of(range(250, 300))
    on_the_line(minireg.fit(table, "--target=y", "--missing=M"), 300)


@pytest.mark.parametrize(
    "table", ["1,5 200\n", "1,5 200\n2,5 310\n", "1,5 200\n2,5 310\n3,5 470\n"]
)
def test_two_separators_that_both_leave_numbers_are_in_doubt(minireg, table):
    refusal = minireg.fit(table, "--target=2").refusal
    assert "--separator comma" in refusal and "--separator space" in refusal


def test_a_header_settles_the_separator(minireg):
    assert minireg.fit("u v\n1,5 200\n2,5 310\n", "--target=2").json["coefficients"] == [35, 110]


def test_a_separator_settles_which_table_is_meant(minireg):
    for separator, line in ("space", [35, 110]), ("comma", [5090, 110]):
        run = minireg.fit("1,5 200\n2,5 310\n", "--target=2", "--separator", separator)
        assert run.json["coefficients"] == line


def test_a_header_of_numbers_again_on_the_last_line(minireg):
    on_the_line(minireg.fit("2019,2020\n1,3\n2,5\n4,9\n2019,2020", "--target=2020", "--header"), 3)


@pytest.mark.parametrize("exact", [[], ["--exact"]])
@cases(
    "tail, is_data",
    slope_and_errors=("0.476,10.857\n0.458,2.311\n", False),
    means_and_deviations=("4.5,13\n2.45,2.93\n", False),
    one_column_has_one=("8.25,13.5\n", True),
)
def test_below_noisy_rows_results_show_by_their_decimals(minireg, tail, is_data, exact):
    table = "x,y\n1,12\n2,9\n3,15\n4,11\n5,17\n6,10\n7,16\n8,14\n,\n" + tail
    run = minireg.fit(table, "--target=y", *exact)
    assert run.code == 0 if is_data else "add --skip 11" in run.refusal
