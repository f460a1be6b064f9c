"""Pickles of both releases still work, and new ones name nothing private."""

import copy
import io
import pickle
from functools import partial

import pytest

from pureregress import PureRegressError, pickles, teach
from pureregress.teach.topics import EXERCISES, WORKED, explain_text
from tests.support import ROOT

SAVED = ROOT / "tests" / "saving" / "saved"
OLD_EXERCISES = sorted(SAVED.glob("pickles-*/*exercise.pickle"))
OLD_SOLUTIONS = sorted([*SAVED.glob("pickles-*/explain_*"), *SAVED.glob("pickles-*/worked.pickle")])
PUBLIC = {"pureregress.pickles", "pureregress.core.matrix", "pureregress.core.vector", "fractions"}


def released(name, folder="pickles-release-2"):
    return pickle.loads((SAVED / folder / f"{name}.pickle").read_bytes())


def pickled_again(value):
    class PublicOnly(pickle.Unpickler):
        def find_class(self, module, name):
            assert module in PUBLIC and not name.startswith("_")
            return super().find_class(module, name)

    return PublicOnly(io.BytesIO(pickle.dumps(value))).load()


def written(page):
    return str(page), page.markdown(), page.latex()


@pytest.mark.parametrize("path", OLD_EXERCISES, ids=lambda path: path.stem)
def test_a_released_exercise_marks_by_parts(path):
    old = pickle.loads(path.read_bytes())
    for exercise in old, pickled_again(old):
        assert exercise.parts == EXERCISES[exercise.topic]().parts
        assert written(exercise) == written(old) and exercise.solution.latex()
        assert exercise.check(exercise.solution.result).score == 1
        assert exercise.check(exercise.answer).read_as == str(exercise.answer)
        assert not exercise.check("77")


@pytest.mark.parametrize("path", OLD_SOLUTIONS, ids=lambda path: path.stem)
def test_a_released_solution_prints_and_replays_its_steps(path):
    old = pickle.loads(path.read_bytes())
    for solution in old, pickled_again(old):
        assert written(solution) == written(old) and solution.result == old.result
        matrix = solution.start
        for step in solution.steps:
            assert str(step) in str(solution) and step.apply(matrix) == step.matrix
            matrix = step.matrix


def test_all_the_released_files_are_found():
    assert (len(OLD_EXERCISES), len(OLD_SOLUTIONS)) == (25, 29)


def test_a_released_worksheet_and_key_still_match():
    sheet, key = pickled_again(released("worksheet")), pickled_again(released("key"))
    assert written(sheet.key()) == written(key)
    assert all(exercise.check(exercise.answer) for paper in sheet.papers for exercise in paper)


def test_a_released_verdict_has_the_attributes_of_today():
    first = released("verdict", "pickles-0.1.0")
    for old in first, released("verdict"), released("verdict_on_work"):
        verdict = pickled_again(old)
        assert (str(verdict), verdict.ok, verdict.slips) == (str(old), old.ok, old.slips)
        assert verdict.read_as is None and verdict.score <= verdict.ok
        assert verdict.readable == ("cannot be read" not in str(verdict))


@pytest.mark.parametrize("duplicate", [pickled_again, copy.deepcopy, copy.copy])
def test_everything_made_today_can_be_duplicated(duplicate):
    for name in WORKED:
        solution = explain_text(name, "1 2 3; 2 4 6; 0 1 1/2")
        twin = duplicate(solution)
        assert written(twin) == written(solution) and repr(twin.result) == repr(solution.result)
    sheet = teach.worksheet([*EXERCISES, partial(teach.det_exercise, 2)], 1)
    assert written(duplicate(sheet)) == written(sheet)
    own = teach.exercise("lu", "0 1; 2 3")
    own.points = 5
    for exercise in [*sheet.papers[0], own]:
        twin = duplicate(exercise)
        assert twin.parts == exercise.parts and duplicate(twin.check(exercise.answer)).score == 1
    assert twin.points == 5


def test_a_pickle_from_a_later_version_is_refused():
    with pytest.raises(PureRegressError, match="newer version"):
        pickles.subspaces(pickles.VERSION + 1, [[], [], [], []])


def test_a_pickled_function_is_found_where_it_has_moved():
    for module, name in [("lu", "lu_exercise"), ("regression", "explain_fit")]:
        assert pickle.loads(f"cpureregress.teach.{module}\n{name}\n.".encode()) is getattr(
            teach, name
        )
