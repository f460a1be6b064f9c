"""One row at a time: `learn_one`, `predict_one` and `predict_sd`."""

import math
import pickle
import sys
from collections import namedtuple
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from random import Random

import pytest

from pureregress import (
    NotFittedError,
    PureRegressError,
    StreamingRegression,
    bases,
    on_warning,
)
from pureregress.models import stream_solution as solution
from tests.saving.zoo import every_kind_of_model
from tests.support import DATA, caught, hard_problem, solve_exactly, true_weights, weights_of

X, y, s = DATA["X"], DATA["y"], DATA["s"]
MODELS = every_kind_of_model()
BASES = [
    None,
    bases.Polynomial(2),
    bases.Polynomial(2, include_bias=True, center=0.3, scale=3),
    bases.Polynomial(1, center=Fraction(1, 3)),
    bases.Gaussian([-1, 0.5]),
    bases.Fourier([0.1]),
    lambda x: [x[0], abs(x[0])],
]


@pytest.mark.parametrize("forgetting", [1, 0.9])
@pytest.mark.parametrize("basis", BASES)
def test_learn_one_gives_the_bits_of_partial_fit(basis, forgetting):
    random = Random(0)
    for _ in range(6):
        rows, targets = hard_problem(random, offset_digits=3, scale_digits=1)
        rows[3] = [round(value) for value in rows[3]]
        one, many = (StreamingRegression(basis=basis, forgetting=forgetting) for _ in range(2))
        for model in (one, many):
            model.partial_fit(rows[:2], targets[:2], [0.5, 3])
        for row, target in zip(rows[2:], targets[2:]):
            assert one.learn_one(row, target) is one
            many.partial_fit([row], [target])
        with caught():
            assert (weights_of(one), one.rank_) == (weights_of(many), many.rank_)
            assert one.predict_one(rows[0]) == many.predict(rows[:1])[0]


def test_a_reading_is_a_number_a_row_or_a_dict():
    line = StreamingRegression().learn_one(1, 3).learn_one([2], 5).learn_one((Fraction(3),), 7)
    assert (line.terms_, line.predict_one(4), line.predict_one([4.5])) == (["x0"], 9, 10)
    plane, Row = StreamingRegression(), namedtuple("Row", "b a")
    for x, target in ({"a": 0, "b": 0}, 1), ({"b": 0, "a": 1}, 3), (Row(1, 0), 11):
        plane.learn_one(x, target)
    assert [plane.predict_one(x) for x in ({"b": 2, "a": 1}, [1, 2], Row(2, 1))] == [23] * 3


def test_a_centre_keeps_the_rounding_of_the_floats_that_it_is_taken_from():
    model = StreamingRegression(basis=bases.Polynomial(1, center=[1e6, 1e6 + 273.15]))
    for i in range(20):
        model.learn_one([1e6 + i / 7, 1e6 + i / 7 + 273.15], i % 3)
    with caught():
        assert model.rank_ == 2


@pytest.mark.parametrize("forgetting", [1, 0.9])
@pytest.mark.parametrize(
    "x, target, words",
    [
        ([1, math.nan, 2], 1, "column 1 is NaN"),
        ([1, None, 2], 1, "missing"),
        ([1, "2", 3], 1, "text"),
        ([1, 2], 1, "2 features"),
        (1, 1, "1 features"),
        ([1, 2, 3], math.inf, "y is infinite"),
        ([1, 2, 3], None, "y is missing"),
        ([1, 2, 3], "4", "text"),
        ([1e200, 2, 3], 1, "overflow"),
        ([10**400, 2.0, 3], 1, "overflow|too large"),
    ],
)
def test_a_bad_reading_is_refused_and_changes_nothing(x, target, words, forgetting):
    model = StreamingRegression(basis=bases.Polynomial(2), forgetting=forgetting).fit(X, y)
    before = pickle.dumps(model)
    with pytest.raises(PureRegressError, match=words):
        model.learn_one(x, target)
    assert pickle.dumps(model) == before
    for predict in (model.predict_one, model.predict_sd) if target == 1 else ():
        with pytest.raises(PureRegressError, match=words):
            predict(x)


@pytest.mark.parametrize(
    "settings, x",
    [({}, math.nan), ({}, []), ({"alpha": -1}, 1), ({"fit_intercept": "no"}, 1)]
    + [({"basis": bases.Polynomial(50)}, [1, 2, 3])],
)
def test_a_bad_first_reading_leaves_it_unfitted(settings, x):
    model = StreamingRegression(**settings)
    with pytest.raises(PureRegressError):
        model.learn_one(x, 1)
    for predict in (model.predict_one, model.predict_sd):
        with pytest.raises(NotFittedError):
            predict(1)


def test_a_basis_that_has_changed_is_refused():
    model = StreamingRegression(basis=bases.Polynomial(1, center=[1])).learn_one(1, 2)
    model.basis.center[0] = 2
    with pytest.raises(PureRegressError, match="basis has changed"):
        model.learn_one(2, 3)


@pytest.mark.parametrize("name", MODELS)
def test_predict_one_gives_the_bits_of_predict(name):
    for row in DATA["X_new"] + [[1, 2, 3]]:
        got, want = MODELS[name].predict_one(row), MODELS[name].predict([row])[0]
        assert (got, type(got)) == (want, type(want))
    assert pickle.loads(pickle.dumps(MODELS[name])).predict_one(row) == want


def test_threads_that_share_a_stream_lose_no_rows():
    model, interval = StreamingRegression(), sys.getswitchinterval()

    def learn(k):
        for i in range(300):
            model.learn_one(i, 2 * i + k) if i % 9 else model.partial_fit([i], [2 * i + k])

    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(learn, range(4)))
    finally:
        sys.setswitchinterval(interval)
    assert (model.n_samples_seen_, model.intercept_, model.coef_[0]) == (1200, 1.5, 2)


def test_a_reading_that_comes_during_a_solve_is_not_missed(monkeypatch):
    model, solve = StreamingRegression().fit([0, 1], [0, 1]), solution.solve

    def interrupted(*given):
        monkeypatch.setattr(solution, "solve", solve)
        model.learn_one(2, 8)
        return solve(*given)

    monkeypatch.setattr(solution, "solve", interrupted)
    assert [model.predict_one(3), model.predict_one(3)] == [3, 11]


def true_sd(rows, targets, weights, alpha, intercept, x, freedom):
    """s √(1 + h) in Fractions. `freedom` takes the trace of the hat matrix."""
    w = true_weights(rows, targets, weights, alpha, intercept)[not intercept :]
    design = [[1] * intercept + list(map(Fraction, row)) for row in rows + [x]]
    weights, size = list(map(Fraction, weights)), range(len(w))
    G = [[sum(t * r[i] * r[j] for t, r in zip(weights, design)) for j in size] for i in size]
    for j in size[intercept:]:
        G[j][j] += Fraction(alpha)
    h = [sum(a * b for a, b in zip(r, solve_exactly(G, r))) for r in design]
    errors = [Fraction(t) - sum(a * b for a, b in zip(w, r)) for t, r in zip(targets, design)]
    squares = sum(t * e * e for t, e in zip(weights, errors))
    return math.sqrt(squares / freedom(sum(t * v for t, v in zip(weights, h))) * (1 + h[-1]))


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("alpha", [0, 0.5])
@pytest.mark.parametrize("forgetting", [1, 0.875])
def test_the_spread_is_that_of_the_formula(alpha, intercept, forgetting):
    model = StreamingRegression(alpha, fit_intercept=intercept, forgetting=forgetting).fit(X, y, s)
    ages = [Fraction(forgetting) ** k for k in range(len(y))][::-1]
    weights, x = [age * Fraction(t) for age, t in zip(ages, s)], DATA["X_new"][0]

    def freedom(trace):
        return sum(ages) - trace * sum(age * age for age in ages) / sum(ages)

    want = true_sd(X, y, weights, alpha, intercept, x, freedom)
    assert model.predict_sd(x) == pytest.approx(want, rel=1e-13)


def test_the_spread_of_a_constant_column_is_the_penalty_s_or_else_unknown():
    rows, targets = [[i, 5] for i in range(6)], [0, 2, 1, 4, 3, 6]
    want = true_sd(rows, targets, [1] * 6, 2, True, [1, 7], lambda trace: 6 - trace)
    for alpha in (2, Fraction(2)):
        assert StreamingRegression(alpha).fit(rows, targets).predict_sd([1, 7]) == pytest.approx(
            want
        )
    with caught():
        model, line = StreamingRegression().fit(rows, targets), StreamingRegression()
        assert model.predict_sd([1, 5]) == line.fit(range(6), targets).predict_sd(1)
        assert model.predict_sd([1, 7]) == line.fit([1, 2], [3, 5]).predict_sd(1) == math.inf
    assert line.learn_one(3, 7).predict_sd(9) == 0


def test_a_program_can_receive_warnings():
    received = []
    on_warning(received.append)
    try:
        with caught() as shown:
            StreamingRegression().learn_one(1, 2).predict_one(1)
    finally:
        on_warning(None)
    assert not shown and "rank 1" in str(received[0])
    with pytest.raises(PureRegressError, match="function or None"):
        on_warning("ignore")
