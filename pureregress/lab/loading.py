"""Run the top level of a student's file, so that its trial code costs no marks."""

import __future__

import ast
import builtins
import copy
from collections.abc import Iterator
from types import ModuleType

from .results import Mark, Marks, failure
from .steps import STUDENT


class MissingClass:
    """Takes the place of a deleted class, so that only the steps that use the class fail."""

    def __init__(self, *_: object) -> None:
        raise NameError(f"the file does not define the class '{type(self).__name__}'")


def statements(source: str) -> Iterator[ast.stmt]:
    """The top-level statements. `import a, b` counts as two, since only one of them may fail."""
    for statement in ast.parse(source).body:
        if isinstance(statement, (ast.Import, ast.ImportFrom)):
            for name in statement.names:
                single = copy.copy(statement)
                single.names = [name]
                yield single
        else:
            yield statement


def load(source: str, student: ModuleType, skip: list[str]) -> Marks:
    """Run each statement as a task of its own, so that one that fails does not stop the others."""
    defined: dict[str, object] = {}  # What the file's own `def` and `class` statements made.
    names = vars(student)
    names["display"] = print  # A notebook has this function, with no import.
    for i, statement in enumerate(statements(source)):
        task = f"statement {i}"
        if task in skip:
            continue
        yield task, Mark("running", lines=(statement.lineno,))
        before = {name: names[name] for name in defined if name in names}
        try:
            # Annotations are left unevaluated, since they may name a class that was deleted.
            flags = __future__.annotations.compiler_flag
            exec(compile(ast.Module([statement], []), STUDENT, "exec", flags), names)
        except BaseException as error:
            yield task, Mark("wrong", failure("", error).output, (statement.lineno,))
        else:
            if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
                defined[statement.name] = names[statement.name]
            yield task, Mark("right")
        if isinstance(statement, (ast.Import, ast.ImportFrom)):
            names.update(before)  # `from numpy import *` brings a `gradient` of its own.
    restore_functions(source, names, defined)
    for name in "Vector", "Matrix":
        if not isinstance(names.get(name), type):
            names[name] = type(name, (MissingClass,), {})


def restore_functions(source: str, names: dict[str, object], defined: dict[str, object]) -> None:
    """Undo trial code that gave a function's name to a value, as `sum = 0` or `dual = dual(…)` do.

    That is done for the functions that the file `defined`, and for Python's own that it calls.
    """
    calls = [node.func for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    called = {function.id for function in calls if isinstance(function, ast.Name)}
    pythons = {name: function for name, function in vars(builtins).items() if name in called}
    for name, function in {**pythons, **defined}.items():
        if name in names and not callable(names[name]):
            names[name] = function
