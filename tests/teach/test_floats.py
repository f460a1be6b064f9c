"""The expected values are sympy's, for the fractions that the floats stand for."""

import math
import warnings
from fractions import Fraction
from random import Random

import pytest

from pureregress import Matrix, teach
from pureregress.errors import PrecisionWarning
from tests.support import assert_close

B = Matrix([[0.96, 0.03], [0.04, 0.97]]) - Matrix.identity(2)


@pytest.mark.parametrize(
    "explain",
    [
        teach.explain_subspaces,
        teach.explain_eigen,
        teach.explain_lu,
        teach.explain_det,
        teach.explain_cofactors,
        teach.explain_gram_schmidt,
        lambda A: teach.explain_projection(A, [1, 2]),
    ],
)
def test_rounded_floats_are_read_as_simple_fractions_and_it_is_said(explain):
    exact = str(explain("-1/25 3/100; 1/25 -3/100"))
    note, _, rest = str(explain(B)).partition("\n\n")
    assert rest == exact and "−0.040000000000000036 ≈ −1/25" in note
    assert str(explain([[-0.04, 0.03], [0.04, -0.03]])) == exact


def eigenvalues(A):
    return [value for value, _ in teach.explain_eigen(A).result]


def test_thirds_and_crumbs_keep_their_eigenvalues():
    assert eigenvalues([[1 / 3, 1 / 2], [2 / 3, 1 / 2]]) == [Fraction(-1, 6), 1]
    assert eigenvalues([[math.cos(math.pi / 2), 1], [1, 0]]) == [-1, 1]


def test_float32_is_read_at_its_own_precision():
    numpy = pytest.importorskip("numpy")
    assert eigenvalues(numpy.float32([[0.9, 0.2], [0.1, 0.8]])) == [Fraction(7, 10), 1]
    assert eigenvalues(numpy.float32([[0.1237, 0], [1, 1 / 3]])) == [
        Fraction("0.1237"),
        Fraction(1, 3),
    ]
    with pytest.warns(PrecisionWarning, match="rank may be lower"):
        teach.explain_solve(numpy.float32([[0.9, 0.2], [0.1, 0.8]]) - numpy.eye(2), [0, 0])


def test_what_is_not_noise_is_kept():
    assert teach.explain_det([[1, 1], [1, 1.000000000001]]).result == Fraction(1, 10**12)
    assert teach.explain_det([[1e-20 / 3, 0], [0, 1]]).result > 0
    root = teach.explain_det([[math.sqrt(2)]])
    assert root.result == Fraction("1.4142135623730951") and "as it prints" in str(root)


def test_an_elimination_in_floats_does_not_pivot_on_noise():
    assert "infinitely many" in str(teach.explain_solve(B, [0, 0]))
    assert teach.explain_inverse(B).result is None
    assert_close(teach.explain_rref(B).result, [[1, -0.75], [0, 0]])


@pytest.mark.parametrize("forward", [False, True])
def test_a_steady_state_is_found_or_there_is_a_warning(forward):
    random = Random(0)
    for _ in range(100):
        unit = 10 ** random.randint(2, 7)
        p, q = (random.randint(1, 99) / unit for _ in "pq")
        A = Matrix([[1 - p, q], [p, 1 - q]]) - Matrix.identity(2)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            e = teach.explain_solve(A, [0, 0], back_substitution=forward)
        assert caught or "infinitely many" in str(e)


def test_noise_is_not_silently_a_pivot_or_a_contradiction():
    p = math.sqrt(2) / 1000
    with pytest.warns(PrecisionWarning, match="rank may be lower"):
        teach.explain_solve([[(1 - p) - 1, 1], [p, -1]], [0, 0])
    with pytest.warns(PrecisionWarning, match="rank may be lower"):
        teach.explain_solve([[1], [1]], [1e-6, 1 - 0.999999])
    with pytest.warns(PrecisionWarning, match="rank may be lower"):
        teach.explain_rref([[1, 1e-6], [1, 1 - 0.999999]])
