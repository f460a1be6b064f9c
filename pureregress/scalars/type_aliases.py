"""Names for types. Only annotations use them, so the MicroPython package leaves this file out."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence
    from decimal import Decimal as Decimal
    from fractions import Fraction as Fraction
    from typing import Callable, Optional, Protocol, SupportsFloat, Union

    from typing_extensions import TypeVar

    Kind = TypeVar("Kind", covariant=True, default=Any)  # Of the entries of a Vector or a Matrix.
    Number = Union[float, Fraction, Decimal]  # What a user may pass.
    Scalar = float  # Inside the package, a number of any kind.
    Table = Iterable[Iterable[Union[Kind, int]]]  # A Matrix, lists or an array.
    Rows = Sequence[Sequence[Scalar]]
    Tuples = Sequence[tuple[Scalar, ...]]
    Ratio = tuple[int, int]  # A numerator, and a denominator above 0.
    Derivatives = list[tuple[Ratio, list[tuple[int, int, int]]]]  # See bases/basis.py.

    Step = tuple[str, int, int, Scalar]  # Of an elimination: see core/gauss_jordan.py.
    PivotRule = Callable[[int, int], Optional[int]]

    class Factors(Protocol):
        """What multiplies by the inverse of a matrix."""

        def solve(self, b: Iterable[Scalar]) -> list[Scalar]: ...
        def inverse_diagonal(self) -> list[Scalar]: ...

    class ArrayLike(Protocol):
        def __array__(self) -> object: ...

    Values = Union[Iterable[SupportsFloat], Iterable[Iterable[SupportsFloat]], ArrayLike]
    Features = Union[Values, Mapping[Any, Values], Iterable[Mapping[Any, SupportsFloat]]]
    Row = Union[SupportsFloat, Iterable[SupportsFloat], Mapping[Any, SupportsFloat], ArrayLike]
    Weights = Union[Values, float, None]
    XRow = TypeVar("XRow", bound=Union[Number, list[Any], dict[Any, Any]])
    YRow = TypeVar("YRow", bound=Union[Number, list[Any]])

else:  # Building those would take a fifth of the time to import the package.
    from collections.abc import Iterable
    from typing import TypeVar

    Kind = TypeVar("Kind", covariant=True)
    Scalar = float
    Table = Iterable[Iterable[Kind]]
    Number = Decimal = Fraction = Rows = Tuples = Ratio = Step = PivotRule = Any
    Derivatives = Factors = Values = Features = Row = Weights = XRow = YRow = Any
