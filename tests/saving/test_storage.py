import json
import os
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

from pureregress import (
    KernelRidge,
    Lasso,
    LinearRegression,
    MultiOutput,
    NotFittedError,
    PureRegressError,
    Ridge,
    StreamingRegression,
    bases,
    dumps,
    kernels,
    load,
    loads,
    save,
    solvers,
)
from pureregress.parameters import signature
from pureregress.saving.micropython_json import float_text, text_float
from tests.saving.zoo import every_kind_of_model, learned
from tests.support import DATA, assert_close, caught, flat, true_weights, weights_of

MODELS = every_kind_of_model()
X, y = DATA["X"], DATA["y"]
# Files of each released format. They are never written again: later releases must open them.
RELEASED = Path(__file__).parent / "saved"


@pytest.mark.parametrize("name", MODELS)
def test_a_saved_model_is_the_same_to_the_bit(name, tmp_path):
    save(MODELS[name], tmp_path / "model.json")
    model = load(tmp_path / "model.json")
    assert model.predict(DATA["X_new"]) == MODELS[name].predict(DATA["X_new"])
    assert (signature(model), learned(model)) == (signature(MODELS[name]), learned(MODELS[name]))


@pytest.mark.parametrize("name", MODELS)
def test_files_of_format_1_still_open(name):
    model, fresh = load(RELEASED / "1" / f"{name}.json"), MODELS[name]
    assert set(learned(model)) == set(learned(fresh))
    got, want = (list(map(float, flat(m.predict(DATA["X_new"])))) for m in (model, fresh))
    assert_close(got, want, 1e-5 if name == "descent" else 1e-9)


def models_of_the_second_release():
    """Fresh fits of the models in the files that the second release wrote."""
    s, quadratic = DATA["s"], bases.Polynomial(2, center=1)
    descent = solvers.GradientDescent(0.2, tol=1e-7, momentum=0.5, start=[0, 0, 0, 0])
    return {
        **MODELS,
        "lasso": Lasso(0.05).fit(X, y),
        "forgetting": StreamingRegression(forgetting=0.9).fit(X, y),
        "forgetting_basis": StreamingRegression(0.5, basis=quadratic, forgetting=0.95).fit(X, y, s),
        "forgetting_outputs": MultiOutput(StreamingRegression(forgetting=0.9)).fit(
            X, {"y": y, "s": s}
        ),
        "momentum": Ridge(solver=descent).fit(X, y),
        "unsolved_stream": StreamingRegression().partial_fit(X, y),
        "table": LinearRegression().fit(
            [[1, 0], [2, 1], [3, 0], [4, 1], [5, 0]], [2, 5, 6, 9.5, 10]
        ),
    }


SECOND_RELEASE = models_of_the_second_release()


@pytest.mark.parametrize("name", sorted(p.stem for p in (RELEASED / "files-release-2").iterdir()))
def test_files_of_the_second_release_open_whole_and_go_on(name, tmp_path):
    path = RELEASED / "files-release-2" / f"{name}.json"
    model, fresh = load(path), deepcopy(SECOND_RELEASE[name])
    assert signature(model) == signature(fresh) and set(learned(model)) >= set(learned(fresh))
    save(model, tmp_path / "again.json")
    old, new = (json.loads(p.read_text())["learned"] for p in (path, tmp_path / "again.json"))
    assert all(new[field] == old[field] for field in old if field != "models")
    rows = [[6, 1]] if name == "table" else DATA["X_new"]
    if isinstance(model, StreamingRegression):
        model.partial_fit(rows, range(len(rows))), fresh.partial_fit(rows, range(len(rows)))
    got, want = (list(map(float, flat(m.predict(rows)))) for m in (model, fresh))
    assert_close(got, want, 1e-5 if name in ("descent", "momentum") else 1e-9)


def test_a_loaded_stream_goes_on():
    want = MODELS["streaming"].merge(MODELS["streaming"])
    assert load(RELEASED / "1" / "streaming.json").partial_fit(X, y, DATA["s"]).coef_ == want.coef_


def drifting(count):
    return StreamingRegression(basis=bases.Polynomial(1, center=2), forgetting=0.5).fit(
        [i % 5 for i in range(count)], [i * i % 7 for i in range(count)]
    )


def test_a_file_of_format_2_opens_and_goes_on():
    model = load(RELEASED / "2" / "forgetting.json").learn_one(2, 4)
    x, targets = [[i % 5 - 2] for i in range(13)], [i * i % 7 for i in range(13)]
    targets[-1] = 4
    assert_close(weights_of(model), true_weights(x, targets, [0.5**k for k in range(12, -1, -1)]))


def test_a_file_that_a_board_wrote_opens():
    model = load(RELEASED / "2" / "board.json")
    assert model.forgetting == 0.75 and model.predict_one({"volts": 2, "temp": 10}) == 9
    with pytest.raises(PureRegressError, match="pass dicts"):
        model.predict_one([2, 10])


def test_only_what_format_1_lacks_takes_format_2(tmp_path):
    def saved(model):
        save(model, tmp_path / "model.json")
        return json.loads((tmp_path / "model.json").read_text())

    old = json.loads((RELEASED / "1" / "streaming.json").read_text())
    new = saved(MODELS["streaming"])
    assert (new["version"], new["parameters"]) == (1, old["parameters"])
    assert (
        saved(drifting(9))["version"] == saved(drifting(9).set_params(forgetting=1))["version"] == 2
    )
    assert saved(MultiOutput(drifting(9)).fit([1, 2], [[1, 2], [3, 5]]))["version"] == 2


@pytest.mark.parametrize("field", ["lightest", "suspects", "count", "squares"])
def test_damaged_fading_is_named(field, tmp_path):
    document = json.loads((RELEASED / "2" / "forgetting.json").read_text())
    document["learned"]["sums"]["fading"][field] = -1
    (tmp_path / "model.json").write_text(json.dumps(document))
    with pytest.raises(PureRegressError, match=f"damaged: {field}"):
        load(tmp_path / "model.json")


def test_a_board_writes_and_reads_every_float_exactly():
    random = Random(0)
    for value in [0.0, 1.0, 9.999999999999999e22, 5e-324, 1.7976931348623157e308] + [
        random.gauss(0, 1) * 10.0 ** random.randint(-300, 300) for _ in range(500)
    ]:
        assert json.loads(float_text(value)) == text_float(repr(value), False) == value


def test_the_settings_of_the_fit_are_saved_even_if_they_have_changed(tmp_path):
    model = LinearRegression(basis=bases.Polynomial(2)).fit([1, 2, 3], [1, 4, 9])
    save(model.set_params(basis=None), tmp_path / "model.json")
    assert load(tmp_path / "model.json").predict([4])[0] == 16


@pytest.mark.parametrize(
    "model",
    [
        Ridge(basis=lambda x: x),
        KernelRidge(kernel=lambda x, z: x @ z),
        KernelRidge(kernel=kernels.FromBasis(lambda x: x)),
        Ridge(solver=solvers.GradientDescent(on_epoch=len)),
    ],
)
def test_a_plain_function_is_refused_and_the_old_file_kept(model, tmp_path):
    path = tmp_path / "model.json"
    path.write_text("old")
    with pytest.raises(PureRegressError, match="plain function"):
        save(model.fit(X, y), path)
    assert path.read_text() == "old"


def test_an_unfitted_model_is_refused(tmp_path):
    with pytest.raises(NotFittedError):
        save(Ridge(), tmp_path / "model.json")


def test_a_write_that_fails_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "model.json").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space.*model\.json'"):
        save(MODELS["linear"], tmp_path / "model.json")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    "change, words",
    [
        (lambda text: text[:200], "truncated"),
        (lambda text: "[" * 1000000, "too deeply nested"),
        (lambda text: '{"coef": [1]}', "not a pureregress model"),
        (lambda text: text.replace('"version": 1', '"version": 3'), "newer"),
        (lambda text: text.replace("LinearRegression", "os.system"), "newer.*unknown class"),
        (lambda text: text.replace('"solver"', '"colour"'), "newer.*unknown argument.*colour"),
        (lambda text: text.replace('"coef": [', '"coef": [1, '), "wrong length"),
        (lambda text: text.replace('"coef": [', '"coef": [NaN, '), "NaN"),
    ],
)
def test_a_bad_file_is_named(change, words, tmp_path):
    path = tmp_path / "model.json"
    path.write_text(change((RELEASED / "1" / "linear.json").read_text()))
    with pytest.raises(PureRegressError, match=words):
        load(path)


@pytest.mark.parametrize("name", ["gaussian", "rbf_kernel", "streaming", "multi_output"])
def test_no_damaged_field_gives_a_foreign_error(name, tmp_path):
    document, refused = json.loads((RELEASED / "1" / f"{name}.json").read_text()), 0
    for field in document["learned"]:
        for value in ("gone", None, [], [[]], {}, "text", -1):
            fields = {**document["learned"], field: value}
            fields = {key: item for key, item in fields.items() if item != "gone"}
            (tmp_path / "model.json").write_text(json.dumps({**document, "learned": fields}))
            try:
                with caught():
                    load(tmp_path / "model.json").predict(X)
            except PureRegressError:
                refused += 1
    assert refused > 5 * len(document["learned"])


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    path, real_open = tmp_path / "model.json", open
    path.write_text("old")
    path.chmod(0o444)

    def as_anyone_but_root(file, mode="r", **options):
        if os.path.realpath(file) == os.path.realpath(path) and mode[0] != "r":
            raise PermissionError(13, "Permission denied")
        return real_open(file, mode, **options)

    monkeypatch.setattr("builtins.open", as_anyone_but_root)
    with pytest.raises(PermissionError, match="model.json"):
        save(MODELS["linear"], path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("name", MODELS)
def test_dumps_and_loads_use_the_text_of_the_file(name, tmp_path):
    save(MODELS[name], tmp_path / "model.json")
    text = dumps(MODELS[name])
    assert text.encode() == (tmp_path / "model.json").read_bytes()
    compact = json.dumps(json.loads(text), sort_keys=True)  # As a database may give it back.
    for stored in (text, text.encode(), memoryview(text.encode()), "\ufeff" + text, compact):
        assert loads(stored).predict(DATA["X_new"]) == MODELS[name].predict(DATA["X_new"])


@pytest.mark.parametrize(
    "text, words",
    [
        ("", "the text is truncated"),
        ("model.json", "not a saved model"),
        (b"\xff", "not valid JSON"),
        ('{"coef": [1]}', "not a pureregress model"),
        pytest.param("[" * 1000000, "too deeply nested", id="nested"),
        (None, "takes the text"),
        (Path("model.json"), "use load"),
    ],
)
def test_loads_names_what_is_wrong_with_a_text(text, words):
    with pytest.raises(PureRegressError, match=words):
        loads(text)


def test_dumps_takes_only_a_fitted_model():
    with pytest.raises(PureRegressError, match="takes a model"):
        dumps("model.json")
    with pytest.raises(NotFittedError):
        dumps(Ridge())


TYPED_PROGRAM = """
from pureregress import Matrix, MultiOutput, StreamingRegression, load, loads, save, to_c
y: float = load("m.json").predict([[1]])[0] + load("m.json").coef_[0] + loads("").intercept_
spread: float = loads("").learn_one(1, 2).predict_sd(1)
save(load("m.json"), "n.json")
source: str = to_c(load("m.json"))
stream: StreamingRegression = load("m.json")
several: MultiOutput = loads("")
table: Matrix[float] = several.predict([[1]])
wrong: str = load("m.json").predict([[1]])[0]  # type: ignore[assignment]
wrong = loads("").coef_[0]  # type: ignore[assignment]
"""


def test_a_loaded_model_passes_a_strict_type_check(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])
    flags = ["--config-file=", "--strict", "--ignore-missing-imports", "--follow-imports=silent"]
    report, problem, status = pytest.importorskip("mypy.api").run([*flags, "-c", TYPED_PROGRAM])
    assert status == 0, report + problem
