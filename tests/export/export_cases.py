"""Models to export: one of every kind, and those whose inputs are too large for a float32."""

from pureregress import KernelRidge, LinearRegression, Ridge, StreamingRegression, bases, kernels
from tests.saving.zoo import every_kind_of_model
from tests.support import DATA, caught

MODELS = every_kind_of_model()
SEVERAL = MODELS.pop("multi_output")
MODELS["tiny_numbers"] = KernelRidge(kernel=kernels.FromBasis(bases.Gaussian([0, 20]))).fit(
    DATA["X"], DATA["y"]
)
ROWS = [*DATA["X_new"], [0.0, 0.5, -1.0], [-3.0, 2.0, 40.0]]

T = 1_766_000_000  # A float32 holds a Unix time only to 128 seconds.
TIMES = [[T + 7 * i] for i in range(15)]
PAIRS = [[t, T + 500 + i * i % 11] for i, (t,) in enumerate(TIMES)]
LEVELS = [i * i % 17 + i / 2 for i in range(15)]
CENTERS = [T + 10, T + 45.5, T + 70]


def on_large_inputs():
    """Fitted models by name, each with rows to try."""
    polynomial = bases.Polynomial(3, center=T + 50.25, scale=30)
    on_times = {
        "no_basis": LinearRegression(),
        "stream": StreamingRegression(),
        "line": LinearRegression(basis=bases.Polynomial(1, center=T)),
        "cubic": LinearRegression(basis=polynomial),
        "sigmoid": Ridge(0.1, basis=bases.Sigmoid(CENTERS, 8)),
        "heaviside": Ridge(0.1, basis=bases.Heaviside(CENTERS)),
        "gaussian": Ridge(0.1, basis=bases.Gaussian(CENTERS, 20)),
        "fourier": Ridge(0.1, basis=bases.Fourier([1 / 50, 1 / 30])),
        "rbf": KernelRidge(0.1, kernel=kernels.RBF(0.01)),
        "basis_kernel": KernelRidge(0.1, kernel=kernels.FromBasis(polynomial)),
    }
    on_pairs = {
        "two_inputs": LinearRegression(),
        "radial": Ridge(0.1, basis=bases.Gaussian([[T + 9, T + 503], [T + 70, T + 507.5]], 20)),
        "rbf_pairs": KernelRidge(0.1, kernel=kernels.RBF(0.01)),
    }
    on_years = {
        "uncentred": LinearRegression(basis=bases.Polynomial(3)),
        "linear_kernel": KernelRidge(0.1, fit_intercept=True),
        "polynomial_kernel": KernelRidge(0.1, kernel=kernels.Polynomial(2, 1e-3)),
    }
    groups = [
        (on_times, TIMES, [[T + 10], [T + 60], [T + 70], [float(T)]]),
        (on_pairs, PAIRS, [[T + 10, T + 501], [T + 61, T + 509]]),
        (on_years, [[2000 + i] for i in range(15)], [[2003], [2010.5]]),
    ]
    with caught():
        return {
            name: (model.fit(X, LEVELS), rows)
            for models, X, rows in groups
            for name, model in models.items()
        }


LARGE = on_large_inputs()


def predictions(model, rows=ROWS):
    with caught():
        return [float(v) for v in model.predict(rows)]
