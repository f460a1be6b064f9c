"""What mypy makes of a user's program."""

import inspect
import sys
import typing

import pytest

import pureregress
from tests.support import ROOT

PROGRAM = """
from decimal import Decimal
from fractions import Fraction
from typing_extensions import assert_type
from pureregress import Matrix, MultiOutput, Ridge, Vector, core, datasets, linalg, load, solvers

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

assert_type(linalg.pinv([[1.5, 2]]), Matrix[float])
assert_type(linalg.qr([[1, 2]])[0], Matrix[float])
assert_type(linalg.lstsq(E, [1, 2]), Vector[Fraction])
weights: Vector[float] = load("model.json").coef_
parts = datasets.train_test_split([[1.0], [2.0]], [Fraction(1), Fraction(2)])
assert_type(parts[0], list[list[float]])
assert_type(parts[3], list[Fraction])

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


def public(holder):
    """The functions and classes in a module or a class, and theirs in turn."""
    for name in getattr(holder, "__all__", None) or vars(holder):
        found = None if name.startswith("_") and name != "__init__" else getattr(holder, name)
        if getattr(found, "__module__", "").startswith("pureregress") and callable(found):
            yield found
            if inspect.isclass(found):
                yield from public(found)


@pytest.mark.skipif(sys.version_info < (3, 10), reason="Python 3.9 cannot evaluate `X | None`")
@pytest.mark.parametrize(
    "name",
    [
        "",
        *["bases", "core", "datasets", "kernels", "linalg", "metrics", "plot", "solvers", "teach"],
    ],
)
def test_annotations_can_be_read_while_a_program_runs(name):
    hints = list(map(typing.get_type_hints, public(getattr(pureregress, name, pureregress))))
    assert any(hints)
