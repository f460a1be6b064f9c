"""Seeded random numbers that are the same on every Python, which `random`'s are not.

The generator is SplitMix64 (Steele, Lea and Flood, 2014).
"""

from collections.abc import Sequence
from struct import unpack

from .argument_checks import whole
from .type_aliases import Kind

MASK, STEP = (1 << 64) - 1, 0x9E3779B97F4A7C15
LANES = 32  # Numbers that a shuffle draws at once, each in 128 bits of one big integer.
ONES = sum(1 << 128 * k for k in range(LANES))
STEPS = sum((k + 1) * STEP << 128 * k for k in range(LANES))


def _mixed(bits: int, mask: int) -> int:
    """The generator's output for each state that `mask` covers."""
    bits = ((bits ^ bits >> 30) & mask) * 0xBF58476D1CE4E5B9 & mask
    bits = ((bits ^ bits >> 27) & mask) * 0x94D049BB133111EB & mask
    return (bits ^ bits >> 31) & mask


class Random:
    """A stream of random numbers that its seed fixes."""

    def __init__(self, seed: int) -> None:
        self.state = whole(seed, "seed") & MASK

    def below(self, limit: int) -> int:
        """A whole number from 0 to limit − 1."""
        self.state = (self.state + STEP) & MASK
        return _mixed(self.state, MASK) % limit

    def _draws(self, count: int) -> list[int]:
        """The next outputs. One at a time, they would take a quarter of a mini-batch descent."""
        mask, found = MASK * ONES, []
        for start in range(0, count, LANES):
            bits = _mixed(((self.state + start * STEP & MASK) * ONES + STEPS) & mask, mask)
            found += list(unpack(f"<{2 * LANES}Q", bits.to_bytes(16 * LANES, "little")))[::2]
        self.state = (self.state + count * STEP) & MASK
        return found

    def uniform(self, low: float, high: float) -> float:
        """A float from low to high. It takes 24 random bits, which every float can hold."""
        return low + (high - low) * (self.below(1 << 24) / (1 << 24))

    def choice(self, items: Sequence[Kind]) -> Kind:
        """One of the items."""
        return items[self.below(len(items))]

    def shuffle(self, items: list[Kind]) -> None:
        """Put the items in a random order, in place (Fisher and Yates)."""
        places = range(len(items) - 1, 0, -1)
        for i, bits in zip(places, self._draws(len(places))):
            j = bits % (i + 1)
            items[i], items[j] = items[j], items[i]
