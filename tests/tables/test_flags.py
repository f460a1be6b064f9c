"""--lines, --comment and --strip, and that the flag which a message advises really works."""

import json
import re
import shlex
from pathlib import Path

import pytest

from tests.support import true_weights

POINTS = [(1, 2.1), (2, 3.9), (3, 6.2), (4, 7.9)]
WANT = [float(w) for w in true_weights([[x] for x, _ in POINTS], [y for _, y in POINTS])]
BODY = "".join(f"{x},{y}\n" for x, y in POINTS)
TABLE = "x,y\n" + BODY
SPACED = TABLE.replace(",", " ")


def fit(cli, table, *flags):
    return cli("fit", "data.csv", "--json", "--save", "model.json", *flags, table=table)


def advised(result, flag):
    """The first use of this flag that the message advises, as a shell would pass it."""
    found = re.search(rf"pass ({flag}[ =]('[^']*'|[^\s]*?))\.?(\s|$)", result.err)
    assert found, result.err
    return shlex.split(found[1])


def predictions(cli, table, *flags):
    result = cli("predict", "model.json", "data.csv", *flags, table=table)
    assert result.status == 0, result.err
    return result.out.splitlines()[1:]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "above, lines, below",
    [("", "-5", "9,9\n"), ("a,b\n7,7\n", "3-", ""), ('"\n\0\n', "3-7", '\0"\n'), ("", "1-99", "")],
)
def test_only_the_named_lines_are_read(cli, above, lines, below, end):
    result = fit(cli, (above + TABLE + below).replace("\n", end), "--lines", lines)
    assert (result.json()["coefficients"], result.err) == (WANT, "")


def test_errors_count_lines_from_the_top_of_the_file(cli):
    result = fit(cli, "junk\n" * 1000 + "# " + TABLE + "oops\n", "--lines", "1001-")
    assert "line 1006, column 'x'" in result.err and "--lines 1001-1005" in result.err
    assert fit(cli, None, "--lines", "1001-1005").json()["terms"] == ["intercept", "x"]


@pytest.mark.parametrize(
    "lines", ["", "5", "0-3", "4-2", "a-b", "1-2-3", "1-3,2-", "1-" + "9" * 30]
)
def test_a_bad_range_is_refused(cli, lines):
    assert "--lines takes a range" in fit(cli, TABLE, f"--lines={lines}").err


def test_a_range_past_the_end_is_named(cli):
    assert "(lines 50-) is empty" in fit(cli, TABLE, "--lines", "50-").err


REFUSED = {
    "a footer": (TABLE + "\nSource: our lab\n", "--lines 1-5"),
    "a padded footer": (TABLE + ",\nSource: our lab,\n", "--lines 1-5"),
    "a footer as wide": (SPACED + "\nSource: us\n", "--lines 1-5"),
    "a wide footer": (TABLE + "Smith, Jones, and Lee\n", "--lines 1-5"),
    "a long footer": (TABLE + "\n" + "Some words on the method.\n" * 12, "--lines 1-5"),
    "a long footer between spaces": (SPACED + "\n" + "Words on a method.\n" * 12, "--lines 1-5"),
    "a footer below a comment": (TABLE + "# end\n\nThanks\n", "--lines 1-5"),
    "a footer with a quote": (TABLE + '"Unfinished\n', "--lines 1-5"),
    "a second table with a title": (TABLE + "\nTable 2\nt,p\n1,50\n2,40\n", "--lines 1-5"),
    "a second table": (TABLE + "\nt,p\n1,50\n2,40\n", "--lines 1-5"),
    "totals": (TABLE + "Total,20.1\n", "--lines 1-5"),
    "a last cell of two lines": (
        'n,x,y\na,1,2.1\nb,2,3.9\nc,3,6.2\n"d\ne",4,7.9\nthe,end\n',
        "--lines 1-6",
    ),
    "a power cut": (TABLE + "5,1\0\0\0\0", "--lines 1-5"),
    "a power cut at the start": ("\0\0\0\n" + TABLE, "--lines 2-"),
    "a title as wide": ("Site,Oxford\nwind,rain\n" + BODY, "--lines 2-"),
    "a title with a date": ("Made,2024-01-05\nwind,rain\n" + BODY, "--lines 2-"),
    "UTF-16 with no mark": (TABLE.encode("utf-16-le"), "--encoding utf-16-le"),
    "COMSOL": ("% Model: a.mph\n% Table: probe\n% " + SPACED, "--comment %"),
    "names in a comment": ("%% " + SPACED.replace("\n2", "\n% two\n2"), "--comment %"),
    "a comment among rows": (TABLE.replace("\n3", "\n! checked\n3"), "--comment !"),
    "a comment as wide": (TABLE.replace("\n3", "\n// one, two\n3"), "--comment //"),
    "a footnote in brackets": (TABLE.replace("3.9", "3.9 [p]"), "--strip []p"),
    "settings above numbers": ("Gain,2\nRate,10\n\n" + BODY, "--lines 4-"),
    "a footnote": (TABLE.replace("3.9", "3.9*"), "--strip *"),
    "several footnotes": ("x,y\n1†,2.1#\n2,3.9 *\n3,*6.2\n4,7.9a\n", "--strip #*a†"),
    "footnotes on a whole column": (re.sub(r"(\.\d)", r"\1*", SPACED), "--strip *"),
    "words for missing": (TABLE + "5,n.d.\nlost,3\n6,NA\n", "--missing=lost,n.d.,NA"),
    "unknown units": ("x,y\nfoo,baz\n" + BODY, "--missing=foo,baz"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_flag_that_works(cli, name):
    table, flag = REFUSED[name]
    result = fit(cli, table)
    assert result.status == 2
    flags = advised(result, re.split("[ =]", flag)[0])
    assert " ".join(flags) == flag
    assert fit(cli, table, *flags).json()["coefficients"] == WANT


@pytest.mark.parametrize(
    "table, start",
    [
        ("# " + SPACED + "\n\n# t p\n1 50\n2 40\n3 30\n", 8),
        ("# " + SPACED + "# t p\n1 50\n2 40\n3 30\n", 6),
        ("# " + TABLE + "\n# Second run\n# t,p\n1,50\n2,40\n3,30\n", 8),
    ],
)
def test_a_second_table_is_refused_with_the_lines_of_both(cli, table, start):
    assert f"pass --lines 1-5 or --lines {start}- for" in fit(cli, table).err
    first = fit(cli, table, "--lines", "1-5")
    assert first.json()["coefficients"] == WANT and "second" not in first.err
    second = fit(cli, table, "--lines", f"{start}-").json()
    assert (second["target"], second["coefficients"]) == ("p", [60, -10])


def test_a_short_table_above_a_longer_one_is_refused_with_its_lines(cli):
    result = fit(cli, TABLE + "\nTable 2\nt,p,q\n" + "1,50,1\n2,40,3\n4,9,2\n" * 2)
    assert fit(cli, None, *advised(result, "--lines")).json()["coefficients"] == WANT


def test_two_blank_lines_may_end_a_table_but_one_or_a_remark_does_not(cli):
    assert "start at line 8" in fit(cli, TABLE + "\n\n1,50\n").err
    assert fit(cli, "\n\n\nx,y\n\n\n# in metres\n" + BODY + "\n5,9\n# redone\n6,9\n\n\n").err == ""
    assert "second" not in fit(cli, 'n,x,y\n"a\n\n\nb",1,2\nc,2,3\nd,3,5\n').err


@pytest.mark.parametrize(
    "header, again",
    [
        ("name,2019,2020", "name,2019,2020"),
        ("name,2019,2020", "\ufeffname , 2019 , 2020 "),
        ("name,2019,2020", "name,2021,2022"),
        (",2019,2020", ",2019,2020"),
    ],
)
def test_a_repeated_header_is_named(cli, header, again):
    rows = "".join(f"{name},{line}\n" for name, line in zip("abcd", BODY.split()))
    result = fit(cli, f"{header}\n{rows}{again}\ne,5,9\n", "--target", "2020")
    assert "line 6, which repeats the header" in result.err
    assert fit(cli, None, "--header", *advised(result, "--lines")).json()["coefficients"] == WANT


@pytest.mark.parametrize("row", ["<0.05,<0.02", "<LOD,<LOQ", "<0.05,low", "5mg,2mg", "#REF!,#REF!"])
@pytest.mark.parametrize("delimiter", ", ")
def test_a_first_row_of_limits_does_not_become_the_header(cli, row, delimiter):
    result = fit(cli, f"dose,conc\n{row}\n{BODY}".replace(",", delimiter))
    assert result.status == 2 and "line 2, column 'dose'" in result.err


@pytest.mark.parametrize("delimiter", ", \t")
def test_another_comment_mark_is_advised_and_then_gives_the_names(cli, delimiter):
    table = "% Model:,a.mph\n% Table:,probe\n% t,x,y\n1,0,1\n2,1,5\n4,1,7\n".replace(",", delimiter)
    found = fit(cli, table, *advised(fit(cli, table), "--comment")).json()
    assert (found["features"], found["target"], found["coefficients"]) == (
        ["t", "x"],
        "y",
        [0, 1, 3],
    )


def test_aligned_names_in_a_comment_may_hold_spaces(cli):
    found = fit(
        cli, "% Time (s)    Temp (K)\n" + BODY.replace(",", "     "), "--comment", "%"
    ).json()
    assert (found["target"], found["coefficients"]) == ("Temp (K)", WANT)


def test_a_name_may_start_with_a_percent_sign(cli):
    result = fit(cli, "% fat,y\n" + BODY)
    assert (result.json()["features"], result.err) == (["% fat"], "")


def test_rows_that_start_with_a_hash_are_kept_by_the_advised_flag(cli):
    table = "n,x,y\na,1,2.1\n#2,2,3.9\nc,3,6.2\nd,4,7.9\n"
    assert fit(cli, table, *advised(fit(cli, table), "--comment")).json()["coefficients"] == WANT


def test_only_numbers_lose_their_footnote_marks(cli):
    found = fit(cli, "grade,y*\nA,1*\nA*,3\nA,1\nA*,3**\n", "--strip", "*").json()
    assert (found["target"], found["terms"][1], found["coefficients"]) == (
        "y*",
        "grade[A*]",
        [1, 2],
    )
    assert fit(cli, TABLE + "5,-99*\n", "--strip=*", "--missing=-99").json()["rows_used"] == 4


@pytest.mark.parametrize("marks", ["-", "*0", ".", ","])
def test_strip_cannot_change_a_number(cli, marks):
    assert "would remove" in fit(cli, TABLE, f"--strip={marks}").err


@pytest.mark.parametrize("flags", ["--target 2021", "--features 2020"])
def test_naming_a_column_shows_that_years_are_a_header(cli, flags):
    assert fit(cli, "2020,2021\n" + BODY, *flags.split()).err == ""
    assert "--no-header" not in cli("predict", "model.json", "data.csv").err


def test_asking_for_c2_gets_the_advice_that_there_may_be_no_header(cli):
    assert "pass --no-header" in fit(cli, TABLE, "--target", "c2").err
    assert fit(cli, BODY, "--target", "c2").json()["coefficients"] == WANT


@pytest.mark.parametrize("line", [3, 30002])
def test_nul_bytes_are_named_with_their_line(cli, line):
    error = fit(cli, "x,y\n" + "1,2\n" * (line - 2) + "\0\0\0003,4\n5,6\n").err
    assert f"line {line} holds NUL" in error and "--encoding" not in error


@pytest.mark.parametrize(
    "labels",
    [
        ["12 High St", "3 Mill Lane", "7 Elm Rd", "14 High St"],
        ["221B Baker Street", "5 Broadway", "The Old Mill", "1 rue de la Paix"],
        ["12 HIGH ST", "3 MILL LANE", "9-11 MAY AVE", "4 PARK RD"],
    ],
)
def test_addresses_are_dropped_as_row_labels(cli, labels):
    result = fit(cli, "address,x,y\n" + "".join(map("{},{}\n".format, labels, BODY.split())))
    assert result.json()["coefficients"] == WANT and "address: row labels" in result.err


@pytest.mark.parametrize("amounts", ["1 kg|500 g|2 lb|3 oz", "1 sq ft|2 sq ft|3 sq ft|5 sq ft"])
def test_amounts_with_units_are_not_row_labels(cli, amounts):
    rows = "".join(map("{},{}\n".format, amounts.split("|"), BODY.split()))
    assert "line 2, column 'size'" in fit(cli, "size,x,y\n" + rows).err


def test_predict_takes_the_three_flags_and_passes_footnote_marks_through(cli):
    fit(cli, "x,y\n1,2\n2,4\n")
    flags = ["--lines", "2-5", "--comment", "%", "--strip", "*"]
    assert predictions(cli, "a\nx\n3*\n% four\n5\nb\n", *flags) == ["3*,6.0", "5,10.0"]


def test_a_model_remembers_comment_and_strip_but_not_lines(cli):
    fit(cli, "x,y\n1,2\n2*,4\nend\n", "--lines", "1-3", "--comment", "%", "--strip", "*")
    assert predictions(cli, "x\n% one\n3*\n4\n5\n") == ["3*,6.0", "4,8.0", "5,10.0"]
    assert predictions(cli, "x\n# one\n3!\n", "--comment", "#", "--strip", "!") == ["3!,6.0"]
    saved = json.loads(Path("model.json").read_text())
    del saved["learned"]["table"]["comment"], saved["learned"]["table"]["strip"]
    Path("model.json").write_text(json.dumps(saved))
    assert predictions(cli, "x\n# one\n3\n") == ["3,6.0"]


def test_predict_points_out_a_second_table_but_not_empty_rows(cli):
    fit(cli, "x,y\n1,2\n2,4\n")
    assert "second" in cli("predict", "model.json", "data.csv", table=TABLE + "\n\n1,1\n").err
    assert "second" not in cli("predict", "model.json", "data.csv", table=TABLE + ",\n,\n1,1\n").err


def test_an_unseen_level_can_be_listed_as_missing(cli):
    fit(cli, "k,y\na,1\nb,2\na,1\nb,2\n")
    assert "--missing" in cli("predict", "model.json", "data.csv", table="k,n\nb,1\nz,2\n").err
    assert predictions(cli, None, "--missing=z") == ["b,1,2.0", "z,2,"]


@pytest.mark.parametrize("row", ["0,<0.05", "0,n.d.", "<LOD,<LOQ", "≤1,low", "5mg,low", "0,1,2"])
def test_a_line_with_a_number_or_a_limit_is_never_advised_as_the_header(cli, row):
    result = fit(cli, f"x,y\n{row}\n{BODY}")
    assert result.status == 2 and "line 2" in result.err and "--lines" not in result.err


def test_a_level_named_average_is_no_row_of_totals(cli):
    assert fit(cli, "grade,y\nAverage,1\nGood,3\nGood,4\nAverage,2\n").err == ""


@pytest.mark.parametrize(
    "header, names",
    [(line, ["x", "y"]) for line in ("% x, y", "% x,y", "% x; y,", "x, y")]
    + [("% Time (s), Temp (K)", ["Time (s)", "Temp (K)"]), ("% t f(t,u)", ["t", "f(t,u)"])],
)
def test_commas_between_names_above_spaced_numbers_are_no_part_of_them(cli, header, names):
    found = fit(cli, header + "\n" + BODY.replace(",", " "), "--comment", "%").json()
    assert ([*found["features"], found["target"]], found["coefficients"]) == (names, WANT)


def test_a_model_whose_names_kept_their_commas_still_finds_its_columns(cli):
    fit(cli, '"x,",y\n1,2\n2,4\n')
    assert predictions(cli, "# x, z\n3 0\n4 0\n") == ["3,0,6.0", "4,0,8.0"]


@pytest.mark.parametrize("mark", "%$-?")
@pytest.mark.parametrize("table", ["x,z\n{} 9,99\n3,0\n", "z,x\n{},99\n0,3\n"])
def test_predict_skips_every_line_with_a_chosen_comment_mark(cli, mark, table):
    fit(cli, "x,y\n1,2\n2,4\n")
    (row,) = predictions(cli, table.format(mark), f"--comment={mark}")
    assert row.endswith(",6.0")
