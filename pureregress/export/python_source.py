"""A fitted model as Python that runs from 2.7 on, in doubles or in MicroPython's 32-bit floats.

A float32 holds a Unix time only to 128 seconds, so rounding an input, a centre or a weight can
cost every digit. There `predict` runs the same lines on `Wide` numbers, made of Python's ints,
and rounds only its result and the argument of a function such as exp. For that, the model's
numbers are written as text: a literal would be rounded when MicroPython compiled it.
"""

import re

from ..bases.fourier import PHASE_NOISE
from ..models.base import Model
from .accuracy import Trial
from .expressions import Formulas, in_fours
from .simulation import DOUBLE, LONG_INTS

NUMBERS = '''\
number = rounded = float

if float(2 ** 40 + 1) == float(2 ** 40):  # Floats are too short here: calculate in ints.

    class Wide:
        """m * 2**e"""

        def __init__(self, m, e):
            self.m, self.e = m, e

        def __add__(self, other):
            other = number(other)
            e = min(self.e, other.e)
            return Wide((self.m << self.e - e) + (other.m << other.e - e), e)

        def __sub__(self, other):
            other = number(other)
            return self + Wide(-other.m, other.e)

        def __mul__(self, other):
            other = number(other)
            return Wide(self.m * other.m, self.e + other.e)

        def __truediv__(self, other):
            shift = 4 * len(hex(other.m)) + 56
            return Wide((self.m << shift) // other.m, self.e - other.e - shift)

        def __pow__(self, degree):
            return Wide(self.m ** degree, self.e * degree)

    def number(value):
        if isinstance(value, Wide):
            return value
        if isinstance(value, int):
            return Wide(value, 0)
        if isinstance(value, str):
            digits, power = (value.lower().split('e') + ['0'])[:2]
            whole, places = (digits.split('.') + [''])[:2]
            m, power = int(whole + places), int(power) - len(places)
            return Wide(m * 10 ** max(power, 0), 0) / Wide(10 ** max(-power, 0), 0)
        m, e = frexp(float(value))
        return Wide(int(ldexp(m, 24)), e - 24)

    def rounded(value):
        shift = max(4 * len(hex(value.m)) - 72, 0)
        return ldexp(float(value.m >> shift), value.e + shift)'''
WIDE_FMOD = """

    def fmod(value, period):
        shift = max(-value.e, 0)
        return rounded(Wide((value.m << value.e + shift) % (period << shift), -shift))"""
HELPERS = {
    "square": "def square(t):\n    return t * t",
    "step": """\
def step(t, given, center):
    if isinstance(given, float) and given == center and abs(center) < 2 ** 24:
        return 0.5  # A short float can come no nearer to a centre such as 20.1.
    return 1.0 if t > 0 else 0.0 if t < 0 else 0.5 + t""",
    "logistic": """\
def logistic(t):
    small = exp(-abs(t))
    return (1.0 if t >= 0 else small) / (1.0 + small)""",
    "wave": f"""\
def wave(t, quarters):
    angle = fmod(t, 2)
    nearest = floor(2.0 * angle + 0.5)
    if abs(angle - nearest / 2.0) <= {PHASE_NOISE} * abs(rounded(t)):
        return (0.0, 1.0, 0.0, -1.0)[(int(nearest) + quarters) % 4]
    return cos(pi * angle) if quarters else sin(pi * angle)""",
}
TAKE_FLOATS = {"exp", "tanh", "logistic"}  # A Wide argument is rounded for these.
MATH = ("cos", "exp", "floor", "fmod", "frexp", "ldexp", "pi", "sin", "tanh")
# Java limits a string and a method to 64 KB each, so long ones are cut up for Jython.
NUMBERS_IN_A_STRING = 500
CHARACTERS_IN_A_FUNCTION = 8000


class Python:
    """Writes numbers and function calls in Python, and records the constants and functions used."""

    def __init__(self) -> None:
        self.constants: dict[str, int] = {}
        self.called: set[str] = set()

    def constant(self, value: float) -> str:
        return f"C[{self.constants.setdefault(repr(value), len(self.constants))}]"

    def call(self, function: str, *arguments: str) -> str:
        self.called.add(function)
        if function == "pow":
            return "({}) ** {}".format(*arguments)
        given = ", ".join(arguments)
        return function + (f"(rounded({given}))" if function in TAKE_FLOATS else f"({given})")

    def step(self, j: int, center: float) -> str:
        self.called.add("step")
        return f"step(rounded(x[{j}] - {self.constant(center)}), row[{j}], {center!r})"


def to_python(model: Model) -> str:
    """Write a fitted model as Python source that defines `predict(x)` for one row.

    The source needs only `math`. It runs on Python 3 and 2.7, and on MicroPython with 32-bit
    floats, where it calculates in long ints so that large inputs keep their digits. If that is
    not enough for the model, importing it there raises `ValueError`.

    It is right to 9 digits in doubles and 4 in 32-bit floats (6 and 3 if it calls a function such
    as exp), measured against how much y varies. The source of a kernel model may hold its training
    rows.

    Args:
        model: A fitted model of one target, whose basis or kernel is a built-in one.

    Returns:
        The text of a Python module.

    Raises:
        PureRegressError: If doubles have too few digits for the model, or if it is not fitted, is a
            `MultiOutput`, or has a basis or kernel of your own.

    >>> from pureregress import LinearRegression
    >>> space = {}
    >>> exec(to_python(LinearRegression().fit([1, 2], [3, 5])), space)
    >>> space["predict"]([10])
    21.0
    """
    trial = Trial(model)
    form = trial.best_form(DOUBLE, LONG_INTS)
    trial.require(form, DOUBLE)
    python = Python()
    m = Formulas(form, python)
    arithmetic = NUMBERS + (WIDE_FMOD if "wave" in python.called else "")
    fault = trial.fault(form, LONG_INTS)
    if fault:
        arithmetic += f"\n\n    raise ValueError({str(fault)!r})"
    arrays = [_array("C", list(python.constants)), _array("WEIGHTS", list(map(repr, m.weights)))]
    if m.pair:
        arrays.append(_array("POINTS", list(map(repr, m.points))))
    helpers = [text for name, text in HELPERS.items() if name in python.called]
    code = "\n\n\n".join([arithmetic, "\n".join(arrays), *helpers, *_functions(m)])
    used = ", ".join(name for name in MATH if re.search(rf"\b{name}\b", code))
    heading = "".join(f"# {line}\n" for line in m.comments())
    return f"{heading}from math import {used}\n\n{code}\n"


def _functions(m: Formulas) -> list[str]:
    """`predict`, after any functions that take a share of a long list of features."""
    n = len(m.features)
    filling = [f"    f[{j}] = {feature}" for j, feature in enumerate(m.features)]
    shares = _shares(filling)
    fillers = []
    if len(shares) > 1:
        fillers = ["\n".join([f"def fill_{k}(f, x, row):", *s]) for k, s in enumerate(shares)]
        filling = [f"    fill_{k}(f, x, row)" for k in range(len(shares))]
    body = [
        "def predict(x):",
        "    row = [x] if isinstance(x, (int, float, type(2 ** 64))) else list(x)",
        f"    if len(row) != {m.width}:",
        f"        raise ValueError('x must hold {m.width} numbers, not %d' % len(row))",
        "    x = [number(v) for v in row]",
        f"    f = [0.0] * {n}",
        *filling,
        f"    total = {m.start}",
        "    for i, weight in enumerate(WEIGHTS):",
    ]
    if m.pair:
        body += [
            "        t = number(0)",
            f"        for a, b in zip(POINTS[i * {n}:(i + 1) * {n}], f):",
            f"            t += {m.pair}",
        ]
    body += [f"        total += weight * {m.term}", f"    return rounded({m.result})"]
    return [*fillers, "\n".join(body)]


def _shares(lines: list[str]) -> list[list[str]]:
    """The lines in order, in groups that each fit in a function."""
    shares: dict[int, list[str]] = {}
    characters = 0
    for line in lines:
        shares.setdefault(characters // CHARACTERS_IN_A_FUNCTION, []).append(line)
        characters += len(line)
    return list(shares.values())


def _array(name: str, values: list[str]) -> str:
    texts = [
        "'''\n    " + "\n    ".join(in_fours(values[i : i + NUMBERS_IN_A_STRING], " ")) + "\n'''"
        for i in range(0, len(values), NUMBERS_IN_A_STRING)
    ]
    return f"{name} = [number(v) for text in [{', '.join(texts)}] for v in text.split()]"
