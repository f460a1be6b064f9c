"""An immutable matrix. `@` is the product, `*` takes a scalar, and nothing broadcasts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, overload

from ..arithmetic import dot
from ..errors import PureRegressError
from ..parameters import whole
from ..scalars import Scalar, is_sequence, sequence
from .consequences import determinant, reduced, solve
from .entries import checked_rows, fraction_rows
from .vector import Vector, as_array, scalar

if TYPE_CHECKING:
    from ..scalars import Number


class Matrix:
    """A fixed table of numbers, given row by row.

    >>> A = Matrix([[2, 1], [1, 3]])
    >>> print(A @ A.T + 10 * Matrix.identity(2))
    [15   5]
    [ 5  20]
    """

    __slots__ = ("_rows",)
    ndim = 2

    def __init__(self, rows: Iterable[Iterable[Number]]) -> None:
        self._rows = checked_rows(rows)

    @staticmethod
    def _of(rows: Iterable[Iterable[Scalar]]) -> Matrix:
        """A matrix of numbers that we computed, which need no check."""
        matrix = object.__new__(Matrix)
        matrix._rows = tuple(map(tuple, rows))
        return matrix

    @staticmethod
    def exact(rows: Iterable[Iterable[Number | str]]) -> Matrix:
        """A matrix of Fractions. A float is read as it prints, so 0.1 is one tenth.

        >>> print(Matrix.exact([[1, "1/3", 0.1]]))
        [1  1/3  1/10]
        """
        return Matrix._of(fraction_rows(rows))

    @staticmethod
    def from_columns(columns: Iterable[Iterable[Number]]) -> Matrix:
        """The matrix with these columns."""
        return Matrix._of(checked_rows(columns, "column", "row")).T

    @staticmethod
    def diagonal(entries: Iterable[Number]) -> Matrix:
        """The square matrix with these entries on its diagonal, and zeros elsewhere."""
        (values,) = checked_rows([entries])
        zero, n = type(values[0])(0), len(values)
        return Matrix._of([zero] * i + [values[i]] + [zero] * (n - i - 1) for i in range(n))

    @staticmethod
    def identity(n: int) -> Matrix:
        """The n × n identity, in ints, which mix with every kind of number."""
        return Matrix.diagonal([1] * whole(n, "n", 1))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self._rows), len(self._rows[0])

    def tolist(self) -> list[list[Scalar]]:
        return [list(row) for row in self._rows]

    def transpose(self) -> Matrix:
        """The matrix whose rows are this one's columns."""
        return Matrix._of(zip(*self._rows))

    @property
    def T(self) -> Matrix:
        return self.transpose()

    def inverse(self, *, _check: bool = True) -> Matrix:
        """A⁻¹, by reducing [A | I] to [I | A⁻¹].

        >>> print(Matrix.exact([[2, 1], [1, 3]]).inverse())
        [ 3/5  -1/5]
        [-1/5   2/5]
        """
        return Matrix._of(solve(self._rows, Matrix.identity(len(self))._rows, _check))

    @overload
    def solve(self, b: Matrix) -> Matrix: ...
    @overload
    def solve(self, b: Iterable[Number]) -> Vector: ...
    def solve(self, b: Any) -> Matrix | Vector:
        """The x with A x = b, by reducing [A | b] to [I | x].

        >>> Matrix([[2, 1], [1, 3]]).solve(Vector([4, 7]))
        Vector([1.0, 2.0])
        """
        if isinstance(b, Matrix):
            return Matrix._of(solve(self._rows, b._rows))
        b = sequence(b, "the right side")
        if b and is_sequence(b[0]):
            raise PureRegressError("the right side has rows: pass it as a Matrix")
        return Vector._of(x for (x,) in solve(self._rows, [[v] for v in Vector(b)]))

    def det(self) -> Scalar:
        """The determinant.

        >>> Matrix([[2, 1], [1, 3]]).det()
        5.0
        """
        return determinant(self._rows)

    def rref(self) -> Matrix:
        """The reduced row echelon form.

        >>> print(Matrix([[1, 2], [2, 4]]).rref())
        [1  2]
        [0  0]
        """
        return Matrix._of(reduced(self._rows).rows)

    def rank(self) -> int:
        """The number of independent columns."""
        return len(reduced(self._rows).pivots)

    def null_space(self) -> list[Vector]:
        """A basis of the solutions of A x = 0: one vector for each dependent column.

        >>> Matrix([[1, 2], [2, 4]]).null_space()
        [Vector([-2.0, 1.0])]
        """
        return [Vector._of(x) for x in reduced(self._rows).null_vectors()]

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Vector]:
        return map(Vector._of, self._rows)

    def __getitem__(self, index: Any) -> Any:
        """A[i, j] is an entry, A[i] a row, A[:, j] a column and A[:2, 1:] a matrix."""
        i, j = index if isinstance(index, tuple) else (index, None)
        if not isinstance(i, slice):
            return Vector._of(self._rows[i]) if j is None else Vector._of(self._rows[i])[j]
        picked: list[Any] = [row if j is None else list(row)[j] for row in list(self._rows)[i]]
        return Matrix(picked) if j is None or isinstance(j, slice) else Vector._of(picked)

    def __eq__(self, other: object) -> bool:
        return self._rows == other._rows if isinstance(other, Matrix) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._rows)

    def __add__(self, other: Matrix) -> Matrix:
        if not isinstance(other, Matrix):
            return NotImplemented
        if self.shape != other.shape:
            raise PureRegressError(f"cannot add or subtract shapes {self.shape} and {other.shape}")
        return Matrix._of(a + b for a, b in zip(self, other))

    def __sub__(self, other: Matrix) -> Matrix:
        return self + -other if isinstance(other, Matrix) else NotImplemented

    def __neg__(self) -> Matrix:
        return Matrix._of(-row for row in self)

    def __mul__(self, factor: Number) -> Matrix:
        scale = scalar(factor)
        return Matrix._of(row * scale for row in self)

    __rmul__ = __mul__

    def __truediv__(self, divisor: Number) -> Matrix:
        return Matrix._of(row / divisor for row in self)

    @overload
    def __matmul__(self, other: Matrix) -> Matrix: ...
    @overload
    def __matmul__(self, other: Vector) -> Vector: ...
    def __matmul__(self, other: Matrix | Vector) -> Matrix | Vector:
        if not isinstance(other, (Matrix, Vector)):
            return NotImplemented
        if self.shape[1] != len(other):
            raise PureRegressError(
                f"cannot multiply shapes {self.shape} and {other.shape}: "
                f"{self.shape[1]} columns meet {len(other)} rows"
            )
        if isinstance(other, Vector):
            return Vector._of([dot(row, other._values) for row in self._rows])
        columns = other.T._rows
        return Matrix._of([dot(row, column) for column in columns] for row in self._rows)

    def __rmatmul__(self, other: Vector) -> Vector:
        return self.T @ other if isinstance(other, Vector) else NotImplemented

    def __repr__(self) -> str:
        return f"Matrix({self.tolist()})"

    def __str__(self) -> str:
        from .display import as_text

        return as_text(self._rows)

    def _repr_latex_(self) -> str | None:
        from .display import for_notebook

        return for_notebook(self._rows)

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        return as_array(self.tolist(), dtype)
