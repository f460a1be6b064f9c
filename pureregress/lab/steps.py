"""The twelve steps of the lab, and the seeded inputs on which each is tried."""

from collections.abc import Iterator
from itertools import product
from random import Random

from ..textbook import Matrix, Vector, pivot_row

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
TINY = 1e-20  # As a pivot, this leaves no correct digit in floats.
Case = dict[str, object]  # The values of the variables in a step's expression.


def cases(step: str) -> list[Case]:
    """The inputs of a step, the shortest first. Those with a tiny pivot come last."""
    found = [case for name, case in _seeded_cases() if name == step]
    return sorted(found, key=lambda case: (repr(TINY) in repr(case), len(repr(case))))


def largest(rows: list[Vector], k: int) -> set[int]:
    """Every right answer of `pivot_row`: rows may be tied. A column of zeros has no pivot."""
    size = abs(rows[pivot_row(rows, k)][k])
    if size == 0:
        raise ValueError("there is no pivot")
    return {i for i in range(k, len(rows)) if abs(rows[i][k]) == size}


def _seeded_cases() -> Iterator[tuple[str, Case]]:
    """Small whole numbers in every shape up to 4 × 4, so that many a pivot is 0 or tied."""
    random = Random(0)

    def matrix(n: int, m: int) -> Matrix:
        return Matrix([random.choices(range(-3, 4), k=m) for _ in range(n)])

    for n, m, k in product(range(1, 5), range(1, 5), range(1, 4)):
        A, (y, z), (w,) = matrix(n, m), matrix(2, n).rows, matrix(1, m).rows
        yield "inner-product", {"x": y, "z": z}
        yield "transpose", {"A": A}
        yield "product", {"A": A, "other": matrix(m, k) if (n + k) % 4 else w}
        for column in range(min(n, m)):
            yield "pivot", {"rows": A.rows, "k": column}
        yield "gauss-jordan", {"rows": matrix(n, n + k).rows}
        yield "inverse", {"A": matrix(n, n)}
        yield "normal-equation", {"Phi": A, "y": y}
        yield "ridge", {"Phi": A, "y": y, "alpha": k}
        yield "gradient", {"Phi": A, "y": y, "w": w}
        for alpha, size in (0, None), (0, k), (2, random.choice([None, k])):
            settings = {"learning_rate": 0.25, "epochs": 2 - m % 2, "batch_size": size}
            yield "descent", {"Phi": A, "y": y, "alpha": alpha, "settings": settings}
        yield "kernel", {"X": A, "Z": matrix(k, m)}
        yield "dual", {"K": A @ A.T, "y": y, "alpha": k}
    yield "gauss-jordan", {"rows": [Vector([TINY, 1, 1]), Vector([1, 1, 2])]}
    yield "inverse", {"A": Matrix([[TINY, 1], [1, 1]])}
