"""The diabetes and noisy-sine experiments, against answers from numpy and from exact fractions."""

import pytest

from pureregress import (
    ConvergenceWarning,
    KernelRidge,
    LinearRegression,
    PureRegressError,
    Ridge,
    datasets,
    kernels,
    metrics,
    solvers,
    textbook,
)
from pureregress.cli.demo import SINE_BASES, diabetes
from tests.support import assert_close, fixture

DIABETES, SINE = fixture("diabetes"), fixture("sine")


def diabetes_figures(solver):
    X, X_test, y, y_test = datasets.diabetes_split()
    model = LinearRegression(solver=solver).fit(X, y)
    loss = metrics.half_mean_squared_error(y_test, model.predict(X_test))
    return [*model.coef_, model.intercept_, loss]


@pytest.mark.parametrize("solver", [solvers.Exact(), solvers.NormalEquation(), solvers.QR()])
def test_least_squares_on_diabetes(solver):
    want = DIABETES["least_squares"]
    figures = [*want["coef"], want["intercept"], want["test_half_mse"]]
    assert diabetes_figures(solver) == pytest.approx(figures, rel=1e-10)


def test_the_textbook_gives_the_same_figures_on_diabetes():
    X, X_test, y, y_test = datasets.diabetes_split()
    Phi, Phi_test = (textbook.Matrix([*row, 1] for row in rows) for rows in (X, X_test))
    w = textbook.normal_equation(Phi, textbook.Vector(y))
    loss = metrics.half_mean_squared_error(y_test, list(Phi_test @ w))
    want = DIABETES["least_squares"]
    figures = [*want["coef"], want["intercept"], want["test_half_mse"]]
    assert [*w, loss] == pytest.approx(figures, rel=1e-10)
    last_column = [line.split()[-1] for line in diabetes().splitlines()[2:15]]
    assert last_column == ["textbook.py", *(f"{figure:.4f}" for figure in figures)]


def test_mini_batch_descent_on_diabetes():
    want = DIABETES["gradient_descent"]
    with pytest.warns(ConvergenceWarning):
        figures = diabetes_figures(solvers.GradientDescent(**want["settings"]))
    for got, mean, sd in zip(figures, want["mean_of_20_seeds"], want["sd_of_20_seeds"]):
        assert abs(got - mean) < 5 * sd


@pytest.mark.parametrize("name", SINE_BASES)
@pytest.mark.parametrize(
    "solver, tolerance",
    [
        (solvers.Exact(), 1e-11),
        (solvers.NormalEquation(), 1e-8),
        (solvers.QR(), 1e-8),
        (solvers.Dual(), 1e-8),
        (solvers.GradientDescent(), 1e-4),
    ],
    ids=lambda value: type(value).__name__,
)
def test_six_bases_on_the_sine(name, solver, tolerance):
    model = Ridge(0.1, fit_intercept=False, basis=SINE_BASES[name], solver=solver)
    if name == "polynomial" and isinstance(solver, solvers.Dual):
        with pytest.raises(PureRegressError, match="cannot"):
            model.fit(*datasets.noisy_sine())
        return
    model.fit(*datasets.noisy_sine())
    assert_close(model.coef_, SINE["bases"][name]["weights"], tolerance)
    assert_close(model.predict(SINE["query_x"]), SINE["bases"][name]["predictions"], tolerance)


def test_the_rbf_kernel_on_the_sine():
    model = KernelRidge(0.1, kernel=kernels.RBF(0.5)).fit(*datasets.noisy_sine())
    assert_close(model.dual_coef_, SINE["rbf"]["dual_coef"], 1e-10)
    assert_close(model.predict(SINE["query_x"]), SINE["rbf"]["predictions"], 1e-10)
