"""Names for types. Only annotations use them, so the MicroPython package leaves this file out."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping, Sequence
    from decimal import Decimal
    from fractions import Fraction
    from typing import Callable, Optional, Protocol, SupportsFloat, Union

    from typing_extensions import TypeVar

    Kind = TypeVar("Kind", covariant=True, default=Any)  # Of the entries of a Vector or a Matrix.
    Number = Union[float, Fraction, Decimal]  # What a user may pass.
    Scalar = float  # Inside the package, a number of any kind.
    Table = Iterable[Iterable[Union[Kind, int]]]  # A Matrix, lists or an array.
    Rows = Sequence[Sequence[Scalar]]
    Tuples = Sequence[tuple[Scalar, ...]]

    Step = tuple[str, int, int, Scalar]  # Of an elimination: see core/gauss_jordan.py.
    PivotRule = Callable[[int, int], Optional[int]]
    Eliminate = Callable[[list[list[Scalar]], int, PivotRule], Iterator[Step]]

    class ArrayLike(Protocol):
        def __array__(self) -> object: ...

    Values = Union[Iterable[SupportsFloat], Iterable[Iterable[SupportsFloat]], ArrayLike]
    Features = Union[Values, Mapping[Any, Values], Iterable[Mapping[Any, SupportsFloat]]]
    Row = Union[SupportsFloat, Iterable[SupportsFloat], Mapping[Any, SupportsFloat], ArrayLike]
    Weights = Union[Values, float, None]

else:  # Building those would take a fifth of the time to import the package.
    from typing import TypeVar

    Kind, Scalar = TypeVar("Kind", covariant=True), float
    Number = Rows = Tuples = Step = PivotRule = Eliminate = Any
    Table = Values = Features = Row = Weights = Any
