import itertools
import math
import warnings
from decimal import Decimal
from fractions import Fraction

import pytest

from pureregress import (
    KernelRidge,
    KernelRidgeCV,
    LinearRegression,
    Matrix,
    MultiOutput,
    NotFittedError,
    PureRegressError,
    RankWarning,
    Ridge,
    RidgeCV,
    StreamingRegression,
    bases,
    kernels,
    limits,
    solvers,
)
from tests.support import assert_close, weights_of

X, y = [[1, 2], [2, 1], [4, 4], [3, 7]], [1, 2, 1, 5]
every_model = pytest.mark.parametrize(
    "make", [LinearRegression, Ridge, KernelRidge, RidgeCV, KernelRidgeCV, StreamingRegression]
)


@every_model
@pytest.mark.parametrize(
    "data, words",
    [
        (([[1, 2], [3]], [1, 2]), "ragged rows in X: row 1"),
        (([[1, 2], 3], [1, 2]), "row 1 of X"),
        ((X, [1, 2]), "4 rows, but y has 2"),
        (([], []), "empty"),
        (([[], []], [1, 2]), "empty"),
        (([[1, 2], [3, math.nan]], [1, 2]), "row 1, column 1 is NaN"),
        (({"a": [1, math.inf]}, [1, 2]), "row 1, column 'a' is infinite"),
        (({"a": [1, 2], "b": [1]}, [1, 2]), "ragged columns"),
        (([{"a": 1}, {"b": 2}], [1, 2]), "row 1"),
        (([[1], ["2"]], [1, 2]), "row 1, column 0 is text"),
        (([1, 2j], [1, 2]), "complex"),
        ((X, [1, 2, None, 4]), "y at row 2 is missing"),
        ((X, X), "MultiOutput"),
        ((X, y, [1, -1, 1, 1]), "sample_weight at row 1 is negative"),
        ((X, y, [1, 1]), "sample_weight has 2"),
        ((X, y, [0] * 4), "zero"),
        (("1234", y), "sequence"),
    ],
)
def test_bad_data_is_named_and_leaves_the_model_whole(make, data, words):
    model = make().fit(X, y)
    before = model.predict(X)
    with pytest.raises(PureRegressError, match=words):
        model.fit(*data)
    assert model.predict(X) == before


@every_model
def test_predict_needs_a_fit_and_the_same_width(make):
    with pytest.raises(NotFittedError):
        make().predict(X)
    with pytest.raises(PureRegressError, match="3 features.*expecting 2"):
        make().fit(X, y).predict([[1, 2, 3]])


@every_model
def test_data_may_come_in_any_shape(make):
    want = make().fit([[1], [2], [4], [3]], y).predict([[5]])
    assert make().fit(iter([1, 2, 4, 3]), [[t] for t in y]).predict(range(5, 6)) == want
    assert make().fit({"a": (1, 2, 4, 3)}, iter(y)).predict([{"a": 5}]) == want


@every_model
def test_named_columns_are_matched_by_name(make):
    model = make().fit([{"a": a, "b": b} for a, b in X], y)
    assert model.predict({"note": ["text"], "b": [5], "a": [1]}) == model.predict([[1, 5]])
    with pytest.raises(PureRegressError, match=r"lacks the columns \['b'\]"):
        model.predict({"a": [1], "c": [5]})
    assert not hasattr(model.fit(X, y), "feature_names_in_")


@every_model
def test_a_row_of_weight_zero_counts_for_nothing(make):
    weighted = make().fit([*X, [9, 9]], [*y, 1e9], [1, 1, 1, 1, 0])
    assert_close(weighted.predict(X), make().fit(X, y).predict(X))


@pytest.mark.parametrize(
    "model, words",
    [
        (Ridge(-1), "alpha is negative"),
        (Ridge(math.nan), "alpha is NaN"),
        (KernelRidge("1"), "alpha is text"),
        (StreamingRegression(-1), "alpha is negative"),
        (RidgeCV([]), "alphas is empty"),
        (RidgeCV([0, 1]), "positive"),
        (Ridge(solver="qr"), "solver"),
        (Ridge(fit_intercept="False"), "fit_intercept"),
        (KernelRidge(kernel="rbf"), "kernel"),
        (MultiOutput(Ridge), "model"),
    ],
)
def test_a_bad_setting_is_named_at_fit(model, words):
    with pytest.raises(PureRegressError, match=words):
        model.fit(X, y)


def test_a_warning_made_an_error_leaves_the_model_whole():
    model = LinearRegression().fit([1, 2], [1, 3])
    with warnings.catch_warnings(), pytest.raises(RankWarning):
        warnings.simplefilter("error")
        model.fit([[1, 1], [2, 2]], [1, 2])
    assert weights_of(model) == [-1, 2]


def test_settings_changed_after_a_fit_do_not_reach_its_predictions():
    model = LinearRegression(basis=bases.Polynomial(2)).fit([1, 2, 3], [1, 4, 9])
    assert model.set_params(basis__center=5).predict([4])[0] == 16


def test_a_new_fit_clears_what_the_old_one_learned():
    model = LinearRegression(solver=solvers.GradientDescent()).fit(X, y)
    assert not hasattr(model.set_params(solver=None).fit(X, y), "history_")


def test_a_prediction_that_overflows_is_refused():
    with pytest.raises(PureRegressError, match="overflow"):
        LinearRegression().fit([0, 1], [0, 1e200]).predict([1e200])


@pytest.mark.parametrize(
    "model, rows, limit",
    [
        (Ridge(basis=bases.Polynomial(50)), [[1] * 30] * 2, "MAX_FEATURES"),
        (Ridge(basis=bases.Polynomial(10**12)), [1, 2], "MAX_FEATURES"),
        (Ridge(basis=bases.Polynomial(51)), [1, 2], "MAX_DEGREE"),
        (StreamingRegression(basis=bases.Polynomial(200)), [1, 2], "MAX_DEGREE"),
        (Ridge(basis=lambda x: [0] * 2001), [1, 2], "MAX_FEATURES"),
        (StreamingRegression(), [[1] * 2001], "MAX_FEATURES"),
        (KernelRidge(), range(5001), "MAX_KERNEL_ROWS"),
        (Ridge(solver=solvers.Dual()), range(5001), "MAX_KERNEL_ROWS"),
    ],
)
def test_work_past_a_limit_is_refused(model, rows, limit):
    with pytest.raises(PureRegressError, match=f"limits.{limit}"):
        model.fit(rows, range(len(rows)))


def test_a_limit_can_be_changed(monkeypatch):
    monkeypatch.setattr(limits, "MAX_FEATURES", 1)
    with pytest.raises(PureRegressError, match="limit of 1;"):
        Ridge().fit(X, y)


def test_multi_output_fits_each_column():
    Y = [[t, 2 * t + 1] for t in y]
    model, single = MultiOutput(Ridge()).fit(iter(X), Y, iter([1, 2, 1, 1])), Ridge()
    first = single.fit(X, y, [1, 2, 1, 1]).predict(X)
    assert_close(model.predict(X), [[p, 2 * p + 1] for p in first])
    assert model.score(X, Y) == pytest.approx(single.score(X, y))


def test_every_kind_of_number_mixes_with_every_other():
    kinds = [int, float, Fraction, Decimal]
    for a, b, c in itertools.product(kinds, repeat=3):
        rows = [[a(u), b(v)] for u, v in X]
        for make in (
            lambda p, q: Ridge(basis=bases.Polynomial(2, center=p(1), scale=q(2))),
            lambda p, q: Ridge(basis=bases.Heaviside([p(2), q(3)])),
            lambda p, q: Ridge(basis=bases.Gaussian([[p(2), q(3)]], q(2))),
            lambda p, q: KernelRidge(kernel=kernels.Polynomial(2, p(1), q(3))),
        ):
            got = make(c, a).fit(rows, y).predict([[c(2), 3]])
            assert_close([float(got[0])], make(int, int).fit(X, y).predict([[2, 3]]), 1e-10)


@pytest.mark.parametrize("text", ["1e999999999", "1e-999999999", "0e999999999"])
def test_a_decimal_with_a_huge_exponent_is_refused_at_once(text):
    huge = Decimal(text)
    for use in (
        lambda: Ridge().fit([1, huge], [1, 2]),
        lambda: Ridge(huge).fit([1, 2], [1, 2]),
        lambda: Matrix.exact([[huge]]),
    ):
        with pytest.raises(PureRegressError, match="MAX_DECIMAL_EXPONENT"):
            use()
