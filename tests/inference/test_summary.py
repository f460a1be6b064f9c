import math
from fractions import Fraction

import pytest

from pureregress import (
    KernelRidge,
    LinearRegression,
    PureRegressError,
    PureRegressWarning,
    RankWarning,
    Ridge,
    RidgeCV,
    StreamingRegression,
    bases,
    solvers,
    summarize,
)
from pureregress.inference.distributions import f_tail, t_tails
from tests.support import DATA, NIST, PEERS, assert_close, caught, digits, flat, nist, true_weights

X, y = DATA["X"], DATA["y"]


def fitted(X, y, s=None, **settings):
    return summarize(LinearRegression(**settings).fit(X, y, s), X, y, s)


@pytest.mark.parametrize("case", DATA["summaries"])
def test_the_table_matches_statsmodels(case):
    s = fitted(X, y, DATA["s"] if case["weighted"] else None, fit_intercept=case["intercept"])
    intervals = {
        "conf_int": s.conf_int(0.9),
        "mean_interval": s.mean_interval(DATA["X_new"], 0.9),
        "prediction_interval": s.prediction_interval(DATA["X_new"], level=0.9),
    }
    for name in set(case) - {"weighted", "intercept"}:
        got = intervals.get(name) or getattr(s, name)
        assert flat(got) == pytest.approx(flat(case[name]), rel=1e-9, abs=0), name
    assert ("uncentred" in str(s)) != case["intercept"]


@pytest.mark.parametrize("name", NIST)
def test_nist_statistics(name):
    rows, targets, want = nist(name)
    with caught():
        basis = bases.Polynomial(want["degree"] or 1)
        s = fitted(rows, targets, basis=basis, fit_intercept=want["intercept"])
    certified = [*want["standard_errors"], want["residual_sd"], want["r_squared"]]
    assert min(map(digits, [*s.stderr, s.residual_sd, s.r_squared], certified)) >= 13


@pytest.mark.parametrize("above, below, f, want", PEERS["tails"])
def test_tails_match_mpmath(above, below, f, want):
    assert f_tail(f, above, below) == pytest.approx(want, rel=1e-9, abs=0)
    if above == 1:
        assert t_tails(math.sqrt(f), below) == pytest.approx(want, rel=1e-9, abs=0)


def test_a_t_whose_square_overflows_has_its_tail():
    assert t_tails(1e299, 1) == pytest.approx(2 / math.pi * 1e-299, rel=1e-11, abs=0)


@pytest.mark.parametrize("x_scale, y_scale", [(2.0**600, 2.0**700), (2.0**-600, 2.0**-700)])
def test_units_change_no_test(x_scale, y_scale):
    rows = [[v * x_scale for v in row] for row in X]
    s, plain = fitted(rows, [t * y_scale for t in y]), fitted(X, y)
    assert (s.t, s.r_squared, s.f_pvalue) == (plain.t, plain.r_squared, plain.f_pvalue)
    low = s.prediction_interval(rows[:1])[0][0]
    assert low / y_scale == plain.prediction_interval(X[:1])[0][0]


def test_no_residual_degrees_of_freedom_leaves_nans():
    with pytest.warns(PureRegressWarning, match="degrees of freedom"):
        s = fitted([1, 2], [3, 5])
    undefined = [*s.stderr, *s.pvalues, s.residual_sd, s.adjusted_r_squared, s.f_statistic]
    assert all(map(math.isnan, undefined + flat(s.conf_int() + s.prediction_interval([3]))))
    assert "nan" in str(s)


def test_a_constant_target_leaves_nans():
    with pytest.warns(PureRegressWarning, match="constant"):
        s = fitted([1, 2, 4], [0.7] * 3)
    assert all(map(math.isnan, [s.r_squared, s.adjusted_r_squared, s.f_statistic, *s.pvalues]))


def test_residuals_that_are_only_rounding_give_no_p_values():
    with pytest.warns(PureRegressWarning, match="perfect fit"):
        s = fitted(X, [0.1 * row[0] + 0.3 for row in X])
    assert all(map(math.isnan, s.pvalues))


def test_only_undetermined_terms_lose_their_standard_errors():
    with pytest.warns(RankWarning):
        s = fitted([[*row, 2 * row[0]] for row in X], y)
    full = fitted(X, y)
    assert [math.isnan(e) for e in s.stderr] == [False, True, False, False, True]
    assert (s.stderr[2], s.df_residual) == (full.stderr[2], full.df_residual)
    assert s.mean_interval([[1, 2, 3, 2]]) == full.mean_interval([[1, 2, 3]])
    with pytest.warns(RankWarning, match="intervals"):
        assert math.isnan(s.mean_interval([[1, 2, 3, 4]])[0][0])


@pytest.mark.parametrize("solver", [None, solvers.QR()])
def test_other_rows_than_the_training_rows_are_refused(solver):
    model = LinearRegression(solver=solver).fit(X, y)
    for given in [(X, y, DATA["s"]), (X, y[::-1]), (X * 2, y * 2), (X, [t + 0.01 for t in y])]:
        with pytest.raises(PureRegressError, match="not the fit of these rows"):
            summarize(model, *given)


def test_a_solver_that_stopped_short_gets_the_table_of_the_best_fit_and_a_warning():
    with caught():
        model = LinearRegression(solver=solvers.GradientDescent(0.01, epochs=2)).fit(X, y)
    with pytest.warns(PureRegressWarning, match="miss the best fit"):
        assert_close(summarize(model, X, y).coef, true_weights(X, y))


def test_a_stream_needs_no_rows():
    assert summarize(StreamingRegression().fit(X, y)).stderr == fitted(X, y).stderr


def test_fractions_keep_their_coefficients():
    assert fitted([0, 1, 2], [Fraction(0), 1, 1]).coef.tolist() == [Fraction(1, 6), Fraction(1, 2)]


@pytest.mark.parametrize(
    "model, words", [(Ridge(), "penalised"), (RidgeCV(), "penalised"), (KernelRidge(), "kernel")]
)
def test_a_model_with_no_table_says_why(model, words):
    with pytest.raises(PureRegressError, match=words):
        summarize(model.fit(X, y), X, y)


def test_an_interval_past_the_range_of_floats_is_refused():
    with pytest.raises(PureRegressError, match="overflow"):
        fitted([1, 2, 3], [9, 18, 29]).mean_interval([1e308])


def test_a_level_given_in_percent_is_refused():
    with pytest.raises(PureRegressError, match="0.95"):
        fitted(X, y).conf_int(95)


def test_names_stay_text():
    s = fitted(
        {
            "<b>&_%$": [1, 2, 4],
        },
        [1, 3, 4],
    )
    assert "<b>&_%$" in str(s)
    assert "<b>" not in s._repr_html_() and "&lt;b&gt;&amp;_%<span>$</span>" in s._repr_html_()


def test_a_new_reading_has_a_weight_of_its_own():
    x, new = range(1, 9), [2, 15, 6]
    s = fitted(x, [7.1, 12.4, 15.2, 24.0, 24.9, 35.3, 33.0, 46.1], [1 / v**2 for v in x])
    # From statsmodels' WLS: get_prediction(new, weights=...).conf_int(obs=True, alpha=0.1)
    want = [
        [9.83291510466, 14.32703422527],
        [59.92511322124, 94.77943399022],
        [25.40222389481, 38.92529401405],
    ]
    got = s.prediction_interval(new, 0.9, sample_weight=[1 / v**2 for v in new])
    assert flat(got) == pytest.approx(flat(want), rel=1e-9)
    assert s.prediction_interval([2], 0.9, sample_weight=0.25) == got[:1]
    for weights, words in [([1, 1], "X has 3 rows"), ([1, 0, 1], "row 1 must be positive")]:
        with pytest.raises(PureRegressError, match=words):
            s.prediction_interval(new, sample_weight=weights)


def test_a_far_tail_that_is_all_of_the_residual_is_kept():
    rows, targets = [1.0, 0.0, 0.0], [1.0, 1e-70, -1e-70]
    with caught():
        assert fitted(rows, targets, fit_intercept=False).residual_sd == pytest.approx(
            1e-70, abs=0, rel=1e-15
        )


def test_a_fitted_value_that_is_zero_is_exactly_zero():
    with caught():
        assert fitted([1, 4, 7], [0, 1, 2]).mean_interval([1]) == [(0, 0)]
