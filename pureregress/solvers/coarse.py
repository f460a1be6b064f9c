"""How the rounding of inputs that were float32, or coarser, reaches the features."""

from __future__ import annotations

from collections.abc import Sequence

from ..bases.basis import Basis, Function
from ..bases.polynomial import Polynomial
from ..scalars.kinds import Column
from ..scalars.ratios import Integers


def carry_coarseness(basis: Basis, inputs: Sequence[Column], features: list[Integers]) -> None:
    """Make each coarse float count as many, in the features that might be sums of one another.

    The features of one input all bear the same rounding, so it cannot hide a relation between them.
    """
    given, factors = [column.coarseness for column in inputs], []
    if type(basis) is Basis:
        factors = given
    elif isinstance(basis, Polynomial) and len(inputs) > 1:
        factors = basis.monomials(1, given, max)
    elif isinstance(basis, Function) and len(inputs) > 1:
        factors = [max(given)] * len(features)
    for feature, factor in zip(features, factors):
        feature.floats *= factor
        feature.inherited_noise *= factor
