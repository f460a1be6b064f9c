"""The one function that the page calls, whether through a server or inside the browser."""

from __future__ import annotations

import json
import warnings

from ..errors import PureRegressError
from .descent_map import descend
from .fit_tab import fit
from .practise_and_solve import practise, solve, topics
from .request_fields import FieldError, Request, for_student

TASKS = {task.__name__: task for task in (topics, practise, solve, fit, descend)}


def answer(question: str | bytes) -> str:
    """Answer one request from the page.

    Args:
        question: A JSON object whose values are text. Its `task` names one of `TASKS`.

    Returns:
        The task's reply as JSON. If the task failed, the reply has an `error`, and names the
        `field` if a setting caused it. `warned` lists the classes of the library's warnings. Their
        messages give advice to a programmer, so the page has its own words for them.

    >>> json.loads(answer('{"task": "solve", "topic": "chess"}'))["field"]
    'topic'
    """
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            request = Request(question)
            reply = TASKS[request.choice("task", TASKS)](request)
        except PureRegressError as error:
            field = error.field if isinstance(error, FieldError) else None
            reply = {"error": for_student(error), "field": field}
    reply["warned"] = sorted({warning.category.__name__ for warning in caught})
    return json.dumps(reply, allow_nan=False)
