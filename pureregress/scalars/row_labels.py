"""The check that pandas objects agree about their rows.

pandas pairs rows by their labels, but we pair them by position, as scikit-learn does. Where the two
would differ, we cannot tell which the user meant.
"""

from typing import Any

from ..errors import PureRegressError
from .portability import MICROPYTHON


def pandas_index(value: object) -> Any:
    """The row labels of a Series, a DataFrame or a Table, or else None."""
    index = getattr(value, "index", None)
    return index if hasattr(index, "equals") else None


def require_same_rows(given: list[tuple[str, object]]) -> None:
    """Refuse these named objects if two of them have row labels that disagree."""
    if MICROPYTHON:  # It has no pandas.
        return
    distinct: list[tuple[str, object]] = []
    for name, value in given:
        index = pandas_index(value)
        if index is None or any(index.equals(other) for _, other in distinct):
            continue
        for other_name, other in distinct:
            if _disagree(index, other):
                raise PureRegressError(
                    f"the indexes of {other_name} and {name} disagree, so their rows may not match",
                    f"To pair them by label, pass {name}.loc[{other_name}.index]. To pair them by "
                    f"position, pass {name}.to_numpy()",
                )
        distinct.append((name, index))


def _disagree(a: Any, b: Any) -> bool:
    """Whether two different indexes clash. A plain 0 … n − 1 says nothing against other labels."""
    is_plain = list(range(len(a))) in (list(a), list(b))
    return list(a) != list(b) and (not is_plain or set(a) == set(b))
