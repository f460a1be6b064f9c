"""Write the text of each file of the MicroPython package.

1. strip_source.py removes annotations, docstrings and whatever only a desktop runs.
2. dependency_graph.py splits the modules into functions, classes and constants.
3. code_splitting.py groups those into small files, by what sample_programs.py uses.
4. This module shortens their names, and rewrites each reference to another file so that the file is
   loaded only when that line runs. It adds the public modules, which hold only names.

micropython_loader.py is the part that runs on the microcontroller.
"""

import ast
import re
import sys
from inspect import isclass, isfunction, ismodule, signature
from types import ModuleType
from typing import Any

from .code_splitting import LOADED_TOGETHER, WHOLE_MODULES, pack_by_module, pack_by_use, reachable
from .dependency_graph import PACKAGE, Definition, Package, home
from .short_names import shorten_private_attributes, shorten_variables
from .strip_source import as_text, on_original_lines, stripped

DESKTOP_ONLY = ("datasets", "inference", "plot", "teach", "to_c", "to_python")
STANDALONE = ("exactfit", "textbook")  # Each runs on MicroPython as it is, and is copied whole.


def board_files(sources: dict[str, str], keep_names: bool = False) -> dict[str, str]:
    """Map each path in the MicroPython package to its text, given the package's own sources."""
    top = _exports(sys.modules[PACKAGE])
    unsplit = (*WHOLE_MODULES, *STANDALONE)
    modules = {name: _exports(v) for name, v in top.items() if ismodule(v) and name not in unsplit}
    values = [list(exports.values()) for exports in [top, *modules.values()]]
    package = Package(sources)
    classes = [[package.definition_of(v) for v in each if isclass(v)] for each in values]
    classes[0] += [each for name in WHOLE_MODULES for each in package.definitions(name)]
    functions = [v for each in values for v in each if isfunction(v)]
    public = sum(classes, list(map(package.definition_of, functions)))
    if keep_names:
        writer = _Writer(package, pack_by_module(reachable(package, public)))
    else:
        writer = _Writer(package, pack_by_use(package, public, classes))
        writer.shorten_names(_keywords(sources, functions))

    groups = [name.rstrip("0123456789") for name in writer.files]
    sizes = {"_" + letters: groups.count("_" + letters) for letters in LOADED_TOGETHER}
    settings = f"_OPTIMISATION={0 if keep_names else 3}\n_GROUP_SIZES={sizes}\n"
    loader = as_text(stripped(sources["bundling/micropython_loader.py"]))
    texts = {"__init__.py": settings + loader + writer.names(top)}
    for name, exports in modules.items():
        path = name + ("/__init__.py" if keep_names and name + ".py" not in sources else ".py")
        texts[path] = "from pureregress import _files,_function\n" + writer.names(exports)
    for name in writer.files:
        texts[name.replace("__", "/") + ".py"] = writer.text(name, keep_names)
    for name in STANDALONE:  # With `keep_names`, this replaces the part that the library uses.
        texts[name + ".py"] = sources[name + ".py"]
    return texts


def _exports(module: ModuleType) -> dict[str, Any]:
    """The public names of a module that MicroPython gets, and their values."""
    found = {name: getattr(module, name) for name in module.__all__ if name not in DESKTOP_ONLY}
    return {name: v for name, v in found.items() if home(v).split(".")[0] not in DESKTOP_ONLY}


def _keywords(sources: dict[str, str], public: list[Any]) -> set[str]:
    """The names by which an argument may be passed, by a user or by the package."""
    ours = {name for text in sources.values() for name in re.findall(r"(\w+)=(?!=)", text)}
    return ours.union(*[signature(function).parameters for function in public])


class _Writer:
    """Turns files of definitions into source text."""

    def __init__(self, package: Package, files: dict[str, list[Definition]]) -> None:
        self.package = package
        self.files = files
        self.file_of = {each: name for name, file in files.items() for each in file}
        self.references = {each: package.references(each) for each in self.file_of}
        self.short_names: dict[tuple[Definition, str], str] = {}

    def shorten_names(self, keywords: set[str]) -> None:
        """Call each file's functions and constants _0, _1, _2, and their variables a, b, c."""
        for file, definitions in self.files.items():
            names = [(d, n) for d in definitions if not d.is_class for n in sorted(d.names)]
            if file not in WHOLE_MODULES:
                self.short_names.update({key: f"_{i}" for i, key in enumerate(names)})
            for each in definitions:
                shorten_variables(each.code, keywords, [use.node for use in self.references[each]])
        in_order = [each for file in sorted(self.files) for each in self.files[file]]
        shorten_private_attributes([each.code for each in in_order])

    def text(self, file: str, keep_lines: bool) -> str:
        """The source of a file."""
        targets = [use.target for each in self.files[file] for use in self.references[each]]
        header = ["from pureregress import _files"]
        header += sorted({_import_line(each) for each in targets if isinstance(each, ast.stmt)})
        code = ast.Module([s for each in self.files[file] for s in self._linked(each)], [])
        if keep_lines:
            return on_original_lines(code, ";".join(header))
        return "\n".join([*header, as_text(code)])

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
        return user.code.body

    def _name(self, definition: Definition, name: str) -> str:
        """What one of a definition's names has become."""
        return self.short_names.get((definition, name), name)

    def names(self, exports: dict[str, Any]) -> str:
        """The source that gives a public module its names."""
        return "".join(f"{name}={self._expression(value)}\n" for name, value in exports.items())

    def _expression(self, value: Any) -> str:
        """The source for a public class, or for the placeholder of a module or a function."""
        if not ismodule(value):
            file, name = self._place(value)
            return f"_files.{file}.{name}" if isclass(value) else f"_function{file, name}"
        if home(value) in WHOLE_MODULES:
            return f"_files.{home(value)}"
        exports = {} if home(value) in STANDALONE else _exports(value)
        files = [f",{name}={self._place(v)[0]!r}" for name, v in exports.items() if isclass(v)]
        return f"_Module({home(value)!r}{''.join(files)})"

    def _place(self, value: Any) -> tuple[str, str]:
        """The file of a public function or class, and its name there."""
        definition = self.package.definition_of(value)
        return self.file_of[definition], self._name(definition, value.__name__)


def _import_line(statement: ast.stmt) -> str:
    """An import, with `from .. import limits` made to work from any folder."""
    return re.sub(r"^from \.+ ", "from pureregress ", ast.unparse(statement))
