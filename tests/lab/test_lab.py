"""The lab, used through its commands by students who are right, mistaken or careless."""

import ast
import csv
import doctest
import io
import json
import subprocess
import sys
import textwrap
import zipfile
from pathlib import Path

import pytest

from pureregress import Ridge, textbook
from pureregress.cli.main import main
from pureregress.lab import steps
from pureregress.lab.steps import solved_cases
from tests.support import ROOT, fixture

TEXTBOOK = (ROOT / "pureregress" / "textbook.py").read_text(encoding="utf-8")
STEPS = ["inner-product", "transpose", "product", "pivot", "gauss-jordan", "inverse"]
STEPS += ["normal-equation", "ridge", "gradient", "descent", "kernel", "dual"]
LINES = {  # One line from the body of each step in textbook.py.
    "inner-product": "return sum([a * b for a, b in zip(self, other)])",
    "transpose": "return Matrix(zip(*self.rows))",
    "product": "columns = other.T.rows",
    "pivot": "return max(range(k, len(rows)), key=lambda i: abs(rows[i][k]))",
    "gauss-jordan": "p = pivot_row(R, k)",
    "inverse": "return Matrix([row.entries[n:] for row in gauss_jordan(side_by_side)])",
    "normal-equation": "return (Phi.T @ Phi).inverse() @ (Phi.T @ y)",
    "ridge": "return (alpha * I + Phi.T @ Phi).inverse() @ (Phi.T @ y)",
    "gradient": "return Phi.T @ (Phi @ w - y) / len(y)",
    "descent": "for i in range(0, N, size):",
    "kernel": "return Matrix([[kernel(x, z) for z in Z.rows] for x in X.rows])",
    "dual": "return (alpha * I + K).inverse() @ y",
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def lab(capsys):
    return lambda *arguments: (main(["lab", *arguments]), *capsys.readouterr())


@pytest.fixture
def failures(lab):
    """Mark a source with --json, and give the output of each step that is not right."""

    def mark(source):
        Path("mine.py").write_bytes(source if isinstance(source, bytes) else source.encode())
        status, out, _ = lab("check", "mine.py", "--json")
        report = json.loads(out)
        assert [(t["name"], t["max_score"]) for t in report["tests"]] == [(s, 1) for s in STEPS]
        failed = {test["name"]: test["output"] for test in report["tests"] if not test["score"]}
        assert (report["score"], status) == (12 - len(failed), int(bool(failed)))
        assert all(failed.values())
        return failed

    return mark


def edited(changes):
    """textbook.py, with each step's line (or any other text) replaced at the same indentation."""
    source = TEXTBOOK
    for old, new in changes.items():
        before, after = source.split(LINES.get(old, old))
        indent = before.rpartition("\n")[2]
        indent = indent[: len(indent) - len(indent.lstrip())]
        source = before + textwrap.indent(new, indent).lstrip() + after
    return source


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


def test_the_experiment_runs_the_students_code_alone(lab):
    circle = {  # Each is right if the other is.
        "normal-equation": "return ridge(Phi, y, 0)",
        "ridge": "more = (alpha**0.5 * I).rows\n"
        "return normal_equation(Matrix(Phi.rows + more), Vector([*y, *[0] * len(more)]))",
    }
    circle["def ridge("] = "import sys\nsys.setrecursionlimit(40)\ndef ridge("
    Path("mine.py").write_bytes(edited(circle).encode())
    status, out, _ = lab("check", "mine.py")
    assert "12 of 12" in out and "together they fail" in out and "RecursionError" in out
    assert status == 1


def test_the_experiment_fails_if_its_weights_are_not_the_librarys(lab):
    Path("mine.py").write_bytes(edited({"range(epochs)": "range(min(epochs, 50))"}).encode())
    status, out, _ = lab("check", "mine.py")
    assert status == 1 and "12 of 12" in out and "library's for: descent" in out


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
    "inner-product": "print('Φ', self)\nreturn (Matrix([self]) @ other)[0] * 1.0",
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
    Path("helpers.py").write_text("def column(A, j):\n    return [row[j] for row in A.rows]\n")
    end = "from helpers import column\nprint('Φ')\nif __name__ == '__main__':\n    input()\n"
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
def test_a_usual_mistake_fails_its_own_step_alone_and_is_named(step, change, words, failures):
    failed = failures(edited(change))
    assert list(failed) == [step] and words in failed[step].splitlines()[0]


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
    assert (expected, got) == (f"Expected: {a * c + b * d}", f"Got:      {a * c}, of type int")


def test_the_inputs_have_many_shapes_and_need_swaps():
    assert all(len(list(solved_cases(step))) >= 20 for step in STEPS)
    assert {(1, 2), (2, 1), (3, 3)} <= {case["A"].shape for case, _ in solved_cases("transpose")}
    assert {0, 1e-20} <= {case["A"].rows[0][0] for case, _ in solved_cases("inverse")}
    assert any(len(want) > 1 for _, want in solved_cases("pivot"))


def numbers(answer):
    parts = getattr(answer, "rows", answer)
    return [x for part in parts for x in numbers(part)] if hasattr(parts, "__iter__") else [parts]


@pytest.mark.parametrize("step", [step for step in STEPS if step != "pivot"])
def test_rounding_leaves_right_code_far_inside_the_tolerance(step):
    for case, want in solved_cases(step):
        got = eval(steps.STEPS[step][1], dict(vars(textbook)), case)
        assert numbers(got) == pytest.approx(numbers(want), rel=1e-10, abs=1e-10)


def search(test, start="k"):
    loop = f"for i in range(k, len(rows)):\n    a = abs(rows[i][k])\n    if {test}:\n        p = i"
    return f"p = {start}\n{loop}\nreturn p"


def changed_entries(step, change):
    """The step, with each entry `a` of its answer changed."""
    answer = LINES[step].removeprefix("return ")
    if step in ("transpose", "inverse", "kernel"):
        return step, f"return Matrix([[{change} for a in row] for row in ({answer}).rows])"
    return step, f"return Vector([{change} for a in {answer}])"


SUBTLE = {  # For each step: texts of textbook.py, each with a slightly wrong replacement.
    "inner-product": [
        ("inner-product", "return round(sum(a * b for a, b in zip(self, other)), 2)"),
        ("inner-product", "return round(sum(a * b for a, b in zip(self, other)), 6)"),
        (
            "a * b for a, b in zip(self, other)",
            "a * b for a, b in zip(self, other) if abs(a) > 1e-4",
        ),
        ("a * b for a, b in zip(self, other)", "a * b for a, b in set(zip(self, other))"),
        ("a * b for a, b in zip(self, other)", "a * b for a, b in dict(zip(self, other)).items()"),
    ],
    "transpose": [
        changed_entries("transpose", "int(a)"),
        changed_entries("transpose", "round(a, 4)"),
        ("transpose", "return self if len(set(self.shape)) == 1 else Matrix(zip(*self.rows))"),
        ("transpose", "return Matrix(dict.fromkeys(zip(*self.rows)))"),
    ],
    "product": [
        ("[row @ column for", "[round(row @ column, 4) for"),
        ("[row @ other for", "[int(row @ other) for"),
        ("[row @ other for", "[round(row @ other, 4) for"),
        ("product", "columns = other.rows if len(set(other.shape)) == 1 else other.T.rows"),
    ],
    "pivot": [
        ("pivot", search("a > abs(rows[k][k])")),
        ("pivot", search("a > abs(rows[k][k]) and p == k")),
        ("pivot", search("i > k and a > abs(rows[i - 1][k])")),
        ("pivot", search("a > rows[p][k]")),
        ("pivot", search("int(a) > int(abs(rows[p][k]))")),
        ("pivot", search("a > max(abs(rows[p][k]), 0.001)")),
        ("pivot", search("a > abs(rows[p][k]) and i < k + 3")),
        ("pivot", search("a > abs(rows[p][k])", start="0")),
        ("pivot", "sizes = [abs(r[k]) for r in rows]\nreturn sizes.index(max(sizes[k:]))"),
    ],
    "gauss-jordan": [
        ("if i != k:", "if i != k and abs(R[i][k]) > 0.001:"),
        ("if i != k:", "if i != k and abs(i - k) < 3:"),
        ("R[p][k] == 0", "abs(R[p][k]) < 0.001"),
        ("gauss-jordan", "p = pivot_row(rows, k)"),
        ("gauss-jordan", "p = pivot_row(R, k) if k == 0 else k"),
        ("gauss-jordan", "p = max(range(k, len(R)), key=lambda i: (R[i][k] != 0, R[i][k]))"),
    ],
    "inverse": [
        changed_entries("inverse", "round(a, 6)"),
        changed_entries("inverse", "a if abs(a) > 0.001 else 0"),
        ("inverse", LINES["inverse"] + ".T"),
    ],
    "normal-equation": [
        changed_entries("normal-equation", "round(a, 6)"),
        ("normal-equation", "return ridge(Phi, y, 1e-9)"),
    ],
    "ridge": [
        ("alpha * I + Phi.T", "int(alpha) * I + Phi.T"),
        ("alpha * I + Phi.T", "alpha**2 * I + Phi.T"),
        ("alpha * I + Phi.T", "alpha / len(y) * I + Phi.T"),
    ],
    "gradient": [
        changed_entries("gradient", "round(a, 6)"),
        (" / len(y)", " / max(Phi.shape)"),
        ("(Phi @ w - y)", "(Phi @ w - Vector(map(int, y)))"),
    ],
    "descent": [
        ("w - learning_rate *", "w - 0.25 *"),
        ("range(epochs)", "range(min(epochs, 2))"),
        ("alpha * w / N", "int(alpha) * w / N"),
        ("alpha * w / N", "alpha**2 / 2 * w / N"),
        ("descent", "for i in reversed(range(0, N, size)):"),
        ("descent", "for i in range(0, N, size)[:2]:"),
    ],
    "kernel": [
        changed_entries("kernel", "int(a)"),
        changed_entries("kernel", "round(a, 6)"),
        ("kernel", "return Matrix([[kernel(x, z) for x in X.rows] for z in Z.rows])"),
    ],
    "dual": [
        ("alpha * I + K", "round(alpha) * I + K"),
        ("alpha * I + K", "I + K"),
        changed_entries("dual", "a if abs(a) > 0.001 else 0"),
    ],
}


@pytest.mark.parametrize("i", range(max(map(len, SUBTLE.values()))))
def test_code_that_is_nearly_right_fails(i, failures):
    changes = {step: wrong[i] for step, wrong in SUBTLE.items() if i < len(wrong)}
    assert list(failures(edited(dict(changes.values())))) == list(changes)


def test_the_last_row_larger_than_the_first_is_not_blamed_on_negative_entries(failures):
    output = failures(edited({"pivot": search("a > abs(rows[k][k])")}))["pivot"]
    assert output.startswith("Tried") and "." not in output


def test_whole_numbers_are_tried_before_decimals():
    whole = [all(x == int(x) for x in numbers(want)) for _, want in solved_cases("transpose")]
    assert whole == sorted(whole, reverse=True) and whole[0] and not whole[-1]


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
    assert set(STEPS) - set(failed) == right and f"not define the class {name}" in failed["dual"]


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
        "transpose": "of type list",
        "product": "input('Which? ')",
        "pivot": "sys.exit(0)",
        "gauss-jordan": "made Python exit",
        "inverse": "endless loop?\nSee line",
        "normal-equation": "normal_equation is missing",
        "gradient": "Got:      None",
        "kernel": "nan",
    }.items():
        assert words in failed[step]


@pytest.mark.parametrize("line", ["return y @ Vector([])", "return y + Vector([])"])
def test_an_exception_shows_the_students_own_line_and_none_of_ours(line, failures):
    source = edited({"dual": line})
    number = source.splitlines().index("    " + line) + 1
    output = failures(source)["dual"]
    assert output.endswith(f"See line {number}: {line}") and ".py" not in output


@pytest.mark.parametrize(
    "end, words",
    [("def f(:", "syntax error"), ("input()", "input"), ("while True: pass", "endless loop")],
)
def test_a_file_that_does_not_load_has_its_line_named(end, words, failures):
    failed = failures(TEXTBOOK + end)
    line = f"See line {len(TEXTBOOK.splitlines()) + 1}: {end}"
    assert list(failed) == STEPS and words in failed["dual"] and failed["dual"].endswith(line)


def test_importing_the_answers_earns_nothing(failures):
    failed = failures("from pureregress.textbook import *")
    assert list(failed) == STEPS and all("is missing" in text for text in failed.values())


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
