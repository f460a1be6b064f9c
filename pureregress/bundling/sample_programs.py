"""Which lines a board's usual programs run. The bundler finds out by running them."""

from __future__ import annotations

import contextlib
import sys
import tempfile
from typing import Any, Callable

from .single_file_importer import install

COPY = "pureregress_rehearsal"  # A fresh copy of the package, since importing it runs lines too.

Program = Callable[[Any], None]  # It is given the package.


def sensor_node(package: Any) -> None:
    """One reading at a time, with a basis, forgetting, a bad reading, and a restart."""
    basis = package.bases.Polynomial(2, center=1, scale=2)
    model = package.StreamingRegression(basis=basis, forgetting=0.8)
    for x in (0, 1, 2.5, 3, 4, 5, 6, float("nan"), [1, 2]):
        with contextlib.suppress(package.PureRegressError):
            model.learn_one(x, 1.5 if x == 3 else 0.5).predict_one(2)
            model.predict_sd(2)
    for _ in range(400):  # x stands still, and y is 0.
        model.learn_one(0.1, 0)
    model.predict_one(0.1), model.intercept_, model.coef_[0]
    with tempfile.TemporaryDirectory() as folder:
        package.save(model, folder + "/model.json")
        package.load(folder + "/model.json")


def plain_stream(package: Any) -> None:
    """Rows in lists."""
    model = package.StreamingRegression()
    for x in range(4):
        model.partial_fit([[x, x * x / 2]], [x % 3 + 0.5])
    model.predict([[model.intercept_, next(iter(model.coef_))]])[0]


def batch_fits(package: Any) -> None:
    """A basis, on rows in lists."""
    for cls in (package.StreamingRegression, package.LinearRegression):
        model = cls(basis=package.bases.Polynomial(2, center=1, scale=2))
        model.fit([0, 1, 2, 4], package.Vector([0.5, 1, 3, 2])).predict([3])


def matrices(package: Any) -> None:
    """The everyday operations."""
    A, v = package.Matrix([[2.0, 1], [1, 3]]), package.Vector([1.0, 2])
    (A.T @ A + 2 * A).inverse() @ (A.solve(v) - v * A.det() + v)
    v[0], A[0, 1], v @ v


def kernel_fit(package: Any) -> None:
    """Kernel ridge."""
    package.KernelRidge(kernel=package.kernels.RBF()).fit([0, 1, 3], [0.5, 1, 3]).predict([2])


PROGRAMS = (sensor_node, plain_stream, batch_fits, matrices, kernel_fit)


def lines_run(program: Program, sources: dict[str, str]) -> set[tuple[str, int]]:
    """The module and number of each line, such as ("core.vector", 37)."""
    lines = set()

    def note(frame: Any, event: str, argument: Any) -> Any:
        module = frame.f_globals.get("__name__", "")
        lines.add((module.removeprefix(COPY + "."), frame.f_lineno))
        return note if module.startswith(COPY) else None

    install({"__name__": COPY, "_FILES": sources})
    package, importer, tracer = sys.modules[COPY], sys.meta_path[0], sys.gettrace()
    try:
        sys.settrace(note)
        package.on_warning(str)  # The first readings determine no curve.
        program(package)
    finally:
        sys.settrace(tracer)
        sys.meta_path.remove(importer)
        for name in [name for name in sys.modules if name.split(".")[0] == COPY]:
            del sys.modules[name]
    return lines
