"""The four regression topics, against textbook.py in fractions."""

from fractions import Fraction

import pytest

from pureregress import PureRegressError, teach, textbook

cases = pytest.mark.parametrize("n, seed", [(1, 0), (2, 0), (2, 1), (3, 2), (4, 3), (6, 4)])


def matrix(rows):
    return textbook.Matrix([list(map(Fraction, row)) for row in rows])


def vector(values):
    return textbook.Vector(list(map(Fraction, values)))


def assert_marked_by_parts(exercise, parts):
    """Each part is right, and is wrong once its last entry is changed."""
    assert exercise.parts == tuple(parts) and exercise.check(parts).score == 1

    def changed(value):
        return [*value[:-1], changed(value[-1])] if isinstance(value, list) else value + 1

    for name, value in parts.items():
        verdict = exercise.check(parts | {name: changed(value)})
        assert verdict.score == (len(parts) - 1) / len(parts)
        assert verdict.readable and name in str(verdict)


@cases
def test_ridge(n, seed):
    e = teach.ridge_exercise(n, seed)
    columns = list(zip(*e.matrix))
    A = [[sum(a * b for a, b in zip(u, v)) for v in columns] for u in columns]
    for i in range(n):
        A[i][i] += e.alpha
    w = textbook.ridge(matrix(e.matrix), vector(e.y), e.alpha)
    assert_marked_by_parts(e, {"A": A, "w": list(w.entries)})


@cases
def test_descent(n, seed):
    e = teach.descent_exercise(n, seed)
    Phi, y = matrix(e.matrix), vector(e.y)
    w1, w2 = (
        textbook.gradient_descent(Phi, y, learning_rate=e.learning_rate, epochs=k) for k in (1, 2)
    )
    assert_marked_by_parts(e, {"w1": list(w1.entries), "w2": list(w2.entries)})
    for shown in Phi @ w1 - y, textbook.gradient(Phi, y, w1), w2:
        assert f"({', '.join(map(str, shown.entries))})".replace("-", "−") in str(e.solution)


@cases
def test_basis(n, seed):
    e = teach.basis_exercise(n, seed)
    Phi = [[1, x, x * x] for x in e.x]
    w = textbook.ridge(matrix(Phi), vector(e.y), 0)
    assert_marked_by_parts(e, {"Phi": Phi, "w": list(w.entries)})


@cases
def test_kernel(n, seed):
    e = teach.kernel_exercise(n, seed)
    K = [[(1 + x * z) ** 2 for z in e.x] for x in e.x]
    a = list(textbook.dual(matrix(K), vector(e.y), e.alpha).entries)
    prediction = sum(weight * (1 + x * e.at) ** 2 for weight, x in zip(a, e.x))
    assert e.at not in list(e.x)
    assert_marked_by_parts(e, {"K": K, "a": a, "prediction": prediction})


@pytest.mark.parametrize(
    "topic, problem, settings, answer",
    [
        ("ridge", "1 -1 | 1; 1 1 | 5", {"alpha": 2}, "A = 4 0; 0 4, w0 = 1.5, w1 = 1"),
        ("descent", "1 | 8", {"learning_rate": "1/2"}, "w₁ = 4, w₂ = 6"),
        ("basis", "0 | 1; 1 | 2; 2 | 5", {}, "Φ = 1 0 0; 1 1 1; 1 2 4\nw = (1, 0, 1)"),
        ("kernel", "1 | 10", {"at": 2}, "K = 4, a = 2, f(2) = 18"),
    ],
)
def test_a_teachers_own_numbers_are_marked(topic, problem, settings, answer):
    assert teach.exercise(topic, problem, **settings).check(answer)


@pytest.mark.parametrize(
    "topic, problem, settings, words",
    [
        ("ridge", "1 1 | 1", {"alpha": 0}, "dependent"),
        ("ridge", "1 | 1", {"alpha": -1}, "0 or more"),
        ("ridge", "1 | 1", {"at": 1}, "no setting 'at'"),
        ("basis", "0 | 1; 1 | 2", {}, "three different x"),
        ("kernel", "1 2 | 1", {}, "one x for each point"),
    ],
)
def test_a_problem_with_no_one_answer_is_refused(topic, problem, settings, words):
    with pytest.raises(PureRegressError, match=words):
        teach.exercise(topic, problem, **settings)
