"""Redraws every figure: run `python -m docs.draw_figures`."""

import warnings
from pathlib import Path

from pureregress import (
    ConvergenceWarning,
    KernelRidge,
    LinearRegression,
    Ridge,
    bases,
    datasets,
    kernels,
    plot,
    solvers,
)
from pureregress.cli.demo import sine_models
from pureregress.plot.figures import panels


def figures():
    x, y = datasets.noisy_sine()
    yield "six_bases", panels(sine_models(x, y), x, y)

    model = KernelRidge(0.1, kernel=kernels.RBF(0.5)).fit(x, y)
    yield "kernel", plot.fit(model, x, y, title="An RBF kernel, with gamma 0.5 and alpha 0.1")

    x, y = x[80:140:6], y[80:140:6]
    cubic, ninth = (bases.Polynomial(degree, center=2.7, scale=2.7) for degree in (3, 9))
    models = {
        "degree 3": LinearRegression(basis=cubic),
        "degree 9": LinearRegression(basis=ninth),
        "degree 9, alpha 0.01": Ridge(0.01, basis=ninth),
    }
    yield "overfitting", panels({name: model.fit(x, y) for name, model in models.items()}, x, y)

    X, y = datasets.diabetes()
    yield (
        "residuals",
        plot.residuals(LinearRegression().fit(X, y), X, y, title="Diabetes residuals"),
    )

    x, y = {"x": [0, 1, 2, 3]}, [2, 3, 3, 4]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # It stops early, to show its steps.
        model = LinearRegression(solver=solvers.GradientDescent(0.44, epochs=40)).fit(x, y)
    yield "descent", plot.descent(model, x, y)


if __name__ == "__main__":
    for name, figure in figures():
        figure.save(Path(__file__).with_name("figures") / f"{name}.svg")
