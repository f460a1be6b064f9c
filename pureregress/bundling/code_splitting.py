"""Pack the package's definitions into small files for a microcontroller.

A loaded file takes memory for all that it holds, and compiling it briefly takes four times its
size. But each file also takes at least 4 KB of flash. So definitions are sorted into groups, by the
first sample program that needs them, and each group is cut into files. A definition that no public
name can reach is left out.
"""

from __future__ import annotations

import ast
import copy
import re
from collections.abc import Iterable
from string import ascii_lowercase

from .dependency_graph import Definition, Package
from .sample_programs import Coverage, run_sample_programs
from .scopes import functions
from .strip_source import as_text

WHOLE_MODULES = ("errors", "limits")  # They hold the user's settings, so they are never split.
# Each group has a letter. `import pureregress` loads START. The sample programs get b, c, d and so
# on, in their order, and the classes of each public module get the letters after those.
START, NODE, FEW_ROWS, SAVING, MATRICES, STREAM, BATCH, MESSAGES, OTHERS = "abcdefgyz"
# What these later programs share with an earlier one is a group of its own, with both letters.
SHARERS = {NODE: {MATRICES, STREAM, BATCH}, FEW_ROWS: {MATRICES}, MATRICES: {STREAM}}
LOADED_TOGETHER = (START, NODE, NODE + STREAM, FEW_ROWS, SAVING)  # All their files at once.
FILE_SIZE = 4400  # Characters of source. With short names, that about fills 4 KB.
# Files that are loaded when memory is nearly full must be smaller.
FILE_SIZES = {NODE: 4000, FEW_ROWS: 2000, SAVING: 2000, STREAM: 2100, MESSAGES: 1200}
LONG_METHOD = 80  # From this many characters, a method takes more memory than a stub.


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


def pack_by_module(definitions: list[Definition]) -> dict[str, list[Definition]]:
    """Put definitions in files that are named after their modules, with __ for each dot."""
    files: dict[str, list[Definition]] = {}
    for each in sorted(definitions, key=lambda each: each.position):
        name = each.module.replace(".", "__")
        files.setdefault(name, []).append(each)
    return files


def pack_by_use(
    package: Package, public: list[Definition], classes: list[list[Definition]]
) -> dict[str, list[Definition]]:
    """Put all that the public definitions can reach in files with names such as _a0 and _b3.

    `classes` lists what each public module needs as soon as it is imported, the top module first.
    """
    users = _users(package, public, classes)
    groups: dict[str, list[Definition]] = {}
    for each in sorted(reachable(package, public), key=lambda each: each.position):
        groups.setdefault(_group(each, users.get(each, set())), []).append(each)
    files = pack_by_module(groups.pop(""))
    for letter, members in groups.items():
        for i, definitions in enumerate(_cut(members, FILE_SIZES.get(letter, FILE_SIZE))):
            files[f"_{letter}{i}"] = definitions
    return files


def _users(
    package: Package, public: list[Definition], classes: list[list[Definition]]
) -> dict[Definition, set[str]]:
    """Find the letters of all that need each definition, and trim it to what the first one runs."""
    coverages = run_sample_programs(package.sources)
    no_lines = Coverage()
    users: dict[Definition, set[str]] = {}

    def note(letter: str, needed: list[Definition], coverage: Coverage) -> None:
        for each in needed:
            if each not in users and each.module not in WHOLE_MODULES:
                _move_out_unused_parts(package, each, coverage)
            users.setdefault(each, set()).add(letter)

    everything = reachable(package, public)
    letters = iter(ascii_lowercase[1:])
    note(START, reachable(package, classes[0], no_lines), coverages[0])
    for coverage in coverages:
        called = [each for each in everything if _is_called(each, coverage)]
        note(next(letters), reachable(package, called, coverage), coverage)
    for start in classes[1:]:
        note(next(letters), reachable(package, start, no_lines), no_lines)
    return users


def _group(definition: Definition, users: set[str]) -> str:
    """Name a definition's group. What it needs in order to load is never in a later one."""
    if definition.module in WHOLE_MODULES:
        return ""
    value = getattr(definition.code.body[0], "value", None)
    is_text = isinstance(value, ast.Constant) and isinstance(value.value, str)
    first = min(users, default=MESSAGES if is_text else OTHERS)
    return first + min(users & SHARERS.get(first, set()), default="")


def _is_called(definition: Definition, coverage: Coverage) -> bool:
    """Whether a program called this function, or a method of this class."""
    first_lines = {(definition.module, f.body[0].lineno) for f in functions(definition.code)}
    return definition.module in WHOLE_MODULES or bool(first_lines & coverage.lines)


def _cut(definitions: Iterable[Definition], limit: int) -> list[list[Definition]]:
    """Cut definitions into files, each within the limit and with no class name used twice."""
    files: list[list[Definition]] = []
    room = 0
    for each in definitions:
        size = len(as_text(each.code))
        if size > room or (each.is_class and each.names in [d.names for d in files[-1]]):
            files.append([])
            room = limit
        files[-1].append(each)
        room -= size
    return files


def _move_out_unused_parts(package: Package, user: Definition, coverage: Coverage) -> None:
    """Make separate definitions of the long methods and messages that a program did not reach."""
    for function in functions(user.code):
        text = as_text(function)
        is_movable = user.is_class and len(text) > LONG_METHOD and "super(" not in text
        if is_movable and not coverage.includes(user.module, function.body[0]):
            _replace_by_stub(package, user, function)
        mover = _MessageMover(package, user, coverage)
        function.body = [mover.visit(statement) for statement in function.body]


def _replace_by_stub(package: Package, user: Definition, method: ast.FunctionDef) -> None:
    """Move a method's code to a new function, and leave a stub: a method that only calls it."""
    moved = copy.copy(method)
    moved.name = f"_method_{method.lineno}"
    moved.decorator_list = []
    package.add(user, moved, moved.name)
    given = ast.unparse(method.args)
    if not re.fullmatch(r"\w+(, \w+)?", given):  # Up to two plain arguments take less memory.
        given = "*a, **k"
    (stub,) = functions(ast.parse(f"def stub({given}): return {moved.name}({given})"))
    for node in ast.walk(stub):
        ast.copy_location(node, method.body[0])
    method.args = stub.args
    method.body = stub.body


class _MessageMover(ast.NodeTransformer):
    """Replaces each long text on a line that was not run with the name of a new constant."""

    def __init__(self, package: Package, user: Definition, coverage: Coverage) -> None:
        self.package = package
        self.user = user
        self.coverage = coverage

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        is_message = isinstance(node.value, str) and " " in node.value and len(node.value) > 10
        if not is_message or self.coverage.includes(self.user.module, node):
            return node
        name = f"_text_{len(self.package.definitions(self.user.module))}"
        self.package.add(self.user, ast.Assign([ast.Name(name, ast.Store())], node, lineno=0), name)
        return ast.copy_location(ast.Name(name, ast.Load()), node)
