from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest

from pureregress import (
    LinearRegression,
    PrecisionWarning,
    PureRegressError,
    RankWarning,
    Ridge,
    SingularMatrixError,
    bases,
    solvers,
)
from pureregress.bases.basis import Basis
from pureregress.models.input_data import Data, read_table
from pureregress.solvers.accuracy_check import Audit
from pureregress.solvers.problem import Solution
from tests.support import DATA, assert_close, caught, hard_problem, true_weights, weights_of

SOLVERS = [
    solvers.Exact(),
    solvers.NormalEquation(),
    solvers.QR(),
    solvers.Dual(),
    solvers.GradientDescent(),
    solvers.GradientDescent(batch_size=4),
    solvers.GradientDescent(learning_rate=0.2),
]


@pytest.mark.parametrize("solver", SOLVERS, ids=repr)
@pytest.mark.parametrize("case", DATA["ridge"])
def test_every_solver_matches_scikit_learn(solver, case):
    model = Ridge(case["alpha"], fit_intercept=case["intercept"], solver=solver)
    data = DATA["X"], DATA["y"], DATA["s"] if case["weighted"] else None
    if isinstance(solver, solvers.Dual) and not case["alpha"]:
        with pytest.raises(PureRegressError, match="alpha"):
            model.fit(*data)
        return
    assert_close(weights_of(model.fit(*data)), [case["b"], *case["coef"]], 1e-10)
    assert_close(model.predict(DATA["X_new"]), case["predictions"], 1e-10)


@pytest.mark.parametrize("solver", [solvers.NormalEquation(), solvers.Dual()])
def test_the_formula_solvers_are_exact_in_fractions(solver):
    X, y, s = [[1, 2], [2, 1], [4, 4], [3, 7]], [Fraction(1, 3), 2, 1, 5], [1, 2, 3, 1]
    assert weights_of(Ridge(2, solver=solver).fit(X, y, s)) == true_weights(X, y, s, 2)


@pytest.mark.parametrize("solver", [solvers.NormalEquation(), solvers.Dual(), solvers.QR()])
def test_the_formula_solvers_run_on_decimals(solver):
    X, y = [[1, 2], [2, 1], [4, 4], [3, 7]], [Decimal("0.1"), 2, 1, 5]
    model = Ridge(2, solver=solver).fit(X, y)
    for got, want in zip(weights_of(model), true_weights(X, y, alpha=2)):
        assert isinstance(got, Decimal) and abs(Fraction(got) - want) < 1e-24


def test_lost_digits_are_reported():
    x = [101325 + 0.1 * i for i in range(20)]
    with pytest.warns(PrecisionWarning, match="Exact"):
        LinearRegression(solver=solvers.NormalEquation()).fit(x, [0.5 * v + 3 for v in x])


def test_a_wild_slope_is_reported_even_on_a_column_too_small_to_matter():
    X = [[a, b * 1e-100] for a, b, _ in DATA["X"]]
    problem = Data(read_table(X), DATA["y"], None).problem(Basis(), 1, True)
    b, w, _ = map(float, true_weights(X, DATA["y"], alpha=1))
    Audit(problem, "A solver").passed(Solution([w, 1e-17], b))
    with pytest.warns(PrecisionWarning):
        Audit(problem, "A solver").passed(Solution([w, 1e3], b))


@pytest.mark.parametrize("solver", SOLVERS[1:5], ids=repr)
def test_a_slope_that_is_as_good_as_zero_raises_no_alarm(solver):
    x = [0.1 * i - 1 for i in range(21)]
    for y in ([v * v for v in x], [0.7] * 21, [0] * 21):
        assert abs(Ridge(solver=solver).fit(x, y).coef_[0]) < 1e-12


def test_the_dual_takes_many_more_features_than_rows():
    random = Random(0)
    X, y = [[random.randint(-9, 9) for _ in range(12)] for _ in range(4)], [1, 2, 4, 3]
    want = list(map(float, true_weights(X, y, alpha=50)))
    assert_close(weights_of(Ridge(50, solver=solvers.Dual()).fit(X, y)), want)


@pytest.mark.parametrize(
    "solver",
    [*SOLVERS[:4], solvers.GradientDescent(epochs=300), solvers.GradientDescent(0.01, epochs=50)],
    ids=repr,
)
def test_no_solver_is_wrong_in_silence(solver):
    random, silent = Random(1), 0
    for _ in range(120):
        X, y = hard_problem(random, scale_digits=random.choice([0, 3, 30, 160]))
        alpha = random.choice([0, 10 ** random.uniform(-6, 2)])
        try:
            with caught() as warnings:
                model = Ridge(alpha, solver=solver).fit(X, y)
        except PureRegressError:
            continue
        if not warnings:
            silent += 1
            spreads = [0] + [Fraction(max(column) - min(column)) for column in zip(*X)]
            for got, want, spread in zip(
                weights_of(model), true_weights(X, y, alpha=alpha), spreads
            ):
                error = abs(Fraction(got) - want)
                assert error * 1000 <= abs(want) or error * (spread or 1) * 10**5 <= max(
                    map(abs, y)
                )
    assert silent >= 10 or solver.learning_rate


def test_the_dual_is_audited_where_its_own_estimate_sees_nothing():
    # a is right to every digit, but the intercept is what is left when large terms cancel.
    X, y = [[1e13 + v] for v in (0.25, 0.5, 1.5)], [0.125, 0.25, 1.0]
    y = [t - round(true_weights(X, y, alpha=0.1)[0]) for t in y]
    with pytest.warns(PrecisionWarning, match="Dual lost precision"):
        Ridge(0.1, solver=solvers.Dual()).fit(X, y)


def test_the_dual_finds_the_rank_without_a_penalty():
    with pytest.warns(RankWarning, match="one of many"):
        model = Ridge(0, fit_intercept=False, solver=solvers.Dual()).fit([[1.0, 2.0, 2.0]], [9])
    assert (model.rank_, model.coef_.tolist()) == (1, [1, 2, 2])


def test_a_wide_dual_is_audited_if_its_estimate_is_too_large():
    random = Random(0)
    X = [[random.gauss(0, 1) * (1e6 if j == 0 else 1) for j in range(9)] for _ in range(3)]
    with pytest.warns(PrecisionWarning, match="Dual lost precision"):
        Ridge(1, fit_intercept=False, solver=solvers.Dual()).fit(X, [1, 2, 4])


@pytest.mark.parametrize("T", [1.7e12, 1.7e15, 17 * 10**17])
@pytest.mark.parametrize("solver", [solvers.Dual(), solvers.NormalEquation()], ids=repr)
@pytest.mark.parametrize("basis", [None, bases.Polynomial(1, scale=3)], ids=repr)
def test_wide_data_far_from_zero_is_right_or_warns(basis, solver, T):
    X = [[T, 1, 0, 2, 1, 0, 1], [T + 1, 0, 1, 1, 3, 1, 0], [T + 3, 2, 2, 0, 1, 1, 1]]
    with caught() as found:
        model = Ridge(1, basis=basis, solver=solver).fit(X, [1, 2, 4])
    Phi = [[Fraction(v) / (3 if basis else 1) for v in row] for row in X]
    want = list(map(float, true_weights(Phi, [1, 2, 4], alpha=1)))
    assert weights_of(model) == pytest.approx(want, rel=1e-6) or (found and (basis or T > 2**53))


def test_qr_warns_of_lost_digits():
    x = [1e13 + i / 7 for i in range(20)]
    with pytest.warns(PrecisionWarning, match="QR lost precision"):
        LinearRegression(solver=solvers.QR()).fit(x, [i * i for i in range(20)])


def test_with_dependent_columns_the_audit_holds_the_fitted_values():
    problem = Data(read_table([[1, 2], [2, 4], [3, 6]]), [1, 2, 3], None).problem(Basis(), 0, True)
    Audit(problem, "A solver").passed(Solution([1.0, 0.0], 0.0))  # One of the many right answers.
    with pytest.warns(PrecisionWarning):
        Audit(problem, "A solver").passed(Solution([1.0, 0.1], 0.0))


@pytest.mark.parametrize(
    "model",
    [Ridge(alpha, solver=solvers.NormalEquation()) for alpha in (0, 1)]
    + [Ridge(basis=bases.Polynomial(5), solver=solvers.Dual())],
    ids=repr,
)
def test_ordinary_data_is_spared_the_audit(model, monkeypatch):
    monkeypatch.delattr(Audit, "__init__")
    X = [[v / 2 for v in row] for row in DATA["X"]]
    assert len(model.fit(X, DATA["y"], DATA["s"]).coef_) >= 3


def test_the_dual_notices_an_intercept_that_large_means_have_spoilt():
    random = Random(0)
    X = [[1e12 + random.gauss(0, 1) for _ in range(12)] for _ in range(3)]
    y = [3, -1, 2]
    y = [target - round(true_weights(X, y, alpha=1)[0]) for target in y]  # Now b is below 1.
    with pytest.warns(PrecisionWarning, match="Dual lost precision"):
        Ridge(solver=solvers.Dual()).fit(X, y)


def test_the_normal_equation_refuses_a_matrix_that_rounding_made_singular():
    x = [1e8 + 0.37 * i for i in range(6)]
    with pytest.raises(SingularMatrixError, match="singular to its precision"):
        LinearRegression(solver=solvers.NormalEquation()).fit(x, [1, 2, 4, 3, 5, 7])
