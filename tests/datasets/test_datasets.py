import pytest

from pureregress import PureRegressError, datasets


def test_the_diabetes_split_holds_every_patient_once():
    X, X_test, y, y_test = datasets.diabetes_split()
    assert sorted(zip(X + X_test, y + y_test)) == sorted(zip(*datasets.diabetes()))


def test_a_split_is_seeded_and_keeps_rows_with_their_targets():
    X, y = [[i, -i] for i in range(100)], list(range(100))
    train, test, y_train, y_test = datasets.train_test_split(X, y, test_size=0.07, seed=1)
    assert (len(train), len(test)) == (93, 7)
    assert [row[0] for row in train + test] == y_train + y_test != y == sorted(y_train + y_test)
    assert datasets.train_test_split(X, y, train_size=93, seed=1)[1] == test
    assert datasets.train_test_split(X, y, train_size=93, seed=2)[1] != test


def test_named_columns_keep_their_names():
    assert datasets.train_test_split({"a": [1, 2]}, [3, 4], shuffle=False)[0] == [{"a": 1}]


@pytest.mark.parametrize("size", [0, 1.0, 4, -0.5])
def test_a_split_that_leaves_a_side_empty_is_refused(size):
    with pytest.raises(PureRegressError):
        datasets.train_test_split([1, 2, 3, 4], [1, 2, 3, 4], test_size=size)


def test_a_split_refuses_pandas_indexes_in_different_orders():
    pandas = pytest.importorskip("pandas")
    X, y = pandas.DataFrame({"a": [3, 1, 2, 5]}), pandas.Series([7, 3, 5, 11])
    with pytest.raises(PureRegressError, match="indexes of X and y disagree"):
        datasets.train_test_split(X.sort_values("a"), y)
