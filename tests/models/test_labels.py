"""The names of columns and the labels of rows: new keys, keys that are not text, pandas indexes."""

import pickle
from collections import OrderedDict, UserDict

import pytest

from pureregress import (
    KernelRidge,
    Lasso,
    LinearRegression,
    MultiOutput,
    PureRegressError,
    Ridge,
    StreamingRegression,
    linalg,
    load,
    metrics,
    posterior,
    save,
    summarize,
)
from tests.runtimes.test_board import BOTH, on_board
from tests.support import caught


@pytest.mark.parametrize(
    "learn",
    [
        lambda model: model.learn_one({"a": 3, "b": 7}, 7),
        lambda model: model.learn_one(OrderedDict(b=7, a=3), 7),
        lambda model: model.partial_fit([{"a": 3, "b": 7}], [7]),
        lambda model: model.partial_fit({"a": [3], "b": [7]}, [7]),
    ],
)
def test_a_column_that_comes_late_is_refused(learn):
    model = StreamingRegression().learn_one({"a": 1}, 3).learn_one({"a": 2}, 5)
    with pytest.raises(PureRegressError, match=r"\['b'\] are new"):
        learn(model)
    with caught() as warnings:
        assert (model.n_samples_seen_, model.predict_one({"a": 4, "b": 1})) == (2, 9)
        assert model.predict({"a": [4], "b": [1]})[0] == 9
    assert not warnings


def test_a_column_that_comes_within_one_batch_is_named():
    with pytest.raises(PureRegressError, match="'b'"):
        StreamingRegression().partial_fit([{"a": 1}, {"a": 1, "b": 7}], [1, 2])


POINTS = [(0, 0, 1), (1, 0, 3), (0, 1, 11), (1, 1, 13)]  # y = 1 + 2a + 10b


@pytest.mark.parametrize("mapping", [dict, OrderedDict, UserDict])
@pytest.mark.parametrize("a, b", [(0, 3), (0, 1), (1, 0), ("a", 7), ((1, "x"), 2.5), (None, True)])
def test_a_row_may_have_any_keys(a, b, mapping, tmp_path):
    model = StreamingRegression()
    for u, v, y in POINTS:
        model.learn_one(mapping({a: u, b: v}), y)
    save(model, tmp_path / "model.json")
    for each in (model, load(tmp_path / "model.json"), pickle.loads(pickle.dumps(model))):
        row = mapping({b: 2, a: 5})
        assert (each.predict_one(row), each.predict([row])[0], each.predict_sd(row)) == (31, 31, 0)
        assert each.learn_one(row, 31).n_samples_seen_ == 5
    with pytest.raises(PureRegressError, match="missing|lacks"):
        model.predict_one(mapping({a: 1}))


@pytest.mark.parametrize("runtime", BOTH)
def test_on_micropython_keys_may_be_anything_and_a_new_one_is_named(runtime, board, tmp_path):
    script = f"""
from pureregress import StreamingRegression, load, save
model = StreamingRegression()
for u, v, y in {POINTS}:
    model.learn_one({{0: u, (3, 1): v}}, y)
save(model, "m.json")
model, row = load("m.json"), {{0: 5, (3, 1): 2}}
print(model.learn_one(row, 31).predict_one(row), model.predict_sd(row))
row["late"] = 1
try:
    model.learn_one(row, 31)
except ValueError as error:
    print(error)
"""
    done = on_board(runtime, board, "-c", script, cwd=tmp_path)
    assert done.stdout.startswith("31.0 0.0\nthe columns ['late'] are new")


@pytest.fixture
def frames():
    X = pytest.importorskip("pandas").DataFrame({"a": [3, 1, 2, 5, 4]})
    return X, 2 * X["a"] + 1, X.sort_values("a")


REORDERED = {
    "fit": lambda X, y, moved: Ridge().fit(moved, y),
    "kernel": lambda X, y, moved: KernelRidge().fit(moved, y),
    "series": lambda X, y, moved: Ridge().fit(moved["a"], y),
    "dict of series": lambda X, y, moved: Ridge().fit({"a": moved["a"]}, y),
    "two series": lambda X, y, moved: Ridge().fit({"a": moved["a"], "b": y}, list(y)),
    "frame as y": lambda X, y, moved: Ridge().fit(X, moved),
    "weights": lambda X, y, moved: Ridge().fit(X, y, moved["a"]),
    "y and weights": lambda X, y, moved: Ridge().fit(X.set_axis(list("vwxyz")), y, moved["a"]),
    "partial_fit": lambda X, y, moved: StreamingRegression().fit(X, y).partial_fit(moved, y),
    "score": lambda X, y, moved: Ridge().fit(X, y).score(moved, y),
    "score's weights": lambda X, y, moved: Ridge().fit(X, y).score(X, y, moved["a"]),
    "metric": lambda X, y, moved: metrics.mean_squared_error(y, moved["a"]),
    "metric's weights": lambda X, y, moved: metrics.r2_score(y, list(y), moved["a"]),
    "several": lambda X, y, moved: MultiOutput(Ridge()).fit(moved, X.assign(b=y)),
    "several's score": lambda X, y, moved: MultiOutput(Ridge()).fit(X, X).score(moved, X),
    "summarize": lambda X, y, moved: summarize(LinearRegression().fit(moved, list(y)), moved, y),
    "posterior": lambda X, y, moved: posterior(Ridge().fit(moved, list(y)), moved, y),
}


@pytest.mark.parametrize("name", REORDERED)
def test_indexes_in_different_orders_are_refused(name, frames):
    with pytest.raises(PureRegressError, match="indexes of .* disagree.*by position"):
        REORDERED[name](*frames)


def test_rows_that_were_dropped_apart_are_refused(frames):
    X, y, _ = frames
    with pytest.raises(PureRegressError, match="indexes of X and y disagree"):
        LinearRegression().fit(X.drop(1), y.drop(2))


def test_the_advice_pairs_rows_by_position(frames):
    _, y, moved = frames
    assert LinearRegression().fit(moved, y.to_numpy()).coef_[0] == 1.2


@pytest.mark.parametrize("model", [LinearRegression, StreamingRegression, KernelRidge])
def test_a_model_without_names_refuses_dicts(model):
    fitted = model().fit([row[:2] for row in POINTS], [row[2] for row in POINTS])
    for predict in (
        lambda: fitted.predict_one({"b": 2, "a": 1}),
        lambda: fitted.predict([OrderedDict(a=1, b=2)]),
        lambda: fitted.predict({"a": [1], "b": [2]}),
    ):
        with pytest.raises(PureRegressError, match="fitted without names"):
            predict()
    assert LinearRegression().fit([0, 1], [1, 3]).predict_one({"only": 2}) == 5


def test_scikit_learn_can_pick_from_the_names(frames):
    selection = pytest.importorskip("sklearn.feature_selection")
    X, y, _ = frames
    X = X.assign(b=[0.01, 0, 0, 0.01, 0])
    assert list(selection.SelectFromModel(Lasso(0.1)).fit(X, y).get_feature_names_out()) == ["a"]


def test_indexes_that_are_equal_or_unrelated_are_quiet(frames):
    X, y, moved = frames
    with caught() as warnings:
        for pair in [(moved, y.loc[moved.index]), (X.set_axis(list("vwxyz")), y), (X, y.values)]:
            assert LinearRegression().fit(*pair).score(*pair) == 1
        LinearRegression().fit(X[:-1], y[1:])
    assert not warnings


def test_a_pickled_posterior_needs_no_pandas(frames):
    X, y, _ = frames
    assert b"pandas" not in pickle.dumps(posterior(KernelRidge().fit(X, y), X, y))


def test_lstsq_refuses_indexes_that_disagree():
    pandas = pytest.importorskip("pandas")
    A = pandas.DataFrame({"a": [3, 1, 2]}).sort_values("a")
    with pytest.raises(PureRegressError, match="indexes of A and b disagree"):
        linalg.lstsq(A, pandas.Series([6, 2, 4]))
