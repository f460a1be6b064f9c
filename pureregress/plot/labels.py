"""Text in a figure. There is no font to measure, so the widths are generous estimates."""

from html import escape
from unicodedata import east_asian_width

from ..text_output import printable
from .svg import element


def width(words: str) -> int:
    """About how many pixels the words take."""
    return sum(map(_letter, printable(words)))


def _letter(c: str) -> int:
    if c in "MWmw@%…" or east_asian_width(c) in "WF":
        return 12
    return 4 if c in " .,:;'|!()[]ijlft" else 8 if c.isupper() or c.isdigit() else 7


def shortened(words: str, room: float) -> str:
    """The words, cut in the middle if they are too wide, since long names differ at the end."""
    shown = words = printable(words)
    keep = min(len(words), int(room / 4))
    while keep and width(shown) > room:
        keep -= 1
        shown = words[: keep - keep // 2] + "…" + words[len(words) - keep // 2 :]
    return shown


def wrapped(words: str, room: float, lines: int = 4) -> list[str]:
    """At most so many lines, broken at spaces."""
    words = printable(words)
    breaks = [i for i, c in enumerate(words[: int(room)]) if c == " " and width(words[:i]) <= room]
    if width(words) <= room or not breaks or lines == 1:
        return [shortened(words, room)]
    return [words[: breaks[-1]], *wrapped(words[breaks[-1] + 1 :], room, lines - 1)]


def text(words: str, x: float, y: float, room: float = 999, **attributes: object) -> str:
    """A text element, with its markup escaped, and shortened if it is wider than `room`."""
    return element("text", escape(shortened(words, room)), x=x, y=y, **attributes)
