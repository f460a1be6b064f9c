"""The fast path for rows that come one at a time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..bases.basis import Basis
from ..errors import PureRegressError
from ..parameters import signature
from ..scalars.integer_ratios import Integers, one_integer
from ..scalars.number_types import number
from ..scalars.type_aliases import Scalar

ONE = Integers([1], 1)


class Reader:
    """The fast path for single rows, with all that is the same for every row prepared once.

    It handles only numbers, lists and dicts of ints and floats. For anything else a method returns
    None, and the model then checks the row in full, as a table of one row. If `by_name`, a row
    without names would be ambiguous.
    """

    def __init__(
        self, basis: Basis, width: int, names: list[str] | None = None, by_name: bool = False
    ) -> None:
        self.width = width
        self.names = names
        self.by_name = by_name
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
            features = self.phi.features(row)
            total = intercept
            size = abs(intercept)
            if len(features) != len(coef):
                return None
            for j in range(len(coef)):
                term = coef[j] * features[j]
                total += term
                size += abs(term)
        except (OverflowError, TypeError):
            return None
        return None if size - size else (total, size)

    def exact_row(self, x: object) -> list[Integers]:
        """The row of [1 | Φ] with no rounding, for an x that `weighted_sum` has taken."""
        row = self.row(x) or ()
        return [ONE] + self.phi.integers(row, self.phi.features(row))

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
