"""An immutable matrix. `@` is the product, `*` takes a scalar, and nothing broadcasts.

As people did by hand, `inverse`, `solve` and `det` carry one more column, whose answer is known.
If it comes out right, the `checked_` functions pass the result on. You can read past them.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, overload

from ..errors import PureRegressError
from ..rounding.careful_elimination import checked_reduction, product
from ..rounding.check_column import checked_factors, checked_solution, with_check_column
from ..rounding.pivoting import pivoting_for_rank
from ..scalars.argument_checks import same_length, whole
from ..scalars.arithmetic import dots
from ..scalars.matrix_checks import (
    checked_rows,
    fraction_rows,
    identity_rows,
    require_square,
    right_side,
    working_copy,
)
from ..scalars.type_aliases import Diagonal, Kind, Number, Rows, Scalar
from .array_protocol import Array
from .gauss_jordan import back_substitution, finish, gauss_jordan, null_vector, partial_pivoting
from .vector import Vector

if TYPE_CHECKING:
    from fractions import Fraction


class Matrix(Array[Kind]):
    """A fixed table of numbers, given row by row.

    >>> A = Matrix([[2, 1], [1, 3]])
    >>> print(A @ A.T + 10 * Matrix.identity(2))
    [15   5]
    [ 5  20]
    """

    __slots__ = ("_rows",)
    ndim = 2

    @overload
    def __init__(self: Matrix[float], rows: Iterable[Iterable[float]]) -> None: ...
    @overload
    def __init__(self, rows: Iterable[Iterable[Kind | int]]) -> None: ...
    def __init__(self, rows: Iterable[Iterable[object]]) -> None:
        self._rows: tuple[tuple[Any, ...], ...] = checked_rows(rows)

    @staticmethod
    def unchecked(rows: Iterable[Iterable[Any]]) -> Matrix:
        """A matrix of numbers that the package has computed, which need no check."""
        matrix = object.__new__(Matrix)
        matrix._rows = tuple(map(tuple, rows))
        return matrix

    @staticmethod
    def exact(rows: Iterable[Iterable[Number | str]]) -> Matrix[Fraction]:
        """A matrix of Fractions. "1/3" is read, and so is a float as it prints: 0.1 is 1/10."""
        return Matrix.unchecked(fraction_rows(rows))

    @staticmethod
    def from_columns(columns: Iterable[Iterable[Kind | int]]) -> Matrix[Kind]:
        """The matrix with these columns."""
        return Matrix.unchecked(checked_rows(columns, "column", "row")).T

    @staticmethod
    def diagonal(entries: Iterable[Kind | int]) -> Matrix[Kind]:
        """The square matrix with these entries on its diagonal, and zeros elsewhere."""
        (d,) = checked_rows([entries])
        zero, n = type(d[0])(0), len(d)
        return Matrix.unchecked([zero] * i + [d[i]] + [zero] * (n - i - 1) for i in range(n))

    @staticmethod
    def identity(n: int) -> Matrix[float]:
        """The n × n identity, in ints, which mix with every kind of number."""
        return Matrix.unchecked(identity_rows(whole(n, "n", 1)))

    # Arithmetic.

    @property
    def T(self) -> Matrix[Kind]:
        """The transpose, whose rows are this one's columns."""
        return Matrix.unchecked(zip(*self._rows))

    def transpose(self) -> Matrix[Kind]:
        return self.T

    @overload
    def __matmul__(self, other: Matrix) -> Matrix[Kind]: ...
    @overload
    def __matmul__(self, other: Vector) -> Vector[Kind]: ...
    def __matmul__(self, other: Matrix | Vector) -> object:
        """(AB)ᵢⱼ = row i of A · column j of B, and (Ax)ᵢ = row i of A · x."""
        if not isinstance(other, (Matrix, Vector)):
            return NotImplemented
        if len(self._rows[0]) != len(other):
            meet = f"{self.shape[1]} columns meet {len(other)} rows"
            raise PureRegressError(f"cannot multiply shapes {self.shape} and {other.shape}: {meet}")
        if isinstance(other, Vector):
            return Vector.unchecked(dots(self._rows, other.entries))
        columns = list(zip(*other._rows))
        return Matrix.unchecked([dots(columns, row) for row in self._rows])

    def __rmatmul__(self, other: Vector) -> Vector[Kind]:
        return self.T @ other if isinstance(other, Vector) else NotImplemented

    def __add__(self, other: Matrix) -> Matrix[Kind]:
        if not isinstance(other, Matrix):
            return NotImplemented
        if self.shape != other.shape:
            raise PureRegressError(f"cannot add or subtract shapes {self.shape} and {other.shape}")
        return Matrix.unchecked(a + b for a, b in zip(self, other))

    def __sub__(self, other: Matrix) -> Matrix[Kind]:
        return self + -other if isinstance(other, Matrix) else NotImplemented

    def __neg__(self) -> Matrix[Kind]:
        return Matrix.unchecked(-row for row in self)

    def __mul__(self, factor: Number) -> Matrix[Kind]:
        return Matrix.unchecked(row * factor for row in self)

    __rmul__ = __mul__

    def __truediv__(self, divisor: Number) -> Matrix[Kind]:
        return Matrix.unchecked(row / divisor for row in self)

    def __pow__(self, k: int) -> Matrix[Kind]:
        """Aᵏ is the square of half that power, times A if k is odd. A negative k inverts."""
        require_square(self._rows, "a power")
        if k < 0:
            return self.inverse() ** -k
        if whole(k, "the power") == 0:
            return Matrix.unchecked(identity_rows(len(self), type(self._rows[0][0])))
        half = self ** (k // 2)
        return half @ half @ self if k % 2 else half @ half

    def trace(self) -> Kind:
        """The sum of the diagonal."""
        require_square(self._rows, "a trace")
        return sum(row[i] for i, row in enumerate(self._rows))  # type: ignore[return-value]

    # Elimination.

    def inverse(self) -> Matrix[Kind]:
        """A⁻¹, by reducing [A | I] to [I | A⁻¹].

        >>> print(Matrix.exact([[2, 1], [1, 3]]).inverse())
        [ 3/5  -1/5]
        [-1/5   2/5]
        """
        A, n = self._rows, len(self._rows)
        I = identity_rows(n, type(A[0][0]))
        rows = with_check_column(A, I)  # [A | I]
        finish(gauss_jordan(rows, n, partial_pivoting(rows, n)))
        inverse = [row[n:] for row in rows]
        return Matrix.unchecked(checked_solution(A, I, inverse, gauss_jordan))

    @overload
    def solve(self, b: Matrix) -> Matrix[Kind]: ...
    @overload
    def solve(self, b: Iterable[Number]) -> Vector[Kind]: ...
    def solve(self, b: Matrix | Iterable[Number]) -> object:
        """The x with A x = b: eliminate forward from [A | b] to [U | c], and substitute back.

        >>> Matrix([[2, 1], [1, 3]]).solve(Vector([4, 7]))
        Vector([1.0, 2.0])
        """
        A, n = self._rows, len(self._rows)
        B = b._rows if isinstance(b, Matrix) else right_side(b)
        rows = with_check_column(A, B)  # [A | b]
        finish(gauss_jordan(rows, n, partial_pivoting(rows, n), below_only=True))
        X = Matrix.unchecked(checked_solution(A, B, _substituted(rows), gauss_jordan))
        return X if isinstance(b, Matrix) else X[:, 0]

    def det(self) -> Kind:
        """The product of the pivots of forward elimination, with a change of sign for each swap.

        >>> Matrix([[2, 1], [1, 3]]).det()
        5.0
        """
        U, n = with_check_column(self._rows), len(self)
        steps = gauss_jordan(U, n, partial_pivoting(U, n), below_only=True)
        swaps = sum(step[0] == "swap" for step in steps)
        factors = [U[i][i] for i in range(n)] + [(-1) ** swaps]
        det: Kind = product(checked_factors(self._rows, factors, _substituted(U), gauss_jordan))
        return det

    def rref(self) -> Matrix[Kind]:
        """The reduced row echelon form.

        >>> Matrix([[1, 2], [2, 4]]).rref()
        Matrix([[1.0, 2.0], [0.0, 0.0]])
        """
        rows, width = working_copy(self._rows), self.shape[1]
        pivoting = pivoting_for_rank(self._rows, rows)  # Partial, but a crumb counts as 0.
        finish(gauss_jordan(rows, width, pivoting))
        return Matrix.unchecked(checked_reduction(self._rows, pivoting))

    def rank(self) -> int:
        """The number of independent columns, which is the number of pivots."""
        return sum(any(row) for row in self.rref())

    def null_space(self) -> list[Vector[Kind]]:
        """A basis of the solutions of A x = 0: one vector for each column with no pivot.

        >>> Matrix([[1, 2], [2, 4]]).null_space()
        [Vector([-2.0, 1.0])]
        """
        R, n = self.rref()._rows, self.shape[1]
        pivots = [row.index(1) for row in R if any(row)]  # Each row's leading 1.
        return [Vector.unchecked(null_vector(R, pivots, j, n)) for j in range(n) if j not in pivots]

    # The rest makes it a Python sequence of rows.

    @property
    def rows(self) -> tuple[tuple[Kind, ...], ...]:
        return self._rows

    @property
    def shape(self) -> tuple[int, int]:
        return len(self._rows), len(self._rows[0])

    def tolist(self) -> list[list[Kind]]:
        return [list(row) for row in self._rows]

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Vector[Kind]]:
        return map(Vector.unchecked, self._rows)

    @overload
    def __getitem__(self, index: tuple[int, int]) -> Kind: ...
    @overload
    def __getitem__(self, index: int | tuple[int, slice] | tuple[slice, int]) -> Vector[Kind]: ...
    @overload
    def __getitem__(self, index: slice | tuple[slice, slice]) -> Matrix[Kind]: ...
    def __getitem__(self, index: Any) -> object:
        """A[i, j] is an entry, A[i] a row, A[:, j] a column and A[:2, 1:] a matrix."""
        i, j = index if isinstance(index, tuple) else (index, None)
        if not isinstance(i, slice):
            row = Vector.unchecked(self._rows[i])
            return row if j is None else row[j]
        picked: list[Any] = [row if j is None else list(row)[j] for row in list(self._rows)[i]]
        return Matrix(picked) if j is None or isinstance(j, slice) else Vector.unchecked(picked)


def scale_rows(s: Diagonal, A: Matrix[Kind]) -> Matrix[Kind]:
    """SA, for the diagonal matrix S that holds s. With no s, it is A."""
    same_length(A.rows if s is None else s, "weights", len(A), "Phi")
    return A if s is None else Matrix.unchecked(row * factor for row, factor in zip(A, s))


def _substituted(rows: Rows) -> list[list[Scalar]]:
    """The X with U X = C, from the rows of [U | C]. Nothing, if U lacks a pivot."""
    n = len(rows)
    right_sides = zip(*[row[n:] for row in rows]) if rows[-1][n - 1] else ()
    return [list(row) for row in zip(*[back_substitution(rows, c) for c in right_sides])]
