import contextlib
import csv
import io
import re
import threading
from pathlib import Path

import pytest

from pureregress import progress, teach
from pureregress.teach.exercises import Exercise


@pytest.mark.parametrize(
    "topic, matrix, words",
    [
        ("back-substitution", "2 1 | 4; 1 3 | 7", "so x₁ = 1."),
        ("rref", "1 2 | 5; 3 4 | 11", "[0  1 | 2]"),
        ("lu", "1 2; 3 4", "L₂₁ = 3"),
        ("det", "-1,2;3,4", "= −10"),
        ("cofactors", "1 2; 3 4", "(1)(4) − (2)(3) = −2"),
        ("subspaces", "1 2; 3 6", "A basis is (−3, 1)"),
        ("projection", "1 | 1; 1 | 2", "(3/2, 3/2)"),
        ("gram-schmidt", "1 2; 1 0", "1/√2"),
        ("eigen", "1 1; 1 0", "(1 ± √5)/2"),
    ],
)
def test_each_topic_is_worked(cli, topic, matrix, words):
    assert words in cli("explain", topic, matrix).out


def test_b_may_stand_apart_and_a_guess_at_it_is_noted(cli):
    apart, guessed = (
        cli("explain", "projection", "1; 1", "1 2"),
        cli("explain", "projection", "1 1; 1 2"),
    )
    assert apart.out == guessed.out and not apart.err and "last column" in guessed.err


def test_the_textbooks_pivoting_is_offered(cli):
    assert "R₁ ↔ R₂" in cli("explain", "lu", "1 2; 3 4", "--pivoting", "largest").out


def test_a_worksheet_and_its_key_match_the_librarys(cli):
    sheet = teach.worksheet([teach.lu_exercise, teach.det_exercise], 3, seed=4)
    command = ["worksheet", "lu", "det", "--variants", 3, "--seed", 4]
    assert cli(*command).out == f"{sheet}\n"
    assert cli(*command, "--format", "markdown").out == sheet.markdown()
    assert cli(*command, "--key", "--format", "latex").out == sheet.key().latex()


@pytest.mark.parametrize(
    "command, words",
    [
        ("explain calculus 1", "one of the topics"),
        ("explain det 1 2", "no b"),
        ("explain det 1 --pivoting none", "no choice of pivoting"),
        ("explain eigen 1,2", "square"),
        ("explain projection 1;2", "right side"),
        ("worksheet calculus", "one of"),
        ("worksheet lu --variants 0", "variants"),
        ("worksheet lu --key --variants 3", "needs the --seed and the --variants"),
        ("worksheet lu --key --seed 3", "needs the --seed and the --variants"),
        ("worksheet lu --roster class.csv", "needs --out"),
        ("worksheet lu --roster class.csv --out w --seed 1", "for numbered papers"),
        ("mark answers.csv", "needs --homework"),
        ("mark answers.csv lu --seed 1", "needs the --seed and the --variants"),
        ("mark answers.csv lu --feedback f", "--feedback needs --homework"),
        ("mark answers.csv lu --homework w", "takes no topics"),
        ("mark answers.csv --homework w", "has no homework.json"),
    ],
)
def test_a_mistake_is_named(cli, command, words):
    result = cli(*command.split())
    assert (result.status, result.out) == (2, "") and words in result.err


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def marks(result):
    assert result.status == 0, result.err
    return list(csv.reader(io.StringIO(result.out)))


MARK = ["mark", "data.csv", "lu", "det", "--variants", 3, "--seed", 0]
PAPERS = teach.worksheet(["lu", "det"], 3, seed=0).papers
KEY = [[k, *(str(e.answer) for e in paper)] for k, paper in enumerate(PAPERS, 1)]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_class_is_marked_and_the_other_columns_pass_through_as_text(cli, delimiter):
    only_L = KEY[1][1].partition(", U")[0].replace("; ", "\n")
    rows = [["=cmd()", *KEY[0]], ["#2", 2, only_L, ""], ["Total", 3, "pass", KEY[2][2]]]
    result = cli(*MARK, table=as_csv([["Quiz 1"], ["name", "Paper", "1", "2"], *rows], delimiter))
    header, first, second, third = marks(result)
    assert header == ["name", "Paper", "1", "2", "total", "remarks"]
    assert first == ["'=cmd()", "1", "1", "1", "2", ""]
    assert second == ["#2", "2", "0.5", "0", "0.5", ""]
    assert third[:5] == ["Total", "3", "", "1", "1"] and "Question 1, 'pass'" in third[5]
    assert "1 answer could not be read" in result.err and "seed" not in result.err


def test_a_row_that_cannot_be_placed_is_kept_and_left_unmarked(cli):
    rows = [["paper", "1", "2"], [4, "a", "b"], ["", "a", "b"], [*KEY[0], "5"], KEY[1][:2]]
    result = cli(*MARK, table=as_csv(rows))
    _, *unmarked, short = marks(result)
    assert [row[1:4] for row in unmarked] == [["", "", ""]] * 3 and short[1:4] == ["1", "0", "1"]
    assert "from 1 to 3" in unmarked[0][4] and "too many cells" in unmarked[2][4]
    assert "6 answers" in result.err


@pytest.mark.parametrize("cell", ["(" * 200_000, "9e999*" * 3000 + "1", "1 " * 9000], ids=len)
def test_an_absurd_cell_does_not_stop_the_rest(cli, cell):
    rows = marks(cli(*MARK, table=as_csv([["paper", "1", "2"], [1, cell, cell], KEY[1]])))
    assert [row[3] for row in rows[1:]] == ["", "2"]


def test_a_large_class_leaves_lines_of_progress_in_a_log(cli):
    table = as_csv([["paper", "1"], *[[1, ""]] * 120])
    assert cli(*MARK[:2], "det", "--variants", 50, "--seed", 0, table=table).err.splitlines() == [
        "progress: making the 50 papers again",
        "progress: marking row 50 of 120",
        "progress: marking row 100 of 120",
    ]


def test_a_terminal_is_shown_the_row_that_is_being_marked(cli, monkeypatch):
    shown, check = threading.Event(), Exercise.check

    class Terminal(io.StringIO):
        def isatty(self):
            return True

        def write(self, text):
            if "marking row 1 of 1" in text:
                shown.set()

    def slow_check(exercise, answer):
        shown.wait(10)
        return check(exercise, answer)

    monkeypatch.setattr(Exercise, "check", slow_check)
    monkeypatch.setattr(progress, "PATIENCE", 0.01)
    with contextlib.redirect_stderr(Terminal()):
        cli(*MARK, table=as_csv([["paper", "1", "2"], KEY[0]]))
    assert shown.is_set()


def test_a_wrong_seed_is_suspected(cli):
    table = as_csv([["paper", "1", "2"], *KEY])
    assert not cli(*MARK, table=table).err
    assert "seed (5) and the number of variants (3)" in cli(*MARK, "--seed", 5).err


@pytest.mark.parametrize(
    "table, words",
    [
        ("", "0 columns for question 1"),
        ("name,1,2\na,2,3", "0 columns for the paper"),
        ("paper,1\n1,2", "0 columns for question 2"),
        ("paper,1,1,2\n1,2,3,4", "2 columns for question 1"),
        ("paper,1,2,3\n1,2,3,4", "question 3"),
    ],
)
def test_a_table_that_does_not_fit_the_topics_is_refused(cli, table, words):
    result = cli(*MARK, table=table)
    assert (result.status, result.out) == (2, "") and words in result.err


def test_the_remarks_on_two_questions_stand_apart(cli):
    _, row = marks(cli(*MARK, table=as_csv([["paper", "1", "2"], [1, "pass", "pass"]], ",")))
    assert [remark[:10] for remark in row[-1].split(" | ")] == ["Question 1", "Question 2"]


@pytest.mark.parametrize("name", ["Q%d", "Question %d", "Response %d", "%d. Find 2 things; or 3"])
def test_numbered_papers_take_a_forms_headers(cli, name):
    _, row = marks(cli(*MARK, table=as_csv([["Paper number", name % 1, name % 2], KEY[0]])))
    assert row == ["1", "1", "1", "2", ""]


def test_with_no_seed_the_papers_do_not_show_the_one_that_is_reported(cli):
    made = cli("worksheet", "det", "--variants", 2, "--out", "papers.txt")
    (seed,) = re.findall(r"\d{6,}", made.err)
    papers = Path("papers.txt").read_text(encoding="utf-8")
    assert (
        seed not in papers
        and papers == cli("worksheet", "det", "--variants", 2, "--seed", seed).out
    )
