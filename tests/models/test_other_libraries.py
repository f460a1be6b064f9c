"""Predictions and inputs at home beside matplotlib, polars, scikit-learn and sympy."""

import collections
import sqlite3
from fractions import Fraction

import pytest

from pureregress import (
    KernelRidge,
    LinearRegression,
    Matrix,
    MultiOutput,
    PureRegressError,
    Ridge,
    Vector,
    teach,
)
from tests.support import DATA, assert_close

X, y = DATA["X"], DATA["y"]
peer = pytest.importorskip


def test_matplotlib_draws_a_prediction():
    axes, x = peer("matplotlib.figure").Figure().subplots(), [0, 1, 2]
    predicted = LinearRegression().fit(x, [1, 3, 5]).predict(x)
    for arguments in [(x, predicted), (predicted,)]:
        assert axes.plot(*arguments)[0].get_xydata().tolist() == [[0, 1], [1, 3], [2, 5]]
    assert axes.scatter(x, predicted).get_offsets()[2].tolist() == [2, 5]
    assert len(axes.plot(x, Matrix([[1, 2], [3, 4], [5, 6]]))) == 2


def test_frames_take_a_prediction_as_a_column():
    polars, pandas = peer("polars"), peer("pandas")
    predicted = LinearRegression().fit([0, 1], [1, 3]).predict([2, 3])
    assert polars.Series("p", predicted).to_list() == [5, 7]
    assert polars.DataFrame({"x": [2, 3], "p": predicted})["p"].to_list() == [5, 7]
    assert pandas.DataFrame({"x": [2, 3]}).assign(p=predicted)["p"].tolist() == [5, 7]


def test_only_the_zero_of_a_sum_is_added_to_a_vector():
    assert sum([Vector([1, 2]), Vector([3, 4])]) == Vector([4, 6])
    with pytest.raises(TypeError):
        1 + Vector([1, 2])


WRAPPERS = {
    "target": lambda m: peer("sklearn.compose").TransformedTargetRegressor(
        m, transformer=peer("sklearn.preprocessing").StandardScaler()
    ),
    "stacking": lambda m: peer("sklearn.ensemble").StackingRegressor([("m", m)], m),
    "bagging": lambda m: peer("sklearn.ensemble").BaggingRegressor(m, 3, random_state=0),
    "boosting": lambda m: peer("sklearn.ensemble").GradientBoostingRegressor(
        init=m, n_estimators=2, random_state=0
    ),
    "voting": lambda m: peer("sklearn.ensemble").VotingRegressor([("m", m)]),
    "ransac": lambda m: peer("sklearn.linear_model").RANSACRegressor(
        m, min_samples=10, random_state=0
    ),
}


@pytest.mark.parametrize("name", WRAPPERS)
def test_scikit_learn_wraps_our_ridge_as_it_does_its_own(name):
    theirs = WRAPPERS[name](peer("sklearn.linear_model").Ridge(2)).fit(X, y)
    ours = WRAPPERS[name](Ridge(2)).fit(X, y)
    assert_close(ours.predict(X), theirs.predict(X), 1e-5)  # Boosting hands theirs float32.
    assert ours.score(X, y) == pytest.approx(theirs.score(X, y))


def test_a_pipeline_scores_and_routes_weights_with_routing_on():
    make_pipeline = peer("sklearn.pipeline").make_pipeline
    theirs = peer("sklearn.linear_model").Ridge().fit(X, y, DATA["s"])
    with peer("sklearn").config_context(enable_metadata_routing=True):
        ours = make_pipeline(Ridge()).fit(X, y, sample_weight=DATA["s"])
        assert ours.score(X, y) == pytest.approx(theirs.score(X, y))


def test_several_targets_may_be_called_y():
    for name in "yY":
        given = {"X": [0, 1], name: [[0, 5], [2, 4]]}
        model = MultiOutput(LinearRegression()).fit(**given)
        assert (model.predict([2]).tolist(), model.score(**given)) == ([[4, 3]], 1)


def test_sympy_numbers_stay_exact():
    sympy = peer("sympy")
    A = sympy.Matrix([[1, sympy.Rational(1, 3)], [2, 5]])
    want = [[Fraction(int(v.p), int(v.q)) for v in row] for row in A.inv().tolist()]
    for got in (Matrix(A).inverse(), Matrix.exact(A).inverse(), teach.explain_inverse(A).result):
        assert got.tolist() == want
    assert teach.explain_solve(3 * A, sympy.Matrix([4, 21])).result.tolist() == [1, 1]
    assert Ridge(sympy.Rational(1, 2)).fit([-1, 1], [0, sympy.Integer(1)]).coef_[0] == Fraction(
        2, 5
    )
    assert Vector([sympy.Float(0.5)])[0] == 0.5
    with pytest.raises(PureRegressError, match="finite real number"):
        Matrix([[sympy.Symbol("x")]])


def database_rows():
    with sqlite3.connect(":memory:") as database:
        database.row_factory = sqlite3.Row
        rows = database.execute("select 10 as b, 1 as a").fetchall()
    database.close()
    return rows


def records():
    return peer("numpy").rec.fromrecords([(10, 1)], names="b,a")


NAMED_ROWS = {
    "named tuples": lambda: [collections.namedtuple("Row", "b a")(10, 1)],
    "database rows": database_rows,
    "mappings": lambda: [collections.ChainMap({"b": 10, "a": 1})],
    "a record array": records,
    "its records": lambda: list(records()),
    "series": lambda: (r for _, r in peer("pandas").DataFrame({"b": [10], "a": [1]}).iterrows()),
    "itertuples": lambda: peer("pandas").DataFrame({"b": [10], "a": [1]}).itertuples(),
}


@pytest.mark.parametrize("model", [LinearRegression(), KernelRidge(1e-7)], ids=repr)
@pytest.mark.parametrize("rows", NAMED_ROWS)
def test_rows_that_carry_names_are_matched_by_name(rows, model):
    model.fit({"a": [1, 0, 1], "b": [0, 1, 1]}, [2, 3, 5])
    assert model.predict(NAMED_ROWS[rows]())[0] == pytest.approx(2 * 1 + 3 * 10, rel=1e-5)


def test_rows_whose_names_say_nothing_are_matched_by_position():
    pandas = peer("pandas")
    frame = pandas.DataFrame({"floor area": [1, 0, 1], "b": [0, 1, 1]})
    model = LinearRegression().fit(frame, [2, 3, 5])
    assert model.predict(frame.itertuples(index=False)).tolist() == [2, 3, 5]
    assert model.predict([pandas.Series([1, 10])]).tolist() == [32]
    assert LinearRegression().fit(frame.itertuples(index=False), [2, 3, 5]).predict(frame)[2] == 5
    with pytest.raises(PureRegressError, match="lacks the columns"):
        model.predict(frame[["b", "floor area"]].itertuples(index=False))
