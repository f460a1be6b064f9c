"""The one function that the page calls, whether it is served or runs under Pyodide."""

from __future__ import annotations

import json
import warnings
from typing import Callable

from ..errors import PureRegressError, PureRegressWarning
from .descent import descend
from .fitting import fit
from .practice import practise
from .request import FieldError, Reply, Request
from .solving import solve, topics

TASKS: dict[str, Callable[[Request], Reply]] = {
    "topics": topics,
    "practise": practise,
    "solve": solve,
    "fit": fit,
    "descend": descend,
}


def answer(question: str | bytes) -> str:
    """JSON in, and JSON out. A reply has `warnings` and perhaps an `error`, about some `field`.

    >>> reply = json.loads(answer('{"task": "solve", "topic": "det", "matrix": ""}'))
    >>> reply["field"], reply["error"]
    ('matrix', 'the matrix is empty: it needs at least one row and one column')
    """
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", PureRegressWarning)
        try:
            request = Request(question)
            reply = TASKS[request.choice("task", TASKS)](request)
        except PureRegressError as error:
            field = error.field if isinstance(error, FieldError) else None
            reply = {"error": str(error), "field": field}
    return json.dumps(reply | {"warnings": _once_each(caught)}, allow_nan=False)


def _once_each(caught: list[warnings.WarningMessage]) -> list[str]:
    """A fit, its predictions and its band would each tell of the same low rank or lost digits."""
    first: dict[object, str] = {}
    for warning in caught:
        text, kind = str(warning.message), warning.category
        first.setdefault(text if kind is PureRegressWarning else kind, text)
    return list(first.values())
