"""Write the text of each file of the MicroPython package.

1. strip_source.py removes annotations, docstrings and whatever only a desktop runs.
2. definitions.py splits the modules into functions, classes and constants.
3. file_packing.py groups those into small files, by what sample_programs.py uses.
4. This module shortens their names, and rewrites each reference to another file so that the file is
   loaded only when that line runs. It adds the public modules, which hold only placeholders.

micropython_loader.py is the part that runs on the microcontroller.
"""

from __future__ import annotations

import ast
import re
import sys
from importlib import import_module
from inspect import isfunction, ismodule, signature
from types import FunctionType, ModuleType
from typing import Any, cast

from .definitions import Definition, Package
from .file_packing import WHOLE_MODULES, File, pack_by_module, pack_by_use, reachable
from .short_names import shorten_variables
from .strip_source import as_text, bound_names, on_original_lines, refusal, stripped

PACKAGE = __name__.rsplit(".", 2)[0]
DESKTOP_ONLY = ("datasets", "inference", "plot", "teach", "to_c", "to_python")
NODE_SIZE = 22000  # About the bytes of heap that the first `learn_one` loads.
MEMBER_TYPES = (FunctionType, staticmethod, property)
CONSTANT_TYPES = (int, float, str, tuple, type(None))
# The placeholders are made in a file of their own, whose text can then be freed.
PUBLIC_NAMES = "from ._names import *\ndel sys.modules['pureregress._names'],_names\n"


def board_files(sources: dict[str, str], keep_names: bool = False) -> dict[str, str]:
    """Map each path in the MicroPython package to its text, given the package's own sources."""
    top = _exports(sys.modules[PACKAGE])
    unsplit = (*WHOLE_MODULES, "textbook")
    modules = {name: _exports(v) for name, v in top.items() if ismodule(v) and name not in unsplit}
    values = [v for exports in [top, *modules.values()] for v in exports.values()]
    package = Package(sources)
    public = {v: _definition(package, _home(v), v.__name__) for v in values if not ismodule(v)}
    start = [*public.values(), *[d for name in WHOLE_MODULES for d in package.definitions(name)]]
    files = pack_by_module(reachable(package, start)) if keep_names else pack_by_use(package, start)
    writer = _Writer(package, files, public)
    if not keep_names:
        writer.shorten_names(_keywords(sources, values))

    loader = as_text(stripped(sources["bundling/micropython_loader.py"]))
    texts = {
        "__init__.py": f"_OPTIMISATION={0 if keep_names else 3}\n{loader}{PUBLIC_NAMES}",
        "_names.py": writer.placeholders(top),
        "textbook.py": sources["textbook.py"],
    }
    for name, exports in modules.items():
        path = name + ("/__init__.py" if keep_names and name + ".py" not in sources else ".py")
        texts[path] = writer.placeholders(exports)
    for name in files:
        texts[name.replace("__", "/") + ".py"] = writer.text(name, keep_names)
    return texts


def _exports(module: ModuleType) -> dict[str, Any]:
    """The public names of a module that MicroPython gets, and their values."""
    found = {name: getattr(module, name) for name in module.__all__ if name not in DESKTOP_ONLY}
    return {name: v for name, v in found.items() if _home(v).split(".")[0] not in DESKTOP_ONLY}


def _home(value: Any) -> str:
    path: str = value.__name__ if ismodule(value) else value.__module__
    return path.removeprefix(PACKAGE + ".")


def _definition(package: Package, module: str, name: str) -> Definition:
    return cast(Definition, package.lookup(module, name)[0])


def _keywords(sources: dict[str, str], public: list[Any]) -> set[str]:
    """The names by which an argument may be passed, by a user or by the package."""
    ours = {name for text in sources.values() for name in re.findall(r"(\w+)=(?!=)", text)}
    return ours.union(*[signature(value).parameters for value in public if isfunction(value)])


class _Writer:
    """Turns files of definitions into source text."""

    def __init__(
        self, package: Package, files: dict[str, File], public: dict[Any, Definition]
    ) -> None:
        self.files, self.public = files, public
        self.file_of = {each: name for name, file in files.items() for each in file.definitions}
        self.references = {each: package.references(each) for each in self.file_of}
        self.classes = list(dict.fromkeys(c for d in public.values() for c in self._lineage(d)))
        self.short_names: dict[tuple[Definition, str], str] = {}

    def shorten_names(self, keywords: set[str]) -> None:
        """Call each file's functions and constants _0, _1, _2, and their variables a, b, c."""
        for file, (definitions, _, _) in self.files.items():
            names = [(d, n) for d in definitions if not d.class_statement for n in sorted(d.names)]
            if file not in WHOLE_MODULES:
                self.short_names.update({key: f"_{i}" for i, key in enumerate(names)})
            for each in definitions:
                shorten_variables(each.code, keywords, [use.node for use in self.references[each]])

    def text(self, file: str, keep_lines: bool) -> str:
        """The source of a file."""
        definitions, preloads, is_reloadable = self.files[file]
        targets = [use.target for each in definitions for use in self.references[each]]
        header = [
            "from pureregress import _files"
            + ",_fill" * (not set(definitions).isdisjoint(self.classes))
        ]
        header += sorted({_import_line(each) for each in targets if isinstance(each, ast.stmt)})
        # Loading these one after another keeps imports from nesting and using up the stack.
        preloads = [other for other in preloads if file not in self._prerequisites(other)]
        if max(preloads, default=file) > file:
            header += ["from pureregress import _make_room", f"_make_room({NODE_SIZE})"]
        header += [f"_files.{other}" for other in sorted({*self._prerequisites(file), *preloads})]
        code = ast.Module([s for each in definitions for s in self._linked(each)], [])
        if keep_lines:
            return on_original_lines(code, ";".join(header))
        return "\n".join([*header, as_text(code)]) + "_reloadable=1\n" * is_reloadable

    def _prerequisites(self, file: str) -> set[str]:
        """The files that must be loaded before this one's definitions can run."""
        uses = [use for each in self.files[file].definitions for use in self.references[each]]
        targets = [use.target for use in uses if not use.in_function]
        direct = {self.file_of[each] for each in targets if isinstance(each, Definition)} - {file}
        return direct.union(*map(self._prerequisites, direct))

    def _linked(self, user: Definition) -> list[ast.stmt]:
        """A definition's statements, with each global name written as its file must write it."""
        for node, _, target, name in self.references[user]:
            if isinstance(target, Definition):
                file = self.file_of[target]
                prefix = "" if file == self.file_of[user] else f"_files.{file}."
                node.id = prefix + self._name(target, name)  # Only `ast.unparse` will read this.
        for statement in user.code.body:
            if isinstance(statement, ast.FunctionDef):
                statement.name = self._name(user, statement.name)
        if user in self.classes:
            (name,) = user.names
            return (
                user.code.body + ast.parse(f"{name}=_fill({self.classes.index(user)},{name})").body
            )
        return user.code.body

    def _name(self, definition: Definition, name: str) -> str:
        return self.short_names.get((definition, name), name)

    def placeholders(self, exports: dict[str, Any]) -> str:
        """The source of a public module, whose names load their files when they are first used."""
        found = [self.public[value] for value in exports.values() if not ismodule(value)]
        classes = dict.fromkeys(cls for each in found for cls in self._lineage(each))
        lines = ["from pureregress import _Module,_classes,_declare,_files,_function"]
        lines += map(self._declaration, classes)
        for name, value in exports.items():
            each = self.public.get(value)
            if not each:
                source = f"_files.{name}" if name in WHOLE_MODULES else f"_Module({name!r})"
            elif each in self.classes:
                source = f"_classes[{self.classes.index(each)}]"
            elif each.module in WHOLE_MODULES:
                source = f"_files.{each.module}.{name}"
            else:
                source = f"_function{self.file_of[each], self._name(each, value.__name__)}"
            lines.append(f"{name}={source}")
        return "".join(line + "\n" for line in lines)

    def _declaration(self, cls: Definition) -> str:
        """The line that makes a class with a placeholder for each of its public members."""
        key, statement = self.classes.index(cls), cast(ast.ClassDef, cls.class_statement)
        real = vars(getattr(import_module(f"{PACKAGE}.{cls.module}"), statement.name))
        bound = sorted(set().union(*map(bound_names, statement.body)) - {"__slots__"})
        members = {name: real[name] for name in bound if not re.match("_[^_]", name)}
        constants = {name: v for name, v in members.items() if isinstance(v, CONSTANT_TYPES)}
        names = [[name for name, v in members.items() if type(v) is kind] for kind in MEMBER_TYPES]
        for name in sorted(set(members).difference(constants, *names)):
            raise refusal(cls.module, statement, f"{name} is not a method, property or constant")
        parents = [self.classes.index(parent) for parent in self._parents(cls)]
        lists = tuple(map(" ".join, names))
        return f"_declare{key, statement.name, self.file_of[cls], parents, lists, constants}"

    def _lineage(self, definition: Definition) -> list[Definition]:
        """A class that needs a placeholder, after its ancestors. Nothing for other definitions."""
        if definition.module in WHOLE_MODULES or not definition.class_statement:
            return []
        return [cls for each in self._parents(definition) for cls in self._lineage(each)] + [
            definition
        ]

    def _parents(self, cls: Definition) -> list[Definition]:
        bases = cast(ast.ClassDef, cls.class_statement).bases
        targets = [use.target for use in self.references[cls] if use.node in bases]
        return [each for each in targets if isinstance(each, Definition)]


def _import_line(statement: ast.stmt) -> str:
    """An import, with `from .. import limits` made to work from any folder."""
    return re.sub(r"^from \.+ ", "from pureregress ", ast.unparse(statement))
