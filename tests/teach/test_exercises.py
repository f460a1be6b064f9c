import pytest

from pureregress import Matrix, PureRegressError, teach
from pureregress.teach.exercises import Exercise
from pureregress.teach.pages.document import Sentence
from pureregress.teach.topics import EXERCISES
from tests.support import true_weights


def entries(key):
    return [v for step in key.steps for row in step.matrix for v in row]


@pytest.mark.parametrize(
    "make, small",
    [(teach.inverse_exercise, 20), (teach.system_exercise, 30), (teach.line_fit_exercise, 70)],
)
def test_a_hundred_seeds_are_whole_small_and_varied(make, small):
    exercises = [make(3, seed=seed) for seed in range(100)]
    assert all(v == int(v) and abs(v) <= small for e in exercises for v in entries(e.solution))
    assert len(set(map(str, exercises))) >= 90
    assert str(make(3, seed=7)) == str(exercises[7])


@pytest.mark.parametrize("n", [1, 2, 4, 6, 10])
def test_every_size_has_a_right_whole_key(n):
    inverse, system = teach.inverse_exercise(n), teach.system_exercise(n)
    line = teach.line_fit_exercise(max(n, 2))
    assert inverse.matrix @ inverse.solution.result == Matrix.identity(n)
    assert system.matrix @ system.solution.result == system.b
    assert line.solution.result.tolist() == true_weights([[x] for x in line.x], line.y)
    assert all(v == int(v) for e in (inverse, system, line) for v in entries(e.solution))


@pytest.mark.parametrize("n", [0, 2.5, 11])
def test_a_bad_size_is_refused(n):
    with pytest.raises(PureRegressError):
        teach.inverse_exercise(n)


def test_the_score_is_the_share_of_parts_that_are_right():
    lu = teach.exercise("lu", "1 2; 3 4")
    L, U = "1 0; 3 1", "1 2; 0 -2"
    answers = [{"L": L, "U": U}, {"L": L, "U": L}, {"L": " ", "U": U}, f"U = {U}", {"L": U, "U": L}]
    assert lu.parts == ("L", "U") and [lu.check(a).score for a in answers] == [1, 0.5, 0.5, 0.5, 0]
    assert all(lu.check(answer).readable for answer in answers)
    half_read = lu.check({"L": L, "U": "what?"})
    assert (half_read.readable, half_read.read_as, half_read.score) == (False, None, 0.5)
    assert "in U" in str(half_read) and not lu.check({"L": L, "Q": U}).readable
    spaces = teach.exercise("subspaces", "1 2; 2 4")
    assert spaces.check(dict(zip(spaces.parts, ["1 2", "-2 1", "1 2", "1 2"]))).score == 0.75


def test_neither_the_parts_nor_the_echo_give_anything_away():
    systems = [teach.system_exercise(3, seed, solutions="any") for seed in range(12)]
    ranks = {(e.matrix.rank(), e.solution.result is None) for e in systems}
    assert ranks == {(3, False), (2, False), (2, True)}
    assert {e.parts for e in systems} == {("solution",)}
    assert {str(e.read("solution", "x = 1, y = t, z = 2t")) for e in systems} == {
        "x = (1, 0, 0) + t₁(0, 1, 2)"
    }
    assert len({teach.eigen_exercise(n, seed).parts for n in (2, 3) for seed in range(9)}) == 1
    with pytest.raises(PureRegressError, match="cannot be read.*form that works"):
        systems[0].read("solution", "1 2")


@pytest.mark.parametrize(
    "topic, A, b, right, wrong",
    [
        ("solve", "2 1; 1 3", "1 2", "0.2 0.6", "no solution"),
        ("solve", "1 1 | 1; 2 2 | 3", None, "no solution", "1 0"),
        ("solve", [[1, 2, 3]], [6], "x = 6 - 2y - 3z", "(6, 0, 0) + t(-2, 1, 0)"),
        ("solve", "1; 2", "3 6", "x = 3", "6"),
        ("solve", "3 0; 0 7", "1 1", "[0.33333333 0.14285714]", "0.34 0.14"),
        ("solve", "1 1; 1 1.000000001", "2 2", "2 0", "1.2345678 0.7654322"),
        ("inverse", [[0.5, 0], [0, 3]], None, "2 0; 0 1/3", "2 0; 0 0.32"),
        ("lu", "0 1; 2 3", None, "P = 0 1; 1 0, L = 1 0; 0 1, U = 2 3; 0 1", "U = 2 3; 0 1"),
        ("lu", "1 2 3; 2 4 7", None, "L = 1 0; 2 1, U = 1 2 3; 0 0 1", "L = 1 0; 2 1"),
        ("lu", "0 1; 0 2", None, "L = 1 0; 1 1, U = 0 1; 0 1", "L = 1 0; 5 1, U = 0 1; 0 1"),
        ("det", "1 2; 2 4", None, "6.661338147750939e-16", "1"),
        ("subspaces", "1; 2", None, "col: 1 2, null: none, row: 1, left null: -2 1", "null: 1"),
        ("projection", "1 2; 1 2", "1 2", "(3/2, 3/2)", "(1, 1)"),
        ("line-fit", [0, 1, 2], [0, 1, 1], "y = 0.1666667 + x/2", "y = 0.16 + x/2"),
        ("gram-schmidt", "1 0; 2 1", None, "[1 -4; 2 2]", "(1, -4), (2, 2)"),
        ("gram-schmidt", "1 0; 2 1", None, "1 2; -4 2", "1 2"),
        ("eigen", "1/2 1; 0 1/2", None, "λ = 1/2: (3, 0)", "1/2: (1, 0), (0, 1)"),
    ],
)
def test_a_teachers_own_problem_is_marked(topic, A, b, right, wrong):
    exercise = teach.exercise(topic, A, b)
    assert all(map(exercise.check, [right, exercise.answer, exercise.solution.result]))
    assert str(exercise.check(wrong)).startswith("That is wrong")


@pytest.mark.parametrize(
    "topic, A, b, reason",
    [
        ("inverse", "1 2; 2 4", None, "singular"),
        ("eigen", "1 1; 1 0", None, "rational"),
        ("eigen", "2 0 0; 0 0 -1; 0 1 0", None, "rational"),
        ("gram-schmidt", "0; 0", None, "all zeros"),
        ("line-fit", "1 1", "2 3", "two different x"),
        ("det", "1 2", None, "square"),
        ("det", "1", "2", "no b"),
        ("solve", "1 2; 3 4", None, "needs b"),
        ("solve", "1 2; 3 4", "1", "right side has 1"),
        ("no-solution", "1", "1", "does not fit"),
        ("rref", "1", None, "not one of"),
    ],
)
def test_a_problem_that_cannot_be_marked_is_refused_with_the_reason(topic, A, b, reason):
    with pytest.raises(PureRegressError, match=reason):
        teach.exercise(topic, A, b)


@pytest.mark.parametrize("topic", EXERCISES)
def test_a_drawn_problem_given_as_ones_own_makes_the_same_exercise(topic):
    drawn = EXERCISES[topic]()
    given = vars(drawn)
    settings = {name: given[name] for name in ("alpha", "learning_rate", "at") if name in given}
    A, b = given.get("x", drawn.matrix), given.get("y", given.get("b"))
    own = teach.exercise(topic, A, b, **settings)
    assert type(own) is type(drawn) and str(own) == str(drawn)


def test_a_new_topic_takes_a_teachers_own_problem_once_it_is_listed(monkeypatch):
    class RankExercise(Exercise):
        topic = "rank"

        def __init__(self, A):
            super().__init__([Sentence("Find the rank.")], A, teach.explain_rref(A))

    monkeypatch.setitem(EXERCISES, "rank", lambda seed=0: RankExercise(Matrix([[seed]])))
    assert isinstance(teach.exercise("rank", "1 2; 2 4"), RankExercise)
    with pytest.raises(PureRegressError, match="rank takes one matrix and no b"):
        teach.exercise("rank", "1 2; 2 4", "1 2")
