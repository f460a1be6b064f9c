"""The one function that the page calls, whether through a server or inside the browser."""

from __future__ import annotations

import json
import warnings
from typing import Callable

from ..errors import PureRegressError
from .descent_map import descend
from .fit_tab import fit
from .practise_tab import practise
from .request_fields import FieldError, Reply, Request
from .solve_tab import solve, topics

TASKS: dict[str, Callable[[Request], Reply]] = {
    "topics": topics,
    "practise": practise,
    "solve": solve,
    "fit": fit,
    "descend": descend,
}


def answer(question: str | bytes) -> str:
    """Answer one request from the page.

    Args:
        question: A JSON object whose values are text. Its `task` is one of `TASKS`.

    Returns:
        The task's reply as JSON. If the task failed, the reply has an `error`, and names the
        `field` of the request that caused it.

    >>> json.loads(answer('{"task": "solve", "topic": "det", "matrix": ""}'))["field"]
    'matrix'
    """
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # They are for programmers. A task writes its own notes.
        try:
            request = Request(question)
            reply = TASKS[request.choice("task", TASKS)](request)
        except PureRegressError as error:
            field = error.field if isinstance(error, FieldError) else None
            reply = {"error": str(error), "field": field}
    return json.dumps(reply, allow_nan=False)
