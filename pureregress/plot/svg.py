"""SVG elements, and a figure made of them."""

from __future__ import annotations

import os
from html import escape

from ..errors import PureRegressError
from ..file_output import write_atomically
from ..text_output import printable

# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, VERMILION = "#0072b2", "#d55e00"
INK, GREY, WHITE = "#222222", "#8a8a8a", "#ffffff"
OTHER_FORMATS = "avif bmp emf eps gif heic ico jpeg jpg pdf png ps svgz tif tiff webp wmf"


def element(tag: str, body: str = "", **attributes: object) -> str:
    """An element. In the name of an attribute, _ stands for -."""
    written = "".join(
        f' {name.replace("_", "-")}="{round(value, 1) if isinstance(value, float) else value}"'
        for name, value in attributes.items()
    )
    return f"<{tag}{written}>{body}</{tag}>" if body else f"<{tag}{written}/>"


class Figure:
    """A picture, as the functions of `plot` return it. It shows by itself in a notebook.

    `str` gives its SVG. It has a white background, so that it can be read on a dark page too.
    """

    def __init__(self, parts: list[str], width: int, height: int, description: str) -> None:
        card = element("rect", width=width, height=height, rx=6, fill=WHITE)
        self._svg = element(
            "svg",
            "\n".join([element("title", escape(printable(description))), card, *parts]),
            xmlns="http://www.w3.org/2000/svg",
            width=width,
            height=height,
            viewBox=f"0 0 {width} {height}",
            role="img",
            font_family="Helvetica, Arial, sans-serif",
            font_size=12,
            fill=INK,
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the figure to a file, as SVG. If that fails, an earlier file is left whole.

        Args:
            path: The name of the file, such as "figure.svg".

        Raises:
            PureRegressError: If the name ends as another kind of picture does, as in ".png".
        """
        require_svg_name(path)
        write_atomically(path, self._svg + "\n")

    def __str__(self) -> str:
        return self._svg

    _repr_svg_ = __str__  # What a notebook calls.


def require_svg_name(path: str | os.PathLike[str]) -> None:
    """Refuse a name that promises another kind of picture."""
    ending = os.path.splitext(os.fsdecode(path))[1].lower()
    if ending[1:] in OTHER_FORMATS.split():
        raise PureRegressError(
            f"a figure is SVG, and cannot be saved as {ending}: save it as figure.svg, and "
            "convert that, as with `rsvg-convert figure.svg -o figure.png` (or with "
            "`-f pdf`), with Inkscape or in a browser"
        )
