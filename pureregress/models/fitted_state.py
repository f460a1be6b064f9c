"""All that a model has learned, in one object, so that one assignment replaces a whole fit.

A linear model's `Fit` also keeps a `Reader`, which applies it quickly to one row at a time.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..bases.basis import Basis
from ..core.vector import Vector
from ..errors import PureRegressError
from ..exact.sums import Moments
from ..parameters import signature
from ..scalars.integer_ratios import Integers, one_integer
from ..scalars.number_types import number
from ..scalars.type_aliases import Scalar

if TYPE_CHECKING:
    from ..core.matrix import Matrix
    from ..kernels import Kernel

ONE = Integers([1], 1)


class Fit:
    """The fields have the names that saved files give them, and each model has only its own.

    The settings are copies made by `fit`, so changing the model's later does not affect them.
    """

    n_features: int
    feature_names: list[str] | None = None
    unordered = False  # Whether the names came from a dict that kept no order.
    alpha: Scalar
    fit_intercept: bool
    intercept: Scalar
    typical_y = 0.0  # The root mean square of y. Cancellation is judged by this and the next.
    y_sd = 0.0  # The standard deviation of y. Older files and pickles lack it.
    table: dict[str, Any] | None = None  # How `pureregress fit` made a table into features.

    basis: Basis  # Of a linear model.
    terms: list[str]
    coef: Vector
    typical_features: Vector | None = None  # The root mean square of each, for exports.
    sums: Moments  # Of a stream. This field alone is replaced in place, as rows come and go.

    kernel: Kernel  # Of a kernel model.
    training_rows: Matrix
    dual_coef: Vector

    _reader: Reader | None = None

    def __init__(self, **fields: object) -> None:
        self.update(fields)

    def update(self, fields: dict[str, object]) -> Fit:
        """Set the fields that are not None. This is for a fit that no model holds yet."""
        for name, value in fields.items():
            if value is not None:
                setattr(self, name, value)
        return self

    def fields(self) -> dict[str, Any]:
        """The fields that this fit has, by name."""
        return {name: value for name, value in dict(self.__dict__).items() if name != "_reader"}

    def replace(self, **changes: object) -> Fit:
        """A copy with these fields changed."""
        return Fit(**dict(self.fields(), **changes))

    def reader(self) -> Reader:
        """The fast reader of single rows, for a linear model."""
        if not self._reader:
            self._reader = Reader(self.basis, self.n_features, self.feature_names, self.unordered)
        return self._reader


class Reader:
    """The fast path for single rows, with all that is the same for every row prepared once.

    It handles only numbers, lists and dicts of ints and floats. For anything else a method returns
    None, and the model then checks the row in full, as a table of one row. If `by_name`, a row
    without names would be ambiguous.
    """

    def __init__(
        self, basis: Basis, width: int, names: list[str] | None = None, by_name: bool = False
    ) -> None:
        self.width, self.names, self.by_name = width, names, by_name
        self.phi = basis.for_rows(width)
        # The signature of what the user gave as a basis.
        self.given = None if type(basis) is Basis else signature(getattr(basis, "function", basis))

    def maps_as(self, basis: object) -> bool:
        """Whether this setting of `basis` is still the one that the fit began with."""
        return bool(self.given == (basis and signature(basis)))

    def row(self, x: Any) -> Sequence[Scalar] | None:
        """A number, a list or a dict as a row of finite ints and floats."""
        kind = type(x)
        if kind is int or kind is float or x is None:
            if self.width == 1 and x is not None and not x - x:
                return (x,)
            x = (x,)
        elif kind is dict and self.names:
            try:
                x = [x[name] for name in self.names]
            except KeyError:  # A column's name is its key as text, and the key may be anything.
                x = list(map({str(key): x[key] for key in x}.get, self.names))
        elif self.by_name or not (kind is list or kind is tuple):
            return None
        if len(x) != self.width:
            raise PureRegressError(f"x has {len(x)} features, but the model expects {self.width}")
        if are_plain(x):
            return x  # type: ignore[no-any-return]
        for j in range(len(x)):
            number(x[j], f"x at column {self.names[j] if self.names else j!r}")
        return None

    def weighted_sum(
        self, x: object, intercept: Scalar, coef: Sequence[Scalar]
    ) -> tuple[Scalar, Scalar] | None:
        """b + w·φ(x), added in the order that `predict` adds it, and the size of its terms."""
        row = self.row(x)
        if row is None or type(intercept) is not float:
            return None
        try:
            features, total, size = self.phi.features(row), intercept, abs(intercept)
            if len(features) != len(coef):
                return None
            for j in range(len(coef)):
                term = coef[j] * features[j]
                total += term
                size += abs(term)
        except (OverflowError, TypeError):
            return None
        return None if size - size else (total, size)

    def integers(
        self, row: Sequence[Scalar], features: Sequence[Scalar], y: Scalar
    ) -> list[Integers]:
        """The row of [1 | Φ | y], with no rounding."""
        return [ONE] + self.phi.integers(row, features) + [one_integer(y)]


def are_plain(values: Sequence[object]) -> bool:
    """Whether all are ints or finite floats."""
    for value in values:  # noqa: SIM110 - On MicroPython, a generator would double the time.
        if type(value) is not int and (type(value) is not float or value - value):
            return False
    return True
