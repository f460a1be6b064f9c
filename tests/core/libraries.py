"""What lets one test hold both implementations of the formulas, core/ and textbook.py."""

import pytest

from pureregress import core, textbook

both_libraries = pytest.mark.parametrize("library", [core, textbook], ids=["core", "textbook"])


def rows_of(matrix):
    return [list(row) for row in matrix.rows]
