"""The keys above a panel: in one row if they fit, and otherwise in columns."""

from __future__ import annotations

from itertools import accumulate

from .lettering import LINE, text, width
from .svg import element

SAMPLE, GAP = 30, 16  # The widths of a key's picture, and of the space after its words.


class Legend:
    """Keys that are at most `room` wide, all together."""

    def __init__(self, room: int) -> None:
        self.room = room
        self.keys: list[tuple[str, str]] = []

    def add(self, sample: str, label: str) -> None:
        """A key whose picture runs from (0, 0) to (SAMPLE, 0). With no label, there is none."""
        if label:
            self.keys.append((sample, label))

    def _places(self) -> list[tuple[int, int]]:
        widths = [SAMPLE + 6 + width(label) + GAP for _, label in self.keys]
        if sum(widths) <= self.room + GAP:
            return [(end - own, 0) for end, own in zip(accumulate(widths), widths)]
        columns = max((self.room + GAP) // max(widths), 1)
        rows = -(-len(widths) // columns)
        return [(k // rows * max(widths), k % rows * LINE) for k in range(len(widths))]

    def height(self) -> int:
        """The pixels that it needs."""
        return max((y + LINE + 3 for _, y in self._places()), default=0)

    def drawn(self, top: int) -> str:
        """The keys, from this height down."""
        parts = []
        for (sample, label), (x, y) in zip(self.keys, self._places()):
            words = text(label, SAMPLE + 6, 4, self.room - SAMPLE - 6)
            parts.append(element("g", sample + words, transform=f"translate({x} {top + y + 10})"))
        return "\n".join(parts)
