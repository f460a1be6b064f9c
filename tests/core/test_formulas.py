"""The four formulas on one small problem, beside numpy's answers.

A test that takes `library` holds both core/ and textbook.py.
"""

import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest

from pureregress import (
    KernelRidge,
    LinearRegression,
    Matrix,
    PureRegressError,
    Ridge,
    Vector,
    core,
    solvers,
    teach,
)
from tests.core.libraries import both_libraries
from tests.support import ROOT, assert_close, caught

Phi, y = Matrix([[1, 0], [1, 1], [1, 2], [1, 4]]), Vector([1, 3, 2, 6])
# np.linalg.solve(Phi.T @ Phi + 0.5 * np.eye(2), Phi.T @ y)
RIDGE = [0.8586387434554966, 1.1623036649214662]


def problem(library, kind=int):
    """Phi and y in this library's own classes, with Phi's entries of this kind."""
    return library.Matrix([[kind(v) for v in row] for row in Phi]), library.Vector(y)


@both_libraries
def test_the_normal_equation_is_least_squares(library):
    Phi, y = problem(library)
    want = [0.999999999999999, 1.1428571428571428]  # np.linalg.lstsq(Phi, y)[0]
    assert_close(library.normal_equation(Phi, y), want)


@both_libraries
def test_ridge_shrinks_the_weights(library):
    Phi, y = problem(library)
    assert_close(library.ridge(Phi, y, 0.5), RIDGE)


@both_libraries
def test_dual_and_primal_agree(library):
    Phi, y = problem(library)
    a = library.dual(Phi @ Phi.T, y, 0.5)
    # np.linalg.solve(Phi @ Phi.T + 0.5 * np.eye(4), y)
    assert_close(
        a, [0.2827225130890049, 1.9581151832460753, -2.366492146596861, 0.9842931937172783]
    )
    assert_close(Phi.T @ a, RIDGE)


@both_libraries
def test_descent_reaches_the_same_weights(library):
    Phi, y = problem(library)
    assert_close(library.gradient_descent(Phi, y, 0.5, learning_rate=0.2, epochs=500), RIDGE)
    w = library.gradient_descent(Phi, y, 0.5, learning_rate=0.005, epochs=1500, batch_size=2)
    assert_close(w, RIDGE, 0.01)


@pytest.mark.parametrize("kind", [Fraction, Decimal])
@both_libraries
def test_exact_numbers_keep_their_kind(library, kind):
    Phi, y = problem(library, kind)
    half = kind(1) / 2
    for w in (
        library.normal_equation(Phi, y),
        library.ridge(Phi, y, half),
        library.dual(Phi @ Phi.T, y, half),
        library.gradient_descent(Phi, y, learning_rate=half / 4, epochs=3, batch_size=3),
    ):
        assert set(map(type, w)) == {kind}


@both_libraries
def test_fractions_lose_nothing(library):
    Phi, y = problem(library, Fraction)
    # By hand: ΦᵀΦ = [[4, 7], [7, 21]] and Φᵀy = (12, 31).
    assert list(library.normal_equation(Phi, y)) == [1, Fraction(8, 7)]


@pytest.mark.parametrize("change", [{"y": y[1:]}, {"batch_size": 0}, {"epochs": -1}])
def test_descent_names_a_bad_argument(change):
    given = {"Phi": Phi, "y": y, "learning_rate": 0.1, "epochs": 1, "batch_size": 2}
    with pytest.raises(PureRegressError, match=next(iter(change))):
        core.gradient_descent(**{**given, **change})


def test_a_formula_does_not_answer_nonsense():
    with pytest.raises(PureRegressError, match="lower the learning_rate"):
        core.gradient_descent(Phi, y, learning_rate=10, epochs=1000)
    with pytest.raises(PureRegressError, match="y has 5"):
        core.ridge(Phi, [1] * 5, 1)


def traced(work):
    """The functions of core/ that some work calls, and the distinct lines of the package."""
    functions = set()

    def trace(frame, event, _):
        path = Path(frame.f_code.co_filename)
        if ROOT / "pureregress" not in path.parents:
            return None
        if path.parent.name == "core":
            functions.add(frame.f_code.co_name)
        return None

    with caught():
        work()  # Imports run only once, and do not count.
        before = sys.gettrace()
        sys.settrace(trace)
        try:
            work()
        finally:
            sys.settrace(before)
    return functions


@pytest.mark.parametrize(
    "model, formula",
    [
        (LinearRegression(solver=solvers.NormalEquation()), "gauss_jordan"),
        (Ridge(solver=solvers.NormalEquation()), "gauss_jordan"),
        (Ridge(solver=solvers.GradientDescent(0.1, epochs=2)), "descend"),
    ],
)
def test_the_estimators_run_the_loops_of_core(model, formula):
    assert formula in traced(lambda: model.fit(Phi[:, 1], y))


def test_worked_solutions_run_them_too():
    for model in (LinearRegression(), KernelRidge()):
        called = traced(lambda model=model: teach.explain_fit(model, Phi[:, 1], y))
        assert "gauss_jordan" in called


@pytest.mark.parametrize("batch_size", [None, 1])
def test_a_descent_that_diverges_is_refused(batch_size):
    with pytest.raises(PureRegressError, match="diverged"):
        core.gradient_descent([[1], [2]], [2, 4], learning_rate=3, epochs=9, batch_size=batch_size)
