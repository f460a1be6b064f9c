"""Tables with the troubles of real ones: codes, money, row numbers, remarks and names."""

import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from tests.support import ROOT, assert_close, fixture

NOISE = [0.3, -0.1, 0.2, -0.4, 0.1, 0.0, -0.2, 0.4, -0.3, 0.1]
READINGS = [round(10 + i * 0.7 + NOISE[i % 10], 1) for i in range(30)]


def table_of(column, name="x", delimiter=","):
    """A column, beside a target that counts its rows."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([(name, "y"), *zip(column, range(len(column)))])
    return text.getvalue()


def fitted(cli, table, *flags):
    return cli("fit", "data.csv", "--json", "--save", "model.json", *flags, table=table)


def predicted(cli, table, *flags):
    result = cli("predict", "model.json", "data.csv", *flags, table=table)
    assert result.status == 0, result.err
    rows = list(csv.reader(io.StringIO(result.out)))[1:]
    return [float(row[-1]) if row[-1] else None for row in rows]


@pytest.mark.parametrize("case", fixture("awkward-tables"), ids=lambda case: case["name"])
def test_an_awkward_table_gives_its_known_answer(cli, case):
    result = fitted(cli, case["table"], *case["flags"])
    assert result.status == (2 if case.get("refused") else 0)
    assert case.get("note", "") in result.err
    if "coefficients" in case:
        assert_close(result.json()["coefficients"], case["coefficients"], case.get("rtol", 1e-10))
    if "new" in case:
        assert predicted(cli, case["new"]) == pytest.approx(case["predictions"])
        assert case.get("output", "") in cli("predict", "model.json", "data.csv").out


@pytest.mark.parametrize("flags", [[], ["--exact"]])
@pytest.mark.parametrize(
    "written, values",
    [
        (
            ["$ 1,200.50 ", "$ -", "($5.00)", "$ (7.25)", "-$3", "$-4"],
            [1200.5, 0, -5, -7.25, -3, -4],
        ),
        (["$1,200", "$950", "13", "(20)"], [1200, 950, 13, -20]),
        (["1.200,50 €", "-   €", "(5,00 €)", "2.500 €", "7€"], [1200.5, 0, -5, 2500, 7]),
        (["2.5%", "(1.7%)", "(3)%"], [2.5, -1.7, -3]),
        (["3\u202f424,84\xa0€", "1\xa0200 €", "2 000,5 €", "7 €"], [3424.84, 1200, 2000.5, 7]),
        (["USD 5", "USD 7.5", "USD 6"], [5, 7.5, 6]),
        (["12,5 %", "-3%", "0", "%7"], [12.5, -3, 0, 7]),
        (["1,200", "3.5", "1,200,300", "1,20,000.5"], [1200, 3.5, 1200300, 120000.5]),
    ],
)
def test_a_number_is_read_as_a_spreadsheet_shows_it(cli, written, values, flags):
    want = fitted(cli, table_of(values), *flags).json()["coefficients"]
    result = fitted(cli, table_of(written), *flags)
    assert result.json()["coefficients"] == want
    assert ("as written" in result.err) == (written[0] != "1,200")


def test_a_model_remembers_its_currency(cli):
    fitted(cli, "x,y\n$1,2\n$2,4\n")
    assert predicted(cli, "x\n3\n(4)\n$5\n") == [6, -8, 10]
    assert "does not agree" in cli("predict", "model.json", "data.csv", table="x\n€3\n").err


@pytest.mark.parametrize(
    "column, flag",
    [
        (READINGS + [-200] * 2, "-200"),
        (READINGS + [32767] * 3, "32767"),
        (READINGS + [-9999], "-9999"),
        ([19, 29, 49, 999], "999"),
        (READINGS + [-999, -888, 9999] * 2, "-999,-888,9999"),
        (READINGS + [-99.99, "N/A"] * 2, "-99.99,N/A"),
        ([1, 2, 3, 4, 5] * 4 + [99] * 2, "99"),
        ([50 * i for i in range(40)] + [-200] * 5, "-200"),
        ([99999] + READINGS * 1000 + [99999], "99999"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_code_is_refused_with_the_flag_that_drops_it(cli, column, flag):
    refused = fitted(cli, table_of(column))
    assert refused.status == 2 and f"pass --missing={flag} if" in refused.err
    result = fitted(cli, None, f"--missing={flag}")
    assert result.json()["rows_dropped"] == sum(str(v) in flag.split(",") for v in column)
    assert "--missing" not in result.err


@pytest.mark.parametrize(
    "column",
    [
        [0] * 20 + [1] * 2,
        [0] * 20 + READINGS,
        [0] * 3 + [100 + reading for reading in READINGS],
        [0.01, 0.1, 1, 10, 100, 1000] * 3,
        [-100, -50, 0, 50, 100] * 2,
        [1, 2, 3, 10, 10],
        READINGS + [500] * 2,
        [120, 340, 250, 999, 410],
        READINGS + [90] * 3,
        [*range(40, 100), 99, 99],
        [9.99, 9.99, 14.99, 19.99, 24.99],
    ],
)
def test_a_real_value_is_not_called_a_code(cli, column):
    assert fitted(cli, table_of(column)).err == ""


@pytest.mark.parametrize(
    "column", [["1.5", "-9999.00", "2"], ["1,5", "-9999,0", "2"], ["1,200.5", "-9,999", "2"]]
)
def test_a_code_matches_by_value(cli, column):
    result = fitted(cli, table_of(column, delimiter=";"), "--missing", "-9999")
    assert result.json()["rows_used"] == 2 and "in x (1)" in result.err


def test_the_list_of_marks_is_replaced_and_remembered(cli):
    assert "'NA' is not a number" in fitted(cli, "x,y\n1,2\nNA,3\n2,4\n", "--missing=-1").err
    fitted(cli, "k,x,y\nNA,1,2\nNA,2,4\nEU,1,3\nEU,ERR,0\n", "--missing=-1,err")
    assert predicted(cli, "k,x\nNA,3\nEU,-1.0\nerr,1\n,1\n") == [6, None, None, None]
    assert predicted(cli, "k,x\nNA,-1\n", "--missing=") == [-2]


def test_a_mark_is_a_level_among_words_but_not_among_numbers(cli):
    table = "charge,cyl,y\n-,4,1\n+,4,2\n-,6,3\n+,6.0,4\nNa,4,7\n-,-,9\n"
    found = fitted(cli, table, "--categorical", "cyl").json()
    assert found["terms"] == ["intercept", "charge[-]", "charge[Na]", "cyl[6]"]
    assert predicted(cli, "charge,cyl\n-,6.00\n+,-\n") == [3, None]


@pytest.mark.parametrize(
    "name, column, is_feature",
    [
        ("index", [0, 1, 2, 3, 4, 5], False),
        ("Index", [7, 2, 30, 4, 11, 5], False),
        ("RECORD", [501, 502, 503, 504, 505, 506], False),
        ("rownames", [1947, 1950, 1951, 1960, 1961, 1962], False),
        ("index", [100, 102, 105, 104, 110, 113], True),
        ("index", [1.33, 1.5, 1.4, 2.4, 1.0, 1.6], True),
        ("row", [1, 1, 2, 2, 3, 3], True),
        ("X", [1, 2, 3, 4, 5, 6], True),
        ("who", ["a", "b", "c", "d", "e", "a"], False),
        ("plot", ["a", "b", "c", "a", "b", "c"], True),
        ("check", ["ok", "ok", "", "ok", "ok", "ok"], False),
        ("sex", ["f", "m", "", "f", "m", "f"], True),
        ("note", ["", "redo", "", "", "", "2"], False),
        ("lab", ["", 3, "", "", "", 2], False),
        ("lab", ["", 3, 5, "", "", 2], True),
        ("plant_id", [1, 2, 3, 4, 5, 6], False),
    ],
)
def test_a_column_is_a_feature_by_its_role(cli, name, column, is_feature):
    rows = "".join(f"{cell},{noise},{i}\n" for i, (cell, noise) in enumerate(zip(column, NOISE)))
    result = fitted(cli, f"{name},z,y\n{rows}")
    assert (name in result.json()["features"]) == is_feature
    assert (f"dropped column {name}" in result.err) != is_feature


def test_row_numbers_are_a_feature_when_asked_for(cli):
    found = fitted(cli, "index,y\n1,2\n2,4\n", "--features", "index").json()
    assert found["coefficients"] == [0, 2]


def test_an_empty_last_column_is_reported_and_cannot_be_the_target(cli):
    assert "dropped column z: empty" in fitted(cli, "x,y,z\n1,2,\n2,4,\n", "--features", "x").err
    assert "'z' is empty" in fitted(cli, None, "--target", "z").err


def test_without_an_intercept_only_the_first_text_column_has_every_level(cli):
    table = "site,g,h,y\nA,a,p,1\nA,a,q,3\nA,b,p,11\nA,b,q,13\n"
    found = fitted(cli, table, "--no-intercept").json()
    assert (found["terms"], found["coefficients"]) == (["g[a]", "g[b]", "h[q]"], [1, 11, 2])
    assert predicted(cli, table) == [1, 3, 11, 13]


def test_an_older_model_keeps_its_base_and_its_spellings(cli):
    fitted(cli, "k,y\na,1\nb,2\nc,3\na,1\nb,2\n")
    saved = json.loads(Path("model.json").read_text())
    del saved["learned"]["table"]["missing"]
    saved["learned"]["table"]["columns"] = [{"name": "k", "levels": ["-", "4", "4.0"]}]
    Path("model.json").write_text(json.dumps(saved))
    assert predicted(cli, "k\n4.0\n4\n-\nNA\n") == [3, 2, 1, None]


@pytest.mark.parametrize(
    "field", ["missing", "sign", "every_level", "decimal", "is_date", "span", "date_format"]
)
def test_a_damaged_table_field_is_refused(cli, field):
    fitted(cli, "x,y\n1,2\n2,4\n")
    saved = json.loads(Path("model.json").read_text())
    table = saved["learned"]["table"]
    (table if field in table else table["columns"][0])[field] = 7
    Path("model.json").write_text(json.dumps(saved))
    assert "damaged" in cli("predict", "model.json", "data.csv").err


def test_predict_skips_units_above_a_single_row(cli):
    fitted(cli, "x,y\n1,2\n2,4\n")
    assert predicted(cli, "x,y\ns,m\n3,1\n") == [6]


@pytest.mark.parametrize("mark", ".,")
def test_a_code_and_a_mark_are_found_far_down(cli, mark):
    column = ["NA", *READINGS * 1500, "-99.0", " NA"]
    table = table_of(column, delimiter=";").replace(".", mark)
    assert "in x (3)" in fitted(cli, table, "--missing=-99,NA").err


def test_predict_tells_a_row_from_a_comment(cli):
    fitted(cli, "x,y\n1,2\n2,4\n")
    assert predicted(cli, "id,x\n1,1\n# one, or two\n#2,2\n#3,\n4,4\n") == [2, 4, None, 8]
    assert predicted(cli, "x,id\n1,a\n#2,b\n3,c\n") == [2, 6]


@pytest.mark.parametrize("flags", ["", "--no-intercept", "--basis poly:2", "--kernel linear"])
@pytest.mark.parametrize("unit", ["e-12", "e9"])
def test_alpha_auto_follows_the_units(cli, flags, unit):
    random = Random(1)
    column = [round(i + random.gauss(0, 2), 2) for i in range(20)]
    plain = fitted(cli, table_of(column), "--alpha", "auto", *flags.split()).json()
    scaled = fitted(cli, table_of([f"{v}{unit}" for v in column]), "--alpha=auto", *flags.split())
    assert scaled.json()["r_squared"] == pytest.approx(plain["r_squared"], abs=0.01)


def test_an_alpha_past_the_floats_is_refused(cli):
    assert "too large" in fitted(cli, "x,y\n1,2\n2,4\n", "--alpha", "1e999").err


@pytest.mark.skipif(os.name != "posix", reason="it closes a child's descriptors")
@pytest.mark.parametrize("stream", [1, 2])
@pytest.mark.parametrize("is_pipe", [True, False])
def test_a_model_is_saved_though_nobody_reads_a_stream(tmp_path, stream, is_pipe):
    def close():
        reader, writer = os.pipe()
        os.close(reader)
        os.dup2(writer, stream) if is_pipe else os.close(stream)

    model = tmp_path / "model.json"
    command = [sys.executable, "-m", "pureregress", "fit", "-", "--json", "--save", model]
    table = b"x,y\n1,2\nNA,3\n2,4\n3,7\n"
    done = subprocess.run(command, input=table, cwd=ROOT, capture_output=True, preexec_fn=close)
    assert done.returncode == 0 and model.exists() and b"Traceback" not in done.stderr
    assert stream == 1 or json.loads(done.stdout)["rows_used"] == 3


@pytest.mark.parametrize("delimiter", ",\t|")
@pytest.mark.parametrize("form", ["{} €", "R$ {}", "${}"])
def test_money_with_three_digits_after_every_point_is_ambiguous(cli, form, delimiter):
    table = table_of([form.format(v) for v in ("950", "1.950", "2.950")], delimiter=delimiter)
    assert "is ambiguous" in fitted(cli, table).err
    assert fitted(cli, table, "--decimal", ",").json()["coefficients"] == [-0.95, 0.001]


def test_only_money_settles_the_mark_of_money(cli):
    assert "is ambiguous" in fitted(cli, "x,y\n2.5,950 €\n3.5,1.520 €\n").err
    assert fitted(cli, "x,y\n1,$3.125\n2,$3.25\n").json()["coefficients"] == [3, 0.125]
    assert fitted(cli, "x,y\n1,$3.125\n3,$3.375\n", "--decimal=.").json()["coefficients"][0] == 3


@pytest.mark.parametrize(
    "table, flags, new, want",
    [
        ('x,y\n"1,200","$2,400.00"\n900,$1800\n', [], '"2,500",a', 5000),
        ('x,y\n"1,200","$2,400.00"\n900,$1800\n', [], '"2,5",a', 5),
        ('x,y\n"$1,200",2400\n$900,1800\n', [], '"2,500",a', 5000),
        ("x;y\n1,5;3\n2;4\n", [], '"2,500",a', 5),
        ("x;y\n1.200;2.400,0\n2;4\n", [], "2.500,a", 5000),
        ("x;y\n1.200;2.400,0\n2;4\n", [], "2.500,0.5", 5),
        ("x,y\n$1.125,2.25\n$2,4\n", ["--decimal=."], "$3.125,a", 6.25),
        ("x,y\n$1.50,3\n$2,4\n", [], "$3.125,a", 6.25),
    ],
)
def test_predict_reads_the_marks_that_the_fit_settled(cli, table, flags, new, want):
    fitted(cli, table, *flags)
    assert predicted(cli, f"x,note\n{new}\n") == [want]


@pytest.mark.parametrize(
    "table, new",
    [
        ("x,y\n1,2\n2,4\n", 'x,note\n"2,500",a\n'),
        ("x;y\n1,5;3\n2;4\n", "x,note\n2.500,a\n"),
        ("x,y\n1 €,2.5\n2 €,4\n", "x,note\n2.500 €,a\n"),
        ('x,y\n"1,200.5",2\n2,4\n', "x;note\n2,500;a\n"),
    ],
)
def test_predict_does_not_guess_a_mark_that_the_fit_left_open(cli, table, new):
    fitted(cli, table)
    assert "is ambiguous" in cli("predict", "model.json", "data.csv", table=new).err


@pytest.mark.parametrize("delimiter", ";\t, ")
@pytest.mark.parametrize("space", "\u202f\xa0 ")
def test_spaces_part_thousands(cli, space, delimiter):
    column = [v.replace(" ", space) for v in ("3 424,5", "12", "1 000 200", "-1 200,250")]
    want = fitted(cli, table_of([3424.5, 12, 1000200, -1200.25])).json()["coefficients"]
    assert fitted(cli, table_of(column, delimiter=delimiter)).json()["coefficients"] == want


@pytest.mark.parametrize(
    "spellings, levels",
    [
        ("3.1 3.10", 2),
        ("3.1 3.10 3.2 3.20 3 3.0", 5),
        ("2020.1 2020.10 2020.11", 3),
        ("1.3 1.30 1.29", 3),
        ("1E1 10 A1", 3),
        ("01 1 A1 4 4.0", 4),
        ("1e3 1000 01 1", 2),
        ("4.5 4.50 6", 2),
        ("0.1 0.10 0.5 0.50", 2),
        ("0.1 0.10 1.00", 2),
    ],
)
def test_numbers_are_one_level_but_labels_are_not(cli, spellings, levels):
    result = fitted(cli, table_of(spellings.split() * 2), "--categorical", "x")
    assert len(result.json()["terms"]) == levels
    assert ("as the level" in result.err) == (levels < len(spellings.split()))


def test_predict_does_not_take_a_new_version_for_an_old_one(cli):
    fitted(cli, "x,y\n3.1,1\n3.5,2\n", "--categorical", "x")
    assert predicted(cli, "x\n3.50\n3.1\n") == [2, 1]
    assert "not seen" in cli("predict", "model.json", "data.csv", table="x\n3.10\n").err


@pytest.mark.parametrize("flags", ["--categorical k", "--features k,x"])
@pytest.mark.parametrize("gap, word, shown", [("NA", "EU", "'NA'"), ("", "yes", "blank")])
def test_a_factor_taken_for_remarks_is_kept_by_the_flag_in_its_note(cli, gap, word, shown, flags):
    table = f"k,x,y\n{gap},1,2\n{word},2,14\n{gap},3,6\n{word},5,20\n"
    note = f"{shown} in 2 of 4 rows; if that is a level, pass --categorical k"
    assert note in fitted(cli, table).err
    assert fitted(cli, table, *flags.split()).json()["rows_used"] == 4
    assert predicted(cli, f"k,x\n{gap},4\n{word},4\n") == [8, 18]
