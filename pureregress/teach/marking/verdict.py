"""The result of marking, and the fault that makes an answer wrong."""

from __future__ import annotations

from ...pickles import PickledAsData


class Verdict(PickledAsData):
    """The result of marking an answer or a student's steps.

    It prints as a message for the student, and it counts as true if `ok` is.

    Attributes:
        ok: Whether the answer, or every step, is right.
        readable: Whether the answer was understood. If not, it is neither right nor wrong.
        read_as: The answer as it was understood, in the notation of the key. It can be checked
            again. It is None for an unreadable answer, and for steps.
        score: The share of the answer's parts that are right, from 0 to 1. For steps, it is 1 if
            they are finished, and otherwise 0.
        unreadable_parts: For each part that was not understood, a message that says why.
        finished: Whether the answer is right, or the steps reach a reduced matrix with nothing
            to correct.
        slips: The index of each wrong matrix among the steps.
        first_wrong: The first of those indices, or None.
        wrong_row: The index of the wrong row in that matrix, or None.
        doubts: The index of each matrix that is a legal step, but may hold a slip.
    """

    readable = True
    read_as: str | None = None
    first_wrong: int | None = None
    wrong_row: int | None = None

    def __init__(self, message: str, ok: bool, **attributes: object) -> None:
        self._message = message
        self.ok = self.finished = ok
        self.score = float(ok)
        self.slips = list[int]()
        self.doubts = list[int]()
        self.unreadable_parts = dict[str, str]()
        vars(self).update(attributes)

    def __bool__(self) -> bool:
        """Return `ok`."""
        return self.ok

    def __repr__(self) -> str:
        """Return the message for the student."""
        return self._message


class Wrong(Exception):
    """Raised when an answer was understood and is wrong. It holds the fault."""


def require(condition: object, fault: str) -> None:
    """End the marking with this fault, unless the condition holds."""
    if not condition:
        raise Wrong(fault)
