"""textbook.py stands alone, and agrees with the library. tests/core holds it to numpy's answers."""

import ast
import doctest
import json
import re
import subprocess
import sys
from fractions import Fraction
from random import Random

import pytest

from pureregress import Ridge, bases, textbook
from pureregress.textbook import Matrix, Vector
from tests.core.libraries import CORE, rows_of
from tests.support import DATA, ROOT, assert_close, program, true_weights, weights_of

SOURCE = (ROOT / "pureregress" / "textbook.py").read_text(encoding="utf-8")
A, x = Matrix([[1, 2, 3], [4, 5, 7]]), Vector([1, 2])


def test_it_is_short_and_plainly_typed():
    assert len(SOURCE.splitlines()) <= 260
    assert not re.search(r"\bAny\b|overload|type: ignore|noqa", SOURCE)


def test_it_imports_nothing():
    exec(SOURCE, {"__builtins__": {**vars(sys.modules["builtins"]), "__import__": None}})
    functions = [node for node in ast.walk(ast.parse(SOURCE)) if isinstance(node, ast.FunctionDef)]
    inside = [node for function in functions for node in ast.walk(function)]
    assert not [node for node in inside if isinstance(node, (ast.Import, ast.ImportFrom))]


def test_each_public_function_has_an_example_and_explains_its_arguments():
    for node in ast.walk(ast.parse(SOURCE)):
        if isinstance(node, ast.FunctionDef) and (node.name[0] != "_" or node.name == "__matmul__"):
            docstring = ast.get_docstring(node)
            assert doctest.DocTestParser().get_examples(docstring), node.name
            arguments = {argument.arg for argument in node.args.args + node.args.kwonlyargs}
            assert arguments - {"self"} <= set(re.findall(r"\w+", docstring.split(">>>")[0]))


@pytest.mark.parametrize(
    "mistake, words",
    [
        (lambda: Matrix([]), "empty"),
        (lambda: Matrix([[]]), "empty"),
        (lambda: Matrix([[1, 2], [3]]), "rows must be equal, but are 2 and 1"),
        (lambda: x + Vector([1]), "sum.*2 and 1"),
        (lambda: x - Vector([1]), "sum.*2 and 1"),
        (lambda: x @ Vector([1]), "product.*2 and 1"),
        (lambda: A @ x, "product.*3 and 2"),
        (lambda: A @ A, "product.*3 and 2"),
        (lambda: A + Matrix([[1, 2, 3]]), r"\(2, 3\) and \(1, 3\)"),
        (lambda: A.inverse(), "square.*2 and 3"),
        (lambda: A.T.inverse(), "square.*3 and 2"),
        (lambda: textbook.ridge(A.T, x, 1), "3 and 2"),
        (lambda: textbook.dual(A.T @ A, x, 1), "shapes"),
        (lambda: textbook.kernel_matrix(lambda x, z: 1, A, A.T), "widths.*3 and 2"),
        (lambda: textbook.gradient_descent(A.T, x, learning_rate=1, epochs=1), "targets"),
        (lambda: textbook.gradient_descent(A, x, learning_rate=1, epochs=-1), "epochs"),
        (lambda: textbook.gradient_descent(A, x, learning_rate=1, epochs=1, batch_size=0), "batch"),
    ],
)
def test_a_wrong_size_is_named(mistake, words):
    with pytest.raises(ValueError, match=words):
        mistake()


def answers(library, rows, targets, alpha, **start):
    Phi, y = library.Matrix(rows), library.Vector(targets)
    return [
        *rows_of((Phi.T @ Phi).inverse()),
        list(library.normal_equation(Phi, y)),
        list(library.ridge(Phi, y, alpha)),
        list(library.dual(Phi @ Phi.T, y, alpha)),
        list(library.gradient_descent(Phi, y, alpha, learning_rate=alpha / 99, epochs=3, **start)),
        list(library.gradient_descent(Phi, y, learning_rate=1, epochs=2, **start)),
    ]


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("kind", [Fraction, float])
def test_it_agrees_with_core_and_exactly_so_in_fractions(kind, seed):
    random = Random(seed)
    M = random.randint(1, 4)
    rows = [[kind(random.randint(-30, 30)) / 7 for _ in range(M)] for _ in range(M + 3)]
    problem = rows, [random.randint(-9, 9) for _ in rows], kind(random.randint(1, 9)) / 4
    wanted = answers(CORE, *problem, start=CORE.Vector([0] * M))
    for got, want in zip(answers(textbook, *problem), wanted):
        assert set(map(type, got)) == {kind}
        if kind is Fraction:
            assert got == want
        assert_close(got, want, 1e-10)


def test_a_short_last_batch_is_averaged_over_its_own_size():
    # By hand, with α/N = 1: w = 0 − (−3 + 0)/4 = 3/4, and then 3/4 − (3/4 − 8 + 3/4)/4 = 19/8.
    Phi, y, rate = Matrix([[1], [1], [1]]), Vector([2, 4, 8]), Fraction(1, 4)
    (w,) = textbook.gradient_descent(Phi, y, 3, learning_rate=rate, epochs=1, batch_size=2)
    assert (w, type(w)) == (Fraction(19, 8), Fraction)


@pytest.mark.parametrize("case", DATA["ridge"])
def test_its_ridge_is_a_solver_for_the_library(case):
    model = Ridge(case["alpha"], fit_intercept=case["intercept"], solver=textbook.ridge)
    model.fit(DATA["X"], DATA["y"], DATA["s"] if case["weighted"] else None)
    assert_close(weights_of(model), [case["b"], *case["coef"]], 1e-10)


@pytest.mark.parametrize("s", [None, [1, 4, 9, 1]])
def test_as_a_solver_it_is_exact_in_fractions_and_takes_a_basis(s):
    inputs, y = [1, 2, 4, 7], [Fraction(1, 3), 2, 1, 5]
    model = Ridge(2, basis=bases.Polynomial(2), solver=textbook.ridge).fit(inputs, y, s)
    assert weights_of(model) == true_weights([[v, v * v] for v in inputs], y, s, 2)


ROWS = [[1, i / 2, i * i % 5 + 0.5] for i in range(8)]
TARGETS = [1.5 * i for i in range(8)]
RIDGE = f"""from textbook import *
Phi, y = Matrix({ROWS}), Vector({TARGETS})
print(list(ridge(Phi, y, 0.5)))
"""
OTHER_SOLVERS = """K = kernel_matrix(lambda x, z: x @ z, Phi, Phi)
print(list(Phi.T @ dual(K, y, 0.5)))
print(list(gradient_descent(Phi, y, 0.5, learning_rate=0.1, epochs=900, batch_size=8)))
print(list(normal_equation(Phi, y)))
"""


def run_beside_a_copy(folder, script, *command):
    (folder / "textbook.py").write_text(SOURCE, encoding="utf-8")
    (folder / "main.py").write_text(script, encoding="utf-8")
    done = subprocess.run([*command, "main.py"], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def exact_ridge(alpha):
    return list(map(float, true_weights(ROWS, TARGETS, alpha=alpha, intercept=False)[1:]))


@pytest.mark.parametrize("name", [sys.executable, "pypy3", "micropython", "micropython-float32"])
def test_a_copy_runs_alone(name, tmp_path):
    got = run_beside_a_copy(tmp_path, RIDGE + OTHER_SOLVERS, program(name))
    want = [exact_ridge(0.5)] * 3 + [exact_ridge(0)]
    assert_close(got, want, 1e-4 if "float32" in name else 1e-9)


def test_a_small_ridge_fit_needs_at_most_32_kb(tmp_path):
    got = run_beside_a_copy(tmp_path, RIDGE, program("micropython-float32"), "-X", "heapsize=32K")
    assert_close(got, exact_ridge(0.5), 1e-4)
