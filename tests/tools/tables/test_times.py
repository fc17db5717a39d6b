"""Dates and clocks."""

import pytest

from ...support import cases
from .examples import SHIFTS, on_the_line, side_by_side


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
    past_an_hour=("t", "59:59 1:00:00 1:00:02", "seconds"),
    with_hours=("t (hh:mm:ss)", "0:59 1:00:00 1:02:00", "minutes"),
    unpadded=("t", "16:8:59 16:9:0 16:9:2", "seconds"),
    packed_days=("TradeDate", "20231231 20240101 20240103", "days"),
    packed_years=("YYYYMM", "199812 199912 200112", ""),
    packed_minutes=("time", "202312312359 202401010000 202401010002", "minutes"),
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
    stopwatch=("0:00 0:30 1:00", "seconds", {"--clock mm:ss": 1 / 30, "--clock hh:mm": 1 / 1800}),
    minutes=("0:00 0:30 1:00", "minutes", {"--clock mm:ss": 2, "--clock hh:mm": 1 / 30}),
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
    noon=("11:00 12:00 1:00 3:00", [11, 12, 13, 15], "12h"),
    noon_newest_first=("2:00 1:00 12:00 11:00", [14, 13, 12, 11], "12h"),
    noon_as_a_log=("9:00 10:00 11:00 2:00 3:00", [9, 10, 11, 26, 27], "log"),
    lunch=("9:00 10:00 11:00 2:00 3:00", [9, 10, 11, 14, 15], "12h"),
    a_long_gap=("8:00 9:00 10:00 5:00", [8, 9, 10, 17], "12h"),
    the_next_morning=("14:00 15:00 17:00 8:00", [14, 15, 17, 32], "log"),
    two_mornings=("8:00 9:00 11:00 8:00 9:00", [8, 9, 11, 32, 33], "log"),
    two_days_as_written=("8:00 12:00 16:00 8:00 12:00", [8, 12, 16, 8, 12], "hh:mm"),
    three_days=("8:00 16:00 0:00 8:00 16:00 0:00", [8, 16, 24, 32, 40, 48], "log"),
    bedtimes=("23:00 1:00 22:00 0:30 21:00", [23, 25, 22, 24.5, 21], "log"),
    two_rows=("23:00 1:00", [23, 25], "log"),
    repeated=("22:00 22:00 23:00 23:00 0:30 0:30", [22, 22, 23, 23, 24.5, 24.5], "log"),
    race_times=("19:30 20:45 22:00 23:30 9:45", [19.5, 20.75, 22, 23.5, 9.75], "hh:mm"),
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
    run = minireg.fit(table, "--target=y", "--predict=new.csv", "--dates=ymd")
    assert run.json["predictions"] == pytest.approx([4])
    assert "units" not in minireg.fit(table, "--target=y", "--dates=none").json
    run = minireg.fit(table + "202413,4\n", "--target=y", "--dates=ym")
    assert "'202413' in column t" in run.refusal
    two = timed("202312 202401", [0, 1])
    assert "units" not in minireg.fit(two, "--target=y").json
    assert minireg.fit(two, "--target=y", "--dates=ym").json["coefficients"][1] == pytest.approx(12)


def is_read_as(minireg, cells, values, *words):
    run = minireg.fit(timed(cells, values), "--target=y", "--features=t", *words)
    assert run.json["coefficients"] == pytest.approx([0, 1], abs=1e-7)
    assert run.json["rmse"] < 1e-9 and run.json["rows_used"] == len(values)
    return run


def hours_in(cells):
    return [sum(int(n) / 60**k for k, n in enumerate(cell.split(":"))) for cell in cells.split()]


@cases(
    "cells",
    back_by_the_usual_step="9:00 10:00 11:00 10:00 11:00 12:00",
    back_by_six_hours="0:00 7:00 14:00 8:00 15:00 22:00",
    the_usual_step_is_the_median="13:00 13:10 15:00 17:00 16:00 19:00",
    two_rows_half_a_day_apart="20:00 8:00",
    one_step_each_way="15:00 16:00 13:00",
    two_drops_in_five_steps_on="13:00 14:00 15:00 13:00 14:00 15:00 13:00 14:00",
    half_a_day_is_no_huddle="20:00 8:00 21:00 7:00 22:00",
    past_a_day="22:00:00 23:00:00 24:00:01 1:00:00",
)
def test_times_that_need_no_turn_of_the_clock_stay_as_written(minireg, cells):
    assert "count on" not in is_read_as(minireg, cells, hours_in(cells)).err


def turned(cells, turns):
    return [hour + 24 * int(turn) for hour, turn in zip(hours_in(cells), turns, strict=True)]


@cases(
    "cells, turns",
    under_half_a_day_later=("18:00 19:00 20:00 7:59", "0001"),
    under_a_day_in_all=("6:00 14:00 22:00 5:59", "0001"),
    newest_first=("5:59 22:00 14:00 6:00", "1000"),
    midnight_as_24=("22:00 23:00 24:00 1:00", "0001"),
    at_the_first_step=("23:00 0:00 1:00 2:00", "0111"),
    a_second_apart=("23:59:58 23:59:59 0:00:00", "001"),
)
def test_times_count_on_past_midnight_only_when_told(minireg, cells, turns):
    assert "--clock log" in minireg.fit(timed(cells, turns), "--target=y").refusal
    assert "passes midnight" in is_read_as(minireg, cells, turned(cells, turns), "--clock=log").err


@cases(
    "cells, turns, line",
    back_by_over_the_usual_step=("13:00 14:00 15:00 13:59 15:00 16:00", "000111", 5),
    back_by_over_six_hours=("0:00 7:00 14:00 7:59 15:00 22:00", "000111", 5),
    the_usual_step_is_the_lower_median=("13:00 13:10 13:20 16:00 15:00", "00001", 6),
    two_rows=("20:01 8:00", "01", 3),
    half_a_day_later=("18:00 19:00 20:00 8:00", "0001", 5),
    a_whole_day=("6:00 14:00 22:00 6:00", "0001", 5),
    over_a_day=("6:00 14:00 22:00 7:00", "0001", 5),
    a_day_newest_first=("6:00 22:00 14:00 6:00", "1000", 3),
    over_a_day_newest_first=("7:00 22:00 14:00 6:00", "1000", 3),
    two_midnights=("8:00 16:00 0:00 8:00 16:00 0:00 7:00", "0011122", 4),
    two_steps_on=("14:00 15:00 16:00 13:00", "0001", 5),
    two_drops_in_six_steps_on=("13:00 14:00 15:00 " * 3, "000111222", 5),
    beside_a_swap=("21:00 22:00 21:30 23:00 0:00 1:00 2:00 3:00 4:00", "000011111", 6),
    a_huddle=("20:00 7:59 21:00 7:00 22:00", "01010", 3),
    a_huddle_from_the_morning=("1:00 23:00 2:00 22:00 0:30 21:00", "101010", 3),
    too_long_for_noon=("8:00 9:00 10:00 4:00", "0001", 5),
)
def test_any_other_drop_is_named_and_needs_a_flag(minireg, cells, turns, line):
    refusal = minireg.fit(timed(cells, range(len(turns))), "--target=y").refusal
    assert f"line {line} of t.csv, breaks the run" in refusal
    assert "--clock log if the clock passes midnight, or --clock hh:mm" in refusal
    is_read_as(minireg, cells, turned(cells, turns), "--clock=log")
    is_read_as(minireg, cells, hours_in(cells), "--clock=hh:mm")


@cases(
    "cells, may_be_noon",
    uneven=("10:00 11:00 12:00 1:30", True),
    twice=("10:00 11:00 12:00 1:00 5:00 9:00 1:00 2:00 3:00", True),
    an_hour_of_zero=("0:30 1:00 2:00 3:00 0:10", False),
    an_hour_of_13=("10:00 11:00 13:00 2:00", False),
)
def test_noon_is_offered_only_for_hours_from_1_to_12(minireg, cells, may_be_noon):
    refusal = minireg.fit(timed(cells, hours_in(cells)), "--target=y").refusal
    assert ("--clock 12h" in refusal) == may_be_noon


def test_a_stopwatch_that_drops_may_have_passed_the_hour(minireg):
    cells, minutes = "10:00.0 11:00.0 12:00.0 5:00.0", [10, 11, 12, 5]
    refusal = minireg.fit(timed(cells, minutes), "--target=y").refusal
    assert "the hour, or --clock mm:ss" in refusal and "12h" not in refusal
    is_read_as(minireg, cells, minutes, "--clock=mm:ss")


@pytest.mark.parametrize("dates", [["d"], ["d", "e"]])
def test_beside_a_date_a_time_that_drops_is_the_time_of_day(minireg, dates):
    days = dict.fromkeys(dates, "2024-03-01 2024-03-01 2024-03-01 2024-03-02")
    for flags, hours in ([], "8 10 16 9"), (["--clock=log"], "8 10 16 33"):
        table = side_by_side(**days, t="8:00 10:00 16:00 9:00", y=hours)
        run = minireg.fit(table, "--target=y", "--features=t", *flags)
        assert run.json["coefficients"] == [0, 1]
    one_night = side_by_side(**days, t="22:00 23:00 23:30 0:30", y=hours)
    assert "--clock log" in minireg.fit(one_night, "--target=y", "--features=t").refusal


@cases(
    "starts, ends, hours, flag, line",
    six_hours_early=("20:00 9:00 8:00", "14:00 17:00 9:00", "-6 8 1", "", 0),
    earlier_still=("9:00 20:15 8:00", "17:00 14:00 8:00", "8 17.75 0", "log", 3),
    all_early=("9:00 8:00 12:45", "5:00 3:00 11:45", "8 7 11", "12h", 3),
    all_but_one_early=("9:00 8:00 7:00", "8:30 7:00 7:00", "-0.5 -1 0", "", 0),
    a_start_at_13=("9:00 8:00 13:00", "8:30 7:45 12:15", "-0.5 -0.25 -0.75", "", 0),
    a_start_at_14=("9:00 8:00 14:00", "8:30 7:45 12:30", "-0.5 -0.25 -1.5", "", 0),
    an_end_at_0=("9:00 8:00 1:30", "8:30 7:45 0:45", "-0.5 -0.25 -0.75", "", 0),
    one_in_the_morning=("9:00 11:00 7:00", "11:00 3:00 7:00", "2 4 0", "12h", 3),
    stopwatches=("9:00.0 8:00.0 7:00.0", "5:00.0 3:00.0 6:00.0", "-4 -5 -1", "", 0),
)
def test_an_end_long_before_its_start_is_asked_about(minireg, starts, ends, hours, flag, line):
    words = side_by_side(a=starts, b=ends, y=hours), "--target=y", "--features=b-a"
    run = minireg.fit(*words)
    if flag:
        assert f"line {line} of t.csv, is earlier than a. Add --clock {flag}" in run.refusal
        run = minireg.fit(*words, "--clock", flag)
    assert run.json["coefficients"] == [0, 1]


@cases(
    "cells, values",
    days=("2023-03-15 2023-07-02T12:00 2024-07-02 2025-01-01", [2023.2, 2023.5, 2024.5, 2025]),
    months=("2023-01 2023/04 10/2023 Jul-2024", [2023, 2023.25, 2023.75, 2024.5]),
    named=("2023-Mar-15 Jul-2-2024 1-Jan-2025", [2023.2, 2024.5, 2025]),
    the_same_either_way=("01/01/2023 01/01/2024 01/01/2026", [2023, 2024, 2026]),
    halves=("12:30am 1am 11:30am 12:30PM 1pm 11:30pm", [0.5, 1, 11.5, 12.5, 13, 23.5]),
    seconds=("0:00:36 0:59:24 1:01:12 2:59:60", [0.01, 0.99, 1.02, 3]),
    tenths=("0:01.5 3:59.25 7:30", [0.025, 3.9875, 7.5]),
    an_hour_of_24=("1:00 24:30", [1, 24.5]),
    hours_beside_minutes=("25:30 59:00 1:02:30", [25.5, 59, 62.5]),
    a_month_of_year_00=("Jan-00 Apr-01", [2000, 2001.25]),
    a_month_of_year_32=("Jan-31 Apr-32", [2031, 2032.25]),
    no_spans_of_years=("2005-06 2006-07 2007-10", [2005 + 5 / 12, 2006.5, 2007.75]),
    spans_of_years=("2005-06 2006-07 2011-12", [2005, 2006, 2011]),
)
def test_the_number_that_a_date_or_a_time_becomes(minireg, cells, values):
    is_read_as(minireg, cells, values)


@cases(
    "cells, flags, values",
    year_first=("23-Mar-15 24-Jul-02", "--dates=ymd", [2023.2, 2024.5]),
    a_name_wins=("15-Mar-23 02-Jul-24", "--dates=mdy", [2023.2, 2024.5]),
    four_digits_win=("2023-03-15 2024-07-02", "--dates=dmy", [2023.2, 2024.5]),
    no_year=("Jan-01 Mar-15", "--dates=md --first-year=2023", [2023, 2023.2]),
    a_year_after_all=("Jan-2024 Mar-15", "--dates=md --first-year=2023", [2024, 2023.2]),
    months=("2006-07 2009-10", "--dates=ym", [2006.5, 2009.75]),
    a_century=("1Jan50 1Jan49 1Jan00", "--first-year=1850", [1850, 1949, 1900]),
    end_of_day=("2024-03-01T00:00 2024-03-01T24:00", "--time-unit=days", [0, 1]),
    from_the_first=("9:00 9:30 11:00", "--time-unit=minutes --clock=hh:mm", [0, 30, 120]),
)
def test_a_flag_decides_only_what_the_cells_leave_open(minireg, cells, flags, values):
    is_read_as(minireg, cells, values, *flags.split())


@cases(
    "good, bad",
    half=("1:00pm 2:00pm", "13:00pm"),
    hour=("2024-03-01T01:00 2024-03-01T02:00", "2024-03-01T25:00"),
    minute=("1:00 2:00", "2:60"),
    second=("1:00:00 2:00:00", "2:00:61"),
    later_second=("1:00:00 2:00:00", "2:00:75"),
    stopwatch=("1:00.5 2:00.5", "2:60.5"),
    later_stopwatch=("1:00.5 2:00.5", "2:75.5"),
    tenths_of_a_minute=("2024-03-01T01:00 2024-03-01T02:00", "2024-03-01T02:30.5"),
    in_no_order=("13/01/2024 14/01/2024", "32/01/2024"),
    in_the_other_order=("01/13/2024 01/14/2024", "15/01/2024"),
)
def test_a_time_that_no_clock_shows_is_refused(minireg, good, bad):
    refusal = minireg.fit(timed(f"{good} {bad}", [1, 2, 4]), "--target=y", "--features=t").refusal
    assert f"'{bad}' in column t, line 4 of t.csv, is not a valid date" in refusal


@cases(
    "cells, flags, message",
    two_orders=("1/1/2024 1/2/2024", "", "line 3 of t.csv, may be day first or month first, and"),
    three_orders=("01/02/03 02/03/04", "", "--dates dmy or --dates mdy or --dates ymd."),
    up_to_31=("Jan-01 Jan-31", "", "'Jan-01' in column t, line 2 of t.csv, may be a month"),
    no_year=("Jan-01 Jan-31", "--dates=md", "--dates md gives no year"),
    laps=("24:00 25:00", "", "'25:00' in column t, line 3 of t.csv, may be minutes and seconds"),
    short_and_long=("1:02:10 1:30", "", "'1:30' in column t, line 3 of t.csv, may be minutes"),
    no_date=("2024-03-01 9:00", "", "'9:00' in column t, line 3 of t.csv, has no date"),
    no_years=("8:00 9:00", "--time-unit=years", "Column t has no dates"),
    no_times=("8 9", "--time-unit=days", "--time-unit needs dates or times"),
    one_zone=("8:00 9:00+02:00", "", "'8:00' has no zone, but '9:00+02:00' is in +02:00"),
)
def test_a_doubt_about_times_names_its_cause(minireg, cells, flags, message):
    run = minireg.fit(timed(cells, [1, 2]), "--target=y", "--features=t", *flags.split())
    assert message in run.refusal


@cases(
    "cells, are_years",
    five_months=("Oct-05 Nov-05 Dec-05 Jan-06 Feb-06", True),
    four_months=("Nov-05 Dec-05 Jan-06 Feb-06", False),
    three_months=("Nov-05 Dec-05 Jan-06", False),
    three_years=("Oct-11 Nov-11 Dec-11 Jan-12 Feb-12 Mar-12 Jan-13", True),
    six_months_of_three=("Nov-11 Dec-11 Jan-12 Feb-12 Mar-12 Jan-13", False),
    no_december=("Sep-05 Oct-05 Nov-05 Jan-06 Feb-06", False),
    no_turn=("Oct-05 Nov-05 Dec-05 Jan-05 Feb-05", False),
    a_jump=("Oct-05 Nov-05 Dec-05 Jan-07 Feb-07", False),
)
def test_numbers_that_repeat_and_go_up_in_january_are_years(minireg, cells, are_years):
    run = minireg.fit(timed(cells, range(len(cells.split()))), "--target=y", "--features=t")
    assert run.json["units"] == {"t": "decimal years"} if are_years else "--dates my" in run.refusal


@cases(
    "years, is_clear",
    ending_in_2040=([1995, 2040], False),
    ending_in_1968=([1950, 1968], False),
    ending_in_1999=([1981, 1999], True),
    a_gap_of_50=([1975, 2005, 2025], True),
    a_gap_of_49=([1974, 2005, 2025], False),
    twice_the_next_gap=([1960, 1980, 2000, 2020], True),
    under_twice=([1960, 1981, 2000, 2020], False),
    far_over_twice=([1945, 1955, 1965, 1975, 1985, 1995, 2005, 2015], True),
)
def test_the_widest_gap_in_two_digit_years_must_be_plain(minireg, years, is_clear):
    cells, flags = " ".join(f"1Jan{year % 100:02}" for year in years), []
    if not is_clear:
        flags = ["--first-year", str(years[0])]
        run = minireg.fit(timed(cells, years), "--target=y", "--features=t")
        assert run.refusal.endswith(f"--first-year {years[0]}.")
    assert f"line 2 of t.csv, as {years[0]}-01-01." in is_read_as(minireg, cells, years, *flags).err


@cases(
    "cells, flags, notice",
    under_60_days=("2023-01-01 2023-03-01T23:59:59", "", "years. For so short a span"),
    at_60_days=("2023-01-01 2023-03-02", "", "dates, which are read as decimal years.\n"),
    over_60_days=("2023-01-01 2024-03-02", "", "decimal years.\n"),
    in_days=("2023-01-02 2023-01-01", "--time-unit=days", "read as days since 2023-01-01.\n"),
    day_first=("13/01/2023 13/01/2024", "", "holds dates, day first, which"),
    hours=("8:00 9:00", "", "hours and minutes, which are read as hours since midnight.\n"),
    minutes=("8:00.5 9:00.5", "", "minutes and seconds, which are read as minutes since 0:00.\n"),
    from_a_time=("8:00 9:00", "--time-unit=hours", "read as hours since 8:00.\n"),
    utc=("8:00 9:00+00:00", "", "hours since midnight.\n"),
    spans=("2005-06 2006-07", "", "2005-06 is read as 2005. For months"),
)
def test_a_notice_says_how_times_were_read(minireg, cells, flags, notice):
    table = timed(cells, range(len(cells.split())))
    assert notice in minireg.fit(table, "--target=y", "--features=t", *flags.split()).err


def test_a_heading_of_hours_lets_them_pass_24(minireg):
    table = "t (hours),y\n23:00,47\n25:30,52\n30:00,61\n"
    on_the_line(minireg.fit(table, "--target=y", "--features=1"), 3)


def test_a_time_as_the_target_counts_from_zero_in_any_unit(minireg):
    for table in "x,y\n1,0:03\n2,0:05\n4,0:09\n", "y,x\n0:03,1\n0:05,2\n0:09,4\n":
        on_the_line(minireg.fit(table, "--target=y", "--time-unit=minutes", "--clock=hh:mm"), 3)


def test_three_quarters_of_a_column_that_spell_dates_are_not_enough(minireg):
    cells = " ".join(f"20230{month}" for month in range(1, 7)) + " 202313 202314"
    assert "units" not in minireg.fit(timed(cells, range(8)), "--target=y").json
    assert "--dates" in minireg.fit(timed("202212 " + cells, range(9)), "--target=y").refusal


@cases(
    "cells, period, way_out",
    quarters=("2000.5 2010 2030", 4, "--period 1,"),
    weeks=("2000.5 2010 2130", 52, "--period 1,"),
    days=("2000.5 2010 2030", 365.25, "--period 1,"),
    round_days=("2000 2010 2030", 360, "--period 1,"),
    leap_days=("2000 2010 2030", 366, "--period 1,"),
    a_week=("2000.5 2010 2030", 7, "--time-unit days"),
    a_day=("2000.5 2010 2030", 24, "--time-unit hours"),
    sunspots=("2000.5 2010 2030", 11, ""),
    whole_years=("2000 2010 2030", 12, ""),
    one_cycle=("2000 2003 2007 2011", 11, ""),
    under_a_cycle=("2000 2003 2010", 11, "--period 1 for a year"),
    two_years=("2000 2000.25 2000.5", 2, "--period 1 for a year"),
    a_year=("2000 2000.25 2000.5", 1, ""),
    half_a_year=("2000 2000.1 2000.2", 0.5, ""),
    from_1800=("1800 1803 1805", 12, ""),
    from_1801=("1801 1803 1805", 12, "--period 1,"),
    to_2199=("2195 2197 2199", 12, "--period 1,"),
    to_2200=("2195 2197 2200", 12, ""),
    later=("2295 2297 2300", 12, ""),
    old_dates=("1700-01 1703-01 1730-01", 12, "--period 1,"),
)
def test_a_period_that_cannot_be_meant_in_years_is_refused(minireg, cells, period, way_out):
    table = timed(cells, range(len(cells.split())))
    run = minireg.fit(table, "--target=y", "--fourier=1", "--period", period)
    assert f"years. Use {way_out}" in run.refusal if way_out else len(run.json["terms"]) == 3


@pytest.mark.parametrize("feature, split", [("a", "consecutive"), ("b-a", "shuffled")])
def test_validation_follows_a_date_but_not_a_difference_of_two(minireg, feature, split):
    rows = "".join(f"2024-03-0{k},2024-04-{k * k % 29 + 1},{k}\n" for k in range(1, 10))
    run = minireg.fit("a,b,y\n" + rows, "--target=y", "--features", feature, "--degree=auto")
    assert split in run.json["split"]


def test_a_log_in_minutes_and_seconds_passes_the_hour(minireg):
    table = timed("10:00 20:00 30:00 5:00", [10, 20, 30, 65]).replace("t,", "t (mm:ss),")
    assert "--clock log if the clock passes the hour" in minireg.fit(table, "--target=y").refusal
    assert minireg.fit(table, "--target=y", "--clock=log").json["coefficients"] == [0, 1]


def test_twelve_hour_times_of_which_only_some_pass_noon(minireg):
    words = "a,b,y\n9:00,5:00,17\n8:00,3:00,15\n9:00,11:00,5\n", "--target=y", "--features=b-a"
    assert "--clock 12h" in minireg.fit(*words).refusal
    on_the_line(minireg.fit(*words, "--clock=12h"), 3)
    table = timed("11:00 12:00 1:00 5:00 9:00 1:00 2:00", [11, 12, 13, 17, 21, 25, 26])
    assert minireg.fit(table, "--target=y", "--clock=12h").json["coefficients"] == [0, 1]


@cases(
    "cells, days",
    from_pandas=("20231230.0 20231231.0 20240102.0", [0, 1, 3]),
    in_a_file_name=("20231231_120000 20240101_000000 20240102_060000", [0, 0.5, 1.75]),
    with_dashes=("2023-12-31_12-00 2024-01-01_00-00 2024-01-02_06-00", [0, 0.5, 1.75]),
    with_a_zone=("2023-12-31T12:00+00 2023-12-31T18:00-06 2024-01-02T06:00Z", [0, 0.5, 1.75]),
    day_first=("30122023 31122023 2012024", [0, 1, 3]),
    month_first=("12302023 12312023 01022024", [0, 1, 3]),
)
def test_dates_with_few_separators_or_none(minireg, cells, days):
    table = timed(cells, days).replace("t,y", "date,y")
    run = minireg.fit(table, "--target=y", "--features=date", "--time-unit=days")
    assert run.json["coefficients"] == [0, 1]


def test_digits_that_end_in_a_year_may_need_their_order(minireg):
    cells = "01022024 01032024 01042024"
    assert "--dates dmy or --dates mdy" in minireg.fit(timed(cells, "012"), "--target=y").refusal
    is_read_as(minireg, cells, [0, 29, 60], "--time-unit=days", "--dates=dmy")


@cases(
    "cells, order",
    year_first=("201112 201113 201115", "ymd"),
    day_first=("311223 10124 030124", "dmy"),
)
def test_six_digits_are_a_date_when_the_order_is_given(minireg, cells, order):
    is_read_as(minireg, cells, [0, 1, 3], "--time-unit=days", f"--dates={order}")
    is_read_as(minireg, cells, list(map(int, cells.split())))


@cases(
    "t, y, mean",
    beside_dates=("2024-02-01 2024-03-01 2024-05-01", "101205 101210 101230", 101215),
    beside_packed_dates=("20240201 20240301 20240501", "101205 101210 101230", 101215),
    one_is_no_date=("240215 240315 240515", "101205 101210 101233", 101216),
    too_short=("240215 240315 240515", "1205 1210 1230", 1215),
)
def test_an_order_that_is_for_another_column_leaves_numbers_alone(minireg, t, y, mean):
    run = minireg.fit(side_by_side(t=t, y=y), "--target=y", "--dates=ymd", "--degree=0")
    assert run.json["coefficients"] == [mean]


def test_ten_digits_may_be_an_hour_or_unix_seconds(minireg):
    cells = "2023123112 2024010100 2024010206"
    assert "or Unix seconds" in minireg.fit(timed(cells, "012"), "--target=y").refusal
    is_read_as(minireg, cells, [0, 12, 42], "--time-unit=hours", "--dates=ymd")
    is_read_as(minireg, cells, list(map(int, cells.split())), "--dates=none")


def test_a_twelve_hour_clock_on_several_days(minireg):
    table = timed("9:00 12:00 3:00 " * 3, [9, 12, 15] * 3)
    assert "write am and pm" in minireg.fit(table, "--target=y").refusal
    is_read_as(minireg, "9:00am 12:00pm 3:00pm " * 3, [9, 12, 15] * 3, "--clock=hh:mm")


@pytest.mark.parametrize("cell", ["{}0{}", "{}-0{}"])
def test_four_periods_to_a_year_may_be_quarters(minireg, tmp_path, cell):
    def table(years, last):
        months = [(year, k) for year in range(years) for k in range(1, last + 1)]
        rows = [f"{cell.format(2019 + a, k)},{12 * a + k}\n" for a, k in months]
        return "period,y\n" + "".join(rows)

    def slope(*words):
        return minireg.fit(*words, "--target=y").json["coefficients"][1]

    refusal = minireg.fit(table(2, 4), "--target=y").refusal
    assert "quarter" in refusal and "line 2" in refusal
    assert slope(table(2, 4), "--dates=ymd") == pytest.approx(12)
    assert slope(table(1, 4)) == pytest.approx(12)
    (new := tmp_path / "new.csv").write_text(table(2, 4))
    assert slope(table(2, 5), "--predict", new) == pytest.approx(12)


@pytest.mark.parametrize("heading", ["km", "monthly sales", "km per day", "cases to date", "t"])
@pytest.mark.parametrize("order", [[], ["--dates=dmy"]])
def test_packed_digits_are_asked_about_unless_the_heading_says_date(minireg, heading, order):
    table = f"{heading},y\n200101,3\n200104,9\n200106,13\n"
    refusal = minireg.fit(table, "--target=y", *order).refusal
    assert "line 2 of t.csv, may be a date or a number" in refusal
    assert minireg.fit(table, "--target=y", "--dates=none").json["coefficients"][1] == 2
    assert minireg.fit(table, "--target=y", "--dates=ymd").json["coefficients"][1] == 24


def test_an_unused_column_of_packed_digits_is_not_asked_about(minireg):
    table = side_by_side(id="202301 202302 202303", x="1 2 4", y="3 5 9")
    on_the_line(minireg.fit(table, "--target=y"), 3)


@pytest.mark.parametrize("spans", ["1955-59 1960-64 1965-69", "1995-99 2000-04 2005-09"])
def test_longer_spans_of_years_are_labels(minireg, spans):
    table = side_by_side(period=f"{spans} {spans}", x="1 2 4 5 7 9", y="3 5 9 11 15 19")
    on_the_line(minireg.fit(table, "--target=y"), 6)
    terms = minireg.fit(table, "--target=y", "--features=period").json["terms"]
    assert terms[1:] == [f"period[{span}]" for span in spans.split()[1:]]


def test_a_thirteenth_month_is_no_span_of_years(minireg):
    table = timed("2020-11 2020-12 2020-13", [1, 2, 3])
    assert "'2020-13' in column t, line 4" in minireg.fit(table, "--target=y").refusal
