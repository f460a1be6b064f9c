"""An ordinary table fits. One with two readings is refused, with a flag that works for each."""

import re
import shlex
from random import Random

import pytest

from pureregress import limits, load
from tests.support import ROOT, true_weights
from tests.tables.test_columns import fitted, predicted, table_of

POINTS = [(1, 2.1), (2, 3.9), (3, 6.2), (4, 7.9)]
BODY = "".join(f"{x},{y}\n" for x, y in POINTS)
NAMED = "".join(f"{name},{x},{y}\n" for name, (x, y) in zip("abcd", POINTS))
OTHER = [(1, 50), (2, 40), (3, 31), (4, 20), (5, 9), (6, 1)]
OTHER_BODY = "".join(f"{x},{y}\n" for x, y in OTHER)


def line_through(points):
    return [float(w) for w in true_weights([[x] for x, _ in points], [y for _, y in points])]


def flags_in(message):
    flag = r"--(?:no-)?header|--[-a-z]+(?:=| )(?:'[^']*'|\S*?(?=\.? |\n))"
    return [shlex.split(found) for found in re.findall(flag, message.partition("error:")[2])]


DOUBTS = {
    "a low code": ("x,y\n" + BODY + "5,-999\n", POINTS, [*POINTS, (5, -999)]),
    "one high code": ("x,y\n" + BODY + "9999,5\n", POINTS, [*POINTS, (9999, 5)]),
    "a code beside NA": ("x,y\n" + BODY + "5,-999\n6,NA\n", POINTS, [*POINTS, (5, -999)]),
    "sums below": ("x,y\n" + BODY + "10,20.1\n", POINTS, [*POINTS, (10, 20.1)]),
    "sums on top": ("x,y\n10,20.1\n" + BODY, POINTS, [*POINTS, (10, 20.1)]),
    "one sum, with no label": ("n,x,y\n" + NAMED + "e,5,9\n,3,29.1\n", [*POINTS, (5, 9)], None),
    "sums and means": ("x,y\n" + BODY + "10,20.1\n2.5,5.025\n", POINTS, None),
    "means and sums": ("x,y\n" + BODY + "2.5,5.025\n10,20.1\n", POINTS, None),
    "sums above a label": ("n,x,y\n" + NAMED + ",10,20.1\nAverage,2.5,5\n", POINTS, None),
    "sums of two pages": (
        "x,y\n" + BODY + "x,y\n" + OTHER_BODY + "31,171.1\n",
        POINTS,
        OTHER,
        POINTS + OTHER,
    ),
    "the lowest float": ("x,y\n" + BODY + "5,-3.4028234663852886e38\n", POINTS, None),
    "netCDF's fill value": ("x,y\n" + BODY + "5,9.969209968386869e36\n", POINTS, None),
    "a logger's code": ("x,y\n" + BODY + "5,-7999\n", POINTS, None),
    "a count alone": ("n,x,y\n" + NAMED + "Count,4,4\n", POINTS, [*POINTS, (4, 4)]),
    "the two ends": ("n,x,y\n" + NAMED + "Max,4,8\nMin,1,2\n", POINTS, None),
    "a student named Max": ("n,x,y\n" + NAMED + "Max,5,3\nMean,3,5\n", [*POINTS, (5, 3)], None),
    "pandas' describe": (
        "n,x,y\n" + NAMED + "count,4,4\nmean,2,5\nstd,1,2\nmin,1,2\n25%,2,3\n75%,3,6\nmax,4,8\n",
        POINTS,
        None,
    ),
    "groups above a count": (
        "n,x,y\n" + NAMED.replace("c", "ab Total,3,6\nc") + "cd Total,7,14\nCount,4,4\n",
        POINTS,
        None,
    ),
    "ends above a mean": ("n,x,y\n" + NAMED + "Min,1,2\nMax,4,8\nMean,2,9\n", POINTS, None),
    "a named average": ("n,x,y\n" + NAMED + "Class average,2,9\n", POINTS, [*POINTS, (2, 9)]),
    "All on top": ("n,x,y\nAll,2.5,5\n" + NAMED, POINTS, [*POINTS, (2.5, 5)]),
    "Mean among rows": ("n,x,y\n" + NAMED.replace("c", "Mean,9,9\nc"), POINTS, [*POINTS, (9, 9)]),
    "subtotals": (
        "n,x,y\n" + NAMED.replace("c", "ab Total,3,6\nc") + "cd Total,7,14\nGrand Total,10,20\n",
        POINTS,
        None,
    ),
    "a mean and its spread": ("n,x,y\n" + NAMED + "Mean,2,5\nSD,1,9\nMax,4,8\n", POINTS, None),
    "a longer label": ("n,x,y\n" + NAMED + "All regions,2,9\n", POINTS, [*POINTS, (2, 9)]),
    "one exact sum": ("n,x,y\nWorld,3,29.1\n" + NAMED + "e,5,9\n", [*POINTS, (5, 9)], None),
    "totals above a wide footer": ("n,x,y\n" + NAMED + "Total,3,9\n1,2,3,4\n", POINTS),
    "totals in the second table": (
        "x,y\n" + BODY + "\n\n" + OTHER_BODY + "Total,151\n",
        POINTS,
        OTHER,
        POINTS + OTHER,
    ),
    "headers again and again": (
        "x,y\n" + BODY + "x,y\n" + OTHER_BODY + "x,y\n" + BODY,
        POINTS,
        OTHER,
        POINTS + OTHER + POINTS,
    ),
    "a table of one row above": ("a,b\n1,5\n\nn,x,y\n" + NAMED, None, POINTS),
    "a second table": ("x,y\n" + BODY + "\n\n" + OTHER_BODY, POINTS, OTHER, POINTS + OTHER),
    "a short table above": (
        "x,y\n" + BODY + "\nt,name,p\n" + re.sub(r"(\d),", r"\1,n\1,", OTHER_BODY),
        POINTS,
        OTHER,
    ),
    "labels with #": ("n,x,y\n" + NAMED + "#16,5,1\n", [*POINTS, (5, 1)], POINTS),
    "labels with # on top": ("#16,5,1\n" + NAMED, [*POINTS, (5, 1)], POINTS),
    "row numbers with #": (
        "id,x,y\n14,1,2\n15,2,4\n#16,3,7\n",
        [(1, 2), (2, 4), (3, 7)],
        [(1, 2), (2, 4)],
    ),
    "a short table of levels above": ("k,y\na,1\nb,2\na,3\n\nn,x,y\n" + NAMED * 2, None, None),
    "doses as names": ("dose,10,20,30\na,5,9,14\nb,6,1,15\nc,2,3,9\nd,1,1,1\n", None, None),
    "years": ("2019,2020\n" + BODY, POINTS, [(2019, 2020), *POINTS]),
    "labelled years": ("land,2019,2020\n" + NAMED, POINTS, [(2019, 2020), *POINTS]),
    "years under a title": ("Sales, by, land, 2nd\nland,2019,2020\n" + NAMED, POINTS, None),
    "pandas' numbered columns": ("0,1\n0.5,2.5\n1.5,3.1\n", [(0.5, 2.5), (1.5, 3.1)], None),
}


@pytest.mark.parametrize("name", DOUBTS)
def test_each_reading_of_a_doubtful_table_has_its_flag(cli, name):
    table, *readings = DOUBTS[name]
    refused = fitted(cli, table)
    assert (refused.status, refused.out) == (2, "")
    assert len(flags_in(refused.err)) == len(readings), refused.err
    for flags, points in zip(flags_in(refused.err), readings):
        found = fitted(cli, table, *flags).json()["coefficients"]
        assert points is None or found == pytest.approx(line_through(points))


def test_the_advice_for_a_word_does_not_let_a_code_through(cli):
    table = "x,y\n" + BODY + "5,-999\n6,ERROR\n"
    dropping = flags_in(fitted(cli, table).err)[-1]
    assert fitted(cli, table, *dropping).json()["coefficients"] == line_through(POINTS)


def test_a_level_such_as_se_does_not_hide_the_total_beside_it(cli):
    table = "region,shop,x,y\nNE,a,1,2\nSE,b,3,7\nSE,Total,9,3\nNW,c,5,8\nNW,d,6,9\n"
    assert "line 4 has the label 'Total'" in fitted(cli, table).err


def test_a_level_named_average_is_refused_only_if_it_occurs_once(cli):
    table = "grade,y\ngood,8\npoor,1\ngood,6\npoor,3\nAverage,4.5\n"
    assert "line 6" in fitted(cli, table).err
    assert fitted(cli, table + "Average,5\n").status == 0


def test_a_total_is_found_below_more_labels_than_are_counted(cli, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FEATURES", 2)
    assert "line 7" in fitted(cli, "n,x,y\n" + NAMED + "e,5,9\nMean,3,6\n").err


def test_advice_lists_only_so_many_lines(cli):
    error = fitted(cli, "n,x,y\n" + "a,1,2\nTotal,1,2\n" * 200).err
    assert "on a copy without rows such as line 3" in error and len(error) < 300


def test_eight_digits_may_be_a_date_or_a_number(cli):
    table = "day,y\n20250131,0\n20250201,70\n"
    results = [fitted(cli, table, *flags).json() for flags in flags_in(fitted(cli, table).err)]
    assert [found["coefficients"][1] for found in results] == [70, 1]


def test_a_point_before_three_digits_is_ambiguous_beside_hundreds(cli):
    assert "is ambiguous" in fitted(cli, "x\ty\n980\t1\n1.200\t2\n").err
    assert fitted(cli, "x\ty\n2\t1\n1.200\t2\n").status == 0


def test_a_text_column_last_gets_a_target_that_works(cli):
    table = "x,y,soil\n1,2,a\n2,5,b\n3,6,a\n4,9,b\n"
    assert fitted(cli, table).err.endswith("or --target y --features x to leave it out\n")
    assert fitted(cli, table, "--target", "y").json()["coefficients"] == [0, 2, 1]


def test_predict_finds_the_header_above_a_cell_that_holds_its_name(cli):
    fitted(cli, "x,y\n1,2\n2,4\n")
    assert predicted(cli, "n,x\nx;=1+1;,1\nb,2\n") == [2, 4]


@pytest.mark.parametrize("heading", ["\ncity,2021,2022", ",,\ncity,2021,2022", "\nTable 2"])
def test_a_second_table_under_years_or_a_title_is_refused(cli, heading):
    table = f"n,x,y\n{NAMED}{heading}\ne,5,9\n"
    assert "may start at line 7" in fitted(cli, table).err


def test_a_level_that_may_be_missing_has_a_flag_for_each_reading(cli):
    table = "k,y\na,1\nb,2\nN/A,5\na,1\nb,2\n"
    results = [fitted(cli, table, *flags).json() for flags in flags_in(fitted(cli, table).err)]
    assert [found["coefficients"] for found in results] == [[1, 1], [5, -4, -3]]


@pytest.mark.parametrize(
    "new, flag",
    [
        ("x\n-999\n", "--missing"),
        ("x\n2\n9999\n", "--missing"),
        ("n,x\na,1\nb,2\nTotal,3\n", "--lines"),
        ("x,n\n1,a\n\n\n2,b\n", "--lines"),
    ],
)
def test_predict_has_the_same_doubts(cli, new, flag):
    fitted(cli, "x,y\n" + BODY)
    refused = cli("predict", "model.json", "data.csv", table=new)
    assert (refused.status, refused.out) == (2, "") and flag in refused.err
    assert predicted(cli, new, *flags_in(refused.err)[0])
    assert None not in predicted(cli, new, *flags_in(refused.err)[-1])


def test_predict_takes_999_where_the_fit_had_such_values(cli):
    fitted(cli, "x,y\n1,2\n600,1200\n2000,4000\n")
    assert predicted(cli, "x\n1\n2\n999\n") == [2, 4, 1998]


@pytest.mark.parametrize(
    "table, terms, want",
    [
        ("1,9.0/2,4.1/3,5.9/4,8.2/5,9.9", "c1", [5.65, 0.59]),
        ("2001,4.5/2002,5/2003,5.5", "c1", [-996, 0.5]),
        ("t,v,note/0,1.0,start/1,3.1/2,4.9/3,7.2/4,8.8", "t", [1.06, 1.97]),
        ("Channels,1/t,v,note/0,1.0/1,3.1/2,4.9/3,7.2/4,8.8", "t", [1.06, 1.97]),
        ("Hz,1,1/As,a,b/X0,0,0/Dx,1,1/t,v,note/0,1/1,3/2,5/3,7/4,9/5,11/6,13", "t", [1, 2]),
        ("x\ty/1 200\t12/2 300\t23/3 100\t31", "x", [0, 0.01]),
        ("x,y/0,0/1,2/2,4/3,6", "x", [0, 2]),
        ("x,y,Sr. No/3,7,1/1,3,2/4,9,3", "x", [1, 2]),
        ("S.No,x,y/1,3,7/2,1,3/3,4,9", "x", [1, 2]),
        ("x,y,Test number/3,7,1/1,3,2/4,9,3", "x", [1, 2]),
        ("state,x,y/NY,3,7/SD,1,3/TX,4,9", "x", [1, 2]),
        ("n,x,y/Al,3,7/Bo,1,3/Max,4,9", "x", [1, 2]),
        ("n,x,y/L,3,7/M,1,3/N,4,9", "x", [1, 2]),
        ("k,y/max,1/min,3/max,1/min,3", "k[min]", [1, 2]),
        ("x,y/1,2/2,4/3,6/6,12/12,24/20,40", "x", [0, 2]),
        ("d,y/1970-01-01,0/1980-01-01,3652/1990-01-01,7305", "d", [0, 1]),
        ("x,y,trial/3,7,1/1,3,2/4,9,3", "x", [1, 2]),
        ("u,w,z/1,9,3.1/2,NaN,4.9/3,NaN,7.2/4,NaN,8.8/5,NaN,11", "u", [1.09, 1.97]),
        ("x,y/1,2/2,/3,/4,/5,10", "x", [0, 2]),
        ("x,y,id/3,7,1/1,3,2/4,9,3/2,5.1,4", "x", [1.05, 1.99]),
        ("k,y/clay,1/Clay,3/sand,7/clay,2/sand,9", "k[sand]", [2, 6]),
        ("k,y/a,1/#REF!,30/b,7/a,3/#VALUE!,2/b,9", "k[b]", [2, 6]),
        ('temp,litres/"20,5",19.9/"22,5",21.5/"25,5",23.9/"30,5",27.9', "temp", [3.5, 0.8]),
        ("x,y,note/1,2,5kg plate/2,4,/3,6,/4,8,2 plates/5,10,", "x", [0, 2]),
        ("x,note,y/1,5kg plate,2/2,10kg plate,4/3,bar only,6", "x", [0, 2]),
        ("x,y,day/1,2,2026-01-01/2,4,2026-01-01/3,6,2026-01-02", "x", [0, 2]),
        ("date,used/2026-01-01,400/2026-01-02,403/2026-01-04,409", "date", [400 - 3 * 20454, 3]),
        ("1970-01-02,4/1970-01-03,7/1970-01-05,13", "c1", [1, 3]),
        ("site,t,y/A,1970-01-01T12:00Z,1/A,1970-01-02T01:00+01:00,2", "t", [0, 2]),
        ("# of rooms,y/1,2/2,4", "# of rooms", [0, 2]),
        ('"# of rooms","y"/1,2/2,4', "# of rooms", [0, 2]),
        ("x,y/1,2/# checked on May 5, 2024/# 7,7/2,4", "x", [0, 2]),
        ("x,y/" + "/".join(f"{2**i},{2 ** (i + 1)}" for i in range(9)), "x", [0, 2]),
    ],
)
def test_an_ordinary_table_fits_as_it_is(cli, table, terms, want):
    table = table.replace("/", "\n")
    found = fitted(cli, table).json()
    assert found["terms"] == ["intercept", terms]
    assert found["coefficients"] == pytest.approx(want)
    assert len(predicted(cli, table)) >= found["rows_used"]


@pytest.mark.parametrize("mark", ".,")
def test_a_column_keeps_its_own_decimal_mark_whatever_the_flag(cli, mark):
    found = fitted(cli, 'a,b,y\n"0,5",1.5,2\n"1,5",0.5,2\n2,2,4\n3,1,4\n', "--decimal", mark)
    assert found.json()["coefficients"] == [0, 1, 1]
    assert predicted(cli, 'a,b\n"1,250",2\n') == [3.25]


def test_columns_that_disagree_settle_no_other(cli):
    assert "'1.250' is ambiguous" in fitted(cli, 'a,b,y\n"0,5",1.5,1.250\n1,2,3\n').err


def test_letter_case_counts_only_in_a_column_named_as_categorical(cli):
    table = "k,y\nclay,1\nClay,3\nsand,7\nclay,2\nsand,7\n"
    assert "pass --categorical k" in fitted(cli, table).err
    assert predicted(cli, "k\nCLAY\nSand\n") == [2, 7]
    fitted(cli, table, "--categorical", "k")
    assert predicted(cli, "k\nclay\nClay\n") == [1.5, 3]


def test_a_model_of_the_last_release_reads_its_table_as_it_did(cli):
    model = ROOT / "tests/saving/saved/files-release-3/table.json"
    table = 'dose,soil\n"1,500",Clay\n"1,500",clay\n2,clay\n-999,sand\n'
    new = [
        row.rpartition(",")[2] for row in cli("predict", model, "data.csv", table=table).out.split()
    ]
    want = load(model).predict([[1.5, 0, 0], [1.5, 1, 0], [2, 1, 0]]).tolist()
    assert new[1:] == [*map(str, want), ""] and want[0] != want[1]
    assert "not seen" in cli("predict", model, "data.csv", table="dose,soil\n1,CLAY\n").err


def test_a_date_format_is_asked_for_and_then_remembered(cli):
    table = "date,y\n03/04/2025,1\n04/04/2025,31\n"
    day_first, month_first = flags_in(fitted(cli, table).err)
    assert fitted(cli, table, *month_first).json()["coefficients"][1] == pytest.approx(30 / 31)
    result = fitted(cli, table, *day_first)
    assert result.json()["coefficients"][1] == 30 and "days since 1970" in result.err
    assert predicted(cli, "date\n05/04/2025\n2025-04-06\n") == [61, 91]
    assert predicted(cli, "date\n04/05/2025\n", *month_first) == [61]


@pytest.mark.parametrize(
    "column, flags, slope",
    [
        (["20260131", "20260202"], ["--date-format", "%Y%m%d"], 0.5),
        (["06:00", "12:00"], ["--date-format", "%H:%M"], 4),
        (["2026-01-01 00:00:00", "2026-01-01 08:00:00"], ["--exact"], 3),
    ],
)
def test_times_count_in_days(cli, column, flags, slope):
    assert fitted(cli, table_of(column), *flags).json()["coefficients"][1] == slope
    assert predicted(cli, "x\n" + column[1]) == [1]


def test_a_date_beside_other_features_is_used_if_it_is_named(cli):
    table = "d,x,y\n1970-01-01,1,1\n1970-01-02,0,2\n1970-01-03,5,9\n"
    assert fitted(cli, table, "--features", "d,x").json()["coefficients"] == [0, 2, 1]


def test_times_with_and_without_a_zone_are_not_mixed(cli):
    assert "time zone" in fitted(cli, table_of(["2026-01-01T00:00Z", "2026-01-02T00:00"])).err


@pytest.mark.parametrize(
    "table, flag",
    [
        ("x,y\n" + BODY.replace(",", "C,"), "--strip"),
        ("x,y\n" + BODY.replace(",", "°C,").replace("\n", "kg\n"), "--strip"),
        ("x,y\n" + BODY.replace(",", " C,").replace("\n", " kg\n"), "--strip"),
        ("x,y\n" + BODY.replace("\n3", "\nBUTTON DOWN\n3"), "--missing"),
        ("x y\n" + BODY.replace("\n3", "\nBUTTON IS DOWN\n3").replace(",", " "), "--missing"),
        (("x,y\n" + BODY).encode("utf-16"), "--encoding"),
    ],
)
def test_advice_names_the_flag_that_reads_the_table(cli, table, flag):
    flags = next(f for f in flags_in(fitted(cli, table).err) if f[0].startswith(flag))
    assert fitted(cli, table, *flags).json()["coefficients"] == line_through(POINTS)


@pytest.mark.parametrize("table", ["x,y/1m,2/500mm,1/2m,4", "x,y/1kg,2kg/2kg,500g/3kg,4kg"])
def test_mixed_units_are_never_stripped(cli, table):
    error = fitted(cli, table.replace("/", "\n")).err
    assert "one unit" in error and "--strip" not in error


@pytest.mark.parametrize(
    "code", ["9999-12-31", "0001-01-01", "1969-12-31", "1900-01-01T00:00", "2999-12-31"]
)
def test_a_date_may_be_a_code(cli, code):
    table = f"d,y\n2026-01-01,400\n{code},7\n2026-01-04,409\n"
    dropping, keeping = flags_in(fitted(cli, table).err)
    assert fitted(cli, table, *dropping).json()["coefficients"][1] == 3
    assert fitted(cli, table, *keeping).json()["rows_used"] == 3


def test_a_date_of_zeros_is_advised_as_missing(cli):
    assert "--missing" in fitted(cli, "d,y\n2026-01-01,4\n0000-00-00,7\n2026-01-04,9\n").err


@pytest.mark.parametrize("cell, flags", [("500 g", []), ("5 lb", ["--strip", "kglb"])])
def test_predict_refuses_another_unit(cli, cell, flags):
    fitted(cli, "m,y\n1 kg,2\n2 kg,4\n", "--strip", "kg")
    assert predicted(cli, "m\n3kg\n4\n") == [6, 8]
    refused = cli("predict", "model.json", "data.csv", *flags, table=f"m\n3 kg\n{cell}\n")
    assert refused.status == 2 and "is not in kg" in refused.err


def test_dates_beside_clock_times_are_not_advised_in_a_circle(cli):
    table = "d,t,y\n13/01/2026,10:00,1\n14/01/2026,12:00,2\n16/01/2026,09:00,4\n"
    assert "--features" in fitted(cli, table, "--date-format", "%H:%M").err


def test_a_long_line_and_a_wide_table_are_refused(cli, monkeypatch):
    wide = ",".join(f"x{j}" for j in range(3000)) + "\n" + ("1," * 2999 + "1\n") * 2
    assert "one for each column" in fitted(cli, wide).err
    assert fitted(cli, wide, "--features", "x1").status == 0
    monkeypatch.setattr(limits, "MAX_LINE_LENGTH", 20)
    assert fitted(cli, "x,y\r\n1," + "2".zfill(18) + "\r\n2,4").json()["rows_used"] == 2
    assert "characters in line 2" in fitted(cli, "x,y\n1," + "2".zfill(19) + "\n2,4").err


@pytest.mark.parametrize(
    "table",
    ["x,y\n1,2\n2,@\n3,4", "x,y\n1,2\n2,3,@\n3,4", "@,y\n1,2\nb,3", "@\n\nx,y\n1,2", "x,@\n1,a"]
    + ["@,x,y\na,1,2\nb,2,3", "@\n1\n2", "@,@\n1,2", "k,y\n@,1\n@.,2\n@,3\n@,1"],
)
def test_no_message_repeats_a_long_cell(cli, table):
    assert 0 < len(fitted(cli, table.replace("@", "w" * 5000)).err) < 600


def test_made_up_ordinary_tables_fit(cli):
    random = Random(0)
    draws = [
        lambda: round(random.lognormvariate(3, 1.5), 1),
        lambda: random.choice([999, *range(100, 1200, 70)]),
        lambda: random.randint(-120, 120),
        lambda: int(random.paretovariate(1.2)),
    ]
    for _ in range(60):
        columns = random.choices(draws, k=3)
        rows = [",".join(str(draw()) for draw in columns) for _ in range(random.randint(8, 40))]
        assert fitted(cli, "\n".join(["a,b,y", *rows])).json()["rows_used"] == len(rows)
