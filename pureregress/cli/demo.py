"""`pureregress demo`: least squares and descent on the diabetes data, and six bases on a sine."""

import math
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from .. import bases, datasets, kernels, metrics, solvers, textbook
from ..datasets.examples import DIABETES_COLUMNS
from ..errors import ConvergenceWarning
from ..models.base import Model
from ..models.kernel_ridge import KernelRidge
from ..models.linear import LinearRegression, Ridge
from ..progress import note
from ..text_output import aligned

ALPHA = 0.1
CENTERS = [-9 + k / 2 for k in range(36)]
SINE_BASES = {
    "identity": None,
    "linear": bases.Polynomial(1, include_bias=True),
    "fourier": bases.Fourier([k / 10 for k in range(10)]),
    "polynomial": bases.Polynomial(9, include_bias=True),
    "sigmoid": bases.Sigmoid(CENTERS),
    "heaviside": bases.Heaviside(CENTERS),
}
DRAWN = ("linear", "polynomial", "fourier", "gaussian", "sigmoid", "heaviside")
EXAMPLES = ["demo", "demo --out figures"]


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "--out", metavar="DIR", help="also draw the fitted curves, into this folder"
    )


def run(options: Namespace) -> None:
    """Print both experiments, and draw the second if asked."""
    if options.out:
        Path(options.out).mkdir(parents=True, exist_ok=True)
    print(diabetes(), end="\n\n", flush=True)
    x, y = datasets.noisy_sine()
    models = sine_models(x, y)
    print(sine(models, x, y))
    if options.out:
        from ..plot.regression_plots import panels

        path = Path(options.out) / "six_bases.svg"
        panels(drawn_models(models, x, y), x, y).save(path)
        note(f"wrote {path}")


def diabetes() -> str:
    """Least squares by the library and by textbook.py, and a descent that is stopped early."""
    X, X_test, y, y_test = datasets.diabetes_split()
    exact = LinearRegression().fit(X, y)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # The text below says so.
        descent = solvers.GradientDescent(learning_rate=0.5, batch_size=256, epochs=1000)
        stopped = LinearRegression(solver=descent).fit(X, y)
    # textbook.py has no intercept, so a last column of ones stands for it.
    Phi, Phi_test = (textbook.Matrix([*row, 1] for row in rows) for rows in (X, X_test))
    w = textbook.normal_equation(Phi, textbook.Vector(y))

    def figures(weights: Iterable[float], predictions: Iterable[float]) -> list[str]:
        loss = metrics.half_mean_squared_error(y_test, list(predictions))
        return [f"{value:.4f}" for value in [*weights, loss]]

    columns = [figures([*m.coef_, m.intercept_], m.predict(X_test)) for m in (exact, stopped)]
    names = [*DIABETES_COLUMNS, "intercept", "test half-MSE"]
    table = [
        ("", "least squares", "gradient descent", "textbook.py"),
        *zip(names, *columns, figures(w, Phi_test @ w)),
    ]
    return (
        f"Diabetes: {len(y)} patients to train on, {len(y_test)} to test on\n\n{aligned(table)}\n\n"
        "Descent (rate 0.5, batches of 256, 1,000 epochs) has not converged. It tests better\n"
        "only because stopping early acts as a penalty. The last column is least squares\n"
        "again, by the normal equation in textbook.py."
    )


def sine_models(x: list[float], y: list[float]) -> dict[str, Ridge]:
    """Ridge on each of the six bases."""
    return {
        name: Ridge(ALPHA, fit_intercept=False, basis=basis).fit(x, y)
        for name, basis in SINE_BASES.items()
    }


def drawn_models(models: dict[str, Ridge], x: list[float], y: list[float]) -> dict[str, Ridge]:
    """The six fits to draw. The identity basis gives a second line, so Gaussians replace it."""
    gaussian = Ridge(ALPHA, fit_intercept=False, basis=bases.Gaussian(CENTERS, 0.5)).fit(x, y)
    shown = {**models, "gaussian": gaussian}
    return {name: shown[name] for name in DRAWN}


def sine(models: dict[str, Ridge], x: list[float], y: list[float]) -> str:
    """How near each basis, and the RBF kernel, comes to the points and to the true curve."""

    def errors(model: Model) -> list[str]:
        fitted = model.predict(x)
        truth = list(map(math.sin, x))
        mse = metrics.mean_squared_error(y, fitted)
        rmse = metrics.root_mean_squared_error(truth, fitted)
        return [f"{mse:.4f}", f"{rmse:.4f}"]

    table = [["basis", "features", "training MSE", "RMSE against sin(x)"]]
    table += [[name, str(len(model.coef_)), *errors(model)] for name, model in models.items()]
    rbf = KernelRidge(ALPHA, kernel=kernels.RBF(0.5)).fit(x, y)
    table.append(["RBF kernel", "-", *errors(rbf)])
    return f"Noisy sine: {len(x)} points, ridge with alpha = {ALPHA}\n\n{aligned(table)}"
