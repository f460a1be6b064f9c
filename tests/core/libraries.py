"""What lets one test hold both implementations of the formulas, core/ and textbook.py."""

from types import SimpleNamespace

import pytest

from pureregress import Matrix, Vector, core, textbook

FORMULAS = ["normal_equation", "ridge", "dual", "gradient_descent"]
CORE = SimpleNamespace(Matrix=Matrix, Vector=Vector, **{f: getattr(core, f) for f in FORMULAS})
both_libraries = pytest.mark.parametrize("library", [CORE, textbook], ids=["core", "textbook"])


def rows_of(matrix):
    return [list(row) for row in matrix.rows]
