"""The twelve steps of the lab."""

from types import ModuleType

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
    "kernel": ("kernel_matrix", "kernel_matrix(kernel, X, Z)"),
    "dual": ("dual", "dual(K, y, alpha)"),
}
FUNCTIONS = {name.rpartition(".")[2] for name, _ in STEPS.values()}  # The names after `def`.
STUDENT = "<student>"  # The name of the student's file in tracebacks.


def place(step: str, module: ModuleType) -> tuple[object, str]:
    """The class or module that holds a step's function, and the function's name there."""
    owner, _, attribute = STEPS[step][0].rpartition(".")
    return getattr(module, owner) if owner else module, attribute
