"""Redraws every figure: run `python -m docs.draw_figures`."""

import warnings
from pathlib import Path

from pureregress import (
    ConvergenceWarning,
    KernelRidge,
    Lasso,
    LinearRegression,
    Ridge,
    bases,
    datasets,
    kernels,
    plot,
    posterior,
    solvers,
)
from pureregress.cli.demo import drawn_models, sine_models
from pureregress.datasets.examples import DIABETES_COLUMNS


def figures():
    x, y = datasets.noisy_sine()
    yield "six_bases", plot.panels(drawn_models(sine_models(x, y), x, y), x, y)

    model = KernelRidge(0.1, kernel=kernels.RBF(0.5)).fit(x, y)
    yield "kernel", plot.fit(model, x, y, title="An RBF kernel, with gamma 0.5 and alpha 0.1")

    x_test, y_test = ([v for i, v in enumerate(c[80:135]) if i % 6] for c in (x, y))
    x, y = x[80:140:6], y[80:140:6]
    cubic, ninth = (bases.Polynomial(degree, center=2.7, scale=2.7) for degree in (3, 9))
    models = {
        "degree 3": LinearRegression(basis=cubic),
        "degree 9": LinearRegression(basis=ninth),
        "degree 9, alpha 0.01": Ridge(0.01, basis=ninth),
    }
    models = {name: model.fit(x, y) for name, model in models.items()}
    yield "overfitting", plot.panels(models, x, y)
    yield "compare", plot.compare(models, x, y, title="Three polynomials through ten points")

    degrees = {
        degree: LinearRegression(basis=bases.Polynomial(degree, center=2.7, scale=2.7)).fit(x, y)
        for degree in range(1, 10)
    }
    yield "validation", plot.validation(degrees, x, y, x_test, y_test, xlabel="degree")

    model = KernelRidge(0.1, kernel=kernels.RBF(0.5)).fit(x, y)
    title = "A Gaussian process is less sure beyond its data"
    yield "band", plot.fit(model, x, y, posterior(model, x, y), xlim=(-3, 9), title=title)

    X, y = datasets.diabetes()
    yield (
        "residuals",
        plot.residuals(LinearRegression().fit(X, y), X, y, title="Diabetes residuals"),
    )

    named, alphas = dict(zip(DIABETES_COLUMNS, zip(*X))), [10 ** (k / 20) for k in range(-60, 11)]
    yield "lasso_path", plot.path(Lasso(), named, y, alphas, title="The lasso on the diabetes data")

    x, y = {"x": [0, 1, 2, 3]}, [2, 3, 3, 4]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # It stops early, to show its steps.
        model = LinearRegression(solver=solvers.GradientDescent(0.44, epochs=40)).fit(x, y)
        runs = {
            name: LinearRegression(
                solver=solvers.GradientDescent(rate, epochs=40, start=start, momentum=momentum)
            ).fit(x, y)
            for name, rate, start, momentum in [
                ("rate 0.1", 0.1, [0, -0.5], 0),
                ("rate 0.1, momentum 0.7", 0.1, [0, -0.5], 0.7),
                ("rate 0.42", 0.42, [4, 1], 0),
            ]
        }
    yield "descent", plot.descent(model, x, y)
    yield "momentum", plot.descent(runs, x, y)


if __name__ == "__main__":
    for name, figure in figures():
        figure.save(Path(__file__).with_name("figures") / f"{name}.svg")
