"""What a page holds: the terminal's own numbers, and pictures that do not mislead."""

import html as markup
import itertools
import math
import random
import re
from datetime import datetime, timedelta
from fractions import Fraction

import pytest

from minireg import fit
from minireg.tools import plot

from ..support import cases, reference


def page(minireg, table, *flags):
    assert minireg.fit(table, *flags, "--html", "page.html").json
    with open("page.html", encoding="utf-8") as file:
        return file.read()


def ticks(svg):
    """The labels along the bottom of the first chart, and how far into the plot each stands."""
    chart = svg.split('role="img"')[1]
    found = re.findall(r'<text x="([\d.]+)" y="[\d.]+" font-size="11">(.*?)<', chart)
    left = float(re.search(r'<svg x="(\d+)"', chart)[1])
    return {label: float(x) - left for x, label in found}


def highest_dots(svg):
    """How far into the first chart's plot they stand."""
    dots = re.findall(r"M([\d.]+\.\d),([\d.]+)h0", svg.split('role="img"')[1])
    top = min(float(y) for _, y in dots)
    return sorted({float(x) for x, y in dots if float(y) == top})


def test_degrees_that_cannot_be_told_apart_are_about_as_good(minireg):
    html = page(minireg, "".join(f"{x},{x * x / 10}\n" for x in range(30)), "--target", 2)
    assert "M = 4: about as good" in html and "M = 1: underfits" in html and "overfits" not in html


def test_several_inputs_show_their_error_curve(minireg):
    table = "".join(f"{i % 7},{i % 5},{i % 7 * (i % 5)}\n" for i in range(35))
    assert "Error against degree" in page(minireg, table, "--target", 3, "--degree", "auto")


def squares(svg):
    """In the first chart, each square's place and its opacity, and the words of the key."""
    chart = svg.split('role="img"')[1]
    shades = re.findall(r'd="M(\d\d+),\d+h0"[^>]*opacity="([\d.]+)"', chart)
    return shades, re.findall(r'text-anchor="start">(.*?)<', chart)


def test_a_crowd_is_dark_and_a_lone_row_is_ringed():
    x = [0] * 1400 + [0.5] * 600 + [1]
    svg = plot(fit(x, x), x, x).svg
    shades, key = squares(svg)
    assert shades == [("298", "0.22"), ("158", "0.55"), ("14", "1.00")]  # 600 is in the 4th eighth
    assert key == ["1–175 rows", "1226+", "alone", "fit"]
    assert re.search(r'class="alone" d="M298,\d+m[^M]*" fill', svg)


@cases("option, light, heavy", weights=("sample_weight", 1, 100), error_bars=("sigma", 10, 1))
def test_shading_goes_with_the_weights(option, light, heavy):
    x, weights = [0] * 1400 + [1] * 600, {option: [light] * 1400 + [heavy] * 600}
    shades, key = squares(plot(fit(x, x, **weights), x, x, **weights).svg)
    assert shades == [("14", "0.22"), ("298", "1.00")] and key[:2] == ["light", "heavy"]


@cases("heaviest, key", near=(40, "area ∝ weight"), far=(4000, "bigger is heavier"))
def test_unequal_weights_get_unequal_dots_and_the_key_is_true(heaviest, key):
    x, weights = range(4), [1, 2, 5, heaviest]
    chart = plot(fit(x, x), x, x, sample_weight=weights).svg.split('role="img"')[1]
    widths = list(map(float, re.findall(r'M[\d.]+\.\d,[\d.]+h0"[^>]*width="([\d.]+)"', chart)))
    assert key in chart and widths == sorted(set(widths)) and len(widths) == 4
    areas = [(width / widths[0]) ** 2 for width in widths]
    assert (areas == pytest.approx(weights, rel=0.05)) == (heaviest == 40)


def test_where_two_settings_vary_no_model_is_said_to_underfit_or_overfit(minireg):
    table = reference("tables/curvefitting_columns.csv").read_text()
    html = page(minireg, table, "--target=2", "--degree=auto", "--ridge=auto")
    assert "M = 9, λ = 0.1: worse on new rows" in html
    assert "underfits" not in html and "overfits" not in html
    assert html.count('class="marked"') == 1 and '<tr class="marked"><td>3 ← chosen' in html


def test_more_ridge_than_the_winners_underfits_and_less_overfits(minireg):
    table = reference("tables/curvefitting_columns.csv").read_text()
    html = page(minireg, table, "--target=2", "--degree=9", "--ridge=auto")
    verdicts = dict(re.findall(r"<strong>λ = (\S+): ([a-z ]+)", html))
    [best] = [float(ridge) for ridge, verdict in verdicts.items() if verdict == "chosen"]
    assert {"underfits", "overfits"} <= set(verdicts.values())
    for ridge, verdict in verdicts.items():
        assert verdict != ("overfits" if float(ridge) > best else "underfits")


def test_degree_0_does_not_flatten_the_other_errors(minireg):
    table = "".join(f"{x},{x + x % 3}\n" for x in range(30))
    html = page(minireg, table, "--target=2", "--degree=auto", "--max-degree=3")
    chart = html[html.index('aria-label="Error against degree"') :].split("<svg ")[0]
    heights = list(map(float, re.findall('text-anchor="end">(.*?)<', chart)))
    assert "0 is off the top" in chart and max(heights) < 2  # a constant's is about 77


def test_a_page_has_a_files_name_and_not_its_folder(minireg, tmp_path):
    for name in ("t.csv", "new.csv"):
        (tmp_path / name).write_text("x,y\nNA,1\n1,3\n2,5\n4,8\n")
    flags = "--target=y", "--predict", tmp_path / "new.csv", "--html=page.html"
    assert str(tmp_path) in minireg("fit", tmp_path / "t.csv", *flags).err
    text = plain((tmp_path / "page.html").read_text("utf-8"))
    assert "of t.csv" in text and "of new.csv" in text and tmp_path.name not in text


def test_the_demos_sums_add_up_and_its_largest_coefficient_grows(minireg, tmp_path):
    assert minireg("demo", "--html=page.html").code == 0
    html = (tmp_path / "page.html").read_text("utf-8")
    sums = re.findall(
        r"bias² (\S+) \+ variance (\S+) \+ noise (\S+) = expected error (\S+)", plain(html)
    )
    assert len(sums) == 20 and all(sum(map(Fraction, s[:3])) == Fraction(s[3]) for s in sums)
    tables = [re.findall(r"<td>(-?[\d.]+)<", table) for table in html.split("<table>")[1:11]]
    largest = [max(abs(float(b)) for b in table) for table in tables]
    assert largest[9] > largest[8] > 100_000
    bias = re.findall(
        r'd="M([^"]*)" fill="none" stroke="#d55e00" stroke-width="2" stroke-dasharray="6 3"', html
    )
    heights = [float(y) for line in bias for y in re.findall(r",([\d.]+)", line)]
    assert len(heights) >= 20 and max(heights) < 216


def test_many_seasons_are_folded_and_dates_get_date_ticks(minireg):
    table = "".join(f"{1950 + i // 12}-{i % 12 + 1:02},{i % 12}\n" for i in range(600))
    html = page(minireg, table, "--target", 2, "--fourier", 1, "--period", 1)
    first = re.search('<div class="charts">(.*?)</div>', html, re.S)[1]
    assert first.count('role="img"') == 1 and ">month of the year<" in first and ">Jul<" in first
    assert (
        ">1960<" in html
        and ">year (column col1)<" in html
        and ">2000<" in html
        and "M is the degree of the trend" in html
    )


@cases(
    "cells, flags, tick, label",
    months=(["2024-01-20", "2024-03-01", "2024-06-10"], [], "Mar 2024", "t"),
    hours=(
        ["2024-03-01 00:30", "2024-03-01 02:00", "2024-03-01 04:00"],
        ["--time-unit=hours"],
        "02:00",
        "t, from 2024-03-01",
    ),
)
def test_a_date_tick_stands_at_its_date(minireg, cells, flags, tick, label):
    html = page(minireg, "t,y\n{},0\n{},1\n{},0\n".format(*cells), "--target=y", *flags)
    assert highest_dots(html) == pytest.approx([ticks(html)[tick]], abs=0.11)
    assert f">{label}<" in html


def test_the_measured_variance_of_a_mean_is_that_of_theory(minireg, tmp_path):
    assert minireg("demo", "--html=page.html").code == 0
    text = plain((tmp_path / "page.html").read_text("utf-8"))
    variance = dict(re.findall(r"([Mλ] = \S+) bias² \S+ \+ variance (\S+)", text))
    assert float(variance["M = 0"]) == pytest.approx(0.25**2 / 10, rel=0.3)  # 2 deviations
    assert float(variance["λ = 0.001"]) < float(variance["M = 9"]) / 2


def test_the_page_stays_small(minireg, tmp_path):
    rng = random.Random(0)
    rows = "".join(f"{i},{math.sin(i / 4e3) + rng.random():.3f}\n" for i in range(20_000))
    assert minireg.fit(rows, "--target", 2, "--holdout", 0.2, "--html", "page.html").json
    assert (tmp_path / "page.html").stat().st_size < 100_000  # 5 bytes a row


@pytest.mark.parametrize(
    ("table", "flags"),
    [
        ("1,5\n", "--degree 0"),
        ("1,5\n2,5\n3,5\n", "--solver gd --steps 0"),
        ("1,0\n2,0\n3,0\n", "--solver gd"),
        ("1,2\n2,4\n3,6\n4,8\n", "--exact --degree auto"),
        ("1e-90,2e90\n2e-90,4e90\n3e-90,7e90\n", "--no-intercept"),
        ("1,2\n2,4\n3,7\n", "--degree 2"),
    ],
)
def test_awkward_data_is_drawn(minireg, tmp_path, table, flags):
    assert minireg.fit(table, "--target", 2, *flags.split(), "--html", "page.html").json
    assert not re.search(r"\b(nan|inf)\b", (tmp_path / "page.html").read_text("utf-8"))


@pytest.mark.parametrize(
    ("low", "high", "labels", "name"),
    [
        (0, 0.9, "0 0.2 0.4 0.6 0.8", "x"),
        (0, 1.6e6, "0 500000 1000000 1500000", "x"),
        (0, 1.6e7, "0 5e6 1e7 1.5e7", "x"),
        (1.7e9, 1.7e9 + 40, "0 10 20 30 40", "x − 1.7e9"),
    ],
)
def test_ticks(low, high, labels, name):
    svg = plot(fit([low, high], [0, 1]), [low, high], [0, 1]).svg
    assert list(ticks(svg)) == labels.split() and f">{name}<" in svg


def test_degrees_have_whole_ticks_and_errors_have_powers_of_ten(minireg):
    table = "".join(f"{x},{x * x / 10 + x % 2 / 4}\n" for x in range(11))
    html = page(minireg, table, "--target=2", "--degree=auto", "--max-degree=2")
    chart = html[html.index('role="img" aria-label="Error against degree"') :]
    assert list(ticks(chart)) == ["0", "1", "2"]
    assert re.findall('text-anchor="end">(.*?)<', chart)[-3:] == ["0.1", "1", "10"]


@cases("period, hour, tick", day=(24, 6, "6"), week=(168, 72, "Mon"), other=(36, 6, None))
def test_a_period_is_folded_onto_the_clock_or_the_week(minireg, period, hour, tick):
    """The rows start at 03:00 on Friday 1 March, and y is 1 at that hour from its midnight."""
    start, hours = datetime(2024, 3, 1), [3, *range(6, 26 * period, 6)]
    table = "".join(f"{start + timedelta(hours=h)},{int(h % period == hour)}\n" for h in hours)
    flags = "--target=2", "--fourier=1", f"--period={period}", "--time-unit=hours"
    html = page(minireg, table, *flags)
    if tick:
        assert highest_dots(html) == pytest.approx([ticks(html)[tick]], abs=0.11)
    else:
        assert "within a period of 36" in html


WEIGHTED = "x,y,w,s\n1,4,100,1\n2,3,400,2\n3,8,100,1\n4,9,0,2\n"


def test_weights_are_shown_and_the_band_is_for_a_typical_one(minireg):
    """b = (0, 2), so the residuals 2, −1, 2 are 2, −2, 2 at weight 100, and s = √1200."""
    html = page(minireg, WEIGHTED, "--target=y", "--features=x", "--weights=w", "--stats")
    drawn, residuals = html.split('role="img"')[1:3]
    assert "median weight, 100" in plain(html) and "√(weight / 100)" in residuals
    assert re.findall(r'(?:M[\d.,]+h0)+"[^>]*width="([\d.]+)"', drawn)[-2:] == ["6", "11.9"]
    assert re.findall(r",([\d.]+)h0", residuals)[-3:] == ["9.8", "206.2", "9.8"]
    assert ">50<" in drawn and ">500<" not in drawn  # 12.7·s·√(1/100 + h), and not √(1 + h)


def test_error_bars_are_drawn(minireg):
    html = page(minireg, WEIGHTED, "--target=y", "--features=x", "--sigma=s")
    bars = re.search('class="bars" d="(.*?)"', html)[1]
    sizes = [float(a) - float(b) for a, b in re.findall(r",([\d.]+) [\d.]+,([\d.]+)", bars)]
    assert [size / sizes[0] for size in sizes] == pytest.approx([1, 2, 1, 2], abs=0.02)


def plain(html):
    html = re.sub(r"</?span[^>]*>|<wbr>|<svg.*?</svg>\s*</svg>", "", html, flags=re.S)
    return " ".join(markup.unescape(re.sub("<[^>]*>", " ", html)).split())


def numbers(text):
    return re.findall(r"(?<![\w.^])\d[\d.]*\d(?:e[-+]\d+)?", text)


SINE = "".join(
    f"{k / 9:.3f},{math.sin(k * 0.7) + k * k % 7 / 9:.3f},{k % 3 + 1}\n" for k in range(11)
)
MIXES = list(
    itertools.product(
        ["--degree auto --max-degree 8", "--degree 7", "--degree 1 --fourier 1 --period 0.9"],
        ["--ridge auto", "--ridge 0.01", "--stats"],
        ["--folds 4 --seed 3", "--holdout 0.25 --weights 3", "--folds 6 --no-intercept --no-scale"],
    )
)


@pytest.mark.sweep
@pytest.mark.parametrize("mix", random.Random(1).sample(MIXES, 14), ids=" ".join)
def test_the_page_has_the_terminals_numbers(minireg, tmp_path, mix):
    flags = ["--target=2", "--features=1", *" ".join(mix).split()]
    result = minireg.fit(SINE, *flags).json
    out = minireg("fit", "t.csv", *flags, "--html=page.html").out
    text = plain((tmp_path / "page.html").read_text("utf-8"))
    assert set(numbers(out.replace(" left out. ", "\0").split("\0")[0])) <= set(numbers(text))
    assert set(numbers(out[out.index(result["equation"]) :])) <= set(numbers(text))
    for row in result["validation"]:  # under the slider too
        key = f"M = {row['degree']}" if "degree" in row else f"λ = {row['ridge']:g}"
        own = f", λ = {row['ridge']:g}" if len(row) == 4 else ""
        errors = f"MSE: training {row['training_mse']:g}, validation {row['validation_mse']:g}."
        assert re.search(rf"{key}{own}: [a-z ]+{re.escape(errors)}", text)
    assert text.count(result["equation"]) >= 2 or "u = " in text
    if "auto" not in mix[0] and "ridge" in result:
        assert f"held at your fit's λ = {result['ridge']:g}" in text


@cases("command", demo=["demo"], fit=["fit", "example:engel", "--target=food"])
def test_a_page_never_overwrites_a_table(minireg, tmp_path, command):
    (tmp_path / "mine.csv").write_text("x,y\n")
    assert "would overwrite" in minireg(*command, "--html=mine.csv").refusal
    assert (tmp_path / "mine.csv").read_text() == "x,y\n"


def test_a_p_value_is_never_printed_as_0(minireg, tmp_path):
    html = page(minireg, "".join(f"{x},{x + x % 2}\n" for x in range(400)), "--target=2", "--stats")
    for text in (plain(html), minireg("fit", "t.csv", "--target=2", "--stats").out):
        assert text.count("< 1e-300") == 2 and "p < 1e-300" in text


def test_hours_in_a_zone_are_drawn_in_utc_and_say_so(minireg):
    table = "".join(
        f"2024-03-{1 + i // 8:02}T{i % 8 * 3:02}:00+02:00,{i % 8}\n" for i in range(240)
    )
    html = page(minireg, table, "--target=2", "--fourier=1", "--period=1", "--time-unit=days")
    assert ">hour of the day (UTC)<" in html


def test_a_lower_degree_than_the_winners_underfits_and_a_higher_one_overfits(minireg):
    table = reference("tables/Fish.csv").read_bytes()
    html = page(minireg, table, "--target=2", "--features=5", "--degree=auto")
    for verdict in ("1: underfits", "7: chosen", "9: overfits"):
        assert f"M = {verdict}" in html


def test_the_demos_page_explains_itself(minireg, tmp_path):
    minireg("demo", "--html", "p.html")
    text = re.sub("<.*?>", "", (tmp_path / "p.html").read_text("utf-8"))
    for words in (
        "Ridge adds a penalty",
        "least at M = 3",
        "mean of the squared misses",
        "follows the noise",
        "are huge",
    ):
        assert text.count(words) == 1


@pytest.mark.parametrize(("rows", "is_thin"), [(12, False), (6000, True)])
def test_bands_lie_over_the_dots_and_are_explained(minireg, tmp_path, rows, is_thin):
    table = "x,y\n" + "".join(f"{k % 97},{k % 97 + k * k % 23}\n" for k in range(rows))
    minireg.fit(table, "--target=y", "--stats", "--html=p.html")
    html = (tmp_path / "p.html").read_text("utf-8")
    marks = html[html.index('<svg x="') : html.index("</svg>")]
    assert marks.rindex("stroke-linecap") < marks.index('class="band"')
    assert "The pale band" in html and ("too thin to see" in html) == is_thin
    assert "At any one x" in html and "only if the model has the right form" in html
    assert "true curve" not in html


def test_three_outliers_in_one_spot_are_ringed(minireg, tmp_path):
    table = "x,y\n" + "".join(f"{k % 50},{k % 7}\n" for k in range(2000))
    for extra, is_ringed in ("", False), ("25,60\n" * 3, True):
        minireg.fit(table + extra, "--target=y", "--html=p.html")
        assert ('class="alone"' in (tmp_path / "p.html").read_text("utf-8")) == is_ringed


def test_the_other_degrees_do_not_claim_to_come_from_descent(minireg, tmp_path):
    table = "x,y\n" + "".join(f"{k},{k * k % 7}\n" for k in range(12))
    for solver in ("gd", "normal"):
        minireg.fit(table, "--target=y", "--solver", solver, "--html=p.html")
        assert ("solved exactly" in (tmp_path / "p.html").read_text("utf-8")) == (solver == "gd")


def test_a_clock_past_midnight_has_the_ticks_of_a_clock(minireg, tmp_path):
    table = "t,y\n22:00,1\n23:30,2\n1:00,4\n4:00,5\n"
    minireg.fit(table, "--target=y", "--clock=log", "--html=p.html")
    html = (tmp_path / "p.html").read_text("utf-8")
    assert all(f">{tick}</text>" in html for tick in ("22:00", "00:00", "02:00", "t"))


def test_the_page_says_where_its_standard_error_comes_from(minireg, tmp_path):
    for flags, words in [([], "is 6777, as measured"), (["--holdout=0.2"], "noise is normal")]:
        minireg("fit", "example:engel", "--target=food", "--degree=auto", "--html=p.html", *flags)
        assert words in plain((tmp_path / "p.html").read_text("utf-8"))


def test_a_dot_shows_how_many_rows_it_holds():
    x = [1] * 36 + [2] * 16 + [3]
    chart = plot(fit(x, x), x, x).svg.split('role="img"')[1]
    widths = re.findall(r'M[\d.]+\.\d,[\d.]+h0"[^>]*width="([\d.]+)"', chart)
    assert widths == ["18", "12", "3"] and "bigger is more rows" in chart
    assert re.findall(r'class="count"[^>]*>(\d+)<', chart) == ["36", "16"]


def test_the_weights_of_rows_at_one_point_add_up():
    x, weights = [1, 1, 1, 1, 2], [1, 1, 1, 1, 1]
    chart = plot(fit(x, x), x, x, sample_weight=weights).svg.split('role="img"')[1]
    four, one = map(float, re.findall(r'M[\d.]+\.\d,[\d.]+h0"[^>]*width="([\d.]+)"', chart))
    assert four / one == pytest.approx(2, rel=0.02)
