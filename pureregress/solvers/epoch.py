"""What gradient descent records after each pass over the rows."""

from __future__ import annotations

from collections import namedtuple
from typing import TYPE_CHECKING, NamedTuple

from ..core.vector import Vector

if TYPE_CHECKING:

    class Epoch(NamedTuple):
        """One entry of a model's `history_`.

        Attributes:
            epoch: The number of the epoch, from 1.
            loss: The loss over all rows, after this epoch.
            weights: The weights after this epoch, with the intercept first.
        """

        epoch: int
        loss: float
        weights: Vector[float]

else:
    Epoch = namedtuple("Epoch", ("epoch", "loss", "weights"))
