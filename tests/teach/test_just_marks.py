"""No word of an answer is dropped, and a right answer that is rounded is never wrong."""

from random import Random

import pytest

from pureregress import teach
from tests.teach.test_notations import outcome

FAMILY = "solve", "1 2 | 3; 2 4 | 6"
POINT = "solve", "1 0 | 2; 0 1 | 1"
INVERSE = "inverse", "2 1; 1 2"
EIGEN = "eigen", "2 1; 1 2"
LINE = "line-fit", "0 | 2.1; 1 | 2.7"
SCALED = "projection", "1 0 0 | 1000; 0 1 0 | 2000; 0 0 1 | 3"
ORTHOGONAL = "gram-schmidt", "1 1; 1 0; 0 1"
TALL = "subspaces", "1 2; 3 4; 5 6"
BASES = "column: (1,3,5), (2,4,6), row: span{(1,0), (0,1)}, left null: (1,-2,1), null: "


@pytest.mark.parametrize(
    "problem, answer, expected",
    [
        (FAMILY, "(3,0)+span{(-2,1)}", "right"),
        (FAMILY, "(3,0) + ⟨(-2,1)⟩", "right"),
        (FAMILY, "(3,0) + span{(-2,1), (4,-2)}", "right"),
        (FAMILY, "(3,0) + t(-2,1) for all t in R", "right"),
        (FAMILY, "(3,0) + t(-2,1), where t is an integer", "unreadable"),
        (FAMILY, "(3,0) + t(-2,1) for positive t", "unreadable"),
        (FAMILY, "the unique solution is (3,0) + t(-2,1)", "wrong"),
        (POINT, "(1,0)+span{(1,1)}", "wrong"),
        (POINT, "span{(2,1)}", "wrong"),
        (POINT, "(2,1), y is free", "wrong"),
        (POINT, "infinitely many solutions: (2,1)", "wrong"),
        (POINT, "not x = (2,1)", "unreadable"),
        (POINT, "b = (2,1)", "unreadable"),
        (POINT, "2 by 1", "unreadable"),
        (POINT, "(2, O)", "unreadable"),
        (POINT, "\u200e2 \u202a1\u202c", "right"),
        (("solve", "0 | 1"), "solution set ≠ ∅", "unreadable"),
        (("det", "2"), "trace = 2", "unreadable"),
        (("det", "-2"), "(2)", "unreadable"),
        (("det", "2.5"), "int(2.5)", "unreadable"),
        (ORTHOGONAL, "(0.7071,0.7071,0),(0.4082,-0.4082,0.8165)", "right"),
        (ORTHOGONAL, "(0.7071,0.7071,0),(0.4082,-0.4082,0.8169)", "wrong"),
        (INVERSE, "0.6667 -0.3333; -0.3333 0.6667", "right"),
        (INVERSE, "0.6666 -0.3333; -0.3333 0.6667", "wrong"),
        (INVERSE, "0.67 -0.33; -0.33 0.67", "unreadable"),
        (INVERSE, "0.3333 [2 -1; -1 2]", "right"),
        (INVERSE, "1/3 * 2 -1; -1 2", "unreadable"),
        (INVERSE, "1 0 | 2/3 -1/3; 0 1 | -1/3 2/3", "right"),
        (INVERSE, "A^T = 2/3 -1/3; -1/3 2/3", "unreadable"),
        (("solve", "3 0 | 2; 0 30 | 1"), "0.667 0.033", "right"),
        (("solve", "3 0 | 2; 0 30 | 1"), "[0.6667 0.]", "wrong"),
        (("solve", "3 0 | 37; 0 3 | 1"), "12.33 0.33", "unreadable"),
        (
            ("eigen", "1 2 2; 0 -4 -6; 0 3 5"),
            "-1: (0.4082,-0.8165,0.4082); 1: 1 0 0; 2: 0 1 -1",
            "right",
        ),
        (EIGEN, "3: t(1,1); 1: span{(1,-1)}", "right"),
        (EIGEN, "3: (1,0) + t(1,1); 1: (1,-1)", "unreadable"),
        (TALL, BASES + "array([], shape=(2, 0), dtype=float64)", "right"),
        (TALL, BASES + "[](2x0)", "right"),
        (SCALED, "1.0e+03 * 1.0000 2.0000 0.0030", "unreadable"),
        (SCALED, "p =\n\n   1.0e+03 *\n\n    1.0000\n    2.0000\n    0.0030\n", "right"),
        (SCALED, "1.0e+03 *\n\n    1.0000    2.0000    0.0040", "wrong"),
        (SCALED, "1.0e+02 *\n\n    1.0000    2.0000    0.0030", "wrong"),
        (("inverse", "2000 1000; 1000 2000"), "1.0e-03 *\n0.6667 -0.3333\n-0.3333 0.6667", "right"),
        (("det", "1/2"), "2026-01-02", "unreadable"),
        (("det", "1/2"), "01-02-2026", "unreadable"),
        (("det", "1 2; 3 4"), "|-2|", "unreadable"),
        (("det", "1 2; 3 4"), "det = |−2|", "unreadable"),
        (("det", "1 2; 3 4"), "|A| = -2", "right"),
        (("inverse", "11/5 0; 0 11"), "0.455 0; 0 0.0909", "right"),
        (("inverse", "11/5 0; 0 11"), "0.4550 0; 0 0.0909", "wrong"),
        (SCALED, "1.0e+03 * [1.0000 2.0000 0.0030]", "right"),
        (SCALED, "e = (1000, 2000, 3)", "unreadable"),
        (LINE, "w0 = 2.1, w1 = 0.6", "right"),
        (LINE, "slope = 0.6, intercept = 2.1", "right"),
        (LINE, "y-intercept: 2.1, slope: 0.6", "right"),
        (LINE, "m = 0.6, c = 2.1", "right"),
        (LINE, "m = 2.1, c = 0.6", "wrong"),
        (LINE, "a = 2.1, b = 0.6", "unreadable"),
        (LINE, "perpendicular to y = 0.6x + 2.1", "unreadable"),
    ],
)
def test_the_mark_is_just(problem, answer, expected):
    exercise = teach.exercise(*problem)
    verdict = exercise.check(answer)
    assert outcome(verdict) == expected
    assert not verdict.readable or outcome(exercise.check(verdict.read_as)) == expected


def test_a_rounded_vector_and_its_double_are_not_a_basis():
    exercise = teach.exercise("eigen", "1 1 1; 1 1 1; 1 1 1")
    answer = "3: 1 1 1; 0: (0.3333, 0.3333, -0.6667), (0.6667, 0.6667, -1.3333)"
    assert "not independent" in str(exercise.check(answer))


def numpys_answers(np, seed):
    """Exercises, each with numpy's answer as a list of arrays and a function that writes them."""
    random = np.random.default_rng(seed)
    A = random.integers(-5, 6, (3, 3)) + 9 * np.eye(3, dtype=int)
    b = random.integers(1, 9, 3)
    tall = A[:, :2]

    def own(topic, *problem):
        return teach.exercise(topic, *(each.tolist() for each in problem))

    yield own("inverse", A), [np.linalg.inv(A)], "{}"
    yield own("solve", A, b), [np.linalg.solve(A, b)], "{}"
    yield own("projection", tall, b), [tall @ np.linalg.lstsq(tall, b, rcond=None)[0]], "{}"
    yield own("gram-schmidt", tall), list(np.linalg.qr(tall)[0].T), "{}, {}"
    U, _, Vt = np.linalg.svd(tall)
    bases = "column: {}, {}; left null: {}; row: {}, {}; null: none"
    yield own("subspaces", tall), [*U.T, *Vt], bases
    eigen = teach.eigen_exercise(3, seed)
    values, vectors = np.linalg.eig(np.array(eigen.matrix.tolist(), dtype=float))
    if len(eigen.solution.result) == 3:
        yield eigen, list(vectors.T), "; ".join(f"{round(value)}: {{}}" for value in values)


@pytest.mark.parametrize("seed", range(4))
def test_numpys_rounded_answers_are_right_until_one_entry_is_changed(seed):
    np, random = pytest.importorskip("numpy"), Random(seed)
    for exercise, arrays, template in numpys_answers(np, seed):
        for places in range(1, 9):
            rounded = [np.round(array, places) for array in arrays]
            found = outcome(exercise.check(template.format(*rounded)))
            has_three_digits = places >= 3 and abs(rounded[0]).max() >= 10.0 ** (2 - places)
            assert found == "right" if has_three_digits else found != "wrong"
            if places >= 3:
                entries = rounded[0].reshape(-1)
                small = [j for j, entry in enumerate(entries) if abs(entry) < abs(entries).max()]
                entries[random.choice(small or [0])] += 30 * 10.0**-places
                assert not exercise.check(template.format(*rounded))


@pytest.mark.parametrize(
    "text",
    ["Answer - 5", "answer – 5", "Answer-5", "Solution- 5", "so the answer\n- 5", "Answer -- 5"],
)
def test_a_dash_after_a_word_is_not_taken_for_a_minus_sign(text):
    assert "the dash after" in str(teach.exercise("det", "-5").check(text))


@pytest.mark.parametrize("text", ["Answer -5", "Answer: - 5", "the answer is - 5", "answer -> -5"])
def test_a_plain_minus_sign_may_follow_a_word(text):
    assert teach.exercise("det", "-5").check(text).ok


@pytest.mark.parametrize(
    "A, w",
    [
        ("ΦᵀΦ + αI", "A⁻¹Φᵀy"),
        ("Phi^T Phi + 1*I", "(Phi'Phi + I)^-1 Phi'y"),
        (r"\Phi^\top \Phi + \alpha I", r"A^{-1} \Phi^T y"),
        ("Phi.T @ Phi + alpha * I", "inv(A) @ Phi.T @ y"),
    ],
)
def test_a_formula_may_stand_between_a_label_and_its_value(A, w):
    ridge = teach.exercise("ridge", "1 0 | 2; 0 1 | 4")
    assert ridge.check(f"A = {A} = [2 0; 0 2], w = {w} = (1, 2)").ok
    verdict = ridge.check(f"A={A}=[2 0; 0 3]\nw={w}=(1, 2)")
    assert verdict.readable and verdict.score == 0.5


@pytest.mark.parametrize(
    "problem, text",
    [
        (FAMILY, "x = 3 - 2t y = t"),
        (POINT, "x = y + 1 = 2"),
        (("ridge", "1 | 2"), "w = 1 ΦᵀΦ + αI = 2"),
        (("ridge", "1 | 2"), "A = ΦᵀΦ + αI and w = 1"),
    ],
)
def test_a_value_or_a_label_is_not_skipped_as_a_formula(problem, text):
    verdict = teach.exercise(*problem).check(text)
    assert verdict.ok or not verdict.readable
