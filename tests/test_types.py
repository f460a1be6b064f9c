"""What mypy makes of a user's program."""

import pytest

from tests.support import ROOT

PROGRAM = """
from decimal import Decimal
from fractions import Fraction
from typing_extensions import assert_type
from pureregress import Matrix, MultiOutput, Ridge, Vector, core, solvers

A, E = Matrix([[1, 2.5], [3, 4]]), Matrix.exact([[1, "1/3"], [0, 1]])
assert_type(A[0, 1], float)
assert_type(A[:, 1], Vector[float])
assert_type(A[:1], Matrix[float])
assert_type(A.inverse().det(), float)
assert_type(E.det().numerator, int)
assert_type(core.ridge(E, Vector([1, 2]), 1)[0], Fraction)
assert_type(Matrix([[Decimal(1)]])[0][0], Decimal)

model = Ridge(solver=solvers.GradientDescent()).fit([[1], [2]], [1.5, 2])
assert_type(model.history_[0].loss, float)
assert_type(model.predict({"x": [1]})[0], float)
Ridge(Fraction(1), solver=core.ridge).fit(E, [Fraction(1), 2], sample_weight=2)
MultiOutput(model).fit([{"x": 1}], A)

# With --strict, mypy complains of an `ignore` that is not needed.
model.fit("hello", [1])  # type: ignore[arg-type]
model.fit([1], None)  # type: ignore[arg-type]
A.det().numerator  # type: ignore[attr-defined]
"""


def test_the_types_tell_the_truth(monkeypatch):
    monkeypatch.chdir(ROOT)
    report, problem, status = pytest.importorskip("mypy.api").run(
        [
            "--config-file=",
            "--strict",
            "--ignore-missing-imports",
            "--follow-imports=silent",
            "-c",
            PROGRAM,
        ]
    )
    assert status == 0, report + problem
