"""The inputs pass every right answer, and fail every answer that is only nearly right."""

from functools import partial

import pytest

from pureregress.lab import marking
from pureregress.lab.answers import TOLERANCE, agrees, answer_key, numbers, solved_cases
from tests.lab.students import LINES, STEPS, edited, rewritten


def solved(step):
    return solved_cases(step, answer_key(step))


def test_the_inputs_have_many_shapes_and_need_swaps():
    assert all(len(list(solved(step))) >= 20 for step in STEPS)
    assert {(1, 2), (2, 1), (3, 3)} <= {case["A"].shape for case, _ in solved("transpose")}
    assert {0, 1e-20} <= {case["A"].rows[0][0] for case, _ in solved("inverse")}
    assert any(len(want) > 1 for _, want in solved("pivot"))


def search(test, start="k"):
    loop = f"for i in range(k, len(rows)):\n    a = abs(rows[i][k])\n    if {test}:\n        p = i"
    return f"p = {start}\n{loop}\nreturn p"


def changed_entries(step, change):
    """The step, with each entry `a` of its answer changed."""
    answer = LINES[step].removeprefix("return ").removeprefix("inverse = ")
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


DOT = "a * b for a, b in zip(self, other)"
PENALTY = "alpha * I + Phi.T"
REFUSE = 'raise ValueError("the matrix is singular: it has no inverse")'
STEP = "(gradient(Phi_batch, y_batch, w) + alpha * w / N)"
UPDATE = f"w = w - learning_rate * {STEP}"
EPOCH_END = "errors = Phi @ w - y"
MORE = {  # Cut-offs, limits on size, and special cases.
    "inner-product": [
        (DOT, DOT + " if abs(a * b) > 1e-15"),
        (DOT, "a * b for a, b in list(zip(self, other))[:20]"),
        ("inner-product", f"return round(sum({DOT}), 14)"),
        ("inner-product", f"return abs(sum({DOT}))"),
    ],
    "transpose": [
        changed_entries("transpose", "round(a, 12)"),
        ("transpose", "return Matrix(zip(*self.rows[:10]))"),
    ],
    "product": [
        ("[row @ column for", "[round(row @ column, 12) for"),
        ("[row @ other for", "[round(row @ other, 12) for"),
    ],
    "pivot": [
        ("pivot", search("a > abs(rows[p][k]) + 1e-12")),
        ("pivot", search("a > abs(rows[p][k]) * 1.001")),
        ("pivot", search("a > abs(rows[p][k]) and i < 8")),
        ("abs(rows[i][k])", "round(abs(rows[i][k]), 10)"),
    ],
    "gauss-jordan": [
        *[(REFUSE, other) for other in ("continue", "break", "pass", "return None", "return R")],
        (REFUSE, "raise Exception('singular')"),
        ("R[p][k] == 0", "R[p][k] == 0 and k == 0"),
        ("R[p][k] == 0", "R[p][k] == 0 and k == len(R) - 1"),
        ("R[p][k] == 0", "not any(R[p])"),
        ("R[p][k] == 0", "R[k][k] == 0"),
        *[("R[p][k] == 0", f"abs(R[p][k]) < {small}") for small in (1e-6, 1e-12, 1e-16)],
        ("if i != k:", "if i != k and abs(R[i][k]) > 1e-12:"),
        ("if i != k:", "if i != k and i < 5:"),
        ("gauss-jordan", "p = pivot_row(R, k) if k == 0 or R[k][k] == 0 else k"),
        ("return R\n", "return [Vector(round(a, 12) for a in row) for row in R]\n"),
    ],
    "inverse": [
        changed_entries("inverse", "round(a, 12)"),
        ("inverse", "assert n <= 4\n" + LINES["inverse"]),
        ("inverse", "assert max(map(abs, self.rows[0])) > 1e-12\n" + LINES["inverse"]),
    ],
    "normal-equation": [
        ("normal-equation", "return ridge(Phi, y, 1e-15)"),
        changed_entries("normal-equation", "a if abs(a) > 1e-12 else 0"),
    ],
    "ridge": [
        *[
            (PENALTY, f"{alpha} * I + Phi.T")
            for alpha in ("(alpha or 1)", "(alpha or 1e-6)", "max(alpha, 1e-12)", "min(alpha, 100)")
        ],
        (PENALTY, "(alpha + 1e-12) * I + Phi.T"),
        (PENALTY, "(alpha if alpha > 1e-8 else 0) * I + Phi.T"),
        ("ridge", "assert alpha > 0\n" + LINES["ridge"]),
        ("ridge", "I = Matrix([0 * I.rows[0], *I.rows[1:]])\n" + LINES["ridge"]),
    ],
    "gradient": [
        changed_entries("gradient", "max(-1e6, min(a, 1e6))"),
        changed_entries("gradient", "round(a, 12)"),
        (" / len(y)", " / min(len(y), 32)"),
        (" / len(y)", " / max(len(y) - 1, 1)"),
    ],
    "descent": [
        *[("range(epochs)", f"range(min(epochs, {most}))") for most in (22, 100, 1000)],
        ("range(epochs)", "range(epochs or 1)"),
        ("range(epochs)", "range(max(epochs, 2))"),
        ("N if batch_size is None", "min(N, 32) if batch_size is None"),
        ("size < 1 or", "not 1 <= size <= N or"),
        ("alpha * w / N", "(alpha or 1e-3) * w / N"),
        ("alpha * w / N", "min(alpha, 100) * w / N"),
        ("alpha * w / N", "(i == 0) * alpha * w / N"),
        ("w - learning_rate *", "w - min(learning_rate, 1) *"),
        ("w - learning_rate *", "w - max(learning_rate, 1e-9) *"),
        ("w - learning_rate *", "w - learning_rate / (1 + _ // 100) *"),
        (STEP, f"Vector(max(-1e6, min(g, 1e6)) for g in {STEP})"),
        (UPDATE, f"g = {STEP}\nif g @ g < 1e-24:\n    return w\nw = w - learning_rate * g"),
        (EPOCH_END, EPOCH_END + "\nif errors @ errors < 1e-12:\n    break"),
        ("Vector([zero] *", "Vector([1e-12] *"),
    ],
    "kernel": [
        ("kernel(x, z) for z", "(1 + x @ z) ** 2 for z"),
        ("kernel(x, z) for z", "abs(kernel(x, z)) for z"),
        ("kernel(x, z) for z", "kernel(x, z) + 1e-12 * (x == z) for z"),
        ("kernel(x, z) for z", "(1 if x == z else kernel(x, z)) for z"),
        ("for z in Z.rows]", "for z in (X if X.shape == Z.shape else Z).rows]"),
    ],
    "dual": [
        ("alpha * I + K", "(alpha or 1) * I + K"),
        ("alpha * I + K", "(alpha + 1e-12) * I + K"),
        ("alpha * I + K", "min(alpha, 100) * I + K"),
        ("alpha * I + K", "alpha * len(y) * I + K"),
    ],
}


@pytest.mark.parametrize("step", STEPS)
def test_code_that_is_nearly_right_fails(step, mark_here):
    for old, new in SUBTLE[step] + MORE[step]:
        mark = mark_here(step, edited({old: new}))
        assert mark.status == "wrong" and "NameError" not in mark.output, new


def test_the_last_row_larger_than_the_first_is_not_blamed_on_negative_entries(mark_here):
    output = mark_here("pivot", edited({"pivot": search("a > abs(rows[k][k])")})).output
    assert output.startswith("Tried") and "." not in output


def test_whole_numbers_are_tried_before_decimals():
    whole = [all(x == int(x) for x in numbers(want)) for _, want in solved("transpose")]
    assert all(whole[:48]) and not all(whole)


LOOPS = {  # As a beginner writes them, with no check that a docstring does not ask for.
    "inner-product": "s = 0.0\nfor i in range(len(self)):\n    s += self[i] * other[i]\nreturn s",
    "pivot": search("a >= abs(rows[p][k])"),
    "gauss-jordan": """R = [list(row) for row in rows]
for k in range(len(R)):
    p = pivot_row(R, k)
    R[k], R[p] = R[p], R[k]
    if R[k][k] == 0:
        raise ValueError
    for i in range(k + 1, len(R)):
        c = R[i][k] / R[k][k]
        R[i] = [a - c * b for a, b in zip(R[i], R[k])]
for k in reversed(range(len(R))):
    R[k] = [a * (1 / R[k][k]) for a in R[k]]
    for i in range(k):
        R[i] = [a - R[i][k] * b for a, b in zip(R[i], R[k])]
return tuple(map(Vector, R))""",
    "inverse": """n = len(self.rows)
rows = [Vector([*row, *e]) for row, e in zip(self.rows, Matrix.identity(n).rows)]
return Matrix([row[n:] for row in gauss_jordan(rows)])""",
    "normal-equation": "return (Phi.T @ Phi).inverse() @ Phi.T @ y",
    "ridge": "return Phi.T @ dual(Phi @ Phi.T, y, alpha)",
    "gradient": "return (1 / len(y)) * ((Phi.T @ Phi) @ w - Phi.T @ y)",
    "descent": """w = Vector([0.0] * Phi.shape[1])
size = batch_size or len(y)
for i in list(range(0, len(y), size)) * epochs:
    g = gradient(Matrix(Phi.rows[i : i + size]), Vector(y[i : i + size]), w)
    w = (1 - learning_rate * alpha / len(y)) * w - learning_rate * g
return w""",
    "dual": "return (K + alpha * Matrix.identity(len(y))).inverse().T @ y",
}


@pytest.mark.parametrize("step", LOOPS)
def test_other_right_formulas_pass_with_room_to_spare(step, mark_here, monkeypatch):
    monkeypatch.setattr(marking, "agrees", partial(agrees, tolerance=TOLERANCE / 100))
    assert mark_here(step, rewritten(LOOPS)).output == ""


def test_a_column_of_zeros_gives_a_row_from_k_down_or_is_refused(mark_here):
    def mark(start, end="return best"):
        loop = "for i in range(k, len(rows)):\n    if abs(rows[i][k]) > m:\n"
        loop += "        best, m = i, abs(rows[i][k])"
        return mark_here("pivot", edited({"pivot": f"best, m = {start}, 0\n{loop}\n{end}"}))

    assert all("all 0 from row k down" in mark(start).output for start in (0, -1, None))
    assert mark("k").status == "right"
    assert mark(0, "if m == 0:\n    raise ValueError\nreturn best").status == "right"
    assert mark(0, "return best if m else ValueError()").status == "wrong"
