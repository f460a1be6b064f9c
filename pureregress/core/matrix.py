"""The checked Matrix. `@` is the product, and `*` multiplies by a number.

`inverse`, `solve`, `det` and `rref` get their answers from elimination.py, which chooses how many
digits to work with.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, overload

from .. import limits
from ..errors import PureRegressError
from ..scalars.argument_checks import flat_column, same_length, whole
from ..scalars.arithmetic import dots
from ..scalars.matrix_checks import checked_rows, fraction, identity_rows, require_square
from ..scalars.number_types import is_fraction, is_sequence, sequence
from ..scalars.portability import as_ratio, bit_length
from ..scalars.row_labels import require_same_rows
from ..scalars.type_aliases import Fraction, Kind, Number, Rows, Scalar, Table, Tuples, Values
from .array_protocol import Array
from .elimination import count_pivots, determinant, echelon_form, inverse, require_finite, solution
from .gauss_jordan import null_vector
from .vector import Vector


class Matrix(Array[Kind]):
    """A table of numbers that cannot be changed, given row by row.

    Args:
        rows: Rows of equal length, as lists, an array or a data frame. The entries are finite
            ints, floats, Fractions or Decimals. A mixture is converted to one type: floats if
            there are any.

    Attributes:
        ndim: The number of dimensions, which is 2.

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
        self._rows: tuple[tuple[Any, ...], ...] = tuple(checked_rows(rows))

    @staticmethod
    def unchecked(rows: Iterable[Iterable[object]]) -> Matrix:
        """Make a matrix without checking its entries. This is for the package's own use.

        Args:
            rows: Rows of equal length, with numbers of one type.

        Returns:
            The Matrix.
        """
        matrix = object.__new__(Matrix)
        matrix._rows = tuple(map(tuple, rows))
        return matrix

    @staticmethod
    def exact(rows: Iterable[Iterable[Number | str]]) -> Matrix[Fraction]:
        """Make a matrix of Fractions, in which arithmetic never rounds.

        Args:
            rows: Rows of numbers, or of text such as "1/3". A float is read as it prints, so
                0.1 becomes 1/10.

        Returns:
            A Matrix of Fractions.

        >>> print(Matrix.exact([["1/3", 0.1]]))
        [1/3  1/10]
        """
        return Matrix(
            [fraction(value, f"the entry at row {i}, column {j}") for j, value in enumerate(row)]
            for i, row in enumerate(sequence(row, "a row") for row in sequence(rows, "a matrix"))
        )

    @staticmethod
    def from_columns(columns: Iterable[Iterable[Kind | int]]) -> Matrix[Kind]:
        """Make a matrix from its columns.

        Args:
            columns: Columns of equal length.

        Returns:
            The Matrix.

        >>> Matrix.from_columns([[1, 2], [3, 4]])
        Matrix([[1, 3], [2, 4]])
        """
        return Matrix.unchecked(checked_rows(columns, "column", "row")).T

    @staticmethod
    def diagonal(entries: Iterable[Kind | int]) -> Matrix[Kind]:
        """Make a square matrix that is 0 except on its diagonal.

        Args:
            entries: The numbers on the diagonal.

        Returns:
            The Matrix.

        >>> Matrix.diagonal([2, 3])
        Matrix([[2, 0], [0, 3]])
        """
        (d,) = checked_rows([entries])
        zero = type(d[0])(0)
        n = len(d)
        return Matrix.unchecked([zero] * i + [d[i]] + [zero] * (n - i - 1) for i in range(n))

    @staticmethod
    def identity(n: int) -> Matrix[float]:
        """Make the identity matrix I, with 1 on its diagonal and 0 elsewhere.

        Args:
            n: The number of rows and of columns.

        Returns:
            A Matrix of ints, which mix with every type of number.

        >>> Matrix.identity(2)
        Matrix([[1, 0], [0, 1]])
        """
        return Matrix.unchecked(identity_rows(whole(n, "n", 1)))

    # Arithmetic.

    @property
    def T(self) -> Matrix[Kind]:
        """The transpose, whose rows are this one's columns."""
        return Matrix.unchecked(zip(*self._rows))

    def transpose(self) -> Matrix[Kind]:
        """Turn the columns into rows, as `T` does.

        Returns:
            The transpose.

        >>> Matrix([[1, 2]]).transpose()
        Matrix([[1], [2]])
        """
        return self.T

    @overload
    def __matmul__(self, other: Matrix) -> Matrix[Kind]: ...
    @overload
    def __matmul__(self, other: Vector) -> Vector[Kind]: ...
    def __matmul__(self, other: Matrix | Vector) -> object:
        """Multiply: (AB)ᵢⱼ = (row i of A)·(column j of B), and (Ax)ᵢ = (row i of A)·x.

        Args:
            other: A Matrix with a row, or a Vector with an entry, for each column of this matrix.

        Returns:
            The product, of the same class as `other`.

        >>> Matrix([[1, 2], [3, 4]]) @ Vector([1, 1])
        Vector([3, 7])
        """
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
        """Multiply by a row vector on the left: `x @ A` is Aᵀx.

        Args:
            other: A Vector with an entry for each row.

        Returns:
            A Vector with an entry for each column.
        """
        return self.T @ other if isinstance(other, Vector) else NotImplemented

    def __add__(self, other: Matrix) -> Matrix[Kind]:
        """Add two matrices, entry by entry.

        Args:
            other: A Matrix of the same shape.

        Returns:
            The sum.
        """
        if not isinstance(other, Matrix):
            return NotImplemented
        if self.shape != other.shape:
            raise PureRegressError(f"cannot add or subtract shapes {self.shape} and {other.shape}")
        return Matrix.unchecked(a + b for a, b in zip(self, other))

    def __sub__(self, other: Matrix) -> Matrix[Kind]:
        """Subtract a matrix, entry by entry.

        Args:
            other: A Matrix of the same shape.

        Returns:
            The difference.
        """
        return self + -other if isinstance(other, Matrix) else NotImplemented

    def __neg__(self) -> Matrix[Kind]:
        """Change the sign of each entry."""
        return Matrix.unchecked(-row for row in self)

    def __mul__(self, factor: Number) -> Matrix[Kind]:
        """Multiply each entry by a number.

        Args:
            factor: The number to multiply by.

        Returns:
            A new Matrix.
        """
        return Matrix.unchecked(row * factor for row in self)

    __rmul__ = __mul__

    def __truediv__(self, divisor: Number) -> Matrix[Kind]:
        """Divide each entry by a number.

        Args:
            divisor: The number to divide by.

        Returns:
            A new Matrix.
        """
        return Matrix.unchecked(row / divisor for row in self)

    def __pow__(self, k: int) -> Matrix[Kind]:
        """Raise a square matrix to a power, by repeated squaring.

        Args:
            k: A whole number. A negative one gives a power of the inverse.

        Returns:
            The matrix Aᵏ.

        Raises:
            PureRegressError: If floats overflow, or exact entries pass `limits.MAX_POWER_DIGITS`.

        >>> Matrix([[1, 1], [0, 1]]) ** 5
        Matrix([[1, 5], [0, 1]])
        """
        require_square(self._rows, "a power")
        if k < 0:
            return self.inverse() ** -k
        if whole(k, "the power") == 0:
            return Matrix.unchecked(identity_rows(len(self), type(self._rows[0][0])))
        power = self
        for bit in bin(int(k))[3:]:  # The binary digits of k, after the first.
            power = _checked_product(power, power)
            if bit == "1":
                power = _checked_product(power, self)
        return power

    def trace(self) -> Kind:
        """Add up the diagonal of a square matrix.

        Returns:
            A number.

        >>> Matrix([[1, 2], [3, 4]]).trace()
        5
        """
        require_square(self._rows, "a trace")
        return sum(row[i] for i, row in enumerate(self._rows))  # type: ignore[return-value]

    # Elimination.

    def inverse(self) -> Matrix[Kind]:
        """Invert a square matrix, by reducing `[A | I]` to `[I | A⁻¹]`.

        Returns:
            The matrix A⁻¹, with at least 9 digits of its largest entry right. Ints give floats,
            and up to 30 rows each is the nearest to the true entry.

        Raises:
            SingularMatrixError: If the matrix is singular, to the precision of its entries.

        >>> print(Matrix.exact([[2, 1], [1, 3]]).inverse())
        [ 3/5  -1/5]
        [-1/5   2/5]
        """
        require_square(self._rows, "an inverse")
        return Matrix.unchecked(inverse(self._rows))

    @overload
    def solve(self, b: Matrix) -> Matrix[Kind]: ...
    @overload
    def solve(self, b: Iterable[Number]) -> Vector[Kind]: ...
    def solve(self, b: Matrix | Iterable[Number]) -> object:
        """Solve A x = b, by forward elimination and then back substitution.

        Args:
            b: A number for each row, or a Matrix with one right side in each column.

        Returns:
            The Vector x, or a Matrix of solutions if `b` is a Matrix.

        Raises:
            SingularMatrixError: If the matrix is singular, to the precision of its entries.

        >>> Matrix([[2, 1], [1, 3]]).solve(Vector([4, 7]))
        Vector([1.0, 2.0])
        """
        B = b._rows if isinstance(b, Matrix) else _as_column(b)
        require_square(self._rows, "a unique solution", "for least squares, use linalg.lstsq")
        if len(B) != len(self):
            raise PureRegressError(
                f"the matrix has {len(self)} rows, but the right side has {len(B)}"
            )
        X = solution(self._rows, B)
        return Matrix.unchecked(X) if isinstance(b, Matrix) else Vector.unchecked(x for (x,) in X)

    def det(self) -> Kind:
        """Compute the determinant: the product of the pivots, with a change of sign for each swap.

        Returns:
            A number. It is 0 if the matrix is singular to the precision of its entries.

        >>> Matrix([[2, 1], [1, 3]]).det()
        5.0
        """
        require_square(self._rows, "a determinant")
        return determinant(self._rows)  # type: ignore[return-value]

    def rref(self) -> Matrix[Kind]:
        """Reduce the matrix to its reduced row echelon form, by Gauss-Jordan elimination.

        Returns:
            A Matrix in which each pivot is 1, and is the only nonzero entry in its column.

        >>> Matrix([[1, 2], [2, 4]]).rref()
        Matrix([[1.0, 2.0], [0.0, 0.0]])
        """
        return Matrix.unchecked(echelon_form(self._rows))

    def rank(self) -> int:
        """Count the independent columns, which is the number of pivots.

        Returns:
            The rank. That of whole numbers is exact. Otherwise, an entry that is within the
            rounding error of the given entries does not count as a pivot.

        >>> Matrix([[1, 2], [2, 4]]).rank()
        1
        """
        return count_pivots(self._rows)

    def null_space(self) -> list[Vector[Kind]]:
        """Find a basis of the solutions of A x = 0.

        Returns:
            A list with one Vector for each column that has no pivot.

        >>> Matrix([[1, 2], [2, 4]]).null_space()
        [Vector([-2.0, 1.0])]
        """
        R = self.rref()._rows
        n = self.shape[1]
        pivots = [row.index(1) for row in R if any(row)]  # Each row's leading 1.
        return [Vector.unchecked(null_vector(R, pivots, j, n)) for j in range(n) if j not in pivots]

    # The rest makes it a Python sequence of rows.

    @property
    def rows(self) -> tuple[tuple[Kind, ...], ...]:
        """The entries, as a tuple of tuples."""
        return self._rows

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows and the number of columns."""
        return len(self._rows), len(self._rows[0])

    def tolist(self) -> list[list[Kind]]:
        """Copy the entries into lists.

        Returns:
            A new list that holds a list for each row.
        """
        return [list(row) for row in self._rows]

    def __len__(self) -> int:
        """Count the rows."""
        return len(self._rows)

    def __iter__(self) -> Iterator[Vector[Kind]]:
        """Iterate over the rows, each as a Vector."""
        return map(Vector.unchecked, self._rows)

    @overload
    def __getitem__(self, index: tuple[int, int]) -> Kind: ...
    @overload
    def __getitem__(self, index: int | tuple[int, slice] | tuple[slice, int]) -> Vector[Kind]: ...
    @overload
    def __getitem__(self, index: slice | tuple[slice, slice]) -> Matrix[Kind]: ...
    def __getitem__(self, index: Any) -> object:
        """Pick out an entry `A[i, j]`, a row `A[i]`, a column `A[:, j]` or a block `A[:2, 1:]`.

        Args:
            index: A row, or a row and a column, counted from 0. Either may be a slice.

        Returns:
            A number, a Vector or a Matrix.
        """
        i, j = index if isinstance(index, tuple) else (index, None)
        if not isinstance(i, slice):
            row = Vector.unchecked(self._rows[i])
            return row if j is None else row[j]
        picked: list[Any] = [row if j is None else list(row)[j] for row in list(self._rows)[i]]
        return Matrix(picked) if j is None or isinstance(j, slice) else Vector.unchecked(picked)


def checked_data(A: Table[Kind], y: Values, name: str, y_name: str = "y") -> tuple[Matrix, Vector]:
    """Return the arguments of a formula as a Matrix, and a Vector with an entry for each row."""
    require_same_rows([(name, A), (y_name, y)])
    matrix = A if isinstance(A, Matrix) else Matrix(A)
    vector = y if isinstance(y, Vector) else Vector(flat_column(y, y_name).values)
    same_length(vector.entries, y_name, len(matrix), name)
    return matrix, vector


def _as_column(b: object) -> Tuples:
    """Check a flat right side, and return it as one column."""
    values = sequence(b, "the right side")
    if values and is_sequence(values[0]):
        raise PureRegressError("the right side has rows: pass it as a Matrix")
    return [(value,) for value in Vector(values)]


def _checked_product(A: Matrix[Kind], B: Matrix[Kind]) -> Matrix[Kind]:
    """A @ B for a power, whose entries can grow without end."""
    kind = type(A[0, 0])
    if kind is int or is_fraction(kind):
        bits = [
            max([bit_length(n) for r in M._rows for a in r for n in as_ratio(a)]) for M in (A, B)
        ]
        limits.enforce("MAX_POWER_DIGITS", sum(bits) * 3 // 10, "digits in an entry of a power")
    try:
        product = A @ B
    except ArithmeticError:  # Decimals raise an error, where floats become infinite.
        raise PureRegressError("the power overflows the range of Decimals")
    require_finite(product._rows, "the power overflows a float")
    return product


def symmetric(lower: Rows) -> Matrix:
    """The symmetric matrix that has this lower triangle."""
    columns = zip(*[tuple(row) + (0,) * (len(lower) - len(row)) for row in lower])
    return Matrix.unchecked(tuple(row) + column[len(row) :] for row, column in zip(lower, columns))


def scale_rows(s: Iterable[Scalar] | None, A: Matrix[Kind]) -> Matrix[Kind]:
    """Multiply each row of A by its entry of s. With no s, return A."""
    return A if s is None else Matrix.unchecked(row * factor for row, factor in zip(A, s))


def add_to_diagonal(A: Matrix[Kind], d: Iterable[Scalar]) -> Matrix[Kind]:
    """Return A + diag(d). The other entries are shared with A, which saves time and memory."""
    pairs = enumerate(zip(A._rows, d))
    return Matrix.unchecked(row[:i] + (row[i] + c,) + row[i + 1 :] for i, (row, c) in pairs)
