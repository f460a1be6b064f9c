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

from pureregress import Ridge, bases, datasets, textbook
from pureregress.textbook import Matrix, Vector
from tests.core.libraries import CORE, rows_of
from tests.support import DATA, ROOT, assert_close, flat, program, true_weights, weights_of

SOURCE = (ROOT / "pureregress" / "textbook.py").read_text(encoding="utf-8")
A, x = Matrix([[1, 2, 3], [4, 5, 7]]), Vector([1, 2])


def test_it_is_short_and_plainly_typed():
    assert len(SOURCE.splitlines()) <= 280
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


def test_vectors_and_matrices_are_equal_when_their_entries_are():
    assert x == Vector([1.0, 2]) and Matrix([[1, 2, 3], [4, 5, 7.0]]) == A
    assert x not in (Vector([1, 3]), Vector([1, 2, 0]), [1, 2], Matrix([[1, 2]]), None)
    assert A not in (A.T, 2 * A, Matrix(A.rows[:1]), A.rows, None)


def test_no_singular_matrix_gets_an_inverse():
    random = Random(0)
    singular = [[[1, 2, 3], [4, 5, 6], [7, 8, 9]], [[0.1, 0.3], [1, 3]]]
    singular.append([[-4, 0, 0], [-5, -7, 9], [-3, 0, 0]])  # Its zeros hide the error from s.
    for _ in range(1000):
        u, v = ([random.randint(-9, 9) for _ in range(3)] for _ in range(2))
        a, b = random.choices(range(-3, 4), k=2)
        singular.append(random.sample([u, v, [a * p + b * q for p, q in zip(u, v)]], 3))
    for rows in singular:
        with pytest.raises(ValueError, match="singular"):
            Matrix(rows).inverse()


def test_the_check_of_an_inverse_holds_in_any_units_and_any_type_of_number():
    scaled = Matrix([[2e-20, 1e10], [1e-30, 1]]).inverse()
    assert [*scaled.rows[0], *scaled.rows[1]] == pytest.approx([1e20, -1e30, -1e-10, 2], abs=0)
    hilbert = [[Fraction(1, i + j + 1) for j in range(11)] for i in range(11)]
    assert Matrix(hilbert).inverse().rows[0][0] == 121
    with pytest.raises(ValueError, match="too nearly"):
        Matrix([map(float, row) for row in hilbert]).inverse()


def test_a_cubic_in_calendar_years_is_refused_and_points_to_exactfit():
    Phi = Matrix([[year**k for k in range(4)] for year in range(2000, 2025)])
    with pytest.raises(ValueError, match="exactfit"):
        textbook.normal_equation(Phi, Vector(range(25)))


def test_the_polynomial_of_the_noisy_sine_is_allowed():
    inputs, y = datasets.noisy_sine()
    rows = [[v**k for k in range(10)] for v in flat(inputs)]
    want = true_weights(rows, y, alpha=0.1, intercept=False)[1:]
    assert_close(textbook.ridge(Matrix(rows), Vector(y), 0.1), list(map(float, want)), 1e-6)


@pytest.mark.parametrize("kind", [float, Fraction])
@pytest.mark.parametrize("size", [None, 1, 2])
def test_a_descent_that_diverges_stops_in_its_first_epoch(kind, size):
    Phi, y = Matrix([[1, 10], [1, 20], [1, 30]]), Vector([1, 2, 3])
    with pytest.raises(ValueError, match="diverges.*learning_rate"):
        textbook.gradient_descent(Phi, y, learning_rate=kind(1) / 10, epochs=1, batch_size=size)


def test_descent_is_refused_just_past_the_largest_stable_rate():
    Phi, y = Matrix([[1], [2]]), Vector([2, 4])  # With α = 3, that rate is 2 / ((5 + 3) / 2).
    assert_close(textbook.gradient_descent(Phi, y, 3, learning_rate=0.49, epochs=900), [1.25])
    with pytest.raises(ValueError, match="diverges"):
        textbook.gradient_descent(Phi, y, 3, learning_rate=0.51, epochs=20)


def test_the_noise_of_small_batches_is_not_taken_for_divergence():
    Phi, y = Matrix([[1]] * 8), Vector([0] * 7 + [8])  # Each epoch ends worse than w = 0.
    (w,) = textbook.gradient_descent(Phi, y, learning_rate=0.75, epochs=9, batch_size=1)
    assert w == pytest.approx(6, abs=1e-3)


def answers(library, rows, targets, alpha, **start):
    Phi, y = library.Matrix(rows), library.Vector(targets)
    return [
        *rows_of((Phi.T @ Phi).inverse()),
        list(library.normal_equation(Phi, y)),
        list(library.ridge(Phi, y, alpha)),
        list(library.dual(Phi @ Phi.T, y, alpha)),
        list(library.gradient_descent(Phi, y, alpha, learning_rate=alpha / 99, epochs=3, **start)),
        list(library.gradient_descent(Phi, y, learning_rate=alpha / 99, epochs=2, **start)),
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


def test_a_small_ridge_fit_needs_at_most_34_kb(tmp_path):
    got = run_beside_a_copy(tmp_path, RIDGE, program("micropython-float32"), "-X", "heapsize=34K")
    assert_close(got, exact_ridge(0.5), 1e-4)
