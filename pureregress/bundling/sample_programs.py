"""Typical programs for a microcontroller. The bundler runs them, to see which lines they need.

They decide only which code shares a file. Any other program works too, but loads more that it does
not use.
"""

import ast
import contextlib
import sys
import tempfile
from types import FrameType
from typing import Any

from .single_file_importer import install

COPY = "pureregress_copy"  # The programs use a copy, so the user's settings cannot affect them.
MICROPYTHON_ONLY = (
    "scalars.micropython_long_float",
    "scalars.portability",
    "saving.micropython_files",
    "saving.micropython_json",
)


def _node(package: Any) -> Any:
    """A typical model for a sensor node, which is a program that learns from one row at a time."""
    basis = package.bases.Polynomial(2, center=1, scale=2)
    return package.StreamingRegression(basis=basis, forgetting=0.8)


def sensor_node(package: Any) -> None:
    """Learn one row at a time, with a basis, forgetting and some bad rows."""
    model = _node(package)
    model.learn_one(0, 0.5).learn_one(1, 0.5).learn_one(2.5, 0.5)
    for x in (3, 4, 5, 6, float("nan"), [1, 2]):
        with contextlib.suppress(package.PureRegressError):
            model.learn_one(x, 1.5 if x == 3 else 0.5).predict_one(2)
            model.predict_sd(2)
    for _ in range(400):  # x stands still, and y is 0.
        model.learn_one(0.1, 0)
    model.predict_one(0.1), model.predict_sd(0.1), model.intercept_, model.coef_[0]
    package.StreamingRegression().learn_one(1, 0.5)


def too_few_rows(package: Any) -> None:
    """Predict before the rows determine the curve, as a sensor node may when it first starts."""
    model = _node(package)
    for x in (0, 1):
        model.learn_one(x, 0.5).predict_one(2), model.predict_sd(2)


def saving(package: Any) -> None:
    """Save a sensor node's model, and load it again."""
    model = _node(package).learn_one(0, 0.5)
    with tempfile.TemporaryDirectory() as folder:
        package.save(model, folder + "/model.json")
        package.load(folder + "/model.json")


def plain_stream(package: Any) -> None:
    """Stream rows that are given in lists."""
    model = package.StreamingRegression()
    for x in range(8):
        model.partial_fit([[x, x * x / 2, x % 2, x % 3 / 7]], [x % 5 + 0.5])
    model.predict([[model.intercept_, next(iter(model.coef_)), 0, 0]])[0]
    package.StreamingRegression().partial_fit([[1], [2]], [2, 3]).predict([[1]])  # Few columns.


def batch_fits(package: Any) -> None:
    """Fit a basis to all the rows at once."""
    for cls in (package.StreamingRegression, package.LinearRegression):
        model = cls(basis=package.bases.Polynomial(2, center=1, scale=2))
        model.fit([0, 1, 2, 4], package.Vector([0.5, 1, 3, 2])).predict([3])


def matrices(package: Any) -> None:
    """Do the everyday matrix operations."""
    A = package.Matrix([[2.0, 1], [1, 3]])
    v = package.Vector([1.0, 2])
    (A.T @ A + 2 * A).inverse() @ (A.solve(v) - v * A.det() + v)
    package.Matrix([[0.1, 0.2], [0.3, 0.6]]).det()  # It is worked in long floats.
    v[0], A[0, 1], v @ v, str(A), str(v)


def kernel_fit(package: Any) -> None:
    """Fit kernel ridge regression."""
    package.KernelRidge(kernel=package.kernels.RBF()).fit([0, 1, 3], [0.5, 1, 3]).predict([2])


PROGRAMS = (sensor_node, too_few_rows, saving, matrices, plain_stream, batch_fits, kernel_fit)


class Coverage:
    """The lines that a program ran, such as ("core.vector", 37)."""

    def __init__(self) -> None:
        self.lines: set[tuple[str, int]] = set()

    def record(self, frame: FrameType, event: str, argument: object) -> Any:
        """Note a line of the copied package. This is a trace function for `sys.settrace`."""
        module = frame.f_globals.get("__name__", "")
        self.lines.add((module.removeprefix(COPY + "."), frame.f_lineno))
        return self.record if module.startswith(COPY) else None

    def includes(self, module: str, node: ast.AST) -> bool:
        """Whether a node was run. Code that only MicroPython runs is assumed to be."""
        is_assumed = module in MICROPYTHON_ONLY or hasattr(node, "micropython_only")
        return is_assumed or (module, vars(node)["lineno"]) in self.lines


def run_sample_programs(sources: dict[str, str]) -> list[Coverage]:
    """Run each program on a fresh copy of the package, and record its lines."""
    install({"__name__": COPY, "_FILES": sources})
    package = sys.modules[COPY]
    importer = sys.meta_path[0]
    tracer = sys.gettrace()
    coverages = [Coverage() for _ in PROGRAMS]
    try:
        package.on_warning(str)  # The first rows determine no curve, and would warn.
        for program, coverage in zip(PROGRAMS, coverages):
            sys.settrace(coverage.record)
            program(package)
    finally:
        sys.settrace(tracer)
        sys.meta_path.remove(importer)
        for name in [name for name in sys.modules if name.split(".")[0] == COPY]:
            del sys.modules[name]
    return coverages
