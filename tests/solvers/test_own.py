"""A user's own solver: any f(Phi, y, alpha) that returns w."""

from decimal import Decimal
from fractions import Fraction

import pytest

from pureregress import PrecisionWarning, PureRegressError, Ridge, RidgeCV, bases, core, solvers
from tests.support import DATA, assert_close, true_weights, weights_of

X, y = DATA["X"], DATA["y"]


@pytest.mark.parametrize("case", DATA["ridge"])
def test_the_model_deals_with_the_intercept_and_the_weights(case):
    model = Ridge(case["alpha"], fit_intercept=case["intercept"], solver=core.ridge)
    model.fit(X, y, DATA["s"] if case["weighted"] else None)
    assert_close(weights_of(model), [case["b"], *case["coef"]], 1e-10)


def test_exact_numbers_stay_exact_where_they_can():
    rows, targets = [[1, 2], [2, 1], [4, 4], [3, 7]], [Fraction(1, 3), 2, 1, 5]
    for s in (None, [1, 4, 9, 1]):
        model = Ridge(2, solver=core.ridge).fit(rows, targets, s)
        assert weights_of(model) == true_weights(rows, targets, s, 2)
    want = list(map(float, true_weights(rows, targets, [1, 2, 3, 1], 2)))
    assert_close(weights_of(Ridge(2, solver=core.ridge).fit(rows, targets, [1, 2, 3, 1])), want)
    in_floats = Ridge(Decimal(2), solver=lambda *given: list(map(float, core.ridge(*given))))
    assert_close(in_floats.fit([-1, 0, 1], [0, 2, 4]).predict([1]), [3])


def test_it_serves_a_search_and_a_model_with_no_features():
    assert RidgeCV([1, 100], solver=core.ridge).fit([1, 2, 3], [2, 4, 6]).alpha_ == 1
    assert Ridge(basis=bases.Polynomial(0), solver=core.ridge).fit([1, 2], [1, 5]).intercept_ == 3


def test_a_solver_that_forgets_alpha_gets_a_warning():
    def forgetful(Phi, y, alpha):
        return core.normal_equation(Phi, y)

    with pytest.warns(PrecisionWarning, match="forgetful.*alpha"):
        Ridge(1, solver=forgetful).fit(X, y)


@pytest.mark.parametrize(
    "solver, words",
    [
        (lambda *_: [1, float("nan"), 1], "NaN"),
        (lambda *_: [1, 2], "2 weights.*3 columns"),
        (lambda *_: None, "must be a sequence"),
        (solvers.QR, r"solvers.QR\(\)"),
        ("cholesky", "must be a function"),
    ],
)
def test_a_bad_answer_is_refused_and_the_old_fit_kept(solver, words):
    model = Ridge().fit(X, y)
    before = model.coef_
    with pytest.raises(PureRegressError, match=words):
        model.set_params(solver=solver).fit(X, y)
    assert model.coef_ == before
