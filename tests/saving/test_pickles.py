import copy
import json
import math
import pickle
import pickletools
from decimal import Decimal
from pathlib import Path

import pytest

from pureregress import (
    KernelRidge,
    Lasso,
    LinearRegression,
    Matrix,
    MultiOutput,
    PureRegressError,
    Ridge,
    StreamingRegression,
    Vector,
    bases,
    core,
    kernels,
    load,
    posterior,
    save,
    solvers,
    summarize,
    teach,
)
from pureregress.parameters import signature
from tests.saving.zoo import every_kind_of_model, learned
from tests.support import DATA, assert_close, caught, flat

X, y = DATA["X"], DATA["y"]
MODELS = every_kind_of_model()
MODELS["unsolved_stream"] = StreamingRegression().partial_fit(X, y)
MODELS["function_basis"] = Ridge(basis=sorted).fit(X, y)
MODELS["function_kernel"] = KernelRidge(100, kernel=math.dist).fit(X, y)
MODELS["given_rate"] = Ridge(solver=solvers.GradientDescent(0.2, tol=1e-7)).fit(X, y)
ARRAYS = {
    "matrix": Matrix([[1.5, 2], [3, 4]]),
    "exact_matrix": Matrix.exact([["1/3", 2], [3, 4]]),
    "vector": Vector([Decimal("0.1"), 2]),
}
s = DATA["s"]
NEWER_MODELS = {
    "lasso": Lasso(0.05).fit(X, y),
    "forgetting": StreamingRegression(forgetting=0.9).fit(X, y),
    "forgetting_basis": StreamingRegression(
        0.5, basis=bases.Polynomial(2, center=1), forgetting=0.95
    ).fit(X, y, s),
    "forgetting_outputs": MultiOutput(StreamingRegression(forgetting=0.9)).fit(X, {"y": y, "s": s}),
    "momentum": Ridge(
        solver=solvers.GradientDescent(0.2, tol=1e-7, momentum=0.5, start=[0, 0, 0, 0])
    ).fit(X, y),
    "function_solver": Ridge(solver=core.ridge).fit(X, y),
}
WIDE = Ridge(0.5, basis=bases.Polynomial(5)).fit(X, y)
CURVE = Ridge(0.5, basis=bases.Polynomial(2)).fit(X, y, s)
PROCESS = KernelRidge(0.5, kernel=kernels.RBF(0.3), fit_intercept=True).fit(X, y)
RESULTS = {
    "summary": summarize(LinearRegression().fit(X, y, s), X, y, s),
    "summary_of_stream": summarize(StreamingRegression().fit(X, y)),
    "posterior_of_basis": posterior(CURVE, X, y, sample_weight=s),
    "posterior_of_wide_basis": posterior(WIDE, X, y),
    "posterior_of_kernel": posterior(PROCESS, X, y),
}
SAVED = Path(__file__).parent / "saved"


def released(name, folder="pickles-0.1.0"):
    """A pickle that a release wrote, by default the first. It is never written again."""
    return pickle.loads((SAVED / folder / f"{name}.pickle").read_bytes())


def second(name):
    return released(name, "pickles-release-2")


@pytest.mark.parametrize("name", MODELS)
def test_a_model_of_the_first_release_loads_whole(name):
    model, fresh = released(name), MODELS[name]
    assert signature(model) == signature(fresh) and set(learned(model)) == set(learned(fresh))
    got, want = (list(map(float, flat(m.predict(DATA["X_new"])))) for m in (model, fresh))
    assert_close(got, want, 1e-5 if name in ("descent", "given_rate") else 1e-9)


@pytest.mark.parametrize("name", ARRAYS)
def test_its_matrices_and_vectors_load(name):
    assert repr(released(name)) == repr(ARRAYS[name]) and released(name) == ARRAYS[name]


def test_its_models_go_on_working(tmp_path):
    want = MODELS["streaming"].merge(MODELS["streaming"]).coef_
    assert released("streaming").partial_fit(X, y, DATA["s"]).coef_ == want
    fresh = Ridge(3, basis=bases.Polynomial(2), solver=solvers.GradientDescent(seed=4))
    assert released("unfitted").fit(X, y).history_ == fresh.fit(X, y).history_
    save(released("table"), tmp_path / "old.json")
    save(load(SAVED / "1" / "table.json"), tmp_path / "new.json")
    assert (tmp_path / "old.json").read_text() == (tmp_path / "new.json").read_text()


@pytest.mark.parametrize("protocol", [0, 2, pickle.HIGHEST_PROTOCOL])
def test_every_protocol_keeps_every_bit(protocol):
    for model in MODELS.values():
        again = pickle.loads(pickle.dumps(model, protocol))
        assert again.predict(X) == model.predict(X) and learned(again) == learned(model)
    for array in ARRAYS.values():
        assert pickle.loads(pickle.dumps(array, protocol)) == array == copy.deepcopy(array)


def test_a_pickle_holds_no_private_name():
    for model in MODELS.values():
        assert b"\nV_" not in pickle.dumps(model, 0).replace(b"\nsV_", b"\nV_")


def test_a_newer_pickle_is_refused(monkeypatch):
    with monkeypatch.context() as patch:
        for module in ("models.estimator", "core.array_protocol", "pickles"):
            patch.setattr(f"pureregress.{module}.VERSION", 99)
        newer = [pickle.dumps(MODELS["linear"]), pickle.dumps(ARRAYS["vector"])]
        newer.append(pickle.dumps(RESULTS["summary"]))
    for data in newer:
        with pytest.raises(PureRegressError, match="upgrade"):
            pickle.loads(data)


class Labelled(Vector):
    pass


class Caching(Ridge):
    pass


def test_a_subclass_keeps_its_type_and_its_own_attributes():
    for thing in (Labelled([1, 2]), Caching().fit(X, y)):
        thing._cache = "its own"
        again = pickle.loads(pickle.dumps(thing))
        assert (type(again), again._cache, repr(again)) == (type(thing), "its own", repr(thing))


def test_the_first_releases_results_load_too():
    x, y = [0, 1, 2, 3], [2, 3, 3, 4.5]
    fresh = summarize(LinearRegression().fit(x, y), x, y)
    assert repr(released("summary")) == repr(fresh)
    assert_close(released("summary").prediction_interval([5]), fresh.prediction_interval([5]))
    worked = released("worked")
    assert repr(worked.steps) == repr(teach.explain_solve([[0, 2], [3, 4]], [2, 7]).steps)
    assert worked.steps[0].apply(worked.start).tolist() == [[3, 4, 7], [0, 2, 2]]
    assert released("exercise").matrix == teach.system_exercise(seed=1).matrix
    assert released("verdict").ok and "Every step" in repr(released("verdict"))
    assert str(released("figure")).startswith("<svg")


@pytest.mark.parametrize("name", [*MODELS, *NEWER_MODELS])
def test_a_model_of_the_second_release_loads_whole(name):
    model, fresh = second(name), {**MODELS, **NEWER_MODELS}[name]
    assert signature(model) == signature(fresh) and set(learned(model)) == set(learned(fresh))
    got, want = (list(map(float, flat(m.predict(DATA["X_new"])))) for m in (model, fresh))
    assert_close(got, want, 1e-5 if name in ("descent", "given_rate", "momentum") else 1e-9)


def test_the_second_releases_other_objects_load():
    for name, array in ARRAYS.items():
        assert repr(second(name)) == repr(array)
    assert second("error").column == 1 and str(second("figure")).startswith("<svg")
    assert second("table").coef_.tolist() == pytest.approx([2.05, 1.25])
    assert second("unfitted").fit(X, y).history_ == released("unfitted").fit(X, y).history_
    goes_on = copy.copy(NEWER_MODELS["forgetting"]).learn_one(X[0], 1)
    assert_close(second("forgetting").learn_one(X[0], 1).coef_, goes_on.coef_)


def figures_of(result):
    new = DATA["X_new"]
    intervals = [result.mean_interval(new), result.prediction_interval(new, 0.9, 2)]
    if hasattr(result, "stderr"):
        return [*intervals, result.conf_int(), result.pvalues, result.r_squared, result.rows]
    return [*intervals, result.noise_sd, result.log_evidence, result.sample(new, 2, seed=1)]


@pytest.mark.parametrize("name", RESULTS)
def test_a_summary_or_posterior_of_the_second_release_works(name):
    assert_close(figures_of(second(name)), figures_of(RESULTS[name]), 1e-9)


def test_a_summary_of_dependent_columns_still_knows_them():
    summary = second("summary_of_dependent_columns")
    with caught() as warnings:
        kept, broken = summary.mean_interval([[1, 2, 3, 2], [1, 2, 3, 4]])
    assert kept[0] < kept[1] and math.isnan(broken[0]) and len(warnings) == 1


@pytest.mark.parametrize("name", RESULTS)
def test_a_summary_or_posterior_pickles_as_plain_data(name):
    for result in (RESULTS[name], second(name)):
        data = pickle.dumps(result, 2)
        assert figures_of(pickle.loads(data)) == figures_of(result)
        assert figures_of(copy.deepcopy(result)) == figures_of(result)
        named = {text for code, text, _ in pickletools.genops(data) if code.name == "GLOBAL"}
        ours = {text.split()[1] for text in named if text.startswith("pureregress")}
        models = {"LinearRegression", "StreamingRegression", "Ridge", "KernelRidge"}
        assert ours <= models | {
            "Basis",
            "Polynomial",
            "RBF",
            "Matrix",
            "Vector",
            "array",
            "result",
        }


THIRD = json.loads((SAVED / "release-3-predictions.json").read_text())


@pytest.mark.parametrize("name", THIRD)
def test_a_model_of_the_third_release_predicts_as_it_did(name):
    file = SAVED / "files-release-3" / f"{name}.json"
    for model in [released(name, "pickles-release-3")] + ([load(file)] if file.exists() else []):
        with caught():  # Those whose rounded weights cancel still say so.
            got = list(map(float, flat(model.predict(THIRD[name]["rows"]))))
        if name == "unix_stream":  # It holds its sums, so it is solved again, and is now right.
            assert got[2] == pytest.approx(21.7279441463, abs=1e-10)
        else:
            assert_close(got, THIRD[name]["predictions"], 1e-14)
        if name.startswith("default"):
            assert model.alphas_ == list(model.alphas) == [0.1, 1, 10]


@pytest.mark.parametrize("name", RESULTS)
def test_a_summary_or_posterior_of_the_third_release_works(name):
    assert_close(figures_of(released(name, "pickles-release-3")), figures_of(RESULTS[name]), 1e-9)


@pytest.mark.parametrize("path", sorted(SAVED.glob("pickles-*/*")), ids=lambda path: path.stem)
def test_every_released_pickle_loads_and_pickles_again(path):
    with caught():
        thing = pickle.loads(path.read_bytes())
        assert type(pickle.loads(pickle.dumps(thing))) is type(thing)
