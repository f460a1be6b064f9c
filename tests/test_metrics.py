from fractions import Fraction

import pytest

from pureregress import PureRegressError, metrics
from tests.support import DATA


@pytest.mark.parametrize("name, want", DATA["metrics"].items())
def test_weighted_metrics_match_scikit_learn(name, want):
    predicted = [row[0] for row in DATA["X"]]
    assert getattr(metrics, name)(DATA["y"], predicted, DATA["s"]) == pytest.approx(want, rel=1e-13)


@pytest.mark.parametrize("scale", [2.0**-700, 2.0**700])
def test_squares_may_leave_the_range_of_floats(scale):
    y, predicted = [scale, 2 * scale, 3 * scale], [scale, 2 * scale, 4 * scale]
    assert metrics.r2_score(y, predicted) == 0.5
    assert metrics.root_mean_squared_error(y, predicted) / scale == pytest.approx(3**-0.5)


def test_fractions_give_a_fraction():
    assert metrics.mean_squared_error([Fraction(1, 3), 0], [0, 0]) == Fraction(1, 18)


def test_mismatched_lengths_are_refused():
    with pytest.raises(PureRegressError, match="2 rows, but predicted has 1"):
        metrics.mean_absolute_error([1, 2], [1])
