import ast
import subprocess
from argparse import Namespace

import pytest

from pureregress import (
    KernelRidge,
    LinearRegression,
    PureRegressError,
    Ridge,
    bases,
    kernels,
    save,
    to_c,
    to_python,
)
from pureregress.cli import export as command
from pureregress.cli.main import main
from tests.export.export_cases import LARGE, LEVELS, MODELS, ROWS, SEVERAL, T, predictions
from tests.support import assert_close, program


def exported(model):
    space = {}
    exec(to_python(model).encode("ascii"), space)
    return space["predict"]


def printed_by(runtime, cases, folder):
    """The lines that another Python prints: one for each model."""
    script = ""
    for i, (model, rows) in enumerate(cases):
        (folder / f"model_{i}.py").write_text(to_python(model), encoding="ascii")
        script += f"from model_{i} import predict\nprint(list(map(predict, {rows})))\n"
    (folder / "main.py").write_text(script)
    printed = subprocess.check_output([program(runtime), folder / "main.py"], text=True)
    return printed.splitlines()


def on_float32(model, rows, folder):
    (line,) = printed_by("micropython-float32", [(model, rows)], folder)
    return ast.literal_eval(line)


@pytest.mark.parametrize("name", MODELS)
def test_exported_python_agrees_and_needs_only_math(name):
    predict = exported(MODELS[name])
    assert list(map(predict, ROWS)) == pytest.approx(predictions(MODELS[name]), 1e-11, 1e-11)
    nodes = ast.walk(ast.parse(to_python(MODELS[name])))
    assert all(n.module == "math" for n in nodes if isinstance(n, (ast.Import, ast.ImportFrom)))
    with pytest.raises(ValueError, match="3 numbers"):
        predict([1, 2])


@pytest.mark.parametrize("name", ["line", "cubic", "sigmoid", "heaviside", "fourier"])
def test_in_doubles_exported_python_has_the_bits_of_the_model(name):
    model, rows = LARGE[name]
    assert list(map(exported(model), rows)) == predictions(model, rows)


def test_exported_python_runs_on_jython_however_long(tmp_path):
    bumps = kernels.FromBasis(bases.Gaussian([i / 300 for i in range(1500)]))
    many = KernelRidge(kernel=bumps).fit([1, 2, 3], [1, 2, 4])
    cases = [(model, ROWS) for model in MODELS.values()] + [(many, [[1.5]])]
    got = list(map(ast.literal_eval, printed_by("jython", cases, tmp_path)))
    assert got == [pytest.approx(predictions(*case), 1e-11, 1e-11) for case in cases]


def test_on_float32_the_centre_is_taken_before_rounding(tmp_path):
    model = LinearRegression(basis=bases.Polynomial(1, center=T)).fit([T, T + 100], [0, 100])
    assert on_float32(model, [T + 10, T + 60, T + 70], tmp_path) == [10, 60, 70]


@pytest.mark.parametrize("name", MODELS)
def test_on_float32_every_kind_agrees(name, tmp_path):
    assert_close(on_float32(MODELS[name], ROWS, tmp_path), predictions(MODELS[name]), 1e-5)


@pytest.mark.parametrize("name", LARGE)
def test_on_float32_large_inputs_keep_their_digits(name, tmp_path):
    assert_close(on_float32(*LARGE[name], tmp_path), predictions(*LARGE[name]), 3e-6)


def test_on_float32_weights_and_powers_may_pass_the_range_of_floats(tmp_path):
    x = [i * 10**15 for i in range(15)]
    model, rows = LinearRegression(basis=bases.Polynomial(4)).fit(x, LEVELS), [x[3] + 1, x[9]]
    assert_close(on_float32(model, rows, tmp_path), predictions(model, rows), 1e-6)


def test_on_float32_a_step_is_a_half_at_a_centre_that_no_float_holds(tmp_path):
    model = LinearRegression(basis=bases.Heaviside([20.1])).fit([20, 21], [0, 2])
    assert on_float32(model, [20, 20.1, 20.2], tmp_path) == [0, 1, 2]


def test_weights_that_cancel_stop_the_import_on_float32_alone(tmp_path):
    model = KernelRidge(1e-6, kernel=kernels.RBF(0.01)).fit(range(15), LEVELS)
    (tmp_path / "model.py").write_text(to_python(model))
    command = [program("micropython-float32"), tmp_path / "model.py"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode and "larger alpha" in done.stdout + done.stderr
    assert exported(model)(1) == pytest.approx(model.predict_one(1), abs=1e-6)


@pytest.mark.parametrize("export", [to_python, to_c])
def test_what_cannot_be_exported_says_why(export):
    with pytest.raises(PureRegressError, match="plain function"):
        export(Ridge(basis=lambda x: x).fit([1, 2], [1, 2]))
    with pytest.raises(PureRegressError, match="models_"):
        export(SEVERAL)
    with pytest.raises(PureRegressError, match="not fitted"):
        export(Ridge())


def test_the_command_passes_a_name_and_a_dtype_to_c_alone(tmp_path, capsys):
    path = str(tmp_path / "model.json")
    save(MODELS["linear"], path)
    command.run(Namespace(model=path, to="c", name="volts", dtype="float"))
    assert "float volts(const float *x)" in capsys.readouterr().out
    command.run(Namespace(model=path, to="c", name=None, dtype=None))
    assert "double predict(const double *x)" in capsys.readouterr().out
    with pytest.raises(PureRegressError, match="--to c"):
        command.run(Namespace(model=path, to="python", name=None, dtype="float"))


def test_the_flags_reach_the_source(tmp_path, capsys):
    path = str(tmp_path / "model.json")
    save(MODELS["linear"], path)
    assert main(["export", path, "--to", "c", "--name", "volts", "--dtype", "float"]) == 0
    assert "float volts(const float *x)" in capsys.readouterr().out
    assert main(["export", path, "--to", "c", "--name", "2x"]) == 2
