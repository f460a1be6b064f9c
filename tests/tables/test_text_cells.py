"""Files whose cells stay text."""

import csv
import io

import pytest

from pureregress import PureRegressError
from pureregress.tables.spreadsheets import inert, read_rows

ROWS = [
    ["name", "paper", "1"],
    ["# Zoë", "1", "1, 2; 3, 4; 5, 6; 7, 8"],
    ["", "", ""],
    ["Total", "2", '1 2\n\n# 3 "4"'],
    ["name", "paper", "1"],
    ["short"],
]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("saved, named", [("utf-8-sig", "utf-8"), ("utf-16", "utf-16")])
def test_every_row_comes_back_as_it_was_written(tmp_path, delimiter, saved, named):
    with open(tmp_path / "a.csv", "w", encoding=saved, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(ROWS)
    assert read_rows(str(tmp_path / "a.csv"), named) == list(zip([1, 2, 3, 4, 7, 8], ROWS))


def test_a_known_column_or_the_user_decides_the_delimiter(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("last, first, middle;Paper\n")
    rows = read_rows(str(path), is_header=lambda row: "Paper" in row)
    assert rows == [(1, ["last, first, middle", "Paper"])]
    assert read_rows(str(path), delimiter="tab") == [(1, ["last, first, middle;Paper"])]


def test_another_encoding_is_refused(tmp_path):
    (tmp_path / "a.csv").write_text("Zoë,1\n", encoding="cp1252")
    with pytest.raises(PureRegressError, match="--encoding"):
        read_rows(str(tmp_path / "a.csv"))


@pytest.mark.parametrize("cell", ["=1+1", "+A1", "-2+3", "@SUM(A1)"])
def test_a_formula_gets_a_quote_even_after_spaces(cell):
    assert inert("\t " + cell) == "'" + cell


@pytest.mark.parametrize("sign", "=+-@＝＋－＠")
@pytest.mark.parametrize("before", ["", "x;", "x\t", "x\n", "x\r", "x; ", 'x;"', ";;"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_delimiter_uncovers_a_formula(sign, before, delimiter):
    text = io.StringIO()
    csv.writer(text).writerow(["a", inert(f"{before}{sign}1+1;"), "b"])
    rows = csv.reader(io.StringIO(text.getvalue()), delimiter=delimiter)
    assert not any(cell.lstrip(' "').startswith(sign) for row in rows for cell in row)
