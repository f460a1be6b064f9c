"""The core against the fixtures, in Python that every runtime has. It needs no pytest."""

import json
import sys

from pureregress import (
    KernelRidge,
    KernelRidgeCV,
    Lasso,
    LinearRegression,
    Matrix,
    MultiOutput,
    PureRegressError,
    Ridge,
    RidgeCV,
    StreamingRegression,
    Vector,
    bases,
    kernels,
    linalg,
    metrics,
    solvers,
)

SINGLE = 1 + 2.0**-30 == 1
TOLERANCE = 1e-3 if SINGLE else 1e-10


def fixture(name):
    with open(sys.argv[1] + "/" + name + ".json") as file:
        return json.load(file)


def flat(values):
    if isinstance(values, (int, float)):
        return [values]
    return [x for value in values for x in flat(value)]


def check(what, got, want, tolerance=TOLERANCE):
    got, want = flat(got), flat(want)
    limit = tolerance * max(map(abs, want))
    assert len(got) == len(want) and all(abs(a - b) <= limit for a, b in zip(got, want)), (
        what,
        got,
    )


def refuses(words, act):
    try:
        act()
    except PureRegressError as error:
        assert words in str(error), str(error)
    else:
        raise AssertionError("nothing was refused: " + words)


def matrices(given, shapes):
    A, B, spd = Matrix(given["A"]), Matrix(given["B"]), Matrix(given["spd"])
    check("sum", A + 2.5 * A.T, given["sum"])
    check("product", A @ B, given["product"])
    check("inverse", A.inverse(), given["inverse"])
    check("solve", A.solve(Vector(given["v"])), given["solve"])
    check("det", A.det(), given["det"])
    check("cholesky", linalg.cholesky(spd), given["cholesky"])
    check("eigh", linalg.eigh(spd)[0], given["eigenvalues"])
    for name, case in shapes.items():
        M = Matrix(case["A"])
        P, L, U = linalg.lu(M)
        check(name, [P @ L @ U, linalg.qr(M)[1]], [case["A"], case["R"]])
        check(name, [linalg.svd(M)[1], M.rank()], [case["s"], case["rank"]])
        check(name, linalg.pinv(M), case["pinv"])
    assert str(Matrix([[1, 20.5], [300, 4]])[:, :]) == "[  1  20.5]\n[300     4]"
    refuses("column 2", Matrix([[3, 7, 2], [5, 1, 9], [21, 17, 31]]).inverse)


def linear_models(data):
    X, y = data["X"], data["y"]
    descents = [solvers.GradientDescent(*given) for given in ((), (0.2,), (None, 5))]
    for case in data["ridge"]:
        s, alpha, intercept = (
            data["s"] if case["weighted"] else None,
            case["alpha"],
            case["intercept"],
        )
        routes = [None, solvers.NormalEquation(), solvers.QR()] + descents
        for solver in routes + [solvers.Dual()] * bool(alpha):
            model = Ridge(alpha, fit_intercept=intercept, solver=solver).fit(X, y, s)
            check(solver, model.predict(data["X_new"]), case["predictions"])
        a, b = [StreamingRegression(alpha, fit_intercept=intercept) for _ in range(2)]
        a.partial_fit(X[9:], y[9:], s and s[9:]).partial_fit(X[:1], [99]).forget(X[:1], [99])
        stream = a.merge(b.partial_fit(X[:9], y[:9], s and s[:9]))
        assert stream.coef_ == Ridge(alpha, fit_intercept=intercept).fit(X, y, s).coef_
    check(
        "loo",
        RidgeCV(data["selection"]["alphas"]).fit(X, y).loo_errors_,
        data["selection"]["errors"],
    )
    check("multi", MultiOutput(Ridge(0)).fit([0, 1], [[0, 5], [2, 4]]).predict([2]), [4, 3])
    for name, want in data["metrics"].items():
        check(name, getattr(metrics, name)(y, [row[0] for row in X], data["s"]), want)
    check(
        "minimum norm", LinearRegression().fit([[1, 2], [2, 4], [3, 6]], [5, 10, 15]).coef_, [1, 2]
    )
    refuses("row 1, column 'a' is NaN", lambda: Ridge().fit({"a": [1, float("nan")]}, [1, 2]))
    refuses("not fitted", lambda: StreamingRegression().predict([1]))
    refuses("learning_rate", lambda: Ridge(solver=solvers.GradientDescent(50)).fit(X, y))
    refuses("MAX_FEATURES", lambda: Ridge(basis=bases.Polynomial(50)).fit(X, y))


def lasso():
    # The columns are orthogonal, so each slope of least squares, 3 and 0.5, shrinks by alpha.
    X = [[1766000000 + a, b, b] for a in (-1, 1) for b in (-1, 1)]
    assert Lasso(1).fit(X, [0, 1, 6, 7]).coef_.tolist() == [2, 0, 0]
    assert Lasso(0.25).fit(X, [0, 1, 6, 7]).coef_.tolist() == [2.75, 0.25, 0]
    model = Lasso(0.01, basis=bases.Polynomial(3)).fit([1, 2, 3, 4], [1, 3, 4, 9], [1, 2, 1, 3])
    check("lasso", [model.intercept_, model.coef_], [0.77, 0.67333333333, -0.145, 0.12166666667])


def kernel_models(data):
    made = {"linear": kernels.Linear, "rbf": kernels.RBF, "poly": kernels.Polynomial}
    for case in data["kernels"]:
        kernel = made.get(case["kernel"], kernels.Tanh)(**case["settings"])
        for model in (KernelRidge(0.7, kernel=kernel), KernelRidgeCV([0.7], kernel=kernel)):
            model.fit(data["X"], data["y"], data["s"] if case["weighted"] else None)
            check(kernel, model.predict(data["X_new"]), case["predictions"])
    check("from basis", kernels.FromBasis(lambda x: [x[0], x[0] ** 2])(2, 3), 42)
    check("cubic", bases.Polynomial(3, include_bias=True)(data["X"][0]), data["cubic"])
    check("gaussian", bases.Gaussian([0, 1, 1e30])(1), [0.6065306597126334, 1, 0])


def sine(want):
    with open(sys.argv[2]) as file:
        x, y = zip(*[map(float, line.split(",")) for line in file.read().split()[1:]])
    centers = [-9 + k / 2 for k in range(36)]
    for name, basis in {
        "fourier": bases.Fourier([k / 10 for k in range(10)]),
        "polynomial": bases.Polynomial(9, include_bias=True),
        "sigmoid": bases.Sigmoid(centers),
        "heaviside": bases.Heaviside(centers),
    }.items():
        model = Ridge(0.1, fit_intercept=False, basis=basis).fit(x, y)
        check(name, model.coef_, want["bases"][name]["weights"])


def calibrations():
    times = [1766000000 + 60 * i for i in range(40)]
    pressures = [101325 + 0.25 * i for i in range(40)]
    for x in (times, pressures):
        y = [0.5 * (value - x[0]) + 3 for value in x]
        stream = StreamingRegression()
        for value, target in zip(x, y):
            stream.partial_fit([value], [target])
        check("slope", [LinearRegression().fit(x, y).coef_, stream.coef_], [0.5, 0.5], 1e-6)
        centered = LinearRegression(basis=bases.Polynomial(1, center=x[0])).fit(x, y)
        check("prediction", centered.predict(x), y, 1e-6)


peers = fixture("peers")
matrices(peers["operations"], peers["factorisations"])
linear_models(peers["regression"])
kernel_models(peers["regression"])
lasso()
sine(fixture("sine"))
calibrations()
print("passed in", "float32" if SINGLE else "float64")
