"""A fit is one record, so nothing can see half of it."""

import itertools
import sys

import pytest

from pureregress import KernelRidge, MultiOutput, Ridge, RidgeCV, StreamingRegression, Vector
from tests.saving.zoo import learned

OLD, NEW = ({"a": [1.0, 2.0, 4.0]}, [1.0, 2.0, 2.0]), ([[1.0, 0.0], [3.0, 1.0]], [5.0, 1.0])


def at_line(count, act, work):
    """Do `act` when `work` reaches that many lines of models/. False if it never does."""
    lines, before = itertools.count(1), sys.gettrace()

    def trace(frame, event, _):
        if event == "line" and next(lines) == count:
            act()
        return trace if "models" in frame.f_code.co_filename else None

    sys.settrace(trace)
    try:
        work()
    except KeyboardInterrupt:
        pass
    finally:
        sys.settrace(before)
    return next(lines) > count


def interrupt():
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    "make",
    [Ridge, RidgeCV, KernelRidge, lambda: StreamingRegression(1), lambda: MultiOutput(Ridge())],
)
def test_an_interrupted_refit_leaves_the_old_fit_or_the_new(make):
    def state(model):
        return learned(model), model.predict([[1.0] * model.n_features_in_])

    either = [state(make().fit(*OLD)), state(make().fit(*NEW))]
    for count in itertools.count(1, 2):
        model = make().fit(*OLD)
        if not at_line(count, interrupt, lambda model=model: model.fit(*NEW)):
            break
        assert state(model) in either
    assert count > 20


def test_a_row_that_arrives_while_a_stream_is_solved_is_not_lost():
    for count in itertools.count(1):
        model = StreamingRegression().partial_fit([0, 1], [0, 1])
        if not at_line(count, lambda m=model: m.partial_fit([2], [8]), lambda m=model: m.coef_):
            break
        assert model.coef_ == Vector([4])
    assert count > 5


def test_weights_that_are_assigned_are_used():
    model = Ridge().fit([1, 2], [1, 2])
    model.coef_, model.intercept_ = [2.0], 1.0
    assert model.predict([[3]]) == model.predict([3]) == Vector([7])
