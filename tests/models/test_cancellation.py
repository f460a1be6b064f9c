"""Predictions are right to 9 digits of y's spread, however much their terms cancel."""

import json
import math
import pickle
import re
from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest

from pureregress import (
    KernelRidge,
    Lasso,
    LinearRegression,
    PrecisionWarning,
    PureRegressError,
    Ridge,
    StreamingRegression,
    bases,
    dumps,
    kernels,
    loads,
    save,
    solvers,
)
from tests.runtimes.test_board import FLOAT32, on_board
from tests.support import ROOT, assert_close, caught, true_weights

T = [1766000000 + 60 * i for i in range(60)]
WAVE = [round(20 + 2 * math.sin(i / 15), 2) for i in range(60)]


def true_curve(x, y, degree, at, alpha=0):
    """The polynomial of least squares, or of ridge, worked out in Fractions."""
    w = true_weights([[Fraction(v) ** k for k in range(1, degree + 1)] for v in x], y, alpha=alpha)
    return [float(sum(c * Fraction(v) ** k for k, c in enumerate(w))) for v in at]


def ways_to_predict(model, x):
    return [lambda: model.predict_one(x), lambda: model.predict([x]), lambda: model.predict([[x]])]


@pytest.mark.parametrize("cls", [LinearRegression, StreamingRegression])
@pytest.mark.parametrize("shift", [0, 0.5])
@pytest.mark.parametrize("degree", [1, 3, 6])
def test_a_polynomial_in_unix_time_is_right_after_saving_too(cls, shift, degree):
    x = [t + shift for t in T]
    fitted, want = cls(basis=bases.Polynomial(degree)).fit(x, WAVE), true_curve(x, WAVE, degree, x)
    for model in (fitted, loads(dumps(fitted)), pickle.loads(pickle.dumps(fitted))):
        assert_close(model.predict(x), want, 1e-11)
        assert list(map(model.predict_one, x)) == model.predict(x).tolist()


def test_x_values_that_differ_only_by_rounding_do_not_raise_the_rank():
    with pytest.warns(match="rank 3"):
        LinearRegression(basis=bases.Polynomial(3)).fit([0.3, 0.1 + 0.2, 1.5, 2.5], [1, 2, 3, 5])


def test_seeded_lines_with_offsets_are_right():
    random = Random(0)
    for _ in range(100):
        start, level = int(10 ** random.uniform(3, 19)), 10 ** random.uniform(0, 5)
        x, y = range(start, start + 20), [level + i + random.random() for i in range(20)]
        center = random.choice([None, start, float(start)])
        model = LinearRegression(basis=center and bases.Polynomial(1, center=center)).fit(x, y)
        want = true_curve(x, y, 1, x)
        for got in (model.predict(x), model.predict([[v] for v in x]), map(model.predict_one, x)):
            assert max(abs(a - b) for a, b in zip(got, want)) < 5e-9


def test_ridge_the_lasso_and_the_wide_dual_keep_their_weights_unrounded_too():
    cubic = bases.Polynomial(3)
    assert_close(
        Ridge(1e-30, basis=cubic).fit(T, WAVE).predict(T), true_curve(T, WAVE, 3, T, 1e-30)
    )
    assert_close(
        Lasso(1e-40, basis=cubic).fit(T, WAVE).predict(T), true_curve(T, WAVE, 3, T), 1e-10
    )
    wide = Ridge(basis=bases.Polynomial(15)).fit(T[:4], WAVE[:4])
    assert_close(wide.predict(T[:4]), true_curve(T[:4], WAVE[:4], 15, T[:4], 1))


@pytest.mark.parametrize("kind", [Fraction, Decimal])
def test_exact_data_predict_rightly_at_floats_and_in_their_own_kind(kind):
    y = [kind(str(t)) for t in WAVE]
    model = LinearRegression(basis=bases.Polynomial(4)).fit(T, y)
    got = [model.predict_one(T[7] + 0.5), float(model.predict_one(T[7]))]
    assert_close(got, true_curve(T, y, 4, [T[7] + 0.5, T[7]]))


def test_weights_that_the_user_sets_are_the_ones_used():
    model = LinearRegression().fit(T, WAVE)
    model.coef_, model.intercept_ = [1.0], -float(T[0])
    with caught():
        assert model.predict_one(T[1]) == model.predict([T[1]])[0] == 60


def test_a_file_whose_rounded_weights_were_edited_is_refused():
    document = json.loads(dumps(LinearRegression().fit([0, 1], [1, 3])))
    document["learned"]["coef"] = [5.0]
    with pytest.raises(PureRegressError, match="disagrees with the field unrounded"):
        loads(json.dumps(document))
    del document["learned"]["unrounded"]
    assert loads(json.dumps(document)).predict_one(1) == 6


def test_a_solver_chosen_by_name_predicts_from_its_own_floats_and_warns():
    with caught():
        model = LinearRegression(solver=solvers.QR()).fit([1e12, 1e12 + 1, 1e12 + 3], [0, 1.1, 2.9])
    for predict in ways_to_predict(model, 1e12):
        with pytest.warns(PrecisionWarning, match="how much y varies.*default solver"):
            predict()


def test_rounded_features_that_cancel_too_far_are_refused():
    x = [i / 6 for i in range(60)]
    with caught():
        model = LinearRegression(basis=bases.Gaussian(range(11), 8)).fit(x, [t % 1 for t in x])
    for predict in ways_to_predict(model, 3.3):
        with pytest.raises(PureRegressError, match="cancellation.*fewer or narrower"):
            predict()


@pytest.mark.parametrize("cls", [LinearRegression, StreamingRegression])
@pytest.mark.parametrize(
    "x, y",
    [
        (range(20), [1013.25] * 20),
        (range(20), [0] * 20),
        (range(20), [1e12 + i / 1000 for i in range(20)]),
        (range(1766000000, 1766000020), [1013 + i / 100 for i in range(20)]),
        (range(1766000000, 1766001200, 60), [1013 + i / 100 for i in range(20)]),
    ],
)
def test_ordinary_data_in_doubles_are_right_and_quiet(cls, x, y):
    model = cls().fit(x, y)
    with caught() as warnings:
        got = [predict() for predict in ways_to_predict(model, x[7])]
    assert not warnings and got[0] == pytest.approx(y[7], rel=1e-15, abs=1e-7)


def test_a_constant_y_is_judged_by_its_size():
    model = KernelRidge(0.01, kernel=kernels.Polynomial(2)).fit(range(10), [0.7] * 10)
    with caught() as warnings:
        assert model.predict_one(5) == pytest.approx(0.7, rel=0.01)
    assert not warnings


def test_a_forgetting_stream_is_quiet_while_its_rows_repeat():
    model = StreamingRegression(forgetting=0.8).fit(range(20), [2 * x - 20.5 for x in range(20)])
    with caught() as warnings:
        got = [model.learn_one(10, -0.5).predict_one(10) for _ in range(400)]
    assert not warnings and got == pytest.approx([-0.5] * 400)


def test_the_saved_sizes_are_the_root_mean_square_and_the_standard_deviation(tmp_path):
    save(Ridge().fit([[3, 1], [-3, 7]], [1, 7]), tmp_path / "model.json")
    learned = json.loads((tmp_path / "model.json").read_text())["learned"]
    got = [learned["typical_y"], learned["y_sd"], *learned["typical_features"]]
    assert got == pytest.approx([5, 3, 3, 5])


@pytest.mark.parametrize("cls", [LinearRegression, StreamingRegression])
def test_features_too_large_for_a_float_do_not_stop_a_fit(cls):
    assert cls().fit([10**400, 2 * 10**400], [1, 1]).intercept_ == 1


ON_FLOAT32 = """
from pureregress import *
x, y = {}, {}
for model in (LinearRegression(), StreamingRegression(), StreamingRegression(forgetting=0.999999)):
    model.set_params(basis=bases.Polynomial({}, center={})).fit(x, y)
    save(model, "model.json")
    print(*[model.predict_one(v) for v in x], *load("model.json").predict(x))
"""


@pytest.mark.parametrize(
    "x, degree, center",
    [(T, 1, 0), (T, 3, 0), (T, 2, 1.766e9), (list(range(2000, 2025)), 4, 0)],
    ids=["line", "cubic", "float centre", "years"],
)
def test_on_float32_predictions_have_four_digits_and_no_warning(x, degree, center, board, tmp_path):
    y = [round(256 * t) / 256 for t in WAVE[: len(x)]]
    done = on_board(FLOAT32, board, "-c", ON_FLOAT32.format(x, y, degree, center), cwd=tmp_path)
    got = list(map(float, done.stdout.split()))
    assert not done.stderr and got == pytest.approx(true_curve(x, y, degree, x) * 6, abs=6e-5)


def test_on_float32_ordinary_data_and_the_sensor_node_are_quiet(board, tmp_path):
    page = (ROOT / "docs" / "embedding.md").read_text(encoding="utf-8")
    programs = re.findall(r"(?ms)^```python\n(.*?)^```", page)
    ordinary = """
from pureregress import LinearRegression, StreamingRegression
for x, slope in ((range(60), 0), (range(60), 0.01), (range(1990, 2020), 0.5)):
    y = [1013.25 + slope * (t - x[0]) for t in x]
    for model in (LinearRegression().fit(x, y), StreamingRegression().fit(x, y)):
        assert abs(model.predict_one(x[9]) - y[9]) + abs(model.predict(x)[9] - y[9]) < 1e-3
"""
    for program in (ordinary, next(text for text in programs if "learn_one" in text)):
        assert not on_board(FLOAT32, board, "-c", program, cwd=tmp_path).stderr
