"""The drawings of the book's pictures that the site shows on a phone."""

import re

import pytest

from docs.book.draw_pictures import FOLDER, NARROW, NARROW_PICTURES


@pytest.mark.parametrize("name", NARROW_PICTURES)
def test_the_narrow_pictures_are_current(name):
    # A coordinate may differ in its last digit from one machine to another.
    text = (FOLDER / "narrow" / f"{name}.svg").read_text(encoding="utf-8")
    saved, drawn = (
        re.split(r"(-?\d+\.\d+)", svg.strip()) for svg in (text, str(NARROW_PICTURES[name](NARROW)))
    )
    assert saved[::2] == drawn[::2]
    assert list(map(float, saved[1::2])) == pytest.approx(list(map(float, drawn[1::2])), abs=0.11)
