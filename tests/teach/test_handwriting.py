"""Answers as students write them, to the exercises of seed 1. The right ones are sympy's."""

import pytest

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
    "projection": ["2(-6, -3, -4)"],
}
UNREADABLE = {
    "line-fit": ["z = 2x - 4", "y = 2x - 4 = 0", "y = x² - 4"],
    "no-solution": ["it is not inconsistent", "the system", "the rows contradict each other"],
    "solve": ["x1=-2,x2=1,x7=-2", "(y, x, z) = (-2, 1, -2)", "2x = (-2, 1, -2)", "-x=-2,y=1,z=-2"],
    "many-solutions": ["x1 = -x3, x2 = 1 + x3, x3 = 2x3", "a line through the point"],
    "det": ["-det(A) = 45", "1e999*√2"],
    "inverse": ["[2 -5 -2; 1 -3 -1; -2 3 1]^T", "2[[1, 0, 0], [0, 1, 0], [0, 0, 1]]"],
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
