"""The triangular factorisations, A = P L U and A = L Lᵀ."""

from ..core.gauss_jordan import forward_substitution, gauss_jordan, lower_factor
from ..core.matrix import Matrix
from ..core.quick_elimination import is_well_conditioned
from ..core.vector import Vector
from ..errors import PureRegressError, SingularMatrixError
from ..rounding.careful_elimination import solve_quietly, warn_of_lost_digits
from ..rounding.determinant import precise_pivots, relative_difference
from ..scalars.arithmetic import dot, epsilon, sqrt
from ..scalars.matrix_checks import require_symmetric, working_copy
from ..scalars.portability import as_ratio
from ..scalars.type_aliases import Rows, Scalar


class NotPositiveDefinite(PureRegressError):
    """The matrix has no Cholesky factor."""


def lu(A: Matrix) -> tuple[Matrix, Matrix, Matrix]:
    """Factor a matrix as A = PLU, by forward elimination with its multipliers kept in L.

    The pivot is the largest entry of its column, so that no multiplier exceeds 1.

    Args:
        A: A matrix of any shape.

    Returns:
        The permutation matrix P, the lower triangular L with 1s on its diagonal, and the upper
        triangular U.

    >>> P, L, U = lu(Matrix([[0, 1], [2, 4]]))
    >>> P.tolist(), U.tolist()
    ([[0, 1], [1, 0]], [[2.0, 4.0], [0.0, 1.0]])
    """
    U = working_copy(Matrix(A).rows)
    m, size, kind = len(U), min(len(U), len(U[0])), type(U[0][0])

    def largest(top: int, column: int) -> int:
        sizes = [abs(row[column]) for row in U[top:]]
        return top + sizes.index(max(sizes))

    L, swaps = lower_factor(gauss_jordan(U, size, largest, below_only=True), m, size)
    P = Matrix.identity(m).tolist()
    for i, j in swaps:
        P[i], P[j] = P[j], P[i]
    return Matrix(P).T, Matrix(map(kind, row) for row in L), Matrix(U[:size])


def cholesky(A: Matrix) -> Matrix:
    """Factor a symmetric positive definite matrix as A = LLᵀ.

    A `PrecisionWarning` says so if floats leave fewer than about 6 right digits.

    Args:
        A: A symmetric matrix whose eigenvalues are all positive.

    Returns:
        The lower triangular L.

    Raises:
        PureRegressError: If A is not symmetric, or not positive definite.

    >>> print(cholesky(Matrix([[4, 2], [2, 10]])))
    [2  0]
    [1  3]
    """
    rows = working_copy(Matrix(A).rows)
    require_symmetric(rows, "Cholesky")
    L = Matrix(cholesky_rows(rows))
    _check_factor(rows, L)
    return L


def _check_factor(A: Rows, L: Matrix) -> None:
    """Refuse an A that is singular but for rounding, and warn if L has only a few right digits."""
    n = len(A)
    scaled = Matrix.unchecked(row / type(row[0])(row.norm()) for row in L)  # Remove A's units.
    if is_well_conditioned(scaled.rows, scaled.T.rows, [1] * n, growth=n):
        return
    try:
        solve_quietly(A, [[0]] * n, gauss_jordan)
    except SingularMatrixError as error:
        raise NotPositiveDefinite(f"Cholesky needs a positive definite matrix, but {error}")
    if isinstance(L[0, 0], float):  # The squares on L's diagonal should be the pivots of A.
        squares = [as_ratio(L[i, i] ** 2) for i in range(n)]
        warn_of_lost_digits(max(map(relative_difference, squares, precise_pivots(A))))


def cholesky_rows(A: Rows) -> list[list[Scalar]]:
    """Return the rows of L: Lᵢⱼ = (Aᵢⱼ − Σₖ LᵢₖLⱼₖ) / Lⱼⱼ, and Lᵢᵢ = √(Aᵢᵢ − Σₖ Lᵢₖ²)."""
    noise = epsilon(type(A[0][0]))
    below: list[list[Scalar]] = []
    diagonal: list[Scalar] = []
    for i, entries in enumerate(A):
        row: list[Scalar] = []
        for entry, earlier, pivot in zip(entries, below, diagonal):
            row.append((entry - dot(row, earlier)) / pivot)
        square = entries[i] - dot(row, row)
        if not square > (i + 1) * noise * abs(entries[i]):
            raise NotPositiveDefinite(
                f"Cholesky needs a positive definite matrix, but column {i} leaves no positive "
                "pivot; solve() takes any invertible matrix"
            )
        below.append(row)
        diagonal.append(sqrt(square))
    for i, row in enumerate(below):
        below[i] = row + [diagonal[i]] + [0] * (len(A) - i - 1)
    return below


class CholeskyInverse:
    """Multiplies a vector by A⁻¹ = L⁻ᵀL⁻¹ with two substitutions, without forming A⁻¹."""

    def __init__(self, A: Matrix) -> None:
        self.L = cholesky_rows(A.rows)

    def __matmul__(self, b: Vector) -> Vector:
        L, x = self.L, forward_substitution(self.L, b)
        for i in reversed(range(len(L))):  # Back substitution with Lᵀ, which is never stored.
            x[i] = (x[i] - dot([row[i] for row in L[i + 1 :]], x[i + 1 :])) / L[i][i]
        return Vector.unchecked(x)

    def diagonal(self) -> list[Scalar]:
        """Return the diagonal of A⁻¹, which holds the squared length of each column of L⁻¹."""
        n, found = len(self.L), []
        for i in range(n):
            column = forward_substitution([row[i:] for row in self.L[i:]], [1] + [0] * (n - i - 1))
            found.append(dot(column, column))
        return found
