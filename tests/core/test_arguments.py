"""What the functions of core/ accept and refuse, and what arrays can be compared with."""

import operator
from decimal import Decimal
from fractions import Fraction

import pytest

from pureregress import Matrix, PureRegressError, Vector, core
from tests.support import assert_close


def descent(Phi, y, alpha):
    return core.gradient_descent(Phi, y, alpha, learning_rate=0.2, epochs=200)


@pytest.mark.parametrize("arrays", [False, True])
@pytest.mark.parametrize("y", [[2, 4], [[2], [4]]])
def test_the_formulas_take_lists_and_arrays(y, arrays):
    make = pytest.importorskip("numpy").array if arrays else list
    Phi, K, y = make([[1], [2]]), make([[1, 2], [2, 4]]), make(y)
    assert_close(core.normal_equation(Phi, y), [2])  # By hand: ΦᵀΦ = 5 and Φᵀy = 10.
    assert_close(core.ridge(Phi, y, 1), [10 / 6])
    assert_close(descent(Phi, y, 1), [10 / 6])
    assert_close(core.dual(K, y, 1), [1 / 3, 2 / 3])


@pytest.mark.parametrize("formula", [core.ridge, core.dual, descent])
@pytest.mark.parametrize(
    "rows, y, alpha, words",
    [
        ([[1, 0], [0, 1]], [1, 2], -0.5, "alpha is negative"),
        ([[1, 0], [0, 1]], [1, 2], "1", "alpha is text"),
        ([[1, 0], [0, 1]], [1, 2, 3], 1, "has 2 rows, but y has 3"),
        ([[1, 0], [0, 1]], [1, None], 1, "y at row 1 is missing"),
        ([[1, 0], [0]], [1, 2], 1, "ragged"),
    ],
)
def test_a_bad_argument_is_named(formula, rows, y, alpha, words):
    with pytest.raises(PureRegressError, match=words):
        formula(rows, y, alpha)


def test_the_dual_needs_a_square_matrix():
    with pytest.raises(PureRegressError, match=r"square.*\(2, 1\)"):
        core.dual([[1], [2]], [2, 4], 1)


@pytest.mark.parametrize("array", [Vector([0, 1]), Matrix([[0, 1]])])
@pytest.mark.parametrize("number", [0, 0.0, False, Fraction(0), Decimal(0)])
def test_comparing_with_a_number_is_refused(array, number):
    for left, right in [(array, number), (number, array)]:
        for name in ("eq", "ne", "lt", "le", "gt", "ge"):
            with pytest.raises(PureRegressError, match="each entry"):
                getattr(operator, name)(left, right)


def test_numpy_numbers_compare_with_each_entry():
    np = pytest.importorskip("numpy")
    v = Vector([0.0, 1.5, 2.0])
    for zero in (np.float64(0), np.float32(0), np.int64(0), np.zeros(3)):
        assert np.sum(v != zero) == np.sum(zero != v) == np.sum(v > zero) == 2


def test_whole_arrays_compare_and_hash_with_no_warning():
    v, w = Vector([1, 2]), Vector([1.0, 2.0])
    assert v == w and v != Vector([1, 3]) and v != "text"
    assert {v: "found"}[w] == "found" and v in [None, w] and v in Matrix([[0, 0], [1, 2]])
    assert 2 in v
