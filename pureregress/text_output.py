"""Text for a terminal: lines that are safe to print, and aligned tables."""

from collections.abc import Sequence


def printable(text: str) -> str:
    r"""One line, in which a control character is spelled out and cannot act.

    >>> print(printable("a\nb"))
    a\nb
    """
    return "".join(c if c.isprintable() or c == "\xa0" else ascii(c)[1:-1] for c in text)


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """A table with its first column to the left, and the others to the right.

    >>> print(aligned([["a", "1"], ["bcd", "234"]]))
    a      1
    bcd  234
    """
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in cells
    )
