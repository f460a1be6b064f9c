import pickle
from random import Random

import pytest

from pureregress import (
    LinearRegression,
    NotFittedError,
    PureRegressError,
    RankWarning,
    Ridge,
    StreamingRegression,
    bases,
)
from tests.support import DATA, caught, hard_problem, weights_of

X, y = DATA["X"], DATA["y"]


def test_any_chunks_in_any_order_give_the_batch_fit_to_the_bit():
    random = Random(0)
    for _ in range(40):
        rows, targets = hard_problem(random, scale_digits=5)
        s = [random.choice([0.3, 1, 2.5]) for _ in rows]
        alpha, basis = random.choice([0, 0.5]), random.choice([None, bases.Polynomial(2)])
        with caught():
            want = weights_of(Ridge(alpha, basis=basis).fit(rows, targets, s))
            left = list(zip(rows, targets, s))
            random.shuffle(left)
            shards = [StreamingRegression(alpha, basis=basis) for _ in range(3)]
            while left:
                count = random.randint(1, 5)
                chunk, left = left[:count], left[count:]
                random.choice(shards).partial_fit(*zip(*chunk))
            a, b, c = (pickle.loads(pickle.dumps(shard)) for shard in shards)
            assert weights_of(a.merge(b).merge(c)) == pytest.approx(want, rel=0, abs=0)


def test_a_sliding_window_does_not_drift():
    random = Random(1)
    rows = [[1.7e9 + i + random.random(), random.gauss(0, 1)] for i in range(3000)]
    targets = [0.01 * i + row[1] + random.gauss(0, 1) for i, row in enumerate(rows)]
    window = StreamingRegression().fit(rows[:50], targets[:50])
    for i in range(50, 3000):
        window.partial_fit([rows[i]], [targets[i]]).forget([rows[i - 50]], [targets[i - 50]])
        if i % 59 == 49:
            batch = LinearRegression().fit(rows[i - 49 : i + 1], targets[i - 49 : i + 1])
            assert weights_of(window) == weights_of(batch)
    assert window.n_samples_seen_ == 50


def test_memory_does_not_grow_with_the_rows():
    model = StreamingRegression().fit(X, y)
    size = len(pickle.dumps(model))
    for _ in range(200):
        model.partial_fit(X, y)
    assert len(pickle.dumps(model)) < size + 100


def test_it_solves_only_when_asked():
    model = StreamingRegression().partial_fit([1], [3])
    with pytest.warns(RankWarning):
        assert model.coef_[0] == 0
    assert weights_of(model.partial_fit([2], [5])) == [1, 2]
    assert weights_of(model.set_params(alpha=0.5)) == [2.5, 1]


@pytest.mark.parametrize(
    "act, words",
    [
        (lambda m: m.partial_fit([X[0], [1, 2, float("nan")]], [1, 2]), "NaN"),
        (lambda m: m.partial_fit([[1, 2]], [1]), "2 features"),
        (lambda m: m.forget(X + X, y + y), "holds only 25"),
        (lambda m: m.forget([[100, 0, 0]], [0]), "were added"),
        (lambda m: m.forget(X, [0] * 25), "were added"),
        (lambda m: m.merge(StreamingRegression(1)), "alpha"),
        (lambda m: m.merge(StreamingRegression(basis=bases.Polynomial(2))), "basis"),
        (lambda m: m.merge(StreamingRegression().fit([1], [1])), "columns"),
        (lambda m: m.merge(Ridge()), "only a StreamingRegression"),
        (lambda m: m.set_params(basis=bases.Polynomial(1, center=1)).partial_fit(X, y), "basis"),
    ],
)
def test_what_is_refused_changes_nothing(act, words):
    model = StreamingRegression().fit(X, y)
    with pytest.raises(PureRegressError, match=words):
        act(model)
    assert weights_of(model) == weights_of(LinearRegression().fit(X, y))


def test_merging_changes_neither_model():
    a, b = StreamingRegression().fit(X[:9], y[:9]), StreamingRegression().fit(X[9:], y[9:])
    a.merge(b).partial_fit(X, y)
    a.merge(StreamingRegression()).partial_fit(X, y)
    assert (a.n_samples_seen_, b.n_samples_seen_) == (9, 16)


def test_forgetting_every_row_leaves_it_unfitted():
    model = StreamingRegression().fit(X, y).forget(X, y)
    with pytest.raises(NotFittedError):
        model.predict(X)
    assert not hasattr(model, "coef_")
