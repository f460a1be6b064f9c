"""Modules, taken apart into their top-level definitions, and what each of those needs.

A definition needs a name either at once, or late: only when the line that uses it is reached.
"""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterable
from functools import cached_property
from typing import Callable, Union

from .short_names import shorten_locals
from .strip_source import as_text, bound_names, functions, local_names, stripped

STUB = "def stub(*a, **k):\n from .{0} import {1}\n return {1}(*a, **k)"
WORTH_A_STUB = 130  # The length of source from which a function takes more heap than its stub.

Meaning = Union["Definition", str]  # Of a global name: our own, or a line that imports it.
Runs = Callable[[str, ast.AST], bool]  # Whether a piece of a module is expected to run.


class Definition:
    """The statements that give a name its value."""

    def __init__(self, linker: Linker, module: str, names: set[str]) -> None:
        self.linker, self.module, self.names = linker, module, names
        self.name, self.code, self.file = min(names), ast.Module([], []), NOWHERE
        self.runs: Runs | None = None  # If it is known, what does not run is loaded late.

    def expect(self, runs: Runs) -> None:
        """Make each function that does not run a stub, and put off the messages of the rest."""
        if self.runs:
            return
        self.runs = runs
        for function in functions(self.code):
            text, first = as_text(function), function.body[0]
            if not runs(self.module, first) and len(text) > WORTH_A_STUB and "super(" not in text:
                real = copy.copy(function)
                real.name, real.decorator_list = self.linker.new_name(self.module, real.name), []
                self.linker.add(self.module, real.name, real)
                stub = functions(ast.parse(STUB.format(self.module.split(".")[-1], real.name)))[0]
                for node in ast.walk(stub):
                    ast.copy_location(node, first)
                function.args, function.body = stub.args, stub.body
            function.body = [_Messages(self, runs).visit(each) for each in function.body]

    @cached_property
    def late(self) -> dict[ast.Name, Definition]:
        """The uses of names that a function imports itself, or on lines that should not run."""
        found = {}
        for function in functions(self.code):
            nodes = [node for statement in function.body for node in ast.walk(statement)]
            imports = [node for node in nodes if isinstance(node, ast.ImportFrom) and node.level]
            homes = {a.name: _source(node, self.module) for node in imports for a in node.names}
            own = local_names(function)
            for use in [node for node in nodes if isinstance(node, ast.Name)]:
                if use.id in homes:
                    found[use] = self.linker.definition(homes[use.id], use.id)
                elif self.runs and not self.runs(self.module, use) and use.id not in own:
                    meaning = self.linker.meaning(self.module, use.id)
                    found.update({use: meaning} if isinstance(meaning, Definition) else {})
        return found

    @cached_property
    def meanings(self) -> dict[str, Meaning]:
        """The global names that it binds, or needs at once."""
        uses = [node for node in ast.walk(self.code) if isinstance(node, ast.Name)]
        names = {use.id for use in uses if use not in self.late} | self.names
        found = {name: self.linker.meaning(self.module, name) for name in sorted(names)}
        return {name: meaning for name, meaning in found.items() if meaning}

    @cached_property
    def size(self) -> int:
        """About the length of its text, with what it takes to load the names that it uses."""
        return len(as_text(self.code)) + 10 * (len(self.late) + len(self.meanings))


class _Messages(ast.NodeTransformer):
    """Makes a definition of each long text on a line that does not run."""

    def __init__(self, user: Definition, runs: Runs) -> None:
        self.linker, self.module, self.runs = user.linker, user.module, runs

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if not isinstance(node.value, str) or len(node.value) < 24 or self.runs(self.module, node):
            return node
        name = self.linker.new_name(self.module, f"{self.module.replace('.', '_')}_{node.lineno}")
        self.linker.add(self.module, name, ast.parse(f"{name} = {node.value!r}").body[0])
        return ast.copy_location(ast.Name(name, ast.Load()), node)


class File:
    """Definitions that share one namespace."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.definitions: list[Definition] = []
        self.meanings: dict[str, Meaning] = {}

    def has_room(self, definitions: list[Definition], limit: int) -> bool:
        """Whether these fit, with no name that means something else here."""
        meanings = [item for each in definitions for item in each.meanings.items()]
        agree = all(self.meanings.get(name, meaning) == meaning for name, meaning in meanings)
        return agree and sum(each.size for each in self.definitions + definitions) <= limit

    def add(self, definitions: list[Definition]) -> None:
        for definition in definitions:
            definition.file = self
            self.definitions.append(definition)
            self.meanings.update(definition.meanings)

    def uses(self) -> set[File]:
        """The files of the definitions that it names."""
        return {each.file for each in self.meanings.values() if isinstance(each, Definition)}

    def needs(self) -> set[File]:
        """The files that must be loaded first."""
        found, waiting = {self, NOWHERE}, [self]
        while waiting:
            waiting += waiting.pop().uses() - found
            found.update(waiting)
        return found - {self, NOWHERE}


NOWHERE = File("")  # The file of a definition that has none yet.


class Linker:
    """Finds the definitions in `sources`, which are keyed by paths such as "core/vector.py"."""

    def __init__(self, sources: dict[str, str], keywords: set[str]) -> None:
        self.sources, self.keywords = sources, keywords  # Arguments that must keep their names.
        # For each global name of a module: its meaning, or the module that it is imported from.
        self._modules: dict[str, dict[str, Meaning | tuple[str]]] = {}

    def meaning(self, module: str, name: str) -> Meaning | None:
        """What a global name means in a module such as "core.vector". None for a built-in."""
        found = self._names(module).get(name) if module else f"from . import {name}"
        return self.meaning(found[0], name) if isinstance(found, tuple) else found

    def definition(self, module: str, name: str) -> Definition:
        """The definition that a name must have."""
        found = self.meaning(module, name)
        if not isinstance(found, Definition):
            raise ImportError(f"on a board, {module} defines no {name}")
        return found

    def definitions(self, module: str) -> list[Definition]:
        """All that a module defines."""
        return [each for each in self._names(module).values() if isinstance(each, Definition)]

    def new_name(self, module: str, name: str) -> str:
        """A name like this one that the module does not have."""
        return (
            self.new_name(module, name + "_") if name + "_" in self._names(module) else name + "_"
        )

    def add(self, module: str, name: str, statement: ast.stmt) -> None:
        """Give a module one more definition."""
        added = self._names(module)[name] = Definition(self, module, {name})
        added.code.body.append(statement)

    def _names(self, module: str) -> dict[str, Meaning | tuple[str]]:
        if module in self._modules:
            return self._modules[module]
        # strip_source.py writes calls of `declined` into any module.
        found = self._modules[module] = {"declined": ("scalars.portability",)}
        tree = stripped(self.sources[module.replace(".", "/") + ".py"])
        shorten_locals(tree, self.keywords)
        for statement in tree.body:
            names = bound_names(statement)
            if isinstance(statement, ast.Import):
                found.update({name: f"import {name}" for name in names})
            elif isinstance(statement, ast.ImportFrom) and statement.level:
                found.update(dict.fromkeys(names, (_source(statement, module),)))
            elif isinstance(statement, ast.ImportFrom):
                found.update({name: f"from {statement.module} import {name}" for name in names})
            else:
                earlier = [each for each in map(found.get, names) if isinstance(each, Definition)]
                if names:  # A statement that binds no name belongs with the one before it.
                    definition = earlier[0] if earlier else Definition(self, module, names)
                definition.code.body.append(statement)
                found.update(dict.fromkeys(names, definition))
        return found


def unplaced(entry: Iterable[Definition], runs: Runs | None = None) -> list[Definition]:
    """What an entry point needs at once that has no file yet, each after all that it needs."""
    ordered: list[Definition] = []
    seen: set[Definition] = set()

    def visit(each: Meaning) -> None:
        if isinstance(each, Definition) and each.file is NOWHERE and each not in seen:
            seen.add(each)
            if runs:
                each.expect(runs)
            for needed in each.meanings.values():
                visit(needed)
            ordered.append(each)

    for definition in entry:
        visit(definition)
    return ordered


def _source(statement: ast.ImportFrom, module: str) -> str:
    """The module that a relative import names."""
    return ".".join(filter(None, [*module.split(".")[: -statement.level], statement.module]))
