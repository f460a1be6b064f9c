import hashlib
from functools import partial
from itertools import combinations

import pytest

from pureregress import Matrix, PureRegressError, teach
from pureregress.teach.homework import Homework


def test_papers_differ_and_take_about_equal_work():
    sheet = teach.worksheet([teach.inverse_exercise, "inverse", teach.det_exercise], 12, seed=1)
    assert [len(paper) for paper in sheet.papers] == [3] * 12
    assert len({str(e) for paper in sheet.papers for e in paper}) == 36
    work = [sum(len(e.solution.steps) for e in paper) for paper in sheet.papers]
    assert max(work) - min(work) <= 3


def test_a_seed_fixes_the_sheet():
    first, again, other = (str(teach.worksheet(["lu"], 3, seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_the_key_answers_each_paper_in_order():
    sheet = teach.worksheet(["det", partial(teach.lu_exercise, 2)], 4)
    for paper, answers in zip(sheet.papers, str(sheet.key()).split("\n\n")):
        lines = answers.splitlines()[1:]
        assert len(lines) == 2 and all(e.check(line[3:]) for e, line in zip(paper, lines))
    assert "det A" not in str(sheet)


@pytest.mark.parametrize(
    "topics, variants, words",
    [
        ([partial(teach.det_exercise, 1)], 30, "only . different"),
        ([], 3, "at least one"),
        (["lu"], 0, "variants"),
        (["lu"], 10**9, "MAX_VARIANTS"),
        (["calculus"], 3, "one of"),
        (["system"], 3, "one of"),
        (["det:big"], 3, "whole number"),
        (["det:99"], 3, "MAX_EXERCISE_SIZE"),
        ([teach.lu_exercise()], 3, "a function"),
        ([lambda seed: seed], 3, "must make an exercise"),
    ],
)
def test_a_sheet_that_cannot_be_set_is_refused(topics, variants, words):
    with pytest.raises(PureRegressError, match=words):
        teach.worksheet(topics, variants)


def written(page):
    return str(page), page.markdown(), page.latex()


def test_only_the_key_bears_the_seed():
    sheet = teach.worksheet(["det"], 3, seed=987654)
    assert not any("987654" in text or "seed" in text for text in written(sheet))
    assert all("(seed 987654, 3 variants)" in text for text in written(sheet.key()))


def test_with_no_seed_one_is_drawn_and_reported(capsys):
    sheet, other = teach.worksheet(["det"], 3), teach.worksheet(["det"], 3)
    assert sheet.seed != other.seed and f"the seed is {sheet.seed}" in capsys.readouterr().err
    assert str(teach.worksheet(["det"], 3, sheet.seed)) == str(sheet)
    assert not capsys.readouterr().err


def test_a_size_follows_a_colon_and_each_question_shows_its_form():
    sheet = teach.worksheet(["det:4", "lu:2"], 2, seed=1)
    assert str(sheet) == str(teach.worksheet([partial(teach.det_exercise, 4), "lu:2"], 2, seed=1))
    assert all(text.count("L = [7 -4; 9 5], U = [7 -4; 9 5]") == 2 for text in written(sheet)[::2])


def test_a_seed_keeps_the_papers_of_the_last_release():
    """The digest was made by that release."""
    sheet = teach.worksheet(["solve", "lu", "det", "subspaces", "line-fit", "eigen"], 4, seed=7)
    assert hashlib.sha256(str(sheet.papers).encode()).hexdigest()[:16] == "001c5a8bf4057f87"


def test_no_paper_is_given_away_by_proportional_rows():
    for paper in teach.worksheet(["no-solution", "many-solutions", "subspaces"], 10).papers:
        pairs = [pair for e in paper for pair in combinations(e.matrix, 2)]
        assert all(Matrix.exact(pair).rank() == 2 for pair in pairs)


def test_a_stored_secret_keeps_its_papers():
    """A folder of homework holds only its secret, so this digest may never change."""
    homework = Homework(["ridge", "descent", "basis", "kernel", "det:4"], "secret", [])
    papers = [homework.paper(student) for student in "abc"]
    assert hashlib.sha256(str(papers).encode()).hexdigest()[:16] == "ead3f24a5e6b6236"
