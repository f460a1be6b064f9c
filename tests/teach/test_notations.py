"""Answers as students write them, to the exercises of seed 1. The right ones are sympy's."""

import contextlib
from fractions import Fraction
from random import Random

import pytest

from pureregress import PureRegressError, teach
from pureregress.teach.reading.matrix_input import read_matrix
from pureregress.teach.topics import EXERCISES

RIGHT = {
    "line-fit": ["y + 4 = 2x", "y-2x=-4", "2y = 4x - 8", "2x – 4", "ŷ = 2x - 4", "f(x) = 2x-4"],
    "no-solution": ["the system is inconsistent", "No solution!", "∅", "Inconsistent, so none."],
    "solve": [
        "x = -2, y = 1 and z = -2",
        "x1=-2 x2=1 x3=-2",
        "The solution is x_3 = –2, x_1 = x_3, x_2 = 1.",
        "(x, y, z) = (-2, 1, -2)",
        "x = [-2, 1, -2]^T",
    ],
    "many-solutions": [
        "x1 = -x3, x2 = 1 + x3, x3 is free",
        "z free, x = -z, y = 1 + z",
        "x1 = -x3, x2 = 1 + x3, where x3 = t",
        "x1 = 1 - x2, x3 = x2 - 1 (x2 arbitrary)",
        "(0,1,0)+t(-1,1,1), t ∈ ℝ",
        "{(0,1,0)ᵀ + λ(-1,1,1)ᵀ | λ in R}",
        "(-s, 1 + s, s) for any real s",
    ],
    "det": ["det(A) = 45", "|A| = 45"],
    "inverse": [
        "A^-1 = 2 -5 -2; 1 -3 -1; -2 3 1",
        "A^{-1} = [[2, –5, –2], [1, –3, –1], [–2, 3, 1]]",
        "A^(-1) = (1/2)[4 -10 -4; 2 -6 -2; -4 6 2]",
    ],
    "projection": ["p = Ax̂ = (−6, −3, −4)", "-(6, 3, 4)"],
    "gram-schmidt": [
        "(1/√5)(-1,0,2,0),(0,-1,0,1),(2,0,1,0)",
        "v₁ = (-1,0,2,0), v₂ = (0,-1,0,1) and v₃ = (2,0,1,0)",
        "q1 = 1/sqrt(5) (-1,0,2,0)^T, q2 = (0,-1,0,1)/sqrt(2), q3 = (2,0,1,0)",
        "{(-1/sqrt(5), 0, 2/sqrt(5), 0), (0, -1/(2√2), 0, 1/(2√2)), (2, 0, 1, 0)}",
    ],
    "eigen": ["λ₁ = –1: v₁ = (1, –2, 1)^T; λ₂ = 1: span{(1, 0, 0)}; λ₃ = 2: (0, –1, 1)"],
}
WRONG = {
    "line-fit": ["2y = 2x-4", "-y = 2x - 4", "x = 2", "y = 3", "y = y + 2x - 4"],
    "solve": ["x1=-2, x1=1, x1=-2", "x1=-2, x2=1", "x=-2, y=1, z=-2, z is free", "No solution!"],
    "many-solutions": ["x1 = x3, x2 = 1 + x3, x3 is free", "x1 = -x3, x2 = 1 + x3, x3 = 0"],
    "inverse": ["[2 -5 -2; 1 -3 -1; -2 3 1]^T", "2[[1, 0, 0], [0, 1, 0], [0, 0, 1]]"],
    "projection": ["2(-6, -3, -4)"],
}
UNREADABLE = {
    "line-fit": ["z = 2x - 4", "y = 2x - 4 = 0", "y = x² - 4"],
    "no-solution": ["it is not inconsistent", "the system", "the rows contradict each other"],
    "solve": ["x1=-2,x2=1,x7=-2", "(y, x, z) = (-2, 1, -2)", "2x = (-2, 1, -2)", "-x=-2,y=1,z=-2"],
    "many-solutions": ["x1 = -x3, x2 = 1 + x3, x3 = 2x3", "a line through the point"],
    "det": ["-det(A) = 45", "1e999*√2"],
    "inverse": ["2 -5 -2 1 -3 -1 -2 3 1", "[2 -5 -2; 1 -3 -1; -2 3 1)", "(2;1;-2) (1 2 3) (1 2 3)"],
    "projection": ["p2 = -6, p1 = -3, p3 = -4"],
    "eigen": ["-1 has (1, -2, 1), 1 has (1, 0, 0), 2 has (0, -1, 1)"],
}
VERDICTS = {"That is right": RIGHT, "That is wrong": WRONG, "The answer cannot be read": UNREADABLE}


@pytest.mark.parametrize(
    "topic, answer, verdict",
    [(t, a, verdict) for verdict, table in VERDICTS.items() for t in table for a in table[t]],
)
def test_an_answer_gets_the_verdict_that_is_true_of_it(topic, answer, verdict):
    assert str(EXERCISES[topic](seed=1).check(answer)).startswith(verdict)


def test_sympys_bases_are_accepted():
    e = EXERCISES["subspaces"](seed=1)
    A = pytest.importorskip("sympy").Matrix(e.matrix.tolist())
    assert e.check([A.columnspace(), A.nullspace(), A.rowspace(), A.T.nullspace()]).ok


def outcome(verdict):
    return "right" if verdict.ok else "wrong" if verdict.readable else "unreadable"


BASES = "column: (-1,1), null: (-1,1,0), (-6,0,1), row: (1,1,6), left-null: (1,1)"
SYMBOLS = "C(A) = (-1,1); N(A) = (-1,1,0), (-6,0,1); %s = (1,1,6); N(A^T) = (1,1)"


@pytest.mark.parametrize(
    "topic, n, seed, answer, expected",
    [
        ("solve", 2, 1, "[-4.e+00 -1.e+00]", "right"),
        ("solve", 2, 1, "[1] -4 -1", "right"),
        ("solve", 2, 1, "{x: -4, y: -1}", "right"),
        ("solve", 2, 1, "{{x -> -4, y -> -1}}", "right"),
        ("solve", 2, 1, "ans =\n\n    -4\n    -1\n", "right"),
        ("solve", 2, 1, r"$x_{1} = -4,\ x_{2} = -\frac22$", "right"),
        ("solve", 2, 1, "(-4,0; -1,0)", "unreadable"),
        ("solve", 2, 1, "(-4, -1, 0)", "unreadable"),
        ("many-solutions", 3, 1, "(0,1,0) + c(-1,1,1)", "right"),
        ("many-solutions", 3, 1, "c(0,1,0) + t*c(-1,1,1)", "right"),
        ("many-solutions", 3, 1, "{(-z, z + 1, z)}", "right"),
        ("many-solutions", 3, 1, "[0;1;0] -t*[1;-1;-1]", "right"),
        ("no-solution", 3, 1, "EmptySet", "right"),
        ("eigen", 2, 1, "1: [-1;1], 4: [-2;1]", "right"),
        ("eigen", 2, 1, "λ₁ = 1, v₁ = (-1, 1); λ₂ = 4, v₂ = (-2, 1)", "right"),
        ("eigen", 2, 1, "λ = 1, (-1, 1)\nλ = 4, (-2, 1)", "right"),
        ("eigen", 2, 1, "λ1 = 1, λ2 = 4, v1 = (-1, 1), v2 = (-2, 1)", "unreadable"),
        ("eigen", 2, 1, "1, 4", "unreadable"),
        ("subspaces", 2, 1, SYMBOLS % "R(A)", "unreadable"),
        ("subspaces", 2, 1, SYMBOLS % "C(Aᵀ)", "right"),
        ("subspaces", 2, 1, BASES, "right"),
        ("subspaces", 2, 1, BASES + ", row: (1,1,6)", "unreadable"),
        ("inverse", 2, 3, "{{2,1},{-1,0}}", "right"),
        ("inverse", 2, 3, "(2,-1)^T, (1,0)^T", "right"),
        ("inverse", 2, 3, "(2,1)^T, (-1,0)^T", "wrong"),
        ("inverse", 2, 3, "cbind(c(2,-1), c(1,0))", "right"),
        ("inverse", 2, 3, "     [,1] [,2]\n[1,]    2    1\n[2,]   -1    0", "right"),
        ("inverse", 2, 3, r"\frac{1}{2} \begin{bmatrix} 4 & 2 \\ -2 & 0 \end{bmatrix}", "right"),
        ("inverse", 2, 3, "½[4 2; ‒2 0]", "right"),
        ("det", 2, 1, "-4.999999999999999", "right"),
        ("det", 2, 1, "-4.999999", "right"),
        ("det", 2, 1, "-4.99999", "wrong"),
        ("det", 2, 1, -4.999999, "wrong"),
        ("det", 2, 1, "np.float64(-5.000000000000001)", "right"),
        ("det", 2, 1, "-5,0", "unreadable"),
        ("det", 2, 1, "-10/2/1", "unreadable"),
        ("det", 2, 1, "-10/1√4", "unreadable"),
        ("det", 2, 1, "not -5", "unreadable"),
        ("line-fit", 4, 1, "y = 2x + -4", "right"),
        ("line-fit", 4, 1, "the least-squares line is y = 2*x - 4", "right"),
    ],
)
def test_what_people_type_and_paste_gets_its_true_verdict(topic, n, seed, answer, expected):
    assert outcome(EXERCISES[topic](n, seed).check(answer)) == expected


TALL = {"column space": "1 2", "row space": "1", "left null space": "-2 1"}


@pytest.mark.parametrize(
    "topic, A, answer, expected",
    [
        ("det", "6", "3!", "unreadable"),
        ("det", "3", "3!", "unreadable"),
        ("solve", "1 2 -1 | 3", "(3,0,0) + T(-2,1,0) + t(1,0,1)", "unreadable"),
        ("solve", "1 1 | 3", "(3 - T, T)", "right"),
        ("solve", "0 | 3", "DNE", "right"),
        ("lu", "1 2; 3 4", {"L": "U = 1 2; 0 -2", "U": "L = 1 0; 3 1"}, "unreadable"),
        ("lu", "1 2; 3 4", {"L": "U = 1 0; 3 1", "U": "1 2; 0 -2"}, "unreadable"),
        ("lu", "1 2; 3 4", {"L": "L = 1 0; 3 1", "U": "E = 1 2; 0 -2"}, "right"),
        ("subspaces", "1; 0", "Col A: (1,0)\nNul A: none\nRow A: 1\nNul A^T: (0,1)", "right"),
        ("subspaces", "1; 2", TALL | {"null space": "{0}"}, "unreadable"),
        ("subspaces", "1; 2", TALL | {"null space": "{1}"}, "wrong"),
        ("line-fit", "0 | 1; 1 | 3", "2 1", "unreadable"),
        ("line-fit", "0 | 1; 1 | 3", "y = 2 + x", "wrong"),
        ("line-fit", "0 | 1; 1 | 3", [2, 1], "wrong"),
        ("line-fit", "0 | 1; 1 | 3", "2 2", "wrong"),
        ("eigen", "2 1; 0 3", "2 -> [1;0]\n3 → [1;1]", "right"),
        ("inverse", "1 -1/2; 0 1", "1 1/2, 0 1", "right"),
    ],
)
def test_an_answer_with_two_meanings_is_neither_right_nor_wrong(topic, A, answer, expected):
    assert outcome(teach.exercise(topic, A).check(answer)) == expected


@pytest.mark.parametrize("text", ["1 1/2, 1e2 1", "1 0.5, 200/2, 1", "1e0 1/2, 100, 1"])
def test_spaces_separate_entries_if_some_cell_cannot_be_a_mixed_number(text):
    assert read_matrix(text)[0].tolist() == [[1, Fraction(1, 2), 100, 1]]


def test_a_machines_decimal_may_be_off_by_one_and_a_shorter_one_by_a_half():
    third = teach.exercise("det", "1/3")
    assert all(map(third.check, ["0.3333334", "3.333333e-01", "0.333333"]))
    assert not any(map(third.check, ["0.33", "0.333334", "0.3333353"]))
    assert teach.exercise("det", "1/300").check("0.00333333")  # As numpy prints it.


@pytest.mark.parametrize(
    "text, cause",
    [
        ("2\t\t1\t5\n\t3\t1\t7\n1\t1\t\t3", "cell is empty"),
        ("2\t\n\t3", "cell is empty"),
        ("2,,1\n3,,1", "cell is empty"),
        ("2;;1\n;3;1\n1;1;", "cell is empty"),
        ("1 1/2\t2\t4\n3\t2 1/4\t5", "one number or two"),
        ("1, -2 ½", "one number or two"),
        ("1,5;2,5\n3,5;4,5", "ambiguous"),
        ("1,5\t2,5\n3,5\t4,5", "ambiguous"),
        ("1,000; 2,000", "ambiguous"),
        ("1 2 / 3 4", "ambiguous"),
        ("1 - 2; 3 - 4", "sign stands between"),
        ("1 2; 3 sqrt(2)", "not a number"),
        ("[1 2 3\n4 5]", "ragged"),
        ("(" * 11 + "1" + ")" * 11, "too many brackets"),
        ("1*" * 99 + "1", "too long"),
        ("9e999*9e999*9e999", "digits"),
    ],
)
def test_a_matrix_with_no_one_meaning_is_refused_with_the_cause(text, cause):
    with pytest.raises(PureRegressError, match=cause):
        read_matrix(text)


@pytest.mark.parametrize(
    "text, bar",
    [
        ("2;1;4\n1;3;1/2", None),
        ("2\t1\t4\t\r\n1\t3\t½\t\r\n", None),
        ("A = [2, 1, 4;\n 1, 3, .5]", None),
        ("[2  1 | 4]\n[1  3 | 1/2]", 2),
        (r"\left[\begin{array}{rr|r} 2 & 1 & 4 \\[2pt] 1 & 3 & \frac12 \end{array}\right]", 2),
    ],
)
def test_a_pasted_matrix_keeps_its_shape(text, bar):
    A, found = read_matrix(text)
    assert (A.tolist(), found) == ([[2, 1, 4], [1, 3, Fraction(1, 2)]], bar)


def printers():
    """Functions that write a list of numbers, or a list of rows, as some tool or person does."""
    np, sympy = pytest.importorskip("numpy"), pytest.importorskip("sympy")

    def noisy(v):
        return np.array(v, dtype=float) * (1 + 3e-16) + 1e-16

    def joined(opening, between, closing, row_break=None):
        def write(v):
            if not isinstance(v[0], list):
                return opening + between.join(map(str, v)) + closing
            if row_break is None:
                return opening + between.join(map(write, v)) + closing
            return opening + row_break.join(between.join(map(str, r)) for r in v) + closing

        return write

    return [
        lambda v: str(noisy(v)),
        lambda v: repr(noisy(v)),
        lambda v: repr(np.array(v, dtype=np.float32)),
        lambda v: repr(sympy.Matrix(v)),
        lambda v: sympy.latex(sympy.Matrix(v)),
        repr,
        joined("\\begin{pmatrix}\n", " & ", "\n\\end{pmatrix}", " \\\\\n"),
        joined("[", " ", "]", "; "),
        joined("c(", ", ", ")"),
        joined("{", ",", "}"),
        joined("<", ", ", ">"),
        lambda v: joined("", "\t", "", "\r\n")(v).replace("-", "–"),
    ]


def written(exercise, write, change):
    """The answer as text. If `change` is 1, one entry is off by 1."""
    result, n = exercise.solution.result, exercise.matrix.shape[1]

    def changed(entries):
        rows = entries.tolist()
        (rows[-1] if isinstance(rows[0], list) else rows)[0] += change
        return write(rows)

    if exercise.topic == "lu":
        return f"L = {write(result[1].tolist())}\nU = {changed(result[2])}"
    if exercise.topic == "eigen":
        pairs = [(value + change * n**3, v) for value, basis in result for v in basis]
        return "; ".join(f"λ = {value}: {write(v.tolist())}" for value, v in pairs)
    return changed(result)


@pytest.mark.parametrize(
    "topic", ["solve", "inverse", "lu", "projection", "line-fit", "gram-schmidt", "eigen"]
)
def test_printed_answers_are_accepted_until_one_entry_is_changed(topic):
    outcomes = []
    for seed, n in enumerate([2, 3, 3, 4, 5, 6]):
        exercise = EXERCISES[topic](n, seed)
        for write in printers():
            verdict = exercise.check(written(exercise, write, 0))
            outcomes.append(outcome(verdict))
            assert not verdict or verdict.read_as == str(exercise.answer)
            slip = exercise.check(written(exercise, write, 1))
            assert not slip and (
                not slip.readable or outcome(exercise.check(slip.read_as)) == "wrong"
            )
    assert "wrong" not in outcomes and outcomes.count("right") >= 0.95 * len(outcomes)


@pytest.mark.parametrize("seed", range(8))
def test_what_numpy_and_sympy_compute_and_print_is_accepted(seed):
    np, sympy = pytest.importorskip("numpy"), pytest.importorskip("sympy")
    eigen, lu, spaces, orthogonal = (
        EXERCISES[topic](3, seed) for topic in ("eigen", "lu", "subspaces", "gram-schmidt")
    )
    values, vectors = np.linalg.eig(np.array(eigen.matrix.tolist(), dtype=float))
    assert eigen.check("\n".join(f"{a}: {v}" for a, v in zip(values.real, vectors.real.T)))
    assert eigen.check(repr(sympy.Matrix(eigen.matrix.tolist()).eigenvects()))
    assert lu.check(repr(sympy.Matrix(lu.matrix.tolist()).LUdecomposition()))
    A = sympy.Matrix(spaces.matrix.tolist())
    bases = [A.columnspace(), A.nullspace(), A.rowspace(), A.T.nullspace()]
    assert spaces.check(dict(zip(spaces.parts, map(repr, bases))))
    Q = sympy.Matrix(orthogonal.matrix.tolist()).QRdecomposition()[0]
    assert orthogonal.check(repr(Q)) and orthogonal.check(sympy.latex(Q))
    Q = np.linalg.qr(np.array(orthogonal.matrix.tolist(), dtype=float))[0]
    verdict = orthogonal.check(str(Q))
    assert verdict and orthogonal.check(verdict.read_as)
    assert not orthogonal.check(str(Q + 1e-4))


def test_any_text_gets_a_verdict_or_a_clear_refusal():
    pieces = [*"0123-+/*.,;:=|()[]{}<>' \n\t√½xyλtLU&^\\_", "1e308", "0.1234567", "^T", "\\frac"]
    pieces += ["null:", "x1", "free", "none", "c(", "(1, 2)", "Rational", "cbind", "1 2; 3 4"]
    pieces += ["span", "0.5", "0.667", "w1 =", "slope ="]
    random, exercises = Random(0), [make(2, 1) for make in EXERCISES.values()]
    for _ in range(800):
        text = "".join(random.choices(pieces, k=random.randint(1, 9)))
        for exercise in exercises:
            verdict = exercise.check(text)
            assert not verdict.readable or exercise.check(verdict.read_as).ok == verdict.ok, text
        with contextlib.suppress(PureRegressError):
            read_matrix(text)


def test_a_very_long_answer_is_refused():
    for make in EXERCISES.values():
        assert "limit of 20,000" in str(make().check("y " * 20_000))
