"""Numbers as a student pastes or types them."""

import re
from random import Random

import pytest

from pureregress import PureRegressError
from pureregress.tables.pasted import read_pasted


@pytest.mark.parametrize("delimiter", ["\t", ",", ", ", ";", "   "])
@pytest.mark.parametrize(
    "names", [["Year", "Site 1"], ["PM 2.5", "5-year mean"], ["Year", "2020"], ["x", "y"]]
)
def test_a_header_may_hold_digits(names, delimiter):
    text = "\n".join(map(delimiter.join, [names, ["1", "2.5"], ["-3", "4"]]))
    assert read_pasted(text) == (names, [[1, 2.5], [-3, 4]], [2, 3], [])


@pytest.mark.parametrize(
    "text",
    ["1 2.5\n−3 4", "1, 2.5\n-3,4", "1\t2.5\n-3 4e0\n", "1;2,5\n-3;4"]
    + ["1 2,5\n-3 4", '\ufeff"1","2.5"\r\n"-3","4"\r\n', "1\t2.5\t\r-3\t4\t", "1 ,2.5\n-3 ,4"],
)
def test_each_line_may_have_its_own_delimiter(text):
    assert read_pasted(text) == ([], [[1, 2.5], [-3, 4]], [1, 2], [])


def test_blank_lines_and_comments_are_skipped_in_silence():
    assert read_pasted("\n1 2\n\n\n\n# x y\n3 4\n") == ([], [[1, 2], [3, 4]], [2, 7], [])


@pytest.mark.parametrize("row", ["3\t", "\t3", "NA\t3", "N/A 3", "3,", "3, NA"])
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_row_with_a_missing_value_is_dropped_with_a_note(row, place):
    lines = ["1\t2", "5\t6"]
    lines.insert(place, row)
    found = read_pasted("\n".join(lines))
    assert found.rows == [[1, 2], [5, 6]] and place + 1 not in found.lines
    assert found.notes == [f"dropped line {place + 1}, which has a missing value"]


@pytest.mark.parametrize("text", ["", " \n", "x y"])
def test_text_without_numbers_has_no_rows(text):
    assert read_pasted(text).rows == []


def test_lines_of_words_above_the_numbers_are_skipped_with_a_note():
    found = read_pasted("x y\na\nb\nc\n" + "1 2\n" * 6)
    assert (found.names, found.lines) == (["x", "y"], [5, 6, 7, 8, 9, 10])
    assert found.notes == ["skipped what is above line 5, as a title: a"]


def test_a_header_with_a_comma_shows_that_commas_separate_cells():
    assert read_pasted("x,y\n1,234\n2,300").rows == [[1, 234], [2, 300]]


@pytest.mark.parametrize(
    "text, words",
    [
        ("2016/17\t1\n2017/18\t2", "line 1.*'2016/17' is a date"),
        ("season\tgoals\n2016/17\t1", "line 2, column 'season'"),
        ("1,234\n1,300", "line 1: '1,234' could be one number or two"),
        ("Total sales\n950\n1,234.5", "line 3: '1,234.5' could be one number or two"),
        ("price\n1,5\n2,5", "line 2: '1,5' could be one number or two"),
        ("1,200\t3", "line 1.*ambiguous"),
        ("1 two\n3 4", "line 1, column '2': 'two' is not a number$"),
        ("1 2\n3", "line 2 has 1 cell,"),
        ("1 2\n3 4*", r"line 2.*'4\*'"),
        ("1 1e400", "finite"),
        ('1 2\n3 "4', "line 2.*quote"),
        ("1 2\n\0", "line 2.*NUL"),
    ],
)
def test_an_error_names_its_line_and_no_flag(text, words):
    with pytest.raises(PureRegressError, match=words) as raised:
        read_pasted(text)
    assert "--" not in str(raised.value)


def test_any_text_gives_rows_or_a_plain_error_and_prints_nothing(capsys):
    random = Random(0)
    pieces = ["1", "2.5", "1,234", "x", "NA", "$", "%", "#", '"', "'", "-", *"  \t\t,;\n\n\n\r"]
    for _ in range(1500):
        text = "".join(random.choices(pieces, k=random.randint(1, 12)))
        try:
            found = read_pasted(text)
            said = found.notes
            assert len(found.rows) == len(found.lines) and len(set(map(len, found.rows))) <= 1
        except PureRegressError as error:
            said = [str(error)]
        assert not any("pass --" in sentence for sentence in said), text
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("text", ["{}\t3\n2\t4", "{};3\n2;4", "{}\t3\n2.5\t4", "{} 3\n2 4"])
def test_an_ambiguous_number_is_refused_with_what_to_type(text):
    with pytest.raises(PureRegressError, match="in its place") as raised:
        read_pasted(text.format("1,234"))
    typed = re.search(r"Type (\S+) or (\S+)", str(raised.value)).groups()
    assert [read_pasted(text.format(cell)).rows[0][0] for cell in typed] == [1234, 1.234]
