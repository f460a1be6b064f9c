"""Run an export's formulas here, with the rounding of the machine that will run them."""

from __future__ import annotations

import math
import operator
from array import array
from collections.abc import Iterable, Sequence
from typing import Any, Callable, NamedTuple

from ..bases.fourier import wave
from ..bases.gaussian_and_steps import logistic
from ..scalars.type_aliases import Rows
from . import float32
from .expressions import Form, Formulas, double


class Arithmetic(NamedTuple):
    """How a machine rounds. The types are codes of the `array` module: "d" or "f"."""

    sums: str  # The type of the inputs and the constants, and of + − × ÷.
    functions: str  # The type of the result, and of functions such as exp.


DOUBLE = Arithmetic("d", "d")
FLOAT = Arithmetic("f", "f")
LONG_INTS = Arithmetic("d", "f")  # Exported Python on a board. Doubles stand for its long ints.


class Values:
    """One variable of the formulas, at all the rows. An array rounds whatever is put in it."""

    def __init__(self, code: str, values: Iterable[float]) -> None:
        self.code = code
        self.values: Sequence[float] = array(code, list(values))

    def _with(self, other: Values, operation: Callable[[float, float], float]) -> Values:
        return Values(self.code, map(operation, self.values, other.values))

    def __add__(self, other: Values) -> Values:
        return self._with(other, operator.add)

    def __sub__(self, other: Values) -> Values:
        return self._with(other, operator.sub)

    def __mul__(self, other: Values) -> Values:
        return self._with(other, operator.mul)

    def __truediv__(self, other: Values) -> Values:
        return self._with(other, operator.truediv)


class Machine:
    """A `Language` whose formulas are Python expressions in `Values`, which call its methods."""

    def __init__(self, arithmetic: Arithmetic, rows: int) -> None:
        self.arithmetic = arithmetic
        self.rows = rows

    def constant(self, value: float) -> str:
        return f"machine.number({value!r})"

    def call(self, function: str, *arguments: str) -> str:
        return f"machine.{function}({', '.join(arguments)})"

    def step(self, j: int, center: float) -> str:
        return self.call("heaviside", f"x[{j}] - {self.constant(center)}")

    def number(self, value: float) -> Values:
        stored = float32.nearest(value) if self.arithmetic == FLOAT else value
        return Values(self.arithmetic.sums, [stored] * self.rows)

    def square(self, t: Values) -> Values:
        return t * t

    def pow(self, t: Values, degree: int) -> Values:
        return Values(t.code, [value**degree for value in t.values])

    def exp(self, t: Values) -> Values:
        return self._apply(math.exp, t.values)

    def tanh(self, t: Values) -> Values:
        return self._apply(math.tanh, t.values)

    def logistic(self, t: Values) -> Values:
        return self._apply(logistic, t.values)

    def heaviside(self, t: Values) -> Values:
        return self._apply(lambda d: 1.0 if d > 0 else 0.0 if d < 0 else 0.5, t.values)

    def wave(self, t: Values, quarters: int) -> Values:
        if self.arithmetic == FLOAT and max(map(abs, t.values)) > float32.LAST_PHASE:
            raise OverflowError  # The C function returns NaN.
        phases = t.values if self.arithmetic == DOUBLE else [math.fmod(v, 2) for v in t.values]
        return self._apply(lambda phase: wave(phase, quarters), phases)

    def _apply(self, function: Callable[[float], float], arguments: Iterable[float]) -> Values:
        code = self.arithmetic.functions
        results = Values(code, map(function, Values(code, arguments).values))
        return Values(self.arithmetic.sums, results.values)


def simulate(form: Form, arithmetic: Arithmetic, rows: Rows) -> Sequence[float]:
    """What the export returns at each row, or NaN if its numbers overflow."""
    machine = Machine(arithmetic, len(rows))
    formulas = Formulas(form, machine)
    x = [Values(arithmetic.sums, map(double, column)) for column in zip(*rows)]
    try:
        return Values(arithmetic.functions, _run(formulas, machine, x).values).values
    except ArithmeticError:
        return [math.nan] * len(rows)


def _run(m: Formulas, machine: Machine, x: list[Values]) -> Values:
    """The same loops as the exported function has."""
    f: list[Values] = []

    def function(arguments: str, formula: str) -> Callable[..., Values]:
        # A formula holds only our own words and the model's numbers, never a user's text.
        names: dict[str, Any] = {"machine": machine, "x": x, "f": f}
        compiled: Callable[..., Values] = eval(f"lambda {arguments}: {formula}", names)
        return compiled

    for feature in m.features:
        f.append(function("", feature)())
    pair = function("a, b", m.pair or "None")
    term = function("i, t", m.term)
    total = function("", m.start)()
    for i, weight in enumerate(m.weights):
        t = machine.number(0.0)
        for a, b in zip(m.points[i * len(f) : (i + 1) * len(f)], f):
            t += pair(machine.number(a), b)
        total += machine.number(weight) * term(i, t)
    return function("total", m.result)(total)
