"""Split the package's modules into top-level definitions, and find what each one refers to.

A definition is a function, a class or a constant. The MicroPython package is built from
definitions and not from modules, so that a program loads only the ones that it uses.
"""

from __future__ import annotations

import ast
import copy
from inspect import ismodule
from typing import Any, NamedTuple, cast

from .scopes import bound_names, global_names
from .strip_source import stripped

PACKAGE = __name__.rsplit(".", 2)[0]


class Definition:
    """The statements of a module that give values to some names, usually to one.

    Attributes:
        position: Sorts definitions in the order in which Python would run them.
    """

    def __init__(self, module: str, names: set[str], position: tuple[int, int]) -> None:
        self.module = module
        self.names = names
        self.position = position
        self.code = ast.Module([], [])

    @property
    def is_class(self) -> bool:
        """Whether it defines a class."""
        return isinstance(self.code.body[0], ast.ClassDef)


class Reference(NamedTuple):
    """A place where a definition uses a global name, and what that name means."""

    node: ast.Name
    in_function: bool  # If not, the name is needed as soon as the definition is loaded.
    target: Definition | ast.stmt  # One of our definitions, or an import from outside the package.
    name: str  # What the target calls it.


class Package:
    """The definitions in `sources`, which maps paths such as "core/vector.py" to their text."""

    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = sources
        self._globals: dict[str, dict[str, Definition | ast.stmt]] = {}

    def definitions(self, module: str) -> list[Definition]:
        """List what a module such as "core.vector" defines."""
        values = self._globals_of(module).values()
        return list(dict.fromkeys(each for each in values if isinstance(each, Definition)))

    def definition_of(self, value: Any) -> Definition:
        """Find the definition of one of the package's functions or classes."""
        return cast(Definition, self._globals_of(home(value))[value.__name__])

    def lookup(self, module: str, name: str) -> tuple[Definition | ast.stmt, str]:
        """Follow a global name through our own imports, to its target and its name there."""
        found = self._globals_of(module)[name]
        if isinstance(found, ast.ImportFrom) and found.level and found.module:
            return self.lookup(_imported_module(found, module), found.names[0].name)
        return found, name

    def references(self, user: Definition) -> list[Reference]:
        """List the uses of global names in a definition, leaving out the built-in names."""
        known = self._globals_of(user.module)
        return [
            Reference(node, in_function, *self.lookup(user.module, node.id))
            for node, in_function in global_names(user.code, set(), set(), False)
            if node.id in known
        ]

    def add(self, beside: Definition, statement: ast.stmt, name: str) -> None:
        """Add a definition to the module of another one."""
        added = Definition(beside.module, {name}, beside.position)
        added.code.body.append(statement)
        self._globals[beside.module][name] = added

    def _globals_of(self, module: str) -> dict[str, Definition | ast.stmt]:
        if module not in self._globals:
            source = self.sources.get(module.replace(".", "/") + ".py", "")
            statements = stripped(source).body
            for statement in statements:  # Python runs the imported modules first.
                if isinstance(statement, ast.ImportFrom) and statement.level:
                    self._globals_of(_imported_module(statement, module))
            self._globals[module] = _split(module, statements, len(self._globals))
        return self._globals[module]


def home(value: Any) -> str:
    """The name of a module, or of the module of a function or class, such as "core.vector"."""
    path: str = value.__name__ if ismodule(value) else value.__module__
    return path.removeprefix(PACKAGE + ".")


def _split(module: str, statements: list[ast.stmt], rank: int) -> dict[str, Definition | ast.stmt]:
    """Map each global name of a module to its definition, or to an import of that name alone."""
    # strip_source.py writes calls of `declined` into any module.
    declined = ast.ImportFrom("scalars.portability", [ast.alias("declined")], module.count(".") + 1)
    found: dict[str, Definition | ast.stmt] = {"declined": declined}
    definition = Definition(module, set(), (rank, 0))
    for statement in statements:
        if isinstance(statement, (ast.Import, ast.ImportFrom)):
            for alias in statement.names:
                single = found[alias.asname or alias.name] = copy.copy(statement)
                single.names = [alias]
            continue
        names = bound_names(statement)
        earlier = [each for each in map(found.get, sorted(names)) if isinstance(each, Definition)]
        if names:  # A statement that assigns no name belongs with the one before it.
            new = Definition(module, set(), (rank, statement.lineno))
            definition = earlier[0] if earlier else new
        definition.names |= names
        definition.code.body.append(statement)
        found.update(dict.fromkeys(names, definition))
    return found


def _imported_module(statement: ast.ImportFrom, importer: str) -> str:
    """The module that a relative import names."""
    return ".".join(filter(None, [*importer.split(".")[: -statement.level], statement.module]))
