import hashlib
import math
import re

import pytest

from pureregress import Matrix, PureRegressError, Vector, teach
from pureregress.teach.topics import EXERCISES

every_topic = pytest.mark.parametrize("make", EXERCISES.values(), ids=EXERCISES)


def text(vectors):
    return "; ".join(" ".join(map(str, v)) for v in vectors)


def wrong(exercise, answer, words):
    verdict = exercise.check(answer)
    return not verdict.ok and words in str(verdict)


@pytest.mark.parametrize(
    "make, sizes, digest",
    [
        (teach.inverse_exercise, [1, 2, 3, 4, 6], "bbf5f05ba38bad5f"),
        (teach.system_exercise, [1, 2, 3, 4, 6], "7221e80cc1d707b1"),
        (teach.line_fit_exercise, [2, 3, 4, 6], "970666df556f6890"),
    ],
)
def test_seeds_give_the_exercises_of_the_first_release(make, sizes, digest):
    """The digests were made by that release, of each question and its steps."""
    exercises = [make(n, seed) for n in sizes for seed in range(20)]
    written = "\n".join(f"{e}{e.solution.steps}" for e in exercises)
    assert hashlib.sha256(written.encode()).hexdigest()[:16] == digest


@every_topic
def test_the_result_and_the_printed_key_are_accepted(make):
    for n, seed in [(2, 0), (2, 1), (3, 0), (3, 1), (3, 2), (4, 0), (7, 0)]:
        e = make(n, seed)
        assert e.check(e.solution.result).ok and e.check(str(e.answer)).ok


@every_topic
def test_numbers_stay_small_and_whole_and_seeds_differ(make):
    exercises = [make(seed=seed) for seed in range(20)]
    whole = exercises[0].topic not in ("ridge", "descent", "basis", "kernel")
    assert len(set(map(str, exercises))) >= (20 if whole else 19)
    for e in exercises:
        assert max(map(int, re.findall("[0-9]+", str(e.solution)))) < (150 if whole else 1000)
        entries = [v for step in e.solution.steps for row in step.matrix for v in row]
        assert not whole or all(v == int(v) for v in entries)


@every_topic
@pytest.mark.parametrize(
    "answer", ["", "what?", "1 2; 3", "1/0", [], [[]], {}, [None], math.nan, object()]
)
def test_nonsense_gets_a_verdict(make, answer):
    assert make().check(answer).ok is False


@every_topic
def test_a_neighbours_answer_is_not_accepted(make):
    e, other = make(), make(seed=5)
    assert e.check(str(other.answer)).ok == (str(other.answer) == "No solution")


def test_systems_have_the_solutions_that_were_asked_for():
    for seed in range(20):
        for solutions, ranks in {"one": (3, 3), "none": (2, 3), "many": (2, 2)}.items():
            e = teach.system_exercise(3, seed, solutions=solutions)
            both = Matrix.exact([*row, b] for row, b in zip(e.matrix, e.b))
            assert (Matrix.exact(e.matrix).rank(), both.rank()) == ranks
            assert e.check("no solution").ok == e.check(None).ok == (solutions == "none")
    with pytest.raises(PureRegressError, match="solutions must be"):
        teach.system_exercise(solutions="two")


def test_one_solution_may_be_written_in_many_ways():
    e = teach.system_exercise()
    x, y, z = e.solution.result
    for answer in [f"{x} {y} {z}", f"{x}; {y}; {z}", f"[{x}, {y}, {z}]", [[x], [y], [z]]]:
        assert e.check(answer).ok
    assert e.check(f"z = {z}, x = {x}, y = {y}").ok and e.check(f"x₁={x}; x₂={y}; x₃={z}").ok
    assert wrong(e, [x + 1, y, z], "does not satisfy equation")


def test_any_description_of_the_family_is_right():
    e = teach.system_exercise(solutions="many")
    point, (direction,) = e.solution.result
    p, d = point + 2 * direction, -3 * direction
    inline = ", ".join(f"{a} {int(b):+}s" for a, b in zip(p, d))
    summed = f"x = ({text([p])}) - s*({text([d])}), where s is free"
    for answer in [(p, [d]), (p, d), text([p, d]), f"({inline})", summed]:
        assert e.check(answer).ok
    assert wrong(e, p, "not the only one")
    assert wrong(e, (p, [d + Vector([1, 0, 0])]), "not in the null space")


def test_lu_is_judged_by_its_shapes_and_its_product():
    e = teach.lu_exercise()
    P, L, U = e.solution.result
    assert e.check((L, U)).ok and e.check(f"U = {text(U)}\nL = {text(L)}").ok
    assert e.check((text(L), text(U))).ok and e.check(f"{text(L)} | {text(U)}").ok
    assert wrong(e, (P, e.matrix), "U needs zeros") and wrong(
        e, (2 * L, U / 2), "1 on the diagonal"
    )
    assert wrong(e, (L.T, U), "L needs zeros") and wrong(e, (L, 2 * U), "row 1 of the product")
    assert wrong(e, (2 * P, L, U / 2), "P is not")


def test_any_basis_of_each_subspace_is_right():
    e = teach.subspaces_exercise()
    bases = e.solution.result
    other = [[-2 * basis[0], *(v + basis[0] for v in basis[1:])] for basis in bases]
    assert e.check(other).ok and e.check(dict(zip(bases._fields, map(text, other)))).ok
    assert wrong(e, bases._replace(null=bases.row), "vector 1 is not in the null space")
    assert wrong(e, bases._replace(row=bases.row[:1]), "do not span all of the row space")
    assert wrong(e, bases._replace(row=bases.row[:1] * 2), "not independent")
    assert wrong(e, bases._replace(left_null=[[0, 0, 0]]), "zero vector")


def test_orthogonal_vectors_may_have_any_length():
    e = teach.gram_schmidt_exercise()
    V = e.solution.result
    roots = "; ".join(" ".join(f"{x}/√{v @ v}" for x in v) for v in V.T)
    assert e.check([v / v.norm() for v in V.T]).ok and e.check(roots).ok and e.check(text(V)).ok
    assert wrong(e, e.matrix, "not at right angles")
    assert wrong(e, Matrix.identity(4)[:, :3], "not in the column space")


def test_eigenvectors_may_be_scaled_and_in_any_order():
    e = teach.eigen_exercise()
    spaces = e.solution.result
    assert e.check([(float(value), [-v / v.norm() for v in vs]) for value, vs in spaces[::-1]]).ok
    assert e.check({value: text(vs) for value, vs in spaces}).ok
    assert wrong(e, spaces[1:], "missing") and wrong(e, [(99, spaces[0][1])], "not an eigenvalue")
    assert wrong(e, [(spaces[0][0], spaces[1][1])], "not in the eigenspace")


def test_a_fault_is_named_and_the_answer_is_not():
    det, projection, line = (
        teach.det_exercise(),
        teach.projection_exercise(),
        teach.line_fit_exercise(),
    )
    assert wrong(det, -det.solution.result, "pivots") and not re.search(r"\d", str(det.check(99)))
    assert wrong(projection, projection.solution.result + projection.matrix[:, 0], "right angles")
    assert wrong(line, line.solution.result + Vector([1, 0]), "sum to 0")
    assert wrong(teach.inverse_exercise(), Matrix.identity(3), "is not column")
