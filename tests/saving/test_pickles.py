import copy
import math
import pickle
from decimal import Decimal
from pathlib import Path

import pytest

from pureregress import (
    KernelRidge,
    LinearRegression,
    Matrix,
    PureRegressError,
    Ridge,
    StreamingRegression,
    Vector,
    bases,
    load,
    save,
    solvers,
    summarize,
    teach,
)
from pureregress.parameters import signature
from tests.saving.zoo import every_kind_of_model, learned
from tests.support import DATA, assert_close, flat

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
SAVED = Path(__file__).parent / "saved"


def released(name):
    """A pickle that the first release wrote. It is never written again."""
    return pickle.loads((SAVED / "pickles-0.1.0" / f"{name}.pickle").read_bytes())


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
        for module in ("models.base", "core.array_protocol"):
            patch.setattr(f"pureregress.{module}.VERSION", 99)
        newer = [pickle.dumps(MODELS["linear"]), pickle.dumps(ARRAYS["vector"])]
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
