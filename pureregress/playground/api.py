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

    >>> answer('{"task": "solve", "topic": "det", "matrix": "1 2; 3 x"}')  # doctest: +ELLIPSIS
    '{"error": "the entry at row ... is \\'x\\', which is not a number ...", "field": "matrix", ...'
    """
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", PureRegressWarning)
        try:
            request = Request(question)
            reply = TASKS[request.choice("task", TASKS)](request)
        except PureRegressError as error:
            field = error.field if isinstance(error, FieldError) else None
            reply = {"error": str(error), "field": field}
    reply["warnings"] = list(dict.fromkeys(str(warning.message) for warning in caught))
    return json.dumps(reply, allow_nan=False)
