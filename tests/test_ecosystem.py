"""numpy, pandas, polars, scikit-learn and Dask, where they are installed."""

import functools

import pytest

from pureregress import (
    KernelRidge,
    LinearRegression,
    Matrix,
    MultiOutput,
    PureRegressError,
    RankWarning,
    Ridge,
    RidgeCV,
    StreamingRegression,
    Vector,
    bases,
    kernels,
    load,
    plot,
    save,
    summarize,
)
from tests.support import DATA, assert_close, caught, weights_of

X, y = DATA["X"], DATA["y"]


peer = pytest.importorskip


def test_numpy_goes_in_and_comes_out(tmp_path):
    np = peer("numpy")
    model = Ridge(np.float64(0.5), basis=bases.Sigmoid(np.arange(3))).fit(np.array(X), np.array(y))
    assert model.coef_ == Ridge(0.5, basis=bases.Sigmoid([0, 1, 2])).fit(X, y).coef_
    assert type(model.intercept_) is float
    assert np.asarray(model.predict(list(np.array(X, dtype="float32")))).shape == (25,)
    assert np.asarray(Matrix(np.eye(2))).tolist() == [[1, 0], [0, 1]]
    assert np.asarray(Vector([1, 2]), dtype=float).dtype == float
    save(model, tmp_path / "model.json")
    assert load(tmp_path / "model.json").coef_ == model.coef_


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_frames_names_reach_summaries_warnings_and_plots(library):
    frames = peer(library)
    times = [1_766_000_000_000_000_000 + i * i for i in range(25)]
    frame = frames.DataFrame({"ns": times, "dose": [row[0] for row in X], "effect": y})
    rows, target = frame[["ns", "dose"]], frame["effect"]
    model = LinearRegression().fit(rows, target)
    assert weights_of(model) == weights_of(LinearRegression().fit(zip(times, frame["dose"]), y))
    assert summarize(model, frame, frame[["effect"]]).terms == ["intercept", "ns", "dose"]
    svg = str(plot.fit(Ridge().fit(frame["dose"], target), frame, target))
    assert ">dose<" in svg and ">effect<" in svg
    with pytest.warns(RankWarning, match="'twice' is a combination of 'once'"):
        model.fit(frames.DataFrame({"once": [1, 2, 3], "twice": [2, 4, 6]}), [1, 2, 4])
    with pytest.raises(PureRegressError, match="row 1, column 'a'"):
        model.fit(frames.DataFrame({"a": [1.5, None]}), [1, 2])


def test_numbered_columns_are_matched_by_their_numbers():
    frame = peer("pandas").DataFrame(X)
    model = Ridge().fit(frame, y)
    assert model.predict(frame[[2, 0, 1]]) == model.predict(X) and model.terms_[0] == "x0"
    assert Matrix(frame) == Matrix(peer("polars").DataFrame(X, orient="row")) == Matrix(X)


def test_numpys_times_are_not_taken_for_numbers():
    with pytest.raises(PureRegressError, match="times"):
        Ridge().fit(peer("numpy").array([1, 2], dtype="timedelta64[ns]"), [1, 2])


def test_pipelines_and_cross_validation_match_scikit_learns_own():
    selection, linear = peer("sklearn.model_selection"), peer("sklearn.linear_model")
    pipeline, scaler = peer("sklearn.pipeline"), peer("sklearn.preprocessing").StandardScaler
    ours, theirs = (
        selection.cross_val_score(pipeline.make_pipeline(scaler(), model), X, y, scoring=scoring)
        for scoring in ["neg_mean_squared_error"]
        for model in (Ridge(2), linear.Ridge(2))
    )
    assert_close(ours.tolist(), theirs.tolist())


def test_a_grid_search_reaches_into_kernels_and_bases():
    search, theirs = peer("sklearn.model_selection").GridSearchCV, peer("sklearn.kernel_ridge")
    gammas = [0.001, 0.03, 1]
    ours = search(KernelRidge(0.1, kernel=kernels.RBF()), {"kernel__gamma": gammas}).fit(X, y)
    want = search(theirs.KernelRidge(0.1, kernel="rbf"), {"gamma": gammas}).fit(X, y)
    assert_close(*(s.cv_results_["mean_test_score"].tolist() for s in (ours, want)), 1e-10)
    x = [row[0] for row in X]
    degrees = search(Ridge(1e-6, basis=bases.Polynomial(1)), {"basis__degree": [1, 2]})
    assert degrees.fit(x, [v * v for v in x]).best_params_ == {"basis__degree": 2}


@pytest.mark.parametrize("model", [RidgeCV([1, 2]), MultiOutput(Ridge()), StreamingRegression()])
def test_clone_copies_the_settings(model):
    assert repr(peer("sklearn.base").clone(model)) == repr(model)


FAILING_CHECKS = {
    "check_estimators_unfitted": "wants scikit-learn's own NotFittedError, which we cannot import",
    "check_complex_data": "we refuse complex numbers too, but in other words",
    "check_dtype_object": "wants a TypeError for a dict in X; our errors are all ValueErrors",
    "check_estimators_empty_data_messages": "we refuse empty data too, but in other words",
    "check_supervised_y_2d": "wants a warning for a y of shape (N, 1), which we simply accept",
    "check_methods_sample_order_invariance": "indexes a Vector with an array, as only numpy can",
    "check_fit1d": "wants a flat X refused; for us it is one feature",
    "check_fit2d_predict1d": "we refuse a flat X of the wrong width too, but in other words",
}


def test_scikit_learns_own_checks():
    with caught():
        results = peer("sklearn.utils.estimator_checks").check_estimator(Ridge(), on_fail=None)
    failed = [result for result in results if result["status"] == "failed"]
    assert {result["check_name"] for result in failed} <= set(FAILING_CHECKS), failed
    assert sum(result["status"] == "passed" for result in results) >= 0.8 * len(results)


def fit_shard(rows):
    return [StreamingRegression().fit(*zip(*rows))]


@pytest.mark.parametrize("scheduler", ["threads", "processes"])
def test_shards_fitted_on_dask_merge_to_the_batch_fit(scheduler):
    rows = peer("dask.bag").from_sequence(list(zip(X, y)), npartitions=4)
    shards = rows.map_partitions(fit_shard).compute(scheduler=scheduler)
    model = functools.reduce(StreamingRegression.merge, shards)
    assert weights_of(model) == weights_of(LinearRegression().fit(X, y))
