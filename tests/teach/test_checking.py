from decimal import Decimal
from random import Random

import pytest

from pureregress import PureRegressError, teach

START = [[2, 1, 4], [1, 3, 7]]


def work_of(e):
    return [e.start] + [step.matrix for step in e.steps]


def test_a_step_may_hold_several_operations():
    assert teach.check_work([START, [[1, 3, 7], [0, -5, -10]], [[1, 0, 1], [0, 1, 2]]]).ok
    assert teach.check_work([START, [[1, "1/2", 2], [0, 2.5, 5]]]).ok


def test_any_one_slip_is_found_where_it_was_made():
    random = Random(0)
    for seed in range(40):
        work = [M.tolist() for M in work_of(teach.inverse_exercise(3, seed).solution)]
        assert teach.check_work(work).first_wrong is None
        step, row = random.randrange(1, len(work)), random.randrange(3)
        work[step][row][random.randrange(6)] += 1
        verdict = teach.check_work(work)
        assert (verdict.ok, verdict.first_wrong, verdict.wrong_row) == (False, step, row)
        assert f"Step {step} is wrong: row {row + 1}" in str(verdict)


@pytest.mark.parametrize("row", [[0, 0, 0], [4, 2, 8]])
def test_losing_a_row_is_wrong(row):
    assert "row 2 has lost" in str(teach.check_work([START, [START[0], row]]))


def test_a_change_of_shape_is_wrong():
    assert teach.check_work([START, START, START[:1]]).first_wrong == 2


def test_a_machines_rounding_is_no_slip():
    random = Random(1)
    for _ in range(30):
        A = [[random.uniform(-5, 5) for _ in range(3)] for _ in range(3)]
        assert teach.check_work(work_of(teach.explain_inverse(A))).ok


def test_it_admits_what_it_cannot_see():
    assert "slips" in str(teach.check_work([[[1, 2], [3, 4]], [[1, 2], [0, 5]]]))


@pytest.mark.parametrize(
    "work, words", [([], "empty"), ([START, [[1], [2, 3]]], "matrix 1.*ragged")]
)
def test_bad_work_is_named(work, words):
    with pytest.raises(PureRegressError, match=words):
        teach.check_work(work)


def test_short_decimals_are_exact_and_long_ones_are_not():
    start = [[1, 1, 2.5, -0.5], [-5, -5, 0, 0], [-9, -9, -10, 2]]
    assert teach.check_work([start, [start[0], [0, 0, 12.5, -2.5], start[2]]]).ok
    assert teach.check_work(work_of(teach.explain_solve([[Decimal(3), 1], [1, 7]], [1, 2]))).ok
    A = [[-0.3, 0, -0.3], [0.3, -0.2, 0.5], [-1.2, 0.2, -1.4]]
    work = [M.tolist() for M in work_of(teach.explain_solve(A, [-1.2, 2, -5.6]))]
    assert teach.check_work(work).ok
    work[2][1][3] += 0.001
    assert teach.check_work(work).first_wrong == 2


def test_it_admits_that_a_contradiction_hides_slips():
    assert "slips" in str(teach.check_work([[[1, 2, 5], [2, 4, 11]], [[1, 2, 99], [0, 0, 1]]]))
