"""The lab, used through its commands by students who are right, mistaken or careless."""

import ast
import csv
import doctest
import io
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from pureregress import Ridge
from pureregress.cli.main import main
from tests.lab.students import LINES, STEPS, TEXTBOOK, edited, rewritten
from tests.support import ROOT, fixture


def test_a_fresh_file_keeps_all_but_the_bodies_and_passes_nothing(lab):
    assert lab("start", "mine.py")[0] == 0
    started = Path("mine.py").read_text(encoding="utf-8")
    assert started.count("raise NotImplementedError") == 12
    assert not [line for line in LINES.values() if line in started]

    def outline(source):
        functions = [f for f in ast.walk(ast.parse(source)) if isinstance(f, ast.FunctionDef)]
        return [(f.name, ast.unparse(f.args), ast.get_docstring(f)) for f in functions]

    assert outline(started) == outline(TEXTBOOK)
    assert len(doctest.DocTestParser().get_examples(started)) > 12
    status, out, _ = lab("check", "mine.py")
    assert (status, out.count("not yet written"), out.count("Write the body")) == (1, 12, 1)
    assert "inner-product: Write the body of Vector.__matmul__" in out


def test_starting_never_overwrites_a_file(lab):
    Path("mine.py").write_text("my work")
    status, _, err = lab("start", "mine.py")
    assert (status, Path("mine.py").read_text()) == (2, "my work") and "exists" in err


def test_a_step_can_be_written_before_those_that_it_uses(lab, failures):
    lab("start", "fresh.py")
    ridge = "def ridge(Phi, y, alpha):\n    I = Matrix.identity(Phi.shape[1])\n    "
    source = Path("fresh.py").read_text(encoding="utf-8") + ridge + LINES["ridge"]
    assert set(STEPS) - set(failures(source)) == {"ridge"}


def test_the_textbook_passes_everything_and_matches_the_library_on_diabetes(lab):
    Path("mine.py").write_bytes(TEXTBOOK.encode())
    status, out, _ = lab("check", "mine.py")
    assert status == 0 and "12 of 12" in out
    rows = [line.split()[-4:] for line in out.splitlines()[-4:]]
    assert all(row[0] == row[1] and row[2] == row[3] for row in rows)
    want = fixture("diabetes")["least_squares"]
    assert rows[0][::2] == [f"{want['intercept']:.4f}", f"{want['test_half_mse']:.4f}"]


@pytest.mark.parametrize(
    "change, words",
    [("N // (N < 300)", "ZeroDivisionError"), ("min(N, 300)", "library's for: descent")],
)
def test_the_experiment_fails_if_the_code_fails_on_its_data(change, words, lab):
    Path("mine.py").write_bytes(edited({"N if batch_size": change + " if batch_size"}).encode())
    status, out, _ = lab("check", "mine.py")
    assert status == 1 and "12 of 12" in out and "together they fail" in out and words in out


def test_steps_that_leave_the_work_to_each_other_fail(failures):
    circles = {  # Each is right if the other is.
        "inner-product": "return (Matrix([self]) @ other)[0]",
        "normal-equation": "return ridge(Phi, y, 0)",
        "ridge": "more = (alpha**0.5 * I).rows\n"
        "return normal_equation(Matrix(Phi.rows + more), Vector([*y, *[0] * len(more)]))",
    }
    failed = failures(edited(circles))
    assert list(failed) == ["inner-product", "product", "normal-equation", "ridge"]
    assert failed["ridge"].endswith("none of them does the work: normal-equation, ridge.")


@pytest.mark.parametrize(
    "formula",
    [
        "(Phi.T @ Phi + alpha * I).inverse() @ (Phi.T @ y)",
        "(alpha * I + Phi.T @ Phi).inverse() @ Phi.T @ y",
        "Phi.T @ dual(kernel_matrix(Vector.__matmul__, Phi, Phi), y, alpha)",
        "Vector(r[-1] for r in gauss_jordan([Vector(a.entries + (b,)) "
        "for a, b in zip((Phi.T @ Phi + alpha * I).rows, Phi.T @ y)]))",
    ],
)
def test_any_right_ridge_drives_the_librarys_model(formula):
    mine = {"__name__": "mine"}
    exec(edited({"ridge": "return " + formula}), mine)
    model = Ridge(2, solver=mine["ridge"]).fit([1, 2, 3], [3, 5, 7])
    assert [*model.coef_, model.intercept_] == pytest.approx([1, 3])  # The slope is 4 / (2 + 2).


@pytest.mark.parametrize(
    "above", ["class Matrix: pass\nclass Vector: pass", "from pureregress.textbook import *"]
)
def test_a_solver_in_any_other_file_gets_the_librarys_classes(above):
    other = {"__name__": "other"}
    exec(above + "\ndef f(Phi, y, alpha):\n    return (Phi.T @ Phi).solve(Phi.T @ y)", other)
    assert list(Ridge(0, solver=other["f"]).fit([1, 2, 3], [3, 5, 7]).coef_) == [2]


RIGHT_WAYS = {
    "inner-product": "print('Φ', self)\nimport math\nreturn math.fsum(map(mul, self, other))",
    "transpose": "return Matrix([column(self, j) for j in range(self.shape[1])])",
    "pivot": "return max(reversed(range(k, len(rows))), key=lambda i: abs(rows[i][k]))",
    "normal-equation": "return ridge(Phi, y, alpha=0)",
    "ridge": "return Phi.T @ dual(Phi @ Phi.T, y, alpha)",
    "gradient": "print(w)\nreturn (1 / len(y)) * ((Phi.T @ Phi) @ w - Phi.T @ y)",
    "kernel": "return Matrix([[kernel(z, x) for x in X.rows] for z in Z.rows]).T",
    "dual": "rows = [Vector([*row, t]) for row, t in zip((K + alpha * I).rows, y)]\n"
    "return Vector(row[-1] for row in gauss_jordan(rows))",
    "product": "import os, sys\nos.write(1, b'noise')\nsys.stdout.close()\n" + LINES["product"],
}


def test_other_right_ways_pass(failures):
    end = "def column(A, j):\n    return [row[j] for row in A.rows]\nfrom operator import mul\n"
    end += "print('Φ')\nif __name__ == '__main__':\n    ridge = None\n"
    thread = "import threading\nthreading.Thread(target=threading.Event().wait).start()\n"
    assert failures(edited(RIGHT_WAYS) + thread + end) == {}


def test_a_file_from_notepad_passes(failures):
    assert failures(TEXTBOOK.replace("\n", "\r\n").encode("utf-8-sig")) == {}


SQUARE = "n = range(len(self.rows))\nreturn Matrix([[self.rows[j][i] for j in n] for i in n])"
EVERY_ENTRY = "I = Matrix([[1] * len(I.rows)] * len(I.rows))\n"
MISTAKES = [
    ("transpose", {"transpose": SQUARE}, "only on square"),
    ("pivot", {"abs(rows[i][k])": "rows[i][k]"}, "absolute value"),
    ("pivot", {"range(k, len(rows))": "range(len(rows))"}, "rows above"),
    ("pivot", {"pivot": "return k"}, "no pivoting"),
    ("gauss-jordan", {"gauss-jordan": "p = k"}, "no pivoting"),
    ("gauss-jordan", {"gauss-jordan": "p = k if R[k][k] else pivot_row(R, k)"}, "tiny pivot"),
    ("gauss-jordan", {"if R[p][k] == 0:": "if R[p][k] == 0:\n    continue\nif 0:"}, "ValueError"),
    ("gauss-jordan", {"R[p][k] == 0": "abs(R[p][k]) < 1e-6"}, "no cut-off"),
    ("descent", {"range(epochs)": "range(min(epochs, 22))"}, "many epochs"),
    ("gauss-jordan", {"R = list(rows)": "R = rows"}, "changed an argument"),
    ("transpose", {"transpose": "self.rows = list(zip(*self.rows))\nreturn self"}, "changed an"),
    ("ridge", {"ridge": EVERY_ENTRY + LINES["ridge"]}, "every entry"),
    ("dual", {"dual": EVERY_ENTRY + LINES["dual"]}, "every entry"),
    ("gradient", {"(Phi @ w - y)": "(y - Phi @ w)"}, "sign is wrong"),
    ("gradient", {" / len(y)": ""}, "not divided by N"),
    ("descent", {"descent": "for i in range(0, N - size + 1, size):"}, "last batch is dropped"),
    ("descent", {"alpha * w / N": "alpha * w / len(y_batch)"}, "only with a penalty"),
]


@pytest.mark.parametrize("step, change, words", MISTAKES, ids=[case[2] for case in MISTAKES])
def test_a_usual_mistake_is_named(step, change, words, mark_here):
    assert words in mark_here(step, edited(change)).output.splitlines()[0]


def test_a_mistake_fails_its_own_step_alone(failures):
    changes = {"transpose": SQUARE, "pivot": "return k", "(Phi @ w - y)": "(y - Phi @ w)"}
    assert list(failures(edited(changes))) == ["transpose", "pivot", "gradient"]


@pytest.mark.parametrize(
    "step, body, words",
    [
        ("transpose", "return self[0][0]", "A.rows[i][j]"),
        ("transpose", "return len(self)", "len(A.rows)"),
        ("transpose", "return Matrix(zip(*[row for row in self]))", "for row in A.rows"),
        ("dual", "return Matrix.identity(len(y)) * alpha", "number first"),
        ("dual", "y *= alpha", "number first"),
        ("dual", "return -y", "-1 * v"),
        ("dual", "return K.T()", "no parentheses"),
        ("dual", "return K * K", "A @ B"),
        ("dual", "return K * y", "A @ B"),
        ("dual", "return y * y", "A @ B"),
        ("dual", "return K - K", "A + -1 * B"),
        ("dual", "return K / 2", "(1 / c) * A"),
        ("dual", "return K ** -1", "no powers"),
        ("dual", "return K.inverse @ y", "with parentheses"),
        ("dual", "return K + alpha", "Matrix.identity"),
        ("dual", "y[0] = 1", "cannot be changed"),
        ("dual", "return y[:1] / 2", "slice of a Vector"),
        ("dual", "return 0.5 * y[:1]", "slice of a Vector"),
        ("dual", "return y[:1] - y[:1]", "slice of a Vector"),
        ("descent", "return gradient(Phi, y[:], Phi.rows[0])", "slice of a Vector"),
        ("descent", "return gradient(Phi.rows[:], y, Phi.rows[0])", "A list is not"),
        (
            "gauss-jordan",
            "return [list(row) for row in rows]",
            "Vectors, but it returned a list of lists",
        ),
        ("dual", "return list(y)", "a Vector, but it returned a list of numbers"),
    ],
)
def test_a_beginners_error_is_named(step, body, words, mark_here):
    assert words in mark_here(step, rewritten({step: body})).output


def test_other_mistakes_show_a_small_input_and_get_no_false_name(failures):
    failed = failures(
        edited(
            {
                "inner-product": "return self[0] * other[0]",
                "transpose": "return self",
                "product": "columns = other.rows",
                "pivot": "return min(range(k, len(rows)), key=lambda i: abs(rows[i][k]))",
                "if i != k:": "if i > k:",
                "inverse": "return Matrix(gauss_jordan(side_by_side))",
                "normal-equation": "return Phi.inverse() @ y",
                "ridge": "return normal_equation(Phi, y)",
                "gradient": "return Phi.T @ (Phi @ w - y) / len(w)",
                "w = w - learning_rate": "w = w + learning_rate",
                "kernel": "return X @ Z.T",
                "dual": "return (alpha * I + K) @ y",
            }
        )
    )
    assert list(failed) == STEPS and all(text.startswith("Tried") for text in failed.values())
    x, z, expected, got = failed["inner-product"].splitlines()[1:]
    (a, b), (c, d) = (ast.literal_eval(line.split("Vector")[1]) for line in (x, z))
    assert (expected, got) == (f"Expected: {a * c + b * d}", f"Got:      {a * c}")


@pytest.mark.parametrize(
    "source, cause",
    [("", "is empty"), (" \n", "is empty"), ("x = 1".encode("utf-16-le"), "not UTF-8")]
    + [(TEXTBOOK.encode("utf-16"), "not UTF-8"), ("# é".encode("cp1252"), "not UTF-8")],
    ids=["empty", "blank", "UTF-16 with no mark", "UTF-16", "cp1252"],
)
def test_a_file_that_cannot_be_read_gets_its_own_cause(source, cause, failures):
    failed = failures(source)
    assert list(failed) == STEPS and cause in failed["dual"] and "trial" not in failed["dual"]


@pytest.mark.parametrize(
    "name, right", [("Matrix", {"inner-product", "pivot", "gauss-jordan"}), ("Vector", set())]
)
def test_a_deleted_class_fails_only_the_steps_that_need_it(name, right, failures):
    failed = failures(edited({f"class {name}:": "class Other:"}))
    assert set(STEPS) - set(failed) == right and f"not define the class '{name}'" in failed["dual"]


def test_careless_code_fails_only_its_own_step(failures):
    careless = {
        "inner-product": "return self @ other",
        "transpose": "return [list(column) for column in zip(*self.rows)]",
        "product": "input('Which? ')",
        "pivot": "import sys\nsys.exit(0)",
        "gauss-jordan": "import os\nos._exit(0)",
        "inverse": "while True:\n    try:\n        while True: print(n)\n"
        "    except BaseException:\n        pass",
        "def normal_equation(": "def least_squares(",
        "gradient": "Phi.T @ (Phi @ w - y) / len(y)",
        "kernel": "return Matrix([[float('nan') for z in Z.rows] for x in X.rows])",
    }
    failed = failures(edited(careless))
    assert set(STEPS) - set(failed) == {"ridge", "descent", "dual"}
    for step, words in {
        "inner-product": "RecursionError",
        "transpose": "a Matrix, but it returned a list of lists",
        "product": "input('Which? ')",
        "pivot": "sys.exit(0)",
        "gauss-jordan": "made Python exit",
        "inverse": "endless loop?\nSee line",
        "normal-equation": "normal_equation is missing",
        "gradient": "`return` missing",
        "kernel": "nan",
    }.items():
        assert words in failed[step]


@pytest.mark.parametrize("line", ["return y @ Vector([])", "return y + Vector([])"])
def test_an_exception_shows_the_students_own_line_and_none_of_ours(line, failures):
    source = edited({"dual": line})
    number = source.splitlines().index("    " + line) + 1
    output = failures(source)["dual"]
    assert output.endswith(f"See line {number}: {line}") and ".py" not in output


def test_a_class_is_marked_as_csv_whatever_its_files_hold(lab):
    Path("ada.py").write_bytes(TEXTBOOK.encode())
    Path("=1+1.py").write_bytes(edited({"kernel": "return X"}).encode())
    Path("a, b.py").write_bytes(TEXTBOOK.encode("utf-16"))
    Path("random.py").write_text("import os\nos._exit(0)")
    status, out, err = lab("check", "random.py", "=1+1.py", "a, b.py", "no/file.py", "ada.py")
    assert list(csv.reader(io.StringIO(out))) == [
        ["file", *STEPS, "score"],
        ["random.py", *"0" * 12, "0"],
        ["'=1+1.py", *"111111111101", "11"],
        ["a, b.py", *"0" * 12, "0"],
        ["no/file.py", *"0" * 12, "0"],
        ["ada.py", *"1" * 12, "12"],
    ]
    assert status == 1 and "5 of 5: ada.py" in err
    assert "no/file.py: The file cannot be opened" in err and "b.py: The file is not UTF-8" in err
    assert "1.py: The" not in err
    assert lab("check", "ada.py", "ada.py")[0] == 0
    lab("start", "fresh.py")
    assert "fresh.py: " not in lab("check", "fresh.py", "fresh.py")[2]


def test_a_mistaken_command_is_refused(lab):
    assert lab("check", "absent.py")[:2] == lab("check", "a.py", "b.py", "--json")[:2] == (2, "")


@pytest.mark.parametrize("form", ["bundle", "zip"])
def test_it_runs_from_one_file(form):
    if form == "bundle":
        main(["bundle", "packed.py"])
    else:
        with zipfile.ZipFile("packed.py", "w") as archive:
            archive.writestr("__main__.py", "import pureregress.cli.main as m; m.main()")
            for path in (ROOT / "pureregress").rglob("*.*"):
                archive.write(path, path.relative_to(ROOT))
    command = [sys.executable, "-I", "-S", "packed.py", "lab"]
    subprocess.run([*command, "start", "fresh.py"], check=True, capture_output=True)
    assert Path("fresh.py").read_bytes().count(b"NotImplementedError") == 12
    Path("mine.py").write_bytes(TEXTBOOK.encode())
    out = subprocess.check_output([*command, "check", "mine.py"], text=True)
    assert "12 of 12" in out and "1712.1583" in out
