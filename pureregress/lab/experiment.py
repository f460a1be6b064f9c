"""The diabetes experiment, with all four solvers of a student's finished file."""

from types import ModuleType

Data = tuple[list[list[float]], list[float]]  # The rows of Φ, and y.
ALPHA, RATE, EPOCHS = 0.1, 1.5, 200
DUAL_ROWS = 50  # The dual inverts an N × N matrix, which is slow for all 353 patients.


def fitted_weights(mine: ModuleType, rows: list[list[float]], targets: list[float]) -> object:
    """The weights from the normal equation, ridge, gradient descent and the dual."""
    Phi, y = mine.Matrix(rows), mine.Vector(targets)
    few = mine.Matrix(rows[:DUAL_ROWS])
    K = mine.kernel_matrix(lambda x, z: x @ z, few, few)
    weights = [
        mine.normal_equation(Phi, y),
        mine.ridge(Phi, y, ALPHA),
        mine.gradient_descent(Phi, y, learning_rate=RATE, epochs=EPOCHS),
        few.T @ mine.dual(K, mine.Vector(targets[:DUAL_ROWS]), ALPHA),
    ]
    return [list(map(float, w)) for w in weights]
