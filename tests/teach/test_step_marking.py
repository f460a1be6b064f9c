import re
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


def test_every_slip_is_reported_and_the_work_goes_on_from_it():
    work = ["1 2 | 5; 3 4 | 11", "1 2 | 5; 0 -2 | -6", "1 2 | 5; 0 1 | 3", "1 0 | 1; 0 1 | 3"]
    verdict = teach.check_work(work)
    assert (verdict.slips, verdict.first_wrong, verdict.finished) == ([1, 3], 1, False)
    assert "R₂ ← R₂ − 3R₁ was meant, then in row 2, column 3 should be −4, not −6" in str(verdict)
    assert "R₁ ← R₁ − 2R₂ was meant, then in row 1, column 3 should be −1, not 1" in str(verdict)
    assert str(teach.check_work("\n\n".join(work))) == str(verdict)


@pytest.mark.parametrize(
    "after, meant",
    [
        ("2 4 6 8; 0 1 -4 5", "R₂ ← R₂ − (3/2)R₁"),  # Two signs are lost.
        ("1 2 3 8; 3 5 5 7", "R₁ ← R₁ / 2"),
        ("3 5 5 8; 2 4 6 8", "R₁ ↔ R₂"),
        ("2 4 9 8; 3 5 5 7", "copied"),
    ],
)
def test_the_operation_that_was_meant_is_named(after, meant):
    assert meant in str(teach.check_work(["2 4 6 8; 3 5 5 7", after]))


@pytest.mark.parametrize(
    "work, taken, entry",
    [
        (
            ["1 2 1 3; 3 8 1 7; 0 4 1 1", "1 2 1 3; 0 14 -2 -2; 0 4 1 1"],
            "(11/5)R₂ − (33/5)R₁ + (12/5)R₃",
            "should be 2, not 14",
        ),
        (["1 2 0; 3 4 0", "1 2 0; 0 99 0"], "−(99/2)R₂ + (297/2)R₁", "should be −2, not 99"),
    ],
)
def test_a_slip_that_keeps_the_solution_is_legal_but_is_remarked_on(work, taken, entry):
    verdict = teach.check_work(work)
    assert verdict.ok and verdict.slips == [] and "Every step is right" not in str(verdict)
    assert taken in str(verdict) and entry in str(verdict) and "cannot be seen" in str(verdict)


def test_plain_steps_raise_no_doubt():
    for seed in range(20):
        work = work_of(teach.system_exercise(3, seed, solutions="many").solution)
        assert str(teach.check_work(work)).startswith("Every step is right.\nThe work is finished")


@pytest.mark.parametrize(
    "last, finished",
    [
        ("1 0 1; 0 1 2", True),
        ("1 2 3; 0 0 0", True),
        ("1 2 | 3; 0 0 | 5", True),
        ("1 2 3; 0 0 5", False),
        ("1 2 5; 0 1 2", False),
        ("2 0 2; 0 1 2", False),
        ("0 1 2; 1 0 1", False),
        ("0 0 0; 1 2 3", False),
    ],
)
def test_work_is_finished_when_it_is_reduced(last, finished):
    assert teach.check_work([last]).finished is finished


@pytest.mark.parametrize(
    "work, words",
    [
        (["1 2|5;3 4|11", "1 2|5;0 10|26"], "R₂ − 3R₁ was meant, then in row 2, column 2 should"),
        (["1 2|5;0 1|2", "1 0|9;0 1|2"], "R₁ − 2R₂ was meant, then in row 1, column 3 should"),
        (["2 3|1;3 5|2", "2 3|1;0 1|7"], "2R₂ − 3R₁ was meant, then in row 2, column 3 should"),
    ],
)
def test_the_guess_makes_the_students_new_zero(work, words):
    assert words in str(teach.check_work(work))


@pytest.mark.parametrize(
    "work",
    [
        ["1 2|0;3 4|0", "1 0|0;0 1|0"],
        ["2 3|0;3 5|0", "2 3|0;0 1|0"],
        ["1 2|0;3 4|0", "1 2|0;0 2|0"],
        ["4 3|0;6 7|0", "4 3|0;0 5|0"],
        ["1 2 1|0;3 8 1|0;2 8 1|0", "1 2 1|0;0 2 -2|0;0 0 3|0"],
    ],
)
def test_right_work_is_not_corrected(work):
    assert str(teach.check_work(work)).startswith("Every step is right.\nThe work is")


def entries_named(verdict):
    rows = re.findall(r"then in row (\d+), (.*)", str(verdict))
    return {(int(i), int(j)) for i, rest in rows for j in re.findall(r"column (\d+) should", rest)}


def test_a_slip_in_a_swapped_row_blames_only_its_own_entry():
    before = "0 -1 -1 | 1 0 0; 1 -2 0 | 0 1 0; -3 4 -1 | 0 0 1"
    after = "1 -2 0 | 0 1 0; 0 -1 -1 | 0 0 0; -3 4 -1 | 0 0 1"
    assert entries_named(teach.check_work([before, after])) == {(2, 4)}


@pytest.mark.parametrize("operations, share", [(1, 0.99), (2, 0.9)])
def test_a_changed_entry_is_the_only_one_named(operations, share):
    random, hits = Random(operations), []
    for seed in range(200):
        make = random.choice([teach.inverse_exercise, teach.system_exercise])
        work = [M.tolist() for M in work_of(make(3, seed).solution)]
        k = random.randrange(len(work) - operations)
        before, after = work[k], work[k + operations]
        i, j = random.randrange(3), random.randrange(len(after[0]))
        after[i][j] += random.choice([-3, -2, -1, 1, 2, 3])
        hits.append(entries_named(teach.check_work([before, after])) == {(i + 1, j + 1)})
    assert sum(hits) >= share * len(hits)


def test_with_no_near_guess_only_the_row_is_named():
    verdict = teach.check_work(["1 2 3 1 0; 4 5 6 0 1", "1 2 3 1 0; 0 17 -23 31 9"])
    assert "row 2 is not a combination" in str(verdict) and "should be" not in str(verdict)


@pytest.mark.parametrize(
    "work", [["1 2|5; 3 4|11", "1 0|7; 0 1|2"], ["1 1|-3; 2 2|-5", "1 1|-3; 0 0|8/7"]]
)
def test_work_is_never_finished_beside_a_correction(work):
    verdict = teach.check_work(work)
    assert "Step 1" in str(verdict) and "is finished" not in str(verdict) and not verdict.finished


def test_row_operations_that_lead_to_a_contradiction_raise_no_doubt():
    for n, seed in [(2, 1), (2, 2), (3, 0), (4, 0)]:
        work = work_of(teach.system_exercise(n, seed, solutions="none").solution)
        assert str(teach.check_work(work)).startswith("Every step is right.\nThe work is")


def test_work_printed_by_numpy_is_taken_as_rounded():
    np = pytest.importorskip("numpy")
    work = work_of(teach.explain_inverse("3 1 1; 1 7 2; 2 1 9"))
    texts = [str(np.array(M.tolist(), dtype=float)) for M in work]
    assert teach.check_work(texts).finished
    assert not teach.check_work([texts[0], texts[1].replace("0.33333333", "0.33433333", 1)])


def test_a_missed_sign_in_a_negated_row_is_the_entry_named():
    rows = "1 -2 0 | 0 1 0; %s; 0 -2 -1 | 0 3 1"
    verdict = teach.check_work([rows % "0 -1 -1 | 1 0 0", rows % "0 1 1 | 1 0 0"])
    assert entries_named(verdict) == {(2, 4)}
    for seed in range(10):
        solution = teach.inverse_exercise(2, seed).solution
        for before, step in zip(work_of(solution), solution.steps):
            for i in (i for i in range(2) if step.matrix[i] == -before[i]):
                for j in (j for j in range(4) if before[i, j]):
                    after = step.matrix.tolist()
                    after[i][j] *= -1
                    assert entries_named(teach.check_work([before, after])) == {(i + 1, j + 1)}


@pytest.mark.parametrize(
    "before, after, entry",
    [
        ("1 -1 | 1; 2 -2 | 1", "1 -1 | 1; 0 0 | 1", (2, 3)),
        ("1 -3 | 11; -1 3 | -10", "1 -3 | 10; 0 0 | 1", (1, 3)),
        ("2 -2 | 2; -2 2 | 1", "1 -1 | 0; -2 2 | 1", (1, 3)),
        ("1 2 | 0; -2 -4 | 1", "1 2 | 0; 0 0 | -1", (2, 3)),
    ],
)
def test_a_slip_in_the_right_side_of_a_system_with_no_solution_is_doubted(before, after, entry):
    for work in [before, after], [before.replace("|", ""), after.replace("|", "")]:
        verdict = teach.check_work(work)
        assert "is right" not in str(verdict) and entries_named(verdict) == {entry}


def test_a_contradiction_may_be_scaled_and_may_clear_the_right_side():
    work = ["1 2 | 3; 2 4 | 9", "1 2 | 3; 0 0 | 3", "1 2 | 3; 0 0 | 1", "1 2 | 0; 0 0 | 1"]
    assert teach.check_work(work).finished and teach.check_work([work[0], work[-1]]).finished


def test_making_a_contradiction_and_scaling_it_in_one_step_finishes_the_work():
    verdict = teach.check_work(["1 2 | 3; 2 4 | 9", "1 2 | 3; 0 0 | 1"])
    assert verdict.finished and verdict.score == 1 and verdict.doubts == [1]
    assert "if you scaled row 2" in str(verdict) and "should be 3, not 1" in str(verdict)
    for slip in "1 2 | 3; 0 0 | 2", "1 2 | 4; 0 0 | 1":
        assert not teach.check_work(["1 2 | 3; 2 4 | 9", slip]).finished
    zero = ["1 2 | 3; 2 4 | 6; 1 2 | 5", "1 2 | 3; 0 0 | 1; 0 0 | 2"]  # No scale makes 0 into 1.
    assert "if you scaled" not in str(teach.check_work(zero))
