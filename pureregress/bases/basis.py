"""What every basis shares. A basis maps all rows at once, a column at a time."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Callable

from .. import limits
from ..core.vector import Vector
from ..errors import PureRegressError
from ..parameters import Parameterised, clone
from ..scalars.integer_ratios import Integers, as_integers, one_integer
from ..scalars.number_types import Column, is_sequence, plain, sequence
from ..scalars.type_aliases import Derivatives, Row, Scalar

BasisLike = Callable[[Any], Any]  # A Basis, or any function from a row to its features.


class Basis(Parameterised):
    """The identity, φ(x) = x. Other bases replace `size`, `names` and `formula`."""

    is_approximate = False  # Whether its formula calls a function that rounds, such as exp.

    def size(self, width: int) -> int:
        """Count the features that one row becomes.

        Args:
            width: The number of inputs in a row.

        Returns:
            The number of features.
        """
        return width

    def names(self, inputs: list[str], size: int) -> list[str]:
        """Name the features, for a model's `terms_`.

        Args:
            inputs: The names of the inputs.
            size: The number of features.

        Returns:
            One name for each feature.
        """
        return inputs

    def formula(self, inputs: Sequence[Column]) -> Iterable[Column | Iterable[Scalar]]:
        """Compute the features of all the rows, without checking them.

        Args:
            inputs: The checked columns of X.

        Returns:
            One column for each feature.
        """
        return inputs

    def unrounded(self, inputs: Sequence[Column]) -> list[Integers] | None:
        """Compute the features with no rounding, for the exact solver.

        Args:
            inputs: The checked columns of X.

        Returns:
            Each feature as integers over a denominator, or None if the formula must round.
        """
        return None

    def inherited_noise(self, inputs: Sequence[Column]) -> dict[int, int]:
        """Report the features that carry the rounding error of much larger floats.

        Args:
            inputs: The checked columns of X.

        Returns:
            For the position of each such feature, the total size of those floats.
        """
        return {}

    def derivatives(self, width: int) -> Derivatives:
        """Say how the rounding error of an input moves the features, if they are its powers.

        Args:
            width: The number of inputs in a row.

        Returns:
            For each input x, the ratio r and a triple (j, k, p) for each feature that holds x, such
            that x ∂φⱼ/∂x = p (φⱼ + r φₖ). The features count from 1, and φ₀ is 1.
        """
        return []

    def roundings(self) -> float:
        """Bound the rounding error of a feature that is computed in floats.

        Returns:
            How many epsilons it can be from its `unrounded` value.
        """
        return 0

    def columns(self, inputs: Sequence[Column]) -> list[Column]:
        """Compute the features of all the rows, and check that they are finite numbers.

        Args:
            inputs: The checked columns of X.

        Returns:
            The columns of the design matrix Φ.
        """
        limits.enforce("MAX_FEATURES", self.size(len(inputs)), "features")
        return [
            column if isinstance(column, Column) else Column(column, _where(j))
            for j, column in enumerate(self.formula(inputs))
        ]

    def for_rows(self, width: int) -> RowMap:
        """Prepare the basis for rows that come one at a time.

        Args:
            width: The number of inputs in a row.

        Returns:
            An object that maps a single row quickly.
        """
        return RowMap(self)

    def __call__(self, row: Row) -> Vector:
        """Compute the features of one row.

        Args:
            row: A list of numbers, or a single number.

        Returns:
            The features φ(x), as a Vector.

        >>> Basis()([2, 3])
        Vector([2, 3])
        """
        return Vector(column.values[0] for column in self.columns(one_row(row)))


class RowMap:
    """A basis, applied to one checked row as to columns of length 1."""

    def __init__(self, basis: Basis) -> None:
        self.basis = basis

    def features(self, row: Sequence[Scalar]) -> Sequence[Scalar]:
        """φ(x)"""
        if type(self.basis) is Basis:
            return row
        return [column.values[0] for column in self.basis.columns([Column([x]) for x in row])]

    def integers(self, row: Sequence[Scalar], features: Sequence[Scalar]) -> list[Integers]:
        """φ(x) as the exact sums take it, given the `features` of the row."""
        if type(self.basis) is Basis:
            return list(map(one_integer, row))
        inputs = [Column([x]) for x in row]
        found = self.basis.unrounded(inputs) or list(map(one_integer, features))
        for j, size in self.basis.inherited_noise(inputs).items():
            found[j].inherited_noise = size
        return found


class Function(Basis):
    """A plain function, from a row to its features, as a basis."""

    _parameters = ("function",)

    def __init__(self, function: BasisLike) -> None:
        self.function = function

    def size(self, width: int) -> int:
        return 0  # Only a call can tell.

    def names(self, inputs: list[str], size: int) -> list[str]:
        return [f"phi{j}" for j in range(size)]

    def formula(self, inputs: Sequence[Column]) -> Iterable[Iterable[Scalar]]:
        rows: list[list[Scalar]] = []
        for i, row in enumerate(zip(*[column.values for column in inputs])):
            features = plain(call("basis", self.function, row))
            rows.append(list(features) if is_sequence(features) else [features])
            limits.enforce("MAX_FEATURES", len(rows[i]), "features")
            if len(rows[i]) != len(rows[0]):
                raise PureRegressError(
                    f"the basis gave {len(rows[0])} features for row 0, "
                    f"but {len(rows[i])} for row {i}"
                )
        return zip(*rows)


def as_basis(basis: BasisLike | None) -> Basis:
    """Our own copy of whatever the user passed as a basis."""
    if basis is None:
        return Basis()
    require_callable(basis, "basis", "bases.Polynomial(3)")
    if not isinstance(basis, Basis):
        return Function(basis)
    copy: Basis = clone(basis)
    return copy


def exact_features(basis: Basis, inputs: Sequence[Column]) -> list[Integers]:
    """The columns of Φ as integers. They are unrounded, if the basis can make them so."""
    return basis.unrounded(inputs) or list(map(as_integers, basis.columns(inputs)))


def require_callable(value: object, role: str, example: str) -> None:
    """Refuse a name or a class where a function or an instance belongs."""
    if isinstance(value, type) or not callable(value):
        raise PureRegressError(
            f"{role} must be a function or an object such as {example}, not " + repr(value)
        )


def call(role: str, function: Callable[..., object], *rows: Sequence[Scalar]) -> object:
    """Call a user's function on rows, and explain the usual mistake: taking a row for a number."""
    try:
        return function(*[Vector.unchecked(row) for row in rows])
    except (TypeError, PureRegressError) as error:
        raise PureRegressError(
            f"the {role} function failed: {error}. It is given whole rows, as Vectors, "
            "so a single feature is x[0]"
        )
    except (ArithmeticError, IndexError, ValueError) as error:
        raise PureRegressError(f"the {role} function failed at {list(rows[0])}: " + repr(error))


def one_row(row: object) -> list[Column]:
    """A row, or a number, as columns of length 1."""
    values = sequence(row, "a row") if is_sequence(plain(row)) else [row]
    return [Column([value], lambda _: "an entry of the row") for value in values]


def _where(j: int) -> Callable[[int], str]:
    return lambda i: f"feature {j} of the basis, at row {i} (did it overflow?),"
