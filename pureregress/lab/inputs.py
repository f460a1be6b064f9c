"""The seeded inputs on which each step is tried.

They hold only what the docstrings of textbook.py speak of. No matrix is nearly singular, and no
descent diverges, so a right answer passes whether or not it checks for those.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations, product
from random import Random

from ..textbook import Matrix, Vector

Case = dict[str, object]  # The values of the variables in a step's expression.
Cases = Iterator[tuple[str, Case]]  # Each with the name of its step.

WHOLE = range(-3, 4)  # With so few values, pivots are often 0 or tied.
DECIMALS = [-2.5, -1.2, -0.3, -0.00003, 0.0002, 0.1, 0.7, 1.9, 2.718]
TINY = 1e-20  # As a pivot beside entries near 1, this leaves no correct digit in floats.
KERNELS = ["(1 + x @ z) ** 2", "x @ z", "1 / (1 + (x - z) @ (x - z))"]
SINGULAR_ROWS = [  # Rows of [A | b]. In any order of elimination, a pivot is exactly 0.
    [[0, 1]],
    [[0, 1, 1], [0, 2, 3]],
    [[1, 2, 3], [2, 4, 5]],
    [[1, 2, 3], [2, 4, 6]],
    [[1, 1, 0, 1], [2, 2, 1, 0], [1, 1, 2, 3]],
    [[2, 0, 1, 1], [0, 1, 1, 2], [0, 0, 0, 3]],
]
SINGULAR: list[Case] = [{"rows": Matrix(rows).rows} for rows in SINGULAR_ROWS]


class Kernel:
    """A kernel that prints as its formula."""

    def __init__(self, formula: str) -> None:
        self.source = f"lambda x, z: {formula}"
        self.function = eval(self.source)

    def __call__(self, x: Vector, z: Vector) -> object:
        return self.function(x, z)

    def __repr__(self) -> str:
        return self.source


def cases(step: str) -> list[Case]:
    """The inputs of the `step`."""
    return [case for name, case in _all_cases() if name == step]


@cache
def _all_cases() -> list[tuple[str, Case]]:
    """Every input, with the name of its step.

    Whole numbers come before decimals, and short inputs before long ones, so that the first input
    on which a function fails is the easiest to follow by hand.
    """
    groups = [
        _random_cases(WHOLE, product([1, 2, 3, 4], [1, 2, 3, 4], [1, 2, 3])),
        _chosen_cases(),
        _random_cases(DECIMALS, product([1, 2, 3], [1, 2, 3], [1, 2, 3])),
        _cases_in_other_units(),
        _large_cases(),
    ]
    return [case for group in groups for case in sorted(group, key=lambda case: len(repr(case)))]


def _descent(Phi: Matrix, y: Vector, alpha: float, **settings: float) -> tuple[str, Case]:
    """An input for descent. Its rate is a power of 2, so small that no step overshoots."""
    steepest = max(row @ row for row in Phi.rows) + alpha
    rate = 0.5
    while rate * steepest > 1:
        rate /= 2
    settings = {"learning_rate": rate, **settings}
    return "descent", {"Phi": Phi, "y": y, "alpha": alpha, "settings": settings}


def _random_cases(entries: Sequence[float], sizes: Iterator[tuple[int, int, int]]) -> Cases:
    """Inputs made of these entries, with n rows and m columns for each (n, m, k) of the sizes."""
    random = Random(0)

    def matrix(n: int, m: int) -> Matrix:
        return Matrix([random.choices(entries, k=m) for _ in range(n)])

    for n, m, k in sizes:
        A = matrix(n, m)
        y, z = matrix(2, n).rows
        w = matrix(1, m).rows[0]
        alpha = entries[-k]  # The last three entries are positive.
        yield "inner-product", {"x": y, "z": z}
        yield "transpose", {"A": A}
        yield "product", {"A": A, "other": matrix(m, k) if (n + k) % 4 else w}
        for column in range(min(n, m)):
            yield "pivot", {"rows": A.rows, "k": column}
        yield "normal-equation", {"Phi": A, "y": y}
        yield "ridge", {"Phi": A, "y": y, "alpha": alpha}
        yield "gradient", {"Phi": A, "y": y, "w": w}
        batches = random.choice([{}, {"batch_size": k}, {"batch_size": k}])
        yield _descent(A, y, random.choice([0, alpha]), epochs=min(m, 3), **batches)
        yield "kernel", {"kernel": Kernel(random.choice(KERNELS)), "X": A, "Z": matrix(k, m)}
        if n < 10:  # These solve n equations, and exact answers to many are slow.
            yield "gauss-jordan", {"rows": matrix(n, n + k).rows}
            yield "inverse", {"A": matrix(n, n)}
            yield "dual", {"K": A @ A.T, "y": y, "alpha": alpha}


def _chosen_cases() -> Cases:
    """What chance may miss: equal terms, any order of a column, a pivot near 0, no penalty."""
    yield "inner-product", {"x": Vector([2, 2]), "z": Vector([3, 3])}
    for column in permutations([0, 1, 2, 3]):
        yield "pivot", {"rows": [Vector([a]) for a in column], "k": 0}
    for pair in permutations([1, 1.000000001]):
        yield "pivot", {"rows": [Vector([a]) for a in pair], "k": 0}
    for k in range(3):  # From row k down, the column has only zeros.
        yield "pivot", {"rows": Matrix([[int(i < k)] * 3 for i in range(3)]).rows, "k": k}
    for a in 1, -1:
        yield "gauss-jordan", {"rows": Matrix([[TINY, 1, 1], [a, 1, 2]]).rows}
        yield "gauss-jordan", {"rows": Matrix([[1, 0, 0, 1], [0, TINY, 1, 1], [0, a, 1, 2]]).rows}
        yield "inverse", {"A": Matrix([[TINY, 1], [a, 1]])}
    for case in SINGULAR:
        yield "gauss-jordan", case
    A = Matrix([[2, 1], [1, 3]])  # It has an inverse, so every formula for ridge allows alpha = 0.
    y = Vector([1, 2])
    for alpha in 0, 0.0001, 5000:
        yield "ridge", {"Phi": A, "y": y, "alpha": alpha}
        yield "dual", {"K": A, "y": y, "alpha": alpha}
        yield _descent(A, y, alpha, epochs=2)
    yield _descent(A, y, 0, epochs=0)
    for alpha, size in product([0, 2], [1, 2, 3, 7]):
        Phi = Matrix([[1], [-1], [2], [1], [-2]])
        yield _descent(Phi, Vector([2, 1, 3, -1, -3]), alpha, epochs=2, batch_size=size)
    for formula in KERNELS:
        yield "kernel", {"kernel": Kernel(formula), "X": A, "Z": A}


def _cases_in_other_units() -> Cases:
    """One problem in tiny numbers and in huge ones, which shows any rounding or fixed cut-off."""
    for unit in 1e-20, 1e20:
        A = unit * Matrix([[1, 2, 1], [3, 1, -1], [-2, 1, 4]])
        Phi = unit * Matrix([[1, 2], [3, 1], [-2, 1]])
        y = unit * Vector([2, -1, 3])
        yield "inner-product", {"x": A.rows[0], "z": y}
        yield "transpose", {"A": Phi}
        yield "product", {"A": A, "other": Phi}
        yield "product", {"A": A, "other": y}
        yield "pivot", {"rows": A.rows, "k": 0}
        yield "gauss-jordan", {"rows": A.rows[:2]}
        yield "inverse", {"A": A}
        yield "gradient", {"Phi": Phi, "y": y, "w": Vector([1, 2])}
        yield "kernel", {"kernel": Kernel("x @ z"), "X": Phi, "Z": Phi}
        for targets in Vector([2, -1, 3]), y:
            yield "normal-equation", {"Phi": Phi, "y": targets}
            yield "ridge", {"Phi": Phi, "y": targets, "alpha": unit**2}
            yield "dual", {"K": Phi @ Phi.T, "y": targets, "alpha": unit**2}
        yield "gauss-jordan", {"rows": Matrix([[2, 1, unit], [1, 3, unit]]).rows}
        yield _descent(Matrix([[1, 2], [3, 1], [-2, 1]]), y, 1, epochs=3)
        yield _descent(Phi, y, 0, epochs=3, learning_rate=0.1 / unit**2)
    A = 1e-100 * Matrix([[1, 2], [3, 1]])  # Even a very cautious cut-off takes these for 0.
    yield "pivot", {"rows": A.rows, "k": 0}
    yield "gauss-jordan", {"rows": [Vector([*row, 1e-100]) for row in A.rows]}
    yield "inverse", {"A": A}


def _large_cases() -> Cases:
    """More rows, columns and epochs, which show a loop that stops early."""
    yield from _random_cases(WHOLE, iter([(6, 6, 3), (13, 5, 2), (5, 13, 3), (35, 2, 3)]))
    yield "pivot", {"rows": [Vector([a]) for a in range(35)], "k": 0}
    upside_down = reversed(Matrix.identity(6).rows)
    yield "gauss-jordan", {"rows": [Vector([*row, b]) for b, row in enumerate(upside_down)]}
    yield _descent(Matrix([[1]] * 35), Vector(range(35)), 1, epochs=1, batch_size=8)
    one = Matrix([[1]])
    yield _descent(one, Vector([8]), 0, epochs=30, learning_rate=0.01)
    yield _descent(one, Vector([8]), 1, epochs=1200, learning_rate=0.0001)
    yield _descent(Matrix([[1], [2]]), Vector([3, 1]), 0, epochs=3, learning_rate=0.25)
    yield _descent(Matrix([[0.1], [0.2]]), Vector([3, 1]), 0, epochs=3, learning_rate=20)
