"""The data sets that ship with the package."""

import pkgutil

DIABETES_COLUMNS = ("age", "sex", "bmi", "bp", "s1", "s2", "s3", "s4", "s5", "s6")
DIABETES_TRAINING_ROWS = 353


def diabetes() -> tuple[list[list[float]], list[float]]:
    """Load the diabetes data: ten measurements of 442 patients, and how their disease progressed.

    The columns are age, sex, bmi, bp and s1 to s6. The data are from Efron, Hastie, Johnstone and
    Tibshirani, "Least Angle Regression" (2004), scaled as scikit-learn 1.0.2 ships them.

    Returns:
        X, a list of rows, and y, the progress of each patient's disease a year later.

    >>> X, y = diabetes()
    >>> len(X), len(X[0]), y[0]
    (442, 10, 151.0)
    """
    rows = _read("diabetes.csv")
    return [row[:10] for row in rows], [row[10] for row in rows]


def diabetes_split() -> tuple[list[list[float]], list[list[float]], list[float], list[float]]:
    """Load the diabetes data, split into 353 training rows and 89 test rows.

    The split is that of scikit-learn's `train_test_split(train_size=0.8, random_state=0)`.

    Returns:
        X_train, X_test, y_train and y_test.

    >>> [len(part) for part in diabetes_split()]
    [353, 89, 353, 89]
    """
    rows, n = sorted(_read("diabetes.csv"), key=lambda row: row[11]), DIABETES_TRAINING_ROWS
    X, y = [row[:10] for row in rows], [row[10] for row in rows]
    return X[:n], X[n:], y[:n], y[n:]


def noisy_sine() -> tuple[list[float], list[float]]:
    """Load 160 noisy points of a sine wave.

    Returns:
        x, from −8 to 7.9 in steps of 0.1, and y, which is sin(x) plus noise of standard
        deviation 0.3.

    >>> x, y = noisy_sine()
    >>> len(x), x[0], x[-1]
    (160, -8.0, 7.9)
    """
    rows = _read("noisy_sine.csv")
    return [x for x, _ in rows], [y for _, y in rows]


def _read(name: str) -> list[list[float]]:
    """The rows under the header of one of our files, from a folder, a zip file or the bundle."""
    lines = (pkgutil.get_data(__name__, name) or b"").split()
    return [list(map(float, line.split(b","))) for line in lines[1:]]
