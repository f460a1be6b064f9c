"""Seeded random numbers that are the same on every Python, which `random`'s are not.

The generator is SplitMix64 (Steele, Lea and Flood, 2014).
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .settings import whole

if TYPE_CHECKING:
    from typing import TypeVar

    Item = TypeVar("Item")

MASK = (1 << 64) - 1


class Random:
    """A stream of random numbers that its seed fixes."""

    def __init__(self, seed: int) -> None:
        self.state = whole(seed, "seed")

    def below(self, limit: int) -> int:
        """A whole number from 0 to limit − 1."""
        self.state = bits = (self.state + 0x9E3779B97F4A7C15) & MASK
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & MASK
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & MASK
        return (bits ^ bits >> 31) % limit

    def uniform(self, low: float, high: float) -> float:
        """A float from low to high. It takes 24 random bits, which every float can hold."""
        return low + (high - low) * (self.below(1 << 24) / (1 << 24))

    def choice(self, items: Sequence[Item]) -> Item:
        """One of the items."""
        return items[self.below(len(items))]

    def shuffle(self, items: list[Any]) -> None:
        """Put the items in a random order, in place (Fisher and Yates)."""
        for i in range(len(items) - 1, 0, -1):
            j = self.below(i + 1)
            items[i], items[j] = items[j], items[i]
