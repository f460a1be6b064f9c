from functools import partial
from itertools import combinations

import pytest

from pureregress import Matrix, PureRegressError, teach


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
        ([teach.lu_exercise()], 3, "a function"),
        ([lambda seed: seed], 3, "must make an exercise"),
    ],
)
def test_a_sheet_that_cannot_be_set_is_refused(topics, variants, words):
    with pytest.raises(PureRegressError, match=words):
        teach.worksheet(topics, variants)


def test_papers_and_keys_bear_the_seed_and_the_number_of_variants():
    sheet, stamp = teach.worksheet(["det"], 3, seed=17), "(seed 17, 3 variants)"
    assert all(text.count(stamp) == 3 for text in (str(sheet), sheet.markdown(), sheet.latex()))
    assert all(
        stamp in text for key in [sheet.key()] for text in (str(key), key.markdown(), key.latex())
    )


def test_no_paper_is_given_away_by_proportional_rows():
    for paper in teach.worksheet(["no-solution", "many-solutions", "subspaces"], 10).papers:
        pairs = [pair for e in paper for pair in combinations(e.matrix, 2)]
        assert all(Matrix.exact(pair).rank() == 2 for pair in pairs)
