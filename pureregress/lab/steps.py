"""The twelve steps of the lab, the seeded inputs on which each is tried, and the right answers.

The right answers come from textbook.py, run on Fractions so that nothing is rounded.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import permutations, product
from random import Random
from types import ModuleType
from typing import Any

from .. import textbook
from ..textbook import Matrix, Vector

# For each step: the function that the student writes, and the expression that tries it.
STEPS = {
    "inner-product": ("Vector.__matmul__", "x @ z"),
    "transpose": ("Matrix.T", "A.T"),
    "product": ("Matrix.__matmul__", "A @ other"),
    "pivot": ("pivot_row", "pivot_row(rows, k)"),
    "gauss-jordan": ("gauss_jordan", "gauss_jordan(rows)"),
    "inverse": ("Matrix.inverse", "A.inverse()"),
    "normal-equation": ("normal_equation", "normal_equation(Phi, y)"),
    "ridge": ("ridge", "ridge(Phi, y, alpha)"),
    "gradient": ("gradient", "gradient(Phi, y, w)"),
    "descent": ("gradient_descent", "gradient_descent(Phi, y, alpha, **settings)"),
    "kernel": ("kernel_matrix", "kernel_matrix(lambda x, z: (1 + x @ z) ** 2, X, Z)"),
    "dual": ("dual", "dual(K, y, alpha)"),
}
WHOLE = range(-3, 4)  # With so few values, pivots are often 0 or tied.
DECIMALS = [-2.5, -1.2, -0.3, -0.00003, 0.0002, 0.1, 0.7, 1.9, 2.718]
TINY = 1e-20  # As a pivot, this leaves no correct digit in floats.
Case = dict[str, object]  # The values of the variables in a step's expression.
Number = Callable[[Any], object]  # Turns a number into one of another type.


def solved_cases(step: str) -> Iterator[tuple[Case, object]]:
    """Each input of the step with its exact answer. One that has no answer is left out.

    Whole numbers come before decimals, and short inputs before long ones, so that the first input
    on which a function fails is the easiest to follow by hand.
    """
    names = {**vars(textbook), "pivot_row": largest}
    for group in _random_cases(WHOLE, 4), _chosen_cases(), _random_cases(DECIMALS, 3):
        found = [case for name, case in group if name == step]
        for case in sorted(found, key=lambda case: len(repr(case))):
            with suppress(ValueError):
                yield case, eval(STEPS[step][1], names, exact(case))


def largest(rows: list[Vector], k: int) -> set[int]:
    """Every right answer of `pivot_row`: rows may be tied. A column of zeros has no pivot."""
    size = max(abs(row[k]) for row in rows[k:])
    if size == 0:
        raise ValueError("there is no pivot")
    return {i for i in range(k, len(rows)) if abs(rows[i][k]) == size}


def _random_cases(entries: Sequence[float], most: int) -> Iterator[tuple[str, Case]]:
    """Inputs made of these entries, in every shape up to `most` rows and columns."""
    random = Random(0)

    def matrix(n: int, m: int) -> Matrix:
        return Matrix([random.choices(entries, k=m) for _ in range(n)])

    for n, m, k in product(range(1, most + 1), range(1, most + 1), range(1, 4)):
        A, (y, z), (w,) = matrix(n, m), matrix(2, n).rows, matrix(1, m).rows
        alpha = entries[-k]  # The last three entries are positive.
        yield "inner-product", {"x": y, "z": z}
        yield "transpose", {"A": A}
        yield "product", {"A": A, "other": matrix(m, k) if (n + k) % 4 else w}
        for column in range(min(n, m)):
            yield "pivot", {"rows": A.rows, "k": column}
        yield "gauss-jordan", {"rows": matrix(n, n + k).rows}
        yield "inverse", {"A": matrix(n, n)}
        yield "normal-equation", {"Phi": A, "y": y}
        yield "ridge", {"Phi": A, "y": y, "alpha": alpha}
        yield "gradient", {"Phi": A, "y": y, "w": w}
        for penalty, size in (0, None), (0, k), (alpha, random.choice([None, k])):
            settings = {"learning_rate": k / 4, "epochs": m, "batch_size": size}
            yield "descent", {"Phi": A, "y": y, "alpha": penalty, "settings": settings}
        yield "kernel", {"X": A, "Z": matrix(k, m)}
        yield "dual", {"K": A @ A.T, "y": y, "alpha": alpha}


def _chosen_cases() -> Iterator[tuple[str, Case]]:
    """What chance may miss: equal terms, a column in every order, and a tiny pivot."""
    yield "inner-product", {"x": Vector([2, 2]), "z": Vector([3, 3])}
    for column in permutations([0, 1, 2, 3]):
        yield "pivot", {"rows": [Vector([a]) for a in column], "k": 0}
    for a in 1, -1:
        yield "gauss-jordan", {"rows": Matrix([[TINY, 1, 1], [a, 1, 2]]).rows}
        yield "inverse", {"A": Matrix([[TINY, 1], [a, 1]])}


def copied(value: Any, old: ModuleType, new: ModuleType, number: Number = lambda x: x) -> Any:
    """A copy in the classes of `new`, not `old`, with `number` applied to entries and floats.

    The student's file has its own Matrix and Vector, so values are copied to and from those.
    """
    if isinstance(value, old.Matrix):
        return new.Matrix([list(map(number, row)) for row in value.rows])
    if isinstance(value, old.Vector):
        return new.Vector(list(map(number, value)))
    if isinstance(value, dict):
        return {name: copied(inner, old, new, number) for name, inner in value.items()}
    if isinstance(value, (list, tuple)):
        return [copied(inner, old, new, number) for inner in value]
    return number(value) if isinstance(value, (float, Fraction)) else value


def exact(case: Case) -> Any:
    """The input in Fractions. A decimal is read as it prints, so 0.1 becomes 1/10."""
    return copied(case, textbook, textbook, lambda x: Fraction(str(x)))


def agrees(got: object, want: Any) -> bool:
    """Whether the answer has the right type and shape, and the right numbers but for rounding."""
    if isinstance(want, set):
        return isinstance(got, int) and got in want
    if isinstance(want, Matrix):
        return isinstance(got, Matrix) and agrees(got.rows, want.rows)
    if isinstance(want, (list, Vector)):
        return isinstance(got, type(want)) and len(got) == len(want) and all(map(agrees, got, want))
    return isinstance(got, (int, float, Fraction)) and abs(got - want) <= 1e-8 * (1 + abs(want))
