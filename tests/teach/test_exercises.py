import pytest

from pureregress import Matrix, PureRegressError, teach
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
