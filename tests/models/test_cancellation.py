"""Cancellation in a prediction is measured against how much y varies, and not only its size."""

import json
import math
import pickle
import re
from random import Random

import pytest

from pureregress import (
    KernelRidge,
    LinearRegression,
    PrecisionWarning,
    Ridge,
    StreamingRegression,
    bases,
    kernels,
    load,
    save,
)
from tests.runtimes.test_board import FLOAT32, on_board
from tests.support import ROOT, caught

# In doubles, the terms are near 1e12, so predictions move in steps of 1e-4, and y by only 0.06.
FAR, LEVELS = [10**15 + i for i in range(60)], [1e9 + i / 1000 for i in range(60)]
LINES = {
    "batch": lambda: LinearRegression().fit(FAR, LEVELS),
    "basis": lambda: LinearRegression(basis=bases.Polynomial(1)).fit(FAR, LEVELS),
    "stream": lambda: StreamingRegression().fit(FAR, LEVELS),
}


def ways_to_predict(model, x):
    return [lambda: model.predict_one(x), lambda: model.predict([x]), lambda: model.predict([[x]])]


@pytest.mark.parametrize("name", LINES)
def test_an_error_that_is_small_beside_y_but_not_beside_its_variation_warns(name, tmp_path):
    fitted = LINES[name]()
    save(fitted, tmp_path / "model.json")
    for model in (fitted, load(tmp_path / "model.json"), pickle.loads(pickle.dumps(fitted))):
        for predict in ways_to_predict(model, FAR[7]):
            with pytest.warns(PrecisionWarning, match="how much y varies"):
                predict()


def test_a_kernel_model_is_judged_in_the_same_way():
    x, kernel = list(range(10)), kernels.Polynomial(2)
    y = [1e9 + 1e-3 * (t % 3) for t in x]
    with caught():
        model = KernelRidge(0.01, kernel=kernel).fit(x, y)
    for predict in ways_to_predict(model, 5):
        with pytest.warns(PrecisionWarning, match="how much y varies"):
            predict()
    assert KernelRidge(0.01, kernel=kernel, fit_intercept=True).fit(x, y).predict_one(5) > 1e9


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


def test_a_file_without_the_standard_deviation_is_judged_by_the_size_of_y(tmp_path):
    path = tmp_path / "model.json"
    save(LinearRegression().fit([1e12, 1e12 + 1, 1e12 + 3], [0, 1.1, 2.9]), path)
    document = json.loads(path.read_text())
    assert document["version"] == 1
    del document["learned"]["y_sd"], document["learned"]["typical_features"]
    path.write_text(json.dumps(document))
    with pytest.warns(PrecisionWarning):
        load(path).predict_one(1e12)


def test_the_saved_sizes_are_the_root_mean_square_and_the_standard_deviation(tmp_path):
    save(Ridge().fit([[3, 1], [-3, 7]], [1, 7]), tmp_path / "model.json")
    learned = json.loads((tmp_path / "model.json").read_text())["learned"]
    got = [learned["typical_y"], learned["y_sd"], *learned["typical_features"]]
    assert got == pytest.approx([5, 3, 3, 5])


@pytest.mark.parametrize("cls", [LinearRegression, StreamingRegression])
def test_features_too_large_for_a_float_do_not_stop_a_fit(cls):
    assert cls().fit([10**400, 2 * 10**400], [1, 1]).intercept_ == 1


def test_seeded_lines_with_offsets_are_right_or_warn():
    random, warned = Random(0), 0
    for _ in range(200):
        start, level = int(10 ** random.uniform(6, 17)), 10 ** random.uniform(0, 9)
        y = [level + i for i in range(20)]
        model = LinearRegression().fit(range(start, start + 20), y)
        with caught() as warnings:
            got = model.predict(range(start, start + 20))
        warned += bool(warnings)
        assert warnings or math.dist(got, y) < 1e-4
    assert 50 < warned < 170


PRESSURE = """
from pureregress import *
T = 1766000000
model = {}
x, y = [T + 60 * i for i in range(60)], [1013 + 0.01 * i for i in range(60)]
if hasattr(model, "learn_one"):
    for i in range(60):
        model.learn_one(x[i], y[i])
else:
    model.fit(x, y)
print(max(abs(model.{} - y[i]) for i in range(60)))
"""


@pytest.mark.parametrize("call", ["predict_one(x[i])", "predict([x[i]])[0]"])
@pytest.mark.parametrize(
    "model",
    ["StreamingRegression({})", "StreamingRegression(forgetting=0.99, {})", "LinearRegression({})"],
)
def test_on_float32_unix_times_warn_and_a_centre_makes_them_right(model, call, board, tmp_path):
    raw = on_board(FLOAT32, board, "-c", PRESSURE.format(model.format(""), call), cwd=tmp_path)
    assert "cancellation" in raw.stderr
    centred = model.format("basis=bases.Polynomial(1, center=T)")
    done = on_board(FLOAT32, board, "-c", PRESSURE.format(centred, call), cwd=tmp_path)
    assert not done.stderr and float(done.stdout) < 3e-4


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
