"""A statement that fails costs only the steps that need it, and only the file's own work counts."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from pureregress.lab.submission import read
from tests.lab.students import LINES, STEPS, TEXTBOOK, edited, rewritten
from tests.support import ROOT


def test_statements_that_fail_cost_nothing_and_have_their_lines_named(lab):
    failing = ["import absent_package, math", "input('Press Enter')", "import os; os._exit(0)"]
    failing += ["while True: pass", "def f(:", "1 / 0", "return 1", "raise SystemExit"]
    source = "\n".join([*failing, "!pip install numpy", "%matplotlib inline", ""])
    source += edited({"inner-product": "return math.fsum(a * b for a, b in zip(self, other))"})
    Path("mine.py").write_bytes(source.encode())
    status, out, _ = lab("check", "mine.py", "--json")
    report = json.loads(out)
    assert (status, report["score"]) == (0, 12)
    named = [line for line in report["output"].splitlines() if line.startswith("See")]
    assert named == [f"See line {n}: {line}" for n, line in enumerate(failing, 1)]
    assert "endless loop" in report["output"] and "syntax error" in report["output"]


def test_a_step_that_needs_a_failed_statement_is_told_its_line(failures):
    changes = {"transpose": "return Matrix(zip(*self.rows)", "ridge": "return I I"}
    changes |= {"kernel": "return absent.table(X)", "dual": "raise NotImplementedError"}
    source = "import absent\n" + edited(changes) + "print(dual(Matrix([[1]]), Vector([1]), 1))\n"
    failed = failures(source)
    assert list(failed) == ["transpose", "ridge", "kernel", "dual"]
    number = source.splitlines().index("    return I I") + 1
    assert failed["ridge"].endswith(f"See line {number}: return I I")
    assert "syntax error" in failed["transpose"] and "I I" not in failed["transpose"]
    assert failed["kernel"].endswith("See line 1: import absent")


@pytest.mark.parametrize(
    "source, kept",
    [
        ('x = """\ny = 1\n"""\nz = (\nw = [\n1]', 'x = """\ny = 1\n"""\npass\nw = [\n1]'),
        ("try:\n  !pip install a\nexcept:\n  b\n", "try:\n  pass\nexcept:\n  b\n"),
        ("x = (1\n%a)", "x = (1\n%a)"),
        ("@a\ndef f(:\n  1\ng = 2", "pass\n\n\ng = 2"),
        ("class A:\n\tdef f(s):\n\t\t1 1\n\tb = 1", "class A:\n\tpass\n\n\tb = 1"),
        ("  a = 1\nb = 2", "pass\nb = 2"),
        ("x = " + "(" * 500 + "\nb = 2", "pass\nb = 2"),
    ],
    ids=["string", "magic", "remainder", "decorator", "tabs", "indent", "nesting"],
)
def test_only_invalid_code_is_set_aside(source, kept):
    Path("mine.py").write_text(source)
    assert read("mine.py").source == kept


def test_importing_the_answers_earns_only_the_students_own_steps(failures):
    own = "def ridge(Phi, y, alpha):\n    I = Matrix.identity(Phi.shape[1])\n    " + LINES["ridge"]
    failed = failures("from pureregress.textbook import *\n" + own)
    assert set(STEPS) - set(failed) == {"ridge"}
    assert all("is missing" in text for text in failed.values())


def test_a_classmates_file_cannot_be_imported():
    Path("ben.py").write_bytes(TEXTBOOK.encode())
    Path("ada.py").write_text("from ben import *")
    script = f"import sys; sys.path.append({str(ROOT)!r}); "
    script += "from pureregress.cli.main import main; main()"
    command = [sys.executable, "-c", script, "lab", "check", "ada.py"]
    out = subprocess.run(command, capture_output=True, text=True).stdout
    assert "0 of 12" in out and "No module named 'ben'" in out


def test_a_step_that_leaves_its_work_to_other_code_fails(failures, tmp_path):
    Path("ben.py").write_bytes(TEXTBOOK.encode())
    top = f"import sys, functools, pureregress\nsys.path.append({str(tmp_path)!r})\nimport ben\n"
    borrowing = {
        "inner-product": "return pureregress.textbook.Vector(self) @ other",
        "pivot": "return ben.pivot_row(rows, k)",
        "normal-equation": "return Vector(pureregress.LinearRegression().fit(Phi, y).coef_)",
        "ridge": "from pureregress.textbook import ridge\nreturn Vector(ridge(Phi, y, alpha))",
        "dual": "if alpha == 0:\n    return Vector(ben.dual(K, y, 0))\n" + LINES["dual"],
    }
    end = "gradient = functools.partial(pureregress.textbook.gradient)"
    failed = failures(top + edited(borrowing) + end)
    assert set(failed) == {*borrowing, "gradient"}
    assert "leaves the work to pureregress.textbook" in failed["ridge"]
    assert "can import only `pureregress.textbook`" in failed["normal-equation"]
    assert "leaves the work to ben" in failed["dual"]


def test_numpy_may_do_arithmetic_but_may_not_solve(failures):
    pytest.importorskip("numpy")
    bodies = {
        "inner-product": "return np.sum(np.array(self.entries, float) * other.entries)",
        "pivot": "return k + np.argmax([np.linalg.norm([float(row[k])]) for row in rows[k:]])",
        "inverse": "return Matrix(np.linalg.inv([list(row) for row in self.rows]))",
    }
    failed = failures("import numpy as np\n" + rewritten(bodies))
    assert set(STEPS) - set(failed) == {"inner-product", "pivot"}
    assert "leaves the work to numpy.linalg" in failed["inverse"]


def test_trial_code_that_reuses_a_functions_name_costs_nothing(failures):
    source = edited({"kernel": "display(X, min)\nassert min == 3\n" + LINES["kernel"]})
    source += "gradient = gradient(Matrix([[1]]), Vector([1]), Vector([0]))\nsum = 0\nmin = 3\n"
    source += "mine = dual\ndef dual(): pass\ndual = mine\n"
    source += "from pureregress.textbook import Matrix, dual, ridge\n"
    assert failures(source) == {}


def test_a_step_may_rely_on_what_the_students_other_steps_accept(failures):
    changes = {
        "R = list(rows)": "R = [Vector(row) for row in rows]",
        "[Vector(a.entries + e.entries) for": "[list(a) + list(e) for",
        "def gradient(Phi: Matrix, y: Vector, w: Vector)": "def gradient(Phi, y, w, note=None)",
        "gradient(Phi_batch, y_batch, w)": "gradient(Phi_batch, y_batch, w, 'batch')",
        "def ridge(Phi: Matrix, y: Vector, alpha: float)": "def ridge(Phi, y, alpha=0)",
        "normal-equation": "return ridge(Phi, y)",
        "kernel": "import os; os._exit(0)",  # The marking goes on in a new process.
    }
    assert list(failures(edited(changes))) == ["kernel"]


def test_near_misses_fail_and_are_named(failures):
    changes = {
        'raise ValueError("the matrix is singular: it has no inverse")': "return ValueError()",
        "inverse": "inverse = Matrix([(a + e)[n:] for a, e in zip(self.rows, I.rows)])",
        "pivot": "return max(range(k, len(rows)), key=lambda i: max(abs(rows[i][k]), 1e-50))",
        "ridge": "alpha = alpha or 1\n" + LINES["ridge"],
        "gradient": "return Phi.T @ (Phi @ w - y) // len(y)",
        "dual": "return (alpha + K).inverse() @ y",
    }
    words = {"pivot": "e-100", "gauss-jordan": "Write `raise`", "inverse": "end to end"}
    words |= {"ridge": "only where alpha is 0", "gradient": "rounds down", "dual": "diagonal"}
    failed = failures(edited(changes))
    assert list(failed) == list(words)
    assert all(words[step] in failed[step] for step in words)


@pytest.mark.parametrize("line", ["files = !ls", "pip install numpy", "len?", "np.dot??"])
def test_a_notebooks_commands_are_not_syntax_errors(line):
    Path("mine.py").write_text(f"{line}\nb = 2")
    assert read("mine.py").source == "pass\nb = 2" and not read("mine.py").problems


@pytest.mark.parametrize(
    "line, step",
    [
        (LINES["transpose"], "transpose"),
        (LINES["product"], "product"),
        ("if isinstance(other, Matrix):", "product"),
        ('def __matmul__(self, other: "Operand")', "product"),
    ],
)
def test_a_line_that_lost_its_indent_costs_only_its_own_method(failures, line, step):
    before, after = TEXTBOOK.split(line)
    failed = failures(before.rstrip(" ") + line + after)
    assert list(failed) == [step] and "syntax error" in failed[step]


def test_numpy_may_check_an_input_but_may_not_solve_under_another_name(failures):
    pytest.importorskip("numpy")
    top = "import numpy as np\ndef M(A): return np.matrix([list(r) for r in A.rows], float)\n"
    guard = "B = M(K)\nnp.linalg.det(B), np.linalg.matrix_rank(B), np.linalg.cond(B, 1)\n"
    guard += "np.linalg.eigvalsh(B), np.linalg.svd(B, compute_uv=False)\n"
    changes = {
        "inverse": "return Matrix(M(self).I.tolist())",
        "normal-equation": "return Matrix((M(Phi.T @ Phi) ** -1).tolist()) @ (Phi.T @ y)",
        "ridge": "np.polyfit([0, 1], [0, 1], 1)\n" + LINES["ridge"],
        "dual": guard + LINES["dual"],
    }
    failed = failures(top + edited(changes))
    assert list(failed) == ["inverse", "normal-equation", "ridge"]
    assert all("leaves the work to numpy.linalg" in text for text in failed.values())
