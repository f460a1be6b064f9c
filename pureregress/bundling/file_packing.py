"""Pack the package's definitions into small files for a microcontroller.

A loaded file takes memory for all that it holds, and compiling it briefly takes four times its
size. But each file also takes at least 4 KB of flash. So definitions share a file if the same
sample programs need them, and a definition that no public name can reach is left out.
"""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterable
from string import ascii_lowercase
from typing import NamedTuple

from .definitions import Definition, Package
from .sample_programs import Coverage, run_sample_programs
from .strip_source import as_text, functions

WHOLE_MODULES = ("errors", "limits")  # They hold the user's settings, so they are never split.
# Each group of files has a letter. The sample programs get b, c, d and so on, in their order.
# SHARED holds what both a sensor node and a plain stream need.
SHARED, NODE, STREAM, FEW_ROWS, SAVING, LOADING, MESSAGES, OTHERS = "abcdefyz"
FILE_SIZE = 4600  # Characters of source. With short names, that about fills 4 KB.
# Files that are loaded when memory is nearly full must be smaller.
FILE_SIZES = {SHARED: 4400, NODE: 4800, FEW_ROWS: 4200, SAVING: 3400, MESSAGES: 2000}
FILE_SIZES.update({STREAM: 1700, LOADING: 1700})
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


class File(NamedTuple):
    """A file of the MicroPython package."""

    definitions: list[Definition]
    preloads: list[str]  # Files that it will need soon, and so loads straight away.
    is_reloadable: bool


def pack_by_module(definitions: list[Definition]) -> dict[str, File]:
    """Put definitions in files that are named after their modules, with __ for each dot."""
    files: dict[str, File] = {}
    for each in sorted(definitions, key=lambda each: each.position):
        name = each.module.replace(".", "__")
        files.setdefault(name, File([], [], False)).definitions.append(each)
    return files


def pack_by_use(package: Package, public: list[Definition]) -> dict[str, File]:
    """Put all that the public definitions can reach in files with names such as a0 and b3."""
    groups = _groups(package, public)
    files = pack_by_module(groups.pop("", []))
    names: dict[str, list[str]] = {letter: [] for letter in ascii_lowercase}
    for letter, members in sorted(groups.items()):
        members.sort(key=lambda each: each.position)
        for definitions in _cut(members, FILE_SIZES.get(letter, FILE_SIZE)):
            # In the middle of a calculation the heap is too fragmented to compile a file.
            preloads = names[letter] if letter in (SHARED, NODE, SAVING, LOADING) else []
            stays = letter in (SHARED, NODE) or any(each.holds_state for each in definitions)
            name = f"{letter}{len(names[letter])}"
            files[name] = File(definitions, list(preloads), not stays)
            names[letter].append(name)
    # The last of these holds what `learn_one` calls first. It loads all that a node may need.
    files[names[NODE][-1]].preloads.extend(names[FEW_ROWS] + names[SAVING] + names[LOADING])
    return files


def _groups(package: Package, public: list[Definition]) -> dict[str, list[Definition]]:
    """Sort the definitions into groups, by the sample programs that need them."""
    programs: dict[Definition, set[str]] = {}
    everything = reachable(package, public)
    for letter, coverage in zip(ascii_lowercase[1:], run_sample_programs(package.sources)):
        called = [each for each in everything if _is_called(each, coverage)]
        for each in reachable(package, called, coverage):
            if each not in programs and each.module not in WHOLE_MODULES:
                _move_out_unused_parts(package, each, coverage)
            programs.setdefault(each, set()).add(letter)
    groups: dict[str, list[Definition]] = {}
    for each in reachable(package, public):
        groups.setdefault(_group(each, programs.get(each, set())), []).append(each)
    return groups


def _group(definition: Definition, programs: set[str]) -> str:
    """Choose a letter. What a definition needs in order to load never gets a later one."""
    stages = programs & {NODE, FEW_ROWS, SAVING, LOADING}  # A sensor node runs all of these.
    if definition.module in WHOLE_MODULES:
        return ""
    if stages and STREAM in programs:
        return SHARED
    return min(programs, default=MESSAGES if definition.is_text else OTHERS)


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
        is_message = isinstance(node.value, str) and " " in node.value and len(node.value) > 10
        if not is_message or self.coverage.includes(self.user.module, node):
            return node
        name = f"_text_{len(self.package.definitions(self.user.module))}"
        self.package.add(self.user, ast.Assign([ast.Name(name, ast.Store())], node, lineno=0), name)
        return ast.copy_location(ast.Name(name, ast.Load()), node)
