"""The text of each file of the package for MicroPython."""

from __future__ import annotations

import ast
import re
import sys
from inspect import isfunction, ismodule, signature
from types import ModuleType
from typing import Any

from .dependencies import Definition, File, Linker
from .file_packing import WHOLE, deal
from .short_names import rename, short_globals
from .strip_source import as_text, functions, stripped

PACKAGE = __name__.rsplit(".", 2)[0]
DESKTOP_ONLY = ("datasets", "inference", "plot", "teach", "textbook", "to_c", "to_python")

Names = dict[File, dict[str, str]]  # What each file calls its globals.


def board_files(sources: dict[str, str]) -> dict[str, str]:
    """The files by name, given the package's sources."""
    top = _exports(sys.modules[PACKAGE])
    modules = {name: _exports(v) for name, v in top.items() if ismodule(v) and name not in WHOLE}
    values = [v for exports in [top, *modules.values()] for v in exports.values()]
    linker = Linker(sources, _keywords(sources, values))
    public = {v: linker.definition(_home(v), v.__name__) for v in values if not ismodule(v)}
    files = deal(linker, list(public.values()))

    classes = list(dict.fromkeys(cls for each in public.values() for cls in _lineage(each)))
    for key, cls in enumerate(classes):
        cls.code.body += ast.parse(f"{cls.name} = _filled({key}, {cls.name})").body
    names = {file: _short_names(file, set(public.values())) for file in files}
    texts = {file.name: _text(file, names) for file in files}
    lasting = [file for file in files if file.name in WHOLE or any(map(_lineage, file.definitions))]
    for file in set(files).difference(lasting, *[file.needs() for file in lasting]):
        texts[file.name] += "_reloadable = True\n"  # No class needs it, and it holds no state.
    for name, exports in {"__init__": top, **modules}.items():
        start = "from . import _classes, _declare, _function\n"
        if exports is top:
            start = as_text(stripped(sources["bundling/micropython_loader.py"]))
        texts[name] = start + _stand_ins({k: public.get(v) for k, v in exports.items()}, classes)
    return {name + ".py": text for name, text in texts.items()}


def _exports(module: ModuleType) -> dict[str, Any]:
    """The public names that a board has, and their values."""
    found = {name: getattr(module, name) for name in module.__all__ if name not in DESKTOP_ONLY}
    return {name: v for name, v in found.items() if _home(v).split(".")[0] not in DESKTOP_ONLY}


def _home(value: Any) -> str:
    path: str = value.__name__ if ismodule(value) else value.__module__
    return path.removeprefix(PACKAGE + ".")


def _keywords(sources: dict[str, str], public: list[Any]) -> set[str]:
    """The names by which an argument may be passed: by a user, or by the package."""
    ours = {name for text in sources.values() for name in re.findall(r"(\w+)=(?!=)", text)}
    return ours.union(*[signature(value).parameters for value in public if isfunction(value)])


def _short_names(file: File, public: set[Definition]) -> dict[str, str]:
    internal = [
        name
        for name, each in file.meanings.items()
        if isinstance(each, Definition) and each.module not in WHOLE
        if each not in public and not isinstance(each.code.body[0], ast.ClassDef)
    ]
    return short_globals(internal, [each.code for each in file.definitions])


def _text(file: File, names: Names) -> str:
    """Loading all that it needs first, from the bottom up, keeps imports from nesting deeply."""
    needs = sorted(file.needs(), key=lambda each: (len(each.needs()), each.name))
    lines = ["from . import _filled, _load", f"_load({' '.join(each.name for each in needs)!r})"]
    imports: dict[str, list[str]] = {}
    for name, meaning in file.meanings.items():
        if isinstance(meaning, str):
            lines.append(meaning)
        elif meaning.file is not file:
            there, here = (names[each].get(name, name) for each in (meaning.file, file))
            imports.setdefault(meaning.file.name, []).append(
                here if here == there else f"{there} as {here}"
            )
    lines += [f"from .{source} import {', '.join(found)}" for source, found in imports.items()]
    code = [_LateUses(each, names).visit(each.code) for each in file.definitions]
    for tree in code:
        rename(tree, names[file])
    return "".join([line + "\n" for line in lines] + list(map(as_text, code)))


class _LateUses(ast.NodeTransformer):
    """Makes each late use of a name load its file."""

    def __init__(self, user: Definition, names: Names) -> None:
        self.user, self.names = user, names

    def visit_ImportFrom(self, node: ast.ImportFrom) -> Any:
        return None if node.level else node

    def visit_Name(self, node: ast.Name) -> Any:
        used = self.user.late.get(node)
        if not used or self.user.file.meanings.get(node.id) is used:
            return node
        name = self.names[used.file].get(node.id, node.id)
        return ast.parse(f"_load({used.file.name!r}).{name}", mode="eval").body


def _stand_ins(exports: dict[str, Definition | None], classes: list[Definition]) -> str:
    """A public module, whose names load their files when they are first used. None is a module."""
    lines = []
    for cls in dict.fromkeys(cls for each in exports.values() if each for cls in _lineage(each)):
        parents = tuple(map(classes.index, _parents(cls)))
        static = tuple(f.name for f in functions(cls.code) if "@staticmethod" in as_text(f))
        lines.append(f"_declare{classes.index(cls), cls.name, cls.file.name, parents, static}")
    for name, each in exports.items():
        if not each:
            lines.append(f"_load({name!r})" if name in WHOLE else f"{name} = _Module({name!r})")
        elif each in classes:
            lines.append(f"{name} = _classes[{classes.index(each)}]")
        elif each.module in WHOLE:
            lines.append(f"{name} = _load({each.module!r}).{name}")
        else:
            lines.append(f"{name} = _function{each.file.name, name}")
    return "".join(line + "\n" for line in lines)


def _lineage(definition: Definition) -> list[Definition]:
    """A class that is loaded on demand, after its ancestors. Nothing for any other definition."""
    if definition.module in WHOLE or not isinstance(definition.code.body[0], ast.ClassDef):
        return []
    return [cls for parent in _parents(definition) for cls in _lineage(parent)] + [definition]


def _parents(cls: Definition) -> list[Definition]:
    bases = [cls.meanings.get(ast.unparse(base)) for base in vars(cls.code.body[0])["bases"]]
    return [base for base in bases if isinstance(base, Definition) and _lineage(base)]
