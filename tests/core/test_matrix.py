"""Vectors and matrices. A test that takes `library` holds both core/ and textbook.py."""

from decimal import Decimal
from fractions import Fraction

import pytest

from pureregress import Matrix, PureRegressError, Vector
from tests.core.libraries import both_libraries, rows_of
from tests.support import assert_close

A = Matrix([[2, 1, -1], [4, -3, 2], [1, 5, 7]])
B = Matrix([[1, 2], [0, -1], [3, 0.5]])
v = Vector([1, 2, 3])


@both_libraries
def test_a_product_takes_each_row_with_each_column(library):
    P, Q, x = library.Matrix(A), library.Matrix(B), library.Vector(v)
    assert rows_of(P @ Q) == [[-1, 2.5], [10, 12], [22, 0.5]]  # np.array(A) @ np.array(B)
    assert list(P @ x) == [1, 4, 32]  # np.array(A) @ np.array(v)
    assert x @ x == 14  # np.dot(v, v)


@both_libraries
def test_the_transpose_turns_columns_into_rows(library):
    transpose = library.Matrix(B).T
    assert (rows_of(transpose), transpose.shape) == ([[1, 0, 3], [2, -1, 0.5]], (2, 3))  # B.T


def test_a_vector_multiplies_from_the_left_and_has_a_norm():
    assert (v @ A).tolist() == [13, 10, 24]  # np.array(v) @ np.array(A)
    assert_close(v.norm(), 3.7416573867739413)  # np.linalg.norm(v)


@both_libraries
def test_sums_and_multiples_go_entry_by_entry(library):
    P, x, z = library.Matrix(A), library.Vector(v), library.Vector([4, 0, -2])
    want = [[3, 3, -0.5], [4.5, -4.5, 4.5], [0.5, 6, 10.5]]  # np.array(A) + 0.5 * np.array(A).T
    assert rows_of(P + 0.5 * P.T) == (A - A.transpose() / -2).tolist() == want
    assert (list(x + 2 * z), list(x - z / 4)) == ([9, 2, -1], [0, 2, 3.5])


def test_indexing_gives_entries_rows_columns_and_blocks():
    M = Matrix([[1, 2, 3], [4, 5, 6]])
    assert (M.shape, M[1, 2], M[-1, 0]) == ((2, 3), 6, 4)
    assert (M[0], M[:, 1], M[:, 1:]) == (
        Vector([1, 2, 3]),
        Vector([2, 5]),
        Matrix([[2, 3], [5, 6]]),
    )
    assert Matrix.from_columns([[1, 4], [2, 5], [3, 6]]) == M


def test_a_matrix_shares_nothing_changeable():
    rows = [[1, 2], [3, 4]]
    M = Matrix(rows)
    rows[0][0] = M.tolist()[1][1] = 9
    assert M.tolist() == [[1, 2], [3, 4]]
    with pytest.raises(TypeError):
        M[0, 0] = 5


@pytest.mark.parametrize("one", [Fraction(1), Decimal(1), 1.0])
def test_one_entry_sets_the_kind_of_all(one):
    inverse = Matrix([[one, 2], [3, 4]]).inverse()
    assert {type(entry) for row in inverse for entry in row} == {type(one)}
    assert_close([list(map(float, row)) for row in inverse], [[-2, 1], [1.5, -0.5]])


@pytest.mark.parametrize(
    "make, words",
    [
        (lambda: Matrix([[1, 2], [3]]), "ragged.*row 1"),
        (lambda: Matrix([]), "empty"),
        (lambda: Matrix([[1, float("nan")]]), "row 0, column 1 is NaN"),
        (lambda: Matrix([[1], ["2"]]), "row 1, column 0 is text"),
        (lambda: Matrix.exact([["1/0"]]), "not a number"),
        (lambda: Vector([1, float("inf")]), "entry 1 is infinite"),
        (lambda: B @ A, r"\(3, 2\) and \(3, 3\)"),
        (lambda: A + B, "shapes"),
        (lambda: A * A, "@"),
        (lambda: v + Vector([1]), "lengths 3 and 1"),
        (lambda: B.inverse(), "square"),
        (lambda: A.solve([1, 2]), "3 rows.*2"),
    ],
)
def test_a_mistake_is_named(make, words):
    with pytest.raises(PureRegressError, match=words):
        make()


def test_powers_and_the_trace():
    F = Matrix([[1, 1], [1, 0]])  # Its powers hold Fibonacci numbers.
    assert (F**10).tolist() == [[89, 55], [55, 34]] and (F**10).trace() == 123
    assert Matrix.identity(2) == F**0 and type((Matrix.exact(F) ** 0)[0, 0]) is Fraction
    assert (Matrix.exact(F) ** -3).tolist() == [[-1, 2], [2, -3]]
    for mistake in (lambda: B**2, B.trace, lambda: F**0.5):
        with pytest.raises(PureRegressError, match="square|whole"):
            mistake()
