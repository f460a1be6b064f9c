"""Pack the package's definitions into small files for a microcontroller.

A loaded file takes memory for all that it holds, and compiling it briefly takes four times its
size. But each file also takes at least 4 KB of flash. So definitions share a file if the same
sample programs need them, and a definition that no public name can reach is left out.
"""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterable
from functools import cache
from itertools import groupby

from .definitions import Definition, Package
from .sample_programs import Coverage, run_sample_programs
from .strip_source import as_text, functions

WHOLE_MODULES = ("errors", "limits")  # They hold the user's settings, so they are never split.
FILE_SIZE = 3300  # Characters of source. With the references written out, about 4 KB.
SMALL_FILE_SIZE = 1600  # For code that a sensor node loads when its memory is nearly full.
LONG_METHOD = 100  # From this many characters, a method takes more memory than a stub.
LONG_TEXT = 24


def reachable(
    package: Package, start: Iterable[Definition], coverage: Coverage | None = None
) -> list[Definition]:
    """List the definitions that `start` leads to: by any line, or only by lines that were run."""
    found = list(dict.fromkeys(start))
    for user in found:  # The list grows as we go.
        for node, in_function, target, _ in package.references(user):
            is_needed = not coverage or not in_function or coverage.includes(user.module, node)
            if is_needed and isinstance(target, Definition) and target not in found:
                found.append(target)
    return found


def pack_by_use(package: Package, public: list[Definition]) -> None:
    """Choose a numbered file for each definition that the public ones can reach."""
    programs: dict[Definition, list[int]] = {}  # The sample programs that need each definition.
    everything = reachable(package, public)
    coverages = run_sample_programs(package.sources)
    for number, coverage in enumerate(coverages):
        called = [each for each in everything if _is_called(each, coverage)]
        for each in reachable(package, called, coverage):
            if each not in programs and each.module not in WHOLE_MODULES:
                _move_out_unused_parts(package, each, coverage)
            programs.setdefault(each, []).append(number)

    @cache
    def group(each: Definition) -> tuple[int, ...]:
        """Whatever a definition needs in order to be loaded is in its group or an earlier one."""
        users = programs.get(each, [])
        first = min(users, default=len(coverages) + (not each.is_text))
        is_free = not each.holds_state and all(
            use.in_function or use.target is each or not isinstance(use.target, Definition)
            for use in package.references(each)
        )
        return first, first == 0 and 1 not in users, first < 2 and not is_free

    definitions = [each for each in reachable(package, public) if each.module not in WHOLE_MODULES]
    definitions.sort(key=lambda each: (group(each), each.position))
    files: list[list[Definition]] = []
    for key, members in groupby(definitions, group):
        files += _cut(
            members,
            SMALL_FILE_SIZE if (0, False) < key[:2] < (4,) else FILE_SIZE if key[0] < 4 else 4400,
        )
    for number, file in enumerate(files):
        for each in file:
            each.file = f"_{number}"
            if group(each)[:2] == (0, False):
                each.loaded_with = {
                    f"_{i}" for i in range(number) if group(files[i][0])[:2] == group(each)[:2]
                }


def _is_called(definition: Definition, coverage: Coverage) -> bool:
    first_lines = {(definition.module, f.body[0].lineno) for f in functions(definition.code)}
    return definition.module in WHOLE_MODULES or bool(first_lines & coverage.lines)


def _cut(definitions: Iterable[Definition], limit: int) -> list[list[Definition]]:
    """Cut a run of definitions into files, each within the limit and with no name used twice."""
    files: list[list[Definition]] = []
    room = 0
    for each in definitions:
        size = len(as_text(each.code))
        if not files or size > room or any(each.names & other.names for other in files[-1]):
            files.append([])
            room = limit
        files[-1].append(each)
        room -= size
    return files


def _move_out_unused_parts(package: Package, user: Definition, coverage: Coverage) -> None:
    """Make separate definitions of the long methods and messages that a program did not reach."""
    for function in functions(user.code):
        text = as_text(function)
        is_movable = user.class_statement and len(text) > LONG_METHOD and "super(" not in text
        if is_movable and not coverage.includes(user.module, function.body[0]):
            _replace_by_stub(package, user, function)
        mover = _MessageMover(package, user, coverage)
        function.body = [mover.visit(statement) for statement in function.body]


def _replace_by_stub(package: Package, user: Definition, method: ast.FunctionDef) -> None:
    """Move a method's code to a new function, and leave a method that only calls it."""
    moved = copy.copy(method)
    moved.name, moved.decorator_list = f"_method_{method.lineno}", []
    package.add(user, moved, moved.name)
    (stub,) = functions(ast.parse(f"def stub(*a, **k): return {moved.name}(*a, **k)"))
    for node in ast.walk(stub):
        ast.copy_location(node, method.body[0])
    method.args, method.body = stub.args, stub.body


class _MessageMover(ast.NodeTransformer):
    """Replaces each long text on a line that was not run with the name of a new constant."""

    def __init__(self, package: Package, user: Definition, coverage: Coverage) -> None:
        self.package, self.user, self.coverage = package, user, coverage

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        is_long = isinstance(node.value, str) and len(node.value) >= LONG_TEXT
        if not is_long or self.coverage.includes(self.user.module, node):
            return node
        name = f"_text_{len(self.package.definitions(self.user.module))}"
        self.package.add(self.user, ast.Assign([ast.Name(name, ast.Store())], node, lineno=0), name)
        return ast.copy_location(ast.Name(name, ast.Load()), node)
