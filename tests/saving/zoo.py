"""Fitted models of every kind, for the tests of saving and exporting."""

from decimal import Decimal
from fractions import Fraction

from pureregress import (
    KernelRidge,
    KernelRidgeCV,
    LinearRegression,
    MultiOutput,
    Ridge,
    RidgeCV,
    StreamingRegression,
    bases,
    kernels,
    solvers,
)
from tests.support import DATA

AWKWARD_NAMES = ["*/ x ??/\n#error \\", "'''\"\"\" coding: rot13\rexit()", "<b>&_%$ 温度"]


def every_kind_of_model():
    """Fitted models, by name, that between them use every basis, kernel, solver and number."""
    X = [dict(zip(AWKWARD_NAMES, row)) for row in DATA["X"]]
    y, s, centers = DATA["y"], DATA["s"], [-1, 0, 0.5]
    polynomial = bases.Polynomial(3, include_bias=True, center=[1, -0.5, 0], scale=2)
    models = {
        "linear": LinearRegression(),
        "no_features": LinearRegression(basis=bases.Polynomial(0)),
        "polynomial": Ridge(0.1, basis=polynomial, fit_intercept=False, solver=solvers.QR()),
        "fourier": Ridge(basis=bases.Fourier([0, 0.5, 1.3]), solver=solvers.Dual()),
        "sigmoid": Ridge(basis=bases.Sigmoid(centers, 0.01), solver=solvers.NormalEquation()),
        "heaviside": Ridge(basis=bases.Heaviside(centers), solver=solvers.Exact()),
        "gaussian": RidgeCV([0.1, 1], basis=bases.Gaussian(centers, 0.7)),
        "radial": Ridge(basis=bases.Gaussian([[0, 0, 0], [1, -1, 2]], 2)),
        "descent": LinearRegression(solver=solvers.GradientDescent(tol=1e-6)),
        "streaming": StreamingRegression(0.5, basis=bases.Polynomial(1, center=3)),
        "linear_kernel": KernelRidge(),
        "rbf_kernel": KernelRidgeCV([0.1, 1], kernel=kernels.RBF(0.3), fit_intercept=True),
        "polynomial_kernel": KernelRidge(kernel=kernels.Polynomial(3, 0.5, -2)),
        "tanh_kernel": KernelRidge(kernel=kernels.Tanh(0.1, 0.2)),
        "basis_kernel": KernelRidge(kernel=kernels.FromBasis(bases.Polynomial(5))),
    }
    for model in models.values():
        model.fit(X, y, s)
    whole = [[round(10 * v) for v in row] for row in DATA["X"]]
    models["fractions"] = Ridge(Fraction(1, 3)).fit(whole, range(25))
    models["decimals"] = Ridge(Decimal("0.5")).fit(whole, range(25))
    models["multi_output"] = MultiOutput(Ridge()).fit(X, {"y": y, "s": s})
    return models


def learned(model):
    """Every attribute that a model has learned, but the models inside it."""
    names = [name for name in dir(model) if name.endswith("_") and not name.startswith("_")]
    return {n: getattr(model, n) for n in names if hasattr(model, n) and n != "models_"}
