import re
from decimal import Decimal, localcontext
from fractions import Fraction
from random import Random

import pytest

from pureregress import (
    KernelRidge,
    LinearRegression,
    Matrix,
    PureRegressError,
    Ridge,
    RidgeCV,
    bases,
    kernels,
    teach,
)
from tests.support import assert_close, solve_exactly, true_weights


def replay(written, rows):
    """Do what a step's text says, as a student would."""
    text = written.translate(str.maketrans("₀₁₂₃₄₅₆₇₈₉−", "0123456789-", "() "))
    rows = [list(row) for row in rows]
    if "↔" in text:
        i, j = (int(k) - 1 for k in re.findall(r"\d+", text))
        rows[i], rows[j] = rows[j], rows[i]
        return rows
    target, formula = text.split("←")
    new = [0] * len(rows[0])
    for sign, times, k, over in re.findall(r"([-+]?)([\d/]*)R(\d+)(?:/(-?\d+))?", formula):
        factor = Fraction(sign + (times or "1")) / int(over or 1)
        new = [a + factor * b for a, b in zip(new, rows[int(k) - 1])]
    rows[int(target[1:]) - 1] = new
    return rows


@pytest.mark.parametrize("pivoting", ["hand", "partial"])
def test_replaying_the_operations_gives_each_matrix(pivoting):
    random = Random(0)
    for _ in range(30):
        n = random.randint(1, 4)
        A = [[random.randint(-3, 3) for _ in range(n)] for _ in range(n)]
        for e in (
            teach.explain_inverse(A, pivoting),
            teach.explain_solve(A, range(n), pivoting),
            teach.explain_rref(A[: max(n - 1, 1)], pivoting),
        ):
            matrix = e.start
            for step in e.steps:
                assert replay(str(step), matrix) == step.matrix.tolist()
                assert step.apply(matrix) == step.matrix and str(step) in str(e)
                matrix = step.matrix


def test_whole_numbers_are_worked_in_fractions():
    e = teach.explain_inverse(Matrix([[2.0, 1.0], [1.0, 3.0]]))
    assert e.result == Matrix.exact([["3/5", "-1/5"], ["-1/5", "2/5"]])
    assert r"\frac{3}{5}" in e.latex() and r"\frac{3}{5}" in e._repr_markdown_()


def test_three_digit_decimals_show_why_pivoting_matters():
    A, b = [[Decimal("0.0001"), 1], [1, 1]], [1, 2]
    with localcontext() as context:
        context.prec = 3
        assert teach.explain_solve(A, b, pivoting="none").result.tolist() == [0, 1]
        assert teach.explain_solve(A, b, pivoting="partial").result.tolist() == [1, 1]


def test_a_singular_matrix_ends_with_its_column_and_a_null_vector():
    e = teach.explain_inverse([[1, 2, 3], [4, 5, 6], [7, 8, 9]])
    assert e.result is None
    assert re.search(r"singular.*column 3.*\(1, −2, 1\)", str(e).splitlines()[-1])


@pytest.mark.parametrize(
    "A, b, ending",
    [
        ([[1, 1], [1, -1], [2, 0]], [3, 1, 4], "one solution is x = (2, 1)"),
        ([[1, 2], [2, 4]], [3, 6], "x = (3, 0) + t₁(−2, 1)"),
        ([[1, 2], [2, 4]], [3, 7], "Row 2 says 0 = 1"),
        ([[0.1, 0.2], [0.3, 0.6]], [0.7, 2.1], "infinitely many"),
    ],
)
def test_a_system_ends_with_what_it_has(A, b, ending):
    assert ending in str(teach.explain_solve(A, b)).splitlines()[-1]


def test_without_pivoting_a_zero_pivot_is_named():
    with pytest.raises(PureRegressError, match="zero"):
        teach.explain_inverse([[0, 1], [1, 0]], pivoting="none")


def test_a_matrix_too_large_to_read_is_refused():
    with pytest.raises(PureRegressError, match="MAX_WORKED_SIZE"):
        teach.explain_rref([[1] * 31])


def test_a_worked_fit_finds_the_true_weights_and_checks_them():
    x, y, s = [0, 1, 2, 4], [1, 0, 2, 5], [1, 2, 1, 3]
    model = Ridge(0.1, basis=bases.Polynomial(2))
    e = teach.explain_fit(model, x, y, s)
    assert e.result.tolist() == true_weights([[v, v * v] for v in x], y, s, Fraction(1, 10))
    left, right = re.findall(r"= (\([^()]*\))", str(e).splitlines()[-1])
    assert left == right and "ΦᵀSΦ + αI" in str(e) and not hasattr(model, "coef_")


def test_a_worked_kernel_fit_shows_k_and_a():
    e = teach.explain_fit(KernelRidge(kernel=kernels.Polynomial(2)), [1, 2], [1, 3])
    assert e.result.tolist() == solve_exactly([[5, 9], [9, 26]], [1, 3])
    assert "K =\n    [4   9]\n    [9  25]" in str(e)


def test_a_worked_fit_agrees_with_the_model():
    x, y = [0.5, 1, 2, 4], [1, 0, 2, 5]
    model = KernelRidge(kernel=kernels.RBF(), fit_intercept=True).fit(x, y)
    assert_close(teach.explain_fit(model, x, y).result, [*model.dual_coef_, model.intercept_])
    model = RidgeCV().fit(x, y)
    assert_close(teach.explain_fit(model, x, y).result, [model.intercept_, *model.coef_])


def test_labels_stay_text():
    e = teach.explain_fit(LinearRegression(), {"<b>&_%$": [0, 1, 2]}, [0, 1, 1])
    assert "<b>&_%$" in str(e)
    assert r"\textless{}b\textgreater{}\&\_\%\$" in e.latex() and e.latex().isascii()
    assert r"&lt;b&gt;&amp;\_%<span>\$</span>" in e.markdown()


def test_at_three_digits_only_a_singular_matrix_is_called_one():
    with localcontext() as context:
        context.prec = 3
        assert teach.explain_inverse([[Decimal(8), 5], [5, 3]]).result is not None
        A, b = [[Decimal(1), 1], [1, Decimal("1.01")]], [2, Decimal("2.01")]
        assert teach.explain_solve(A, b).result.tolist() == [1, 1]
        assert teach.explain_inverse([[Decimal(3), 7, 2], [5, 1, 9], [21, 17, 31]]).result is None


def test_a_worked_fit_owns_up_to_its_rounding():
    x, y = [2020.5 + i for i in range(6)], [1, 2, 3, 4, 7, 9]
    assert "Rounding caused that" in str(
        teach.explain_fit(Ridge(0, basis=bases.Polynomial(3)), x, y)
    )
    assert "are dependent" in str(teach.explain_fit(Ridge(0), [[1, 2], [2, 4], [3, 6]], y[:3]))


def test_a_greek_name_is_written_for_pdflatex():
    assert r"$\theta$" in teach.explain_fit(Ridge(), {"θ": [0, 1]}, [0, 1]).latex()


def test_eigenvalues_over_a_huge_common_denominator_are_refused_at_once():
    A = [[Fraction(1, 10**9 + 6 * i + j) for j in range(6)] for i in range(6)]
    with pytest.raises(PureRegressError, match="common denominator"):
        teach.explain_eigen(A)


@pytest.mark.parametrize("text, words", [("1 2; 3 x", "row 2, column 2"), ("1 2; 3", "row 2 has")])
def test_a_slip_in_typed_rows_is_counted_from_1(text, words):
    with pytest.raises(PureRegressError, match=words):
        teach.explain_det(text)


EXPLAINED = "det inverse rref lu cofactors subspaces gram_schmidt eigen solve projection"


@pytest.mark.parametrize("name", EXPLAINED.split())
def test_one_limit_refuses_long_work_before_it_begins(name, monkeypatch):
    monkeypatch.setattr("pureregress.teach.elimination.gauss_jordan", None)
    fractions = [[Fraction(1, 10**99 + 6 * i + j) for j in range(6)] for i in range(6)]
    ints = [[10**99 + i**j for j in range(20)] for i in range(20)]
    for A in fractions, ints, [[10**5000]]:
        b = [[1] * len(A)] if name in ("solve", "projection") else []
        with pytest.raises(PureRegressError, match="MAX_WORKED_DIGITS"):
            getattr(teach, f"explain_{name}")(A, *b)
