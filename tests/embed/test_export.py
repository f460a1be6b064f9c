import ast
import subprocess

import pytest

from pureregress import PureRegressError, Ridge, to_c, to_python
from tests.embed.zoo import every_kind_of_model
from tests.support import DATA, program

MODELS = every_kind_of_model()
SEVERAL = MODELS.pop("multi_output")
ROWS = [*DATA["X_new"], [0.0, 0.5, -1.0], [-3.0, 2.0, 40.0]]


def predictions(name):
    return pytest.approx([float(v) for v in MODELS[name].predict(ROWS)], rel=1e-11, abs=1e-11)


@pytest.mark.parametrize("name", MODELS)
def test_exported_python_agrees_and_needs_only_math(name):
    source, space = to_python(MODELS[name]), {}
    exec(source.encode("ascii"), space)
    assert list(map(space["predict"], ROWS)) == predictions(name)
    imports = [
        n for n in ast.walk(ast.parse(source)) if isinstance(n, (ast.Import, ast.ImportFrom))
    ]
    assert all(node.module == "math" for node in imports)
    with pytest.raises(ValueError, match="3 numbers"):
        space["predict"]([1, 2])


def test_exported_python_runs_on_jython(tmp_path):
    script = ""
    for name, model in MODELS.items():
        (tmp_path / f"model_{name}.py").write_text(to_python(model), encoding="ascii")
        script += f"from model_{name} import predict\nprint repr(map(predict, {ROWS}))\n"
    (tmp_path / "main.py").write_text(script)
    printed = subprocess.check_output([program("jython"), "main.py"], cwd=tmp_path, text=True)
    assert list(map(ast.literal_eval, printed.splitlines())) == list(map(predictions, MODELS))


@pytest.mark.parametrize("name", MODELS)
def test_exported_c_compiles_without_a_warning_and_agrees(name, tmp_path):
    calls = "".join(f'printf("%.17g ", predict((double[]){{{str(x)[1:-1]}}}));' for x in ROWS)
    source = to_c(MODELS[name]) + f"#include <stdio.h>\nint main(void) {{ {calls} return 0; }}\n"
    (tmp_path / "model.c").write_text(source, encoding="ascii")
    flags = (
        "-std=c99 -O2 -Wall -Wextra -pedantic -Wconversion -Wshadow -Wmissing-prototypes -Werror"
    )
    subprocess.run([program("gcc"), *flags.split(), "model.c", "-lm"], cwd=tmp_path, check=True)
    printed = subprocess.check_output([tmp_path / "a.out"])
    assert list(map(float, printed.split())) == predictions(name)


@pytest.mark.parametrize("export", [to_python, to_c])
def test_what_cannot_be_exported_says_why(export):
    with pytest.raises(PureRegressError, match="plain function"):
        export(Ridge(basis=lambda x: x).fit([1, 2], [1, 2]))
    with pytest.raises(PureRegressError, match="models_"):
        export(SEVERAL)
    with pytest.raises(PureRegressError, match="not fitted"):
        export(Ridge())
