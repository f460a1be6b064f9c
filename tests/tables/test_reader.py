import json
import re

import pytest

from tests.support import shared, true_weights

CLEAN = "x,dose,y\n1,2.5,3.25\n2,0.5,1.5\n4,1.25,-2\n7,8,9.75\n9,3,4\n"
ROWS = [list(map(float, line.split(","))) for line in CLEAN.split()[1:]]
WANT = [float(w) for w in true_weights([row[:2] for row in ROWS], [row[2] for row in ROWS])]
BODY = CLEAN.partition("\n")[2]
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def each_line(form):
    return "".join(form.format(line, i=i) + "\n" for i, line in enumerate(CLEAN.split()))


SAME_TABLE = {
    "semicolons and decimal commas": EUROPEAN,
    "tabs and decimal commas": EUROPEAN.replace(";", "\t"),
    "spaces and decimal commas": EUROPEAN.replace(";", " "),
    "quoted decimal commas": re.sub(r"([^;\n]+)", r'"\1"', EUROPEAN).replace(";", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "aligned": re.sub(r"([^,\n]+),?", lambda m: m[1].rjust(8), CLEAN),
    "padded": CLEAN.replace(",", " , "),
    "BOM and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR, no last end": CLEAN.replace("\n", "\r").strip(),
    "double quotes": '\ufeff"x", "dose", "y"\n' + BODY,
    "single quotes": "'x','dose','y'\n" + BODY,
    "comments": '# one, "two\n#\n' + CLEAN.replace("\n4", "\n# a remark, or two\n4"),
    "numpy's header": "# " + CLEAN,
    "a title": "Trial 7\n\n" + CLEAN,
    "a padded title": "Trial results,,\nMade,2024,\n,,\n" + CLEAN,
    "a title with commas": "Trial, first, of three\n\n" + CLEAN,
    "a title over spaces": "Results of the first trial\n" + CLEAN.replace(",", " "),
    "a title as wide as the spaced table": "The first trial\n" + CLEAN.replace(",", " "),
    "an instrument's settings": "Gain,2,dB\nOperator,Bob,lab\n\nRate,100,Hz\nOffset,3,V\n" + CLEAN,
    "a first column named #": "#" + each_line("{i},{}")[1:],
    "R's row names after a filter": each_line("{i}0 {}")[3:].replace(",", " "),
    "a line for Excel": "sep=;\n" + EUROPEAN,
    "blank rows": "\n\n" + CLEAN.replace("\n", "\n \n") + ",,\n,,\n",
    "trailing delimiters": each_line("{},"),
    "trailing delimiters in the rows": "x,dose,y\n" + BODY.replace("\n", ",\n"),
    "an unnamed index": each_line("{i},{}")[1:],
    "R's row names": each_line('"{i}",{}')[4:],
    "row labels": each_line("case {i},{}"),
    "distinct dates": "day" + each_line("2024-01-1{i},{}")[10:],
    "true minus signs": CLEAN.replace("-", "−"),
    "other marks": CLEAN + "#n/a,1,1\nN/A,NAN,1\n1,Null,***\n-,1,1\n1, . ,1\n",
    "a first row of marks": "x,dose,y\nN/A,-,null\n" + BODY,
    "units": "x,dose,y\n-,mg/l,furlongs\n" + BODY,
    "a logger's header": "TOA5,site,CR1000,4711\nx,dose,y\nV,Deg C,\n,,Avg\n" + BODY,
    "units under spaced names": ("x,dose,y\ns,mg,degC\n" + BODY).replace(",", " "),
    "units under some spaced names": ("x,dose,y\n,mg,degC\n" + BODY).replace(",", " "),
    "an unused heading": "x,dose,y,notes\n" + BODY.replace("\n", ",\n"),
    "a last remark": "x,dose,y,notes\n" + BODY.replace("\n", ",\n").replace("4,\n", "4,redo\n"),
    "an index, saved twice": "Unnamed: 0.1,index," + each_line("{i}0,{i},{}")[5:],
    "a long cell": each_line("case {i},{}")
    .replace("case 2", "a, b " * 40000)
    .replace("a, b", "ab"),
    "apostrophes": each_line("'t {i},dogs' {i},{}"),
    "apostrophes that might pair": "a,b," + each_line("'t {i},{i}th dogs',{}")[15:],
    "missing values": CLEAN + "1,,3\nNA,2,3\n1,2,NaN\n?,1,1\n",
}


@pytest.mark.parametrize("name", SAME_TABLE)
def test_a_table_saved_another_way_gives_the_same_fit(cli, name):
    found = cli("fit", "data.csv", "--json", table=SAME_TABLE[name]).json()
    assert (found["terms"], found["rows_used"]) == (["intercept", "x", "dose"], 5)
    assert found["coefficients"] == WANT


@pytest.mark.parametrize(
    "table, words",
    [
        (CLEAN + "3,high,1\n", "line 7, column 'dose': 'high'"),
        (CLEAN + "3,2 mg,1\n", "line 7, column 'dose': '2 mg'"),
        (CLEAN + '3,"1,234",1\n', "line 7, column 'dose': '1,234' is ambiguous"),
        (CLEAN + "3,1,234,1\n", "line 7 has 4 cells"),
        ((CLEAN + "3,1\n").replace(",", " "), "line 7 has 2 cells"),
        (CLEAN + "3,inf,1\n", "line 7.*'inf'"),
        (CLEAN + "3,1e999,1\n", "line 7.*'1e999'"),
        (CLEAN + "3,1_000,1\n", "line 7.*'1_000'"),
        (CLEAN + "#DIV/0!,1,1\n", "line 7.*'#DIV/0!'"),
        (CLEAN + '3,1,"1\n4,2,2\n', "line 7.*quote"),
        (EUROPEAN + "3;1.234;1\n", "line 7.*'1.234' is ambiguous"),
        ("x;y\n1,234;1\n2,500;2\n", "line 2.*--decimal"),
        ("x,y\n1,5,2,5\n2,5,3,5\n", "line 2 has 4 cells"),
        ("x,y\ns,m\na,b\nc,d\n1,2\n2,3\n3,5\n4,6\n", "line 4.*--lines 4-"),
        ("x,y\n1 kg,1\n2 kg,2\n3 kg,4\n", "line 2, column 'x': '1 kg'"),
        ("x,y\n$1,1\n€2,2\n$1,4\n", "line 3, column 'x': '€2' does not agree"),
        ("x,y\n10%,1\n0.2,2\n30%,4\n", "line 3, column 'x': '0.2' does not agree"),
        ("x,y\n1,1\n(2),2\n3,4\n", "line 3.*no currency sign"),
        ('x,y\n"1,200.5",1\n"1.300,5",2\n3,4\n', "line 3.*ambiguous"),
        ('x,y\n"1,659 €",1\n"1,701 €",2\n', "line 2.*ambiguous"),
        ("id,x,y\na,1,oops\nb,2,3\nc,3,4\n", "line 2.*'oops'"),
        ("k,x,y\na,none,none\nb,2,3\na,3,4\n", "line 2.*'none'"),
        ("x,y\n<0.5,n.d.\n2,3\n3,4\n", "line 2.*'<0.5'"),
        ("id,x,y\na,low,1\nb,2,3\nc,3,4\n", "line 2.*'low'"),
        ("x,y\n#DIV/0!,#DIV/0!\n2,3\n3,4\n", "line 2.*'#DIV/0!'"),
        ("x,y\n1/2/2024,1\n1/2/2024,2\n2/2/2024,4\n", "line 2.*is a date"),
        ("x,y\nJan 5 2024,1\nJan 5 2024,2\nFeb 1 2024,4\n", "line 2.*is a date"),
        ("id,x,y\na,1,1\nb,2,3\nTotal,3,4\n", "line 4.*totals"),
        ("id,x,y\na,1,1\nb,2,3\nTotal,3,4\nSource: us,,\n", "line 4.*totals"),
        ("id,x,y\na,1,1\nb,2,3\nAll,3,4\n", "line 4.*totals"),
        ("area;rent\n45;650\n85;1.250\n", "line 3.*'1.250' is ambiguous"),
        ("x,y\n1,2,1\n2,3,9\n3,6,2\n", "line 2 has 3 cells"),
        ("x,x,y\n1,2,3\n", "'x' is used for two columns"),
        ("x,y\n1,a\n2,b\n", "target 'y' holds text"),
        ("x,y\n1,\n,2\n", "every row has a missing value"),
        ("x,y\n", "no rows"),
        ("y\n1\n2\n", "two named columns"),
        ("", "empty"),
        ("é,y\n1,2\n".encode("cp1252"), "--encoding"),
        (CLEAN.encode("utf-16"), "--encoding"),
        (CLEAN.encode("utf-16-le"), "--encoding"),
    ],
)
def test_a_doubtful_table_is_refused_with_its_cause(cli, table, words):
    result = cli("fit", "data.csv", table=table)
    assert (result.status, result.out) == (2, "") and re.search(words, result.err), result.err


@pytest.mark.parametrize(
    "units",
    ["metres,seconds,kg", "mol,count,s", "TS,RN,Avg", "s,m,g\nfirst,second,third", "a,,widgets"]
    + ["s,1,MPa", "UTC,1e-3,degree_C", ",1000s,$000", "1,1,%", "years,dollars,people"],
)
def test_a_row_of_units_is_skipped(cli, units):
    result = cli("fit", "data.csv", "--json", table=f"x,dose,y\n{units}\n{BODY}")
    assert (result.json()["target"], result.json()["coefficients"]) == ("y", WANT)
    assert "line 2, as units" in result.err


@pytest.mark.parametrize(
    "names",
    ["temp,rh,wind", "temp,rh,wind\nC,%,m/s", "year,day,rain", "T (°C),RH (%),v", ",temp,rh"],
)
@pytest.mark.parametrize("end", ["\n", ",\n"])
def test_names_below_a_title_as_wide_are_not_taken_for_units(cli, names, end):
    result = cli("fit", "data.csv", table=f"Site,Oxford,UK\n{names}\n{BODY}".replace("\n", end))
    assert result.status == 2 and "below a title, pass --lines 2-" in result.err


@pytest.mark.parametrize("row", ["1,1,1", "1,1000,0.1"])
def test_a_first_row_of_ones_is_data(cli, row):
    assert cli("fit", "data.csv", "--json", table=f"x,z,y\n{row}\n{BODY}").json()["rows_used"] == 6


def test_a_stray_word_far_down_is_found(cli):
    table = "x,y\n" + "".join(f"{i}.5,{i % 7}\n" for i in range(30000)) + "oops,1\n"
    assert "line 30002" in cli("fit", "data.csv", table=table).err


@pytest.mark.parametrize(
    "table, flags",
    [
        ("x,y\n1,2\n3,6\n".encode("utf-16"), ["--encoding", "utf-16"]),
        ('x,y\n"1,000","2,000.0"\n3,6\n', ["--decimal", "."]),
        ("x;y\n1.000;2.000,0\n3;6\n", ["--decimal", ","]),
        ("x:y\n1:2\n3:6\n", ["--delimiter", ":"]),
        ("1,2\n3,6\n", ["--no-header"]),
        ("x,note,y\n1,5 kg,2\n3,NA,6\n", ["--features", "X"]),
        (
            "body mass   wing span\n        1           2\n        3           6\n",
            ["--target", "wing span"],
        ),
        ("'a, b','c'\n1,2\n3,6\n", ["--features", "a, b"]),
        ("id,2019,2020\na,1,2\nb,3,6\n", ["--target", "2020"]),
        ("id,2019,2020\na,NA,NA\nb,1,2\nc,3,6\n", ["--header"]),
        ("#,id,who,x,y\n1,a,p,1,2\n2,b,q,3,6\n", []),
        ("t,y\n1766000000000000001,2\n1766000000000000003,6\n", []),
    ],
)
def test_flags_and_odd_headers(cli, table, flags):
    assert cli("fit", "data.csv", "--json", *flags, table=table).json()["coefficients"][1] == 2


def test_the_report_says_that_a_first_row_is_data(cli):
    assert "the first row is data" in cli("fit", "data.csv", table=BODY).out
    assert "the first row is data" not in cli("fit", "data.csv", table=CLEAN).out


@pytest.mark.parametrize(
    "table, flags",
    [
        ("name,x,y\na,1,2\nb,2,4.1\nc,3,6\nd,4,8.3\n,10,20.4\n", []),
        ("x;y\n1;-2,5\n2;NA\n3;6\n4;8\n10;11,5\n", []),
        ("x;y\n1;900\n2;1.200\n3;1.500,5\n6;3.601\n", ["--decimal", ","]),
        ("x,y\n" + "0.5,2\n1.5,4\n" * 15000 + "30000,90000\n", []),
    ],
    ids=["blank label", "a gap", "thousands", "long"],
)
def test_a_last_row_of_sums_is_refused(cli, table, flags):
    result = cli("fit", "data.csv", *flags, table=table)
    assert result.status == 2 and f"line {len(table.split())} holds the sums" in result.err


def test_sums_of_rounded_cells_above_a_footer_are_refused(cli):
    table = "x,y\n1.2,3.1\n2.3,5.2\n3.1,8.4\n4.4,9.3\n11.1,25.9\nNA,\n"
    assert "line 6 holds the sums" in cli("fit", "data.csv", table=table).err


@pytest.mark.parametrize(
    "table",
    [
        "x,y\n1,2\n2,5\n3,6\n6,11\n",
        "a,b,y\n0,0,3.1\n5,0,5.2\n0,5,8.4\n5,5,9.9\n",
        "a,b,y\n0,0,3\n0,0,4\n0,0,2\n1,0,5\n0,1,8\n1,1,9\n",
    ],
    ids=["one column", "factorial", "indicators"],
)
def test_sums_by_chance_are_data(cli, table):
    assert cli("fit", "data.csv", table=table).err == ""


@pytest.mark.parametrize(
    "level, words",
    [(level, "if it means missing") for level in ("n/a", "NULL", "-")]
    + [(level, "dropped 1 row") for level in ("#N/A", "#NV", "#¡REF!", "#ЗНАЧ!", "Err:502")]
    + [(level, "as the level 'clay'") for level in ("CLAY", "clay.", "ｃｌａｙ", "clay\u200b")],
)
def test_an_odd_level_is_refused_dropped_or_joined(cli, level, words):
    table = "x,soil,y\n1,clay,2\n2,sand,3\n3,clay,7\n4,sand,9\n5,{},1\n"
    assert words in cli("fit", "data.csv", "--json", table=table.format(level)).err
    assert cli("fit", "data.csv", table=table.format("loam")).err == ""


def test_accents_are_the_same_however_they_are_encoded(cli):
    found = cli("fit", "data.csv", "--json", table="k,y\na,1\n\u00fc,3\nu\u0308,5\n").json()
    assert found["coefficients"] == [1, 3]


def test_a_slip_in_a_name_gets_the_near_match(cli):
    assert "Did you mean 'dose'?" in cli("fit", "data.csv", "--target", "Dsoe", table=CLEAN).err


def test_text_becomes_indicators_from_the_complete_rows(cli):
    table = "kind,y\nc,5\nb,2\nb,4\nc,7\na,NA\nd,1\n"
    found = cli("fit", "data.csv", "--json", table=table).json()
    assert found["terms"] == ["intercept", "kind[c]", "kind[d]"]
    assert (found["coefficients"], found["rows_dropped"]) == ([3, 3, -2], 1)


@pytest.mark.parametrize(
    "name",
    ["Advertising.csv", "airquality.tab", "auto-mpg.data", "co2_mm_mlo.csv"]
    + ["mtcars.csv", "penguins.csv", "winequality-red.csv"],
)
def test_tables_as_they_were_downloaded(cli, name):
    want = json.loads(shared("tables/expected.json").read_text())[name]
    given = {c: c if want["has_header"] else f"c{j + 1}" for j, c in enumerate(want["columns"])}
    for model in want["models"]:
        flags = ["--target", given[model["target"]], "--basis", f"poly:{model['degree']}"]
        flags += ["--features", ",".join(map(given.get, model["features"]))]
        flags += [] if want["has_header"] else ["--no-header"]
        found = cli("fit", shared(f"tables/{name}"), "--json", *flags).json()
        assert found["terms"] == [given.get(term, term) for term in model["terms"]]
        assert found["rows_used"] == model["rows_used"]
        assert found["coefficients"] == pytest.approx(model["coefficients"], rel=1e-9)
