"""Correct digits on NIST's linear least-squares sets: ours beside the peers'.

Run `python -m tests.benchmarks.accuracy` with the `peers` extra installed and the NIST data in
../shared/data. Each figure is the worst coefficient's. * marks a warning.
"""

from importlib.metadata import version

import numpy as np
import statsmodels.api as sm
from sklearn import linear_model

import pureregress as pr
from tests.support import NIST, caught, digits, nist, weights_of


def ours(solver):
    def fit(X, y, degree, intercept):
        basis = pr.bases.Polynomial(degree)
        model = pr.LinearRegression(basis=basis, fit_intercept=intercept, solver=solver)
        return weights_of(model.fit(X, y))[not intercept :]

    return fit


def powers(X, degree, ones):
    return np.hstack(
        [np.ones((len(X), 1))] * ones + [np.array(X) ** k for k in range(1, degree + 1)]
    )


def with_sklearn(X, y, degree, intercept):
    model = linear_model.LinearRegression(fit_intercept=intercept).fit(powers(X, degree, 0), y)
    return weights_of(model)[not intercept :]


def with_textbook(X, y, degree, intercept):
    Phi = pr.textbook.Matrix(powers(X, degree, intercept).tolist())
    return pr.textbook.normal_equation(Phi, pr.textbook.Vector(y))


ENTRANTS = {"Exact": ours(pr.solvers.Exact()), "textbook.py": with_textbook}
ENTRANTS |= {name: ours(getattr(pr.solvers, name)()) for name in ("QR", "NormalEquation")}
ENTRANTS |= {
    "GradientDescent": ours(pr.solvers.GradientDescent()),
    "Dual": ours(pr.solvers.Dual()),
    "numpy": lambda X, y, degree, ones: np.linalg.lstsq(powers(X, degree, ones), y, rcond=None)[0],
    "scikit-learn": with_sklearn,
    "statsmodels": lambda X, y, degree, ones: sm.OLS(y, powers(X, degree, ones)).fit().params,
}


def cell(fit, X, y, certified):
    try:
        with caught() as warnings:
            found = fit(X, y, certified["degree"] or 1, certified["intercept"])
    except ValueError:  # Ours, and that of textbook.py.
        return "refuses"
    worst = min(map(digits, map(float, found), certified["coefficients"]))
    return f"{worst:.1f}" + "*" * bool(warnings)


if __name__ == "__main__":
    print(", ".join(f"{n} {version(n)}" for n in ("numpy", "scikit-learn", "statsmodels")), "\n")
    print("| set |", " | ".join(ENTRANTS), "|\n|" + "---|" * (len(ENTRANTS) + 1))
    for name in NIST:
        print(f"| {name} |", " | ".join(cell(fit, *nist(name)) for fit in ENTRANTS.values()), "|")
