"""The core, really run on other Pythons. `.ci/install-runtimes` installs them."""

import os
import subprocess

import pytest

from pureregress import Ridge, bases, to_python
from tests.support import ROOT, absent, program

SCRIPTS = "tests/runtimes/scripts/"
CORE = [SCRIPTS + "core.py", "tests/fixtures", "pureregress/datasets/noisy_sine.csv"]


def run(*command, **environment):
    done = subprocess.run(
        command, cwd=ROOT, env={**os.environ, **environment}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(
    "name, floats", [("micropython", "float64"), ("micropython-float32", "float32")]
)
def test_the_core_on_micropython(name, floats, board):
    printed = run(program(name), "-X", "heapsize=16M", *CORE, MICROPYPATH=board)
    assert printed.endswith(f"passed in {floats}\n")


def test_a_board_imports_every_name_and_runs_exported_python(board, tmp_path):
    source = to_python(Ridge(0, basis=bases.Polynomial(2)).fit([1, 2, 3], [1, 4, 9]))
    script = tmp_path / "main.py"
    script.write_text(f"from pureregress import *\n{source}print(predict([4]), predict(5))")
    assert run(program("micropython"), script, MICROPYPATH=board) == "16.0 25.0\n"


@pytest.mark.parametrize("name", ["solvers.Dual", "solvers.GradientDescent", "KernelRidgeCV"])
def test_a_board_has_the_stack_to_import_from_a_module_of_its_own(name, board, tmp_path):
    (tmp_path / "app.py").write_text(f"import pureregress\nprint(pureregress.{name}.__name__)")
    (tmp_path / "main.py").write_text("import app")
    printed = run(program("micropython-float32"), tmp_path / "main.py", MICROPYPATH=board)
    assert name.endswith(printed.strip())


def test_the_core_on_pypy():
    assert run(program("pypy3"), "-B", *CORE, PYTHONPATH=str(ROOT)) == "passed in float64\n"


def test_the_core_on_pyodide():
    node = program("node")
    if subprocess.run([node, "-e", "require.resolve('pyodide')"], capture_output=True).returncode:
        absent("pyodide, on NODE_PATH,")
    assert run(node, SCRIPTS + "pyodide.cjs", str(ROOT), *CORE) == "passed in float64\n"
