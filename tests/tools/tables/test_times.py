"""Dates and clocks."""

import pytest

from ...support import cases
from .examples import SHIFTS, on_the_line


def test_months_are_decimal_years(minireg):
    rows = "".join(f"{y}-{m:02},{t}\n" for y in (2001, 2002) for m, t in [(1, 7), (4, 8), (7, 3)])
    result = minireg.fit("month,t\n" + rows, "--target", "t", "--fourier", 1, "--period", 1)
    assert result.json["coefficients"] == pytest.approx([5, 3, 2])


LOG = "Date,Time,Stamp,T\n" + "".join(
    f"2024-03-0{day},{hour:02}:00,2024-03-0{day} {hour:02}:30,{24 * (day - 1) + hour}\n"
    for day, hour in [(1, 6), (1, 18), (2, 6), (2, 18), (3, 7)]
)


@pytest.mark.parametrize("formula", ["Date+Time", "-Time-(Date+1)", "log(Time+Date)"])
def test_hours_are_not_added_to_years(minireg, formula):
    words = "--target", "T", f"--features={formula}"
    assert "--time-unit hours" in minireg.fit(LOG, *words).refusal
    assert minireg.fit(LOG, *words, "--time-unit", "hours").code == 0


@pytest.mark.parametrize("formula", ["Date*Time", "Date+Time/8784", "Stamp-Date"])
def test_dates_and_times_may_meet_in_other_ways(minireg, formula):
    assert minireg.fit(LOG, "--target", "T", "--features", formula).code == 0


def test_a_date_plus_a_time_is_that_moment(minireg):
    words = "--features", "Date+Time", "--time-unit", "hours"
    assert minireg.fit(LOG, "--target", "T", *words).json["coefficients"] == [0, 1]
    late = minireg.fit(LOG, "--target", "Stamp-(Date+Time)", *words, "--degree", 0).json
    assert late["coefficients"] == [0.5]


def test_the_unit_of_a_date_goes_with_the_result(minireg):
    words = "--target", "T", "--features", "Date", "--time-unit", "days"
    assert minireg.fit(LOG, *words).json["units"] == {"Date": "days since 2024-03-01"}
    source = minireg("fit", "t.csv", *words, "--export", "c").out
    assert '// "Date" is in "days since 2024-03-01".' in source


@pytest.mark.parametrize(
    ("zone", "minutes"), [("+05:30", 30), ("+0545", 15), ("+05", 60), ("-03:30", 570)]
)
def test_the_minutes_of_a_zone_count(minireg, zone, minutes):
    """06:00 at +05:30 is 00:30 in UTC."""
    table = f"t,y\n2024-03-01T00:00Z,0\n2024-03-01T06:00{zone},{minutes}\n"
    assert minireg.fit(table, "--target=y", "--time-unit=minutes").json["coefficients"] == [0, 1]


@pytest.mark.parametrize("years", [(1969, 1970, 1968), (1998, 2003), (1967, 1969), (2038, 2039)])
def test_two_digit_years_are_one_run(minireg, years):
    table = "t,y\n" + "".join(f"1 Jan {year % 100:02},{year}\n" for year in years)
    assert minireg.fit(table, "--target=y", "--features=t").json["coefficients"] == [0, 1]


@cases(
    "name, cells, unit",
    tenths=("t", "00:59.5 01:00.5 01:02.5", "seconds"),
    headed=("t (m:ss)", "0:59 1:00 1:02", "seconds"),
    in_minutes=("time (min)", "0:59 1:00 1:02", "seconds"),
    in_seconds=("t_sec", "0:59 1:00 1:02", "seconds"),
    hours_and_minutes=("t (h:min)", "0:59 1:00 1:02", "minutes"),
    a_minimum=("time of min temp", "0:59 1:00 1:02", "minutes"),
    past_an_hour=("t", "59:59 1:00:00 1:00:02", "seconds"),
    hour_cut_off=("t", "59:59.0 00:00.0 00:02.0", "seconds"),
    with_hours=("t (hh:mm:ss)", "0:59 1:00:00 1:02:00", "minutes"),
    unpadded=("t", "16:8:59 16:9:0 16:9:2", "seconds"),
    midnight=("t", "23:59 00:00 00:02", "minutes"),
    packed_days=("t", "20231231 20240101 20240103", "days"),
    packed_years=("t", "199812 199912 200112", ""),
    packed_minutes=("t", "202312312359 202401010000 202401010002", "minutes"),
    packed_seconds=("t", "20231231T235959 20240101T000000 20240101T000002", "seconds"),
    school_years=("t", "1998/99 1999/00 2001/02", ""),
    named_years=("t", "Jan-98 Jan-99 Jan-01", ""),
)
def test_times_whose_meaning_is_clear(minireg, name, cells, unit):
    """The second is 1 after the first, and the third is 3 after it."""
    rows = [f"{cell},{y}\n" for cell, y in zip(cells.split(), (1, 3, 7))]
    for order in (rows, rows[::-1]):
        flags = ["--time-unit", unit] if unit else []
        run = minireg.fit(f"{name},y\n" + "".join(order), "--target=y", *flags)
        assert run.json["coefficients"][1] == pytest.approx(2) and run.json["r2"] == 1


@cases(
    "cells, unit, slopes",
    laps=("25:00 26:00 27:00", "minutes", {"--clock mm:ss": 1, "--clock hh:mm": 1 / 60}),
    days=("0:00 9:00 18:00 3:00", "hours", {"--clock log": 1 / 9, "--clock hh:mm": 1 / 21}),
    births=("1Jan55 1Jan56 1Jan57", "years", {"--first-year 1955": 1}),
    weeks=("Jan-05 Jan-06 Jan-07", "years", {"--dates my": 1, "--dates md --first-year": 365}),
)
def test_times_in_doubt_are_settled_either_way(minireg, cells, unit, slopes):
    table = "t,y\n" + "".join(f"{cell},{y}\n" for y, cell in enumerate(cells.split()))
    words = "--target=y", "--time-unit", unit
    for flags, slope in slopes.items():
        assert flags in minireg.fit(table, *words).refusal
        flags += " 2023" if flags.endswith("year") else ""
        assert minireg.fit(table, *words, *flags.split()).json["coefficients"][1] == pytest.approx(
            slope
        )


def test_a_period_of_years_can_be_insisted_on(minireg):
    table = "t,y\n" + "".join(f"{2000 + 3 * k}-01-01,{y}\n" for k, y in enumerate([6, 5, 4, 5, 6]))
    words = "--target=y", "--fourier=1", "--period=12"
    assert "Use --period 1," in minireg.fit(table, *words).refusal
    assert minireg.fit(table, *words, "--time-unit=years").json["r2"] == pytest.approx(1)


def test_a_night_shift_ends_on_the_next_day(minireg):
    shifts = "in,out,y\n9:00,17:00,17\n22:00,5:00,15\n23:30,23:00,48\n8:00,12:00,9\n"
    on_the_line(minireg.fit(shifts, "--target=y", "--features=out-in", "--clock=log"), 4)


@cases(
    "first, second, hours",
    iso=("2024-02-28T23:00Z", "2024-03-01T01:30:00.0+01:00", 25.5),
    dotted=("28.2.2024", "1.3.2024 6:00", 54),
    american=("2/28/24 11:00 PM", "3/1/24 12:15 am", 25.25),
    named=('"Wed, Feb 28, 2024"', "1st March 2024 9am", 57),
    spreadsheet=("28-Feb-24", "01-Mar-24", 48),
    months=("Feb 2024", "03/2024", 29 * 24),
    unix=("Wed Feb 28 23:00:00 UTC 2024", "Fri Mar  1 01:30:00 +0100 2024", 25.5),
    sas=("28FEB2024:23:00:00", "1Mar2024", 25),
    stopwatch=("99:30:00", "1000:00:00", 900.5),
    times_alone=("9:05", "2.35 p.m.", 5.5),
)
def test_dates_and_times_as_people_write_them(minireg, first, second, hours):
    run = minireg.fit(
        f"t;y\n{second};{hours}\n{first};0\n", "--target", "y", "--time-unit", "hours"
    )
    assert run.json["coefficients"] == [0, 1]


def timed(cells, hours):
    return "t,y\n" + "".join(f"{cell},{h}\n" for cell, h in zip(cells.split(), hours, strict=True))


@cases(
    "cells, hours, flag",
    noon=("11:00 12:00 1:00 3:00", [11, 12, 13, 15], ""),
    noon_newest_first=("2:00 1:00 12:00 11:00", [14, 13, 12, 11], ""),
    noon_as_a_log=("9:00 10:00 11:00 2:00 3:00", [9, 10, 11, 14, 15], "log"),
    lunch=("9:00 10:00 11:00 2:00 3:00", [9, 10, 11, 14, 15], "12h"),
    a_long_gap=("8:00 9:00 10:00 5:00", [8, 9, 10, 17], "12h"),
    the_next_morning=("14:00 15:00 17:00 8:00", [14, 15, 17, 32], "log"),
    two_mornings=("8:00 9:00 11:00 8:00 9:00", [8, 9, 11, 32, 33], "log"),
    two_days_as_written=("8:00 12:00 16:00 8:00 12:00", [8, 12, 16, 8, 12], "hh:mm"),
    three_days=("8:00 16:00 0:00 8:00 16:00 0:00", [8, 16, 24, 32, 40, 48], "log"),
    bedtimes=("23:00 1:00 22:00 0:30 21:00", [23, 25, 22, 24.5, 21], "log"),
    two_rows=("23:00 1:00", [23, 25], "log"),
    repeated=("22:00 22:00 23:00 23:00 0:30 0:30", [22, 22, 23, 23, 24.5, 24.5], ""),
    swapped_rows=("9:00 11:00 10:00 12:00 14:00", [9, 11, 10, 12, 14], ""),
    no_order=("8:00 2:00 9:00 1:00 7:00", [8, 2, 9, 1, 7], ""),
    three_in_no_order=("8:00 10:00 2:00", [8, 10, 2], ""),
    newest_first=("21:00 12:00 3:00", [21, 12, 3], ""),
)
def test_a_drop_in_a_log_is_explained_or_asked_about(minireg, cells, hours, flag):
    run = minireg.fit(timed(cells, hours), "--target=y")
    if flag:
        assert f"--clock {flag}" in run.refusal
        run = minireg.fit(timed(cells, hours), "--target=y", "--clock", flag)
    assert run.json["coefficients"] == [0, 1]


def test_a_day_shift_on_a_twelve_hour_clock(minireg):
    words = (
        "in,out,y\n9:00,5:00,17\n8:00,4:30,18\n10:00,6:00,17\n",
        "--target=y",
        "--features=out-in",
    )
    assert "--clock 12h" in minireg.fit(*words).refusal
    on_the_line(minireg.fit(*words, "--clock=12h"), 3)
    assert minireg.fit(*words, "--clock=hh:mm").json["coefficients"] == [25, 2]
    assert "--clock 12h" not in minireg.fit(SHIFTS, *words[1:], "--clock=12h").refusal


def test_numbers_that_spell_dates(minireg, tmp_path):
    table = timed("202311 202312 202401 202402", [0, 1, 2, 3])
    (tmp_path / "new.csv").write_text("t\n202403\n")
    run = minireg.fit(table, "--target=y", "--predict=new.csv")
    assert run.json["predictions"] == pytest.approx([4]) and "--dates none" in run.err
    assert "units" not in minireg.fit(table, "--target=y", "--dates=none").json
    assert "'202413' in column t" in minireg.fit(table + "202413,4\n", "--target=y").refusal
    two = timed("202312 202401", [0, 1])
    assert "units" not in minireg.fit(two, "--target=y").json
    assert minireg.fit(two, "--target=y", "--dates=ym").json["coefficients"][1] == pytest.approx(12)
