"""Short names for a board, since MicroPython keeps for ever each name that it has read.

Every function uses the same a, b, c for its variables, and every file the same f0, f1, f2 for its
functions. What a user can see or pass keeps its name, as do classes and attributes.
"""

from __future__ import annotations

import ast
import builtins
from string import ascii_letters

from .strip_source import bound_names, functions, local_names


def shorten_locals(tree: ast.Module, keywords: set[str]) -> None:
    """Rename variables, and the arguments of internal functions unless they are `keywords`."""
    outer = set(dir(builtins)).union(*map(bound_names, tree.body))
    for function in functions(tree):
        nodes = list(ast.walk(function))
        arguments = {node.arg for node in nodes if isinstance(node, ast.arg)}
        is_internal = function in tree.body or function.name[0] == "_" != function.name[1]
        kept = outer | {getattr(node, "name", "") for node in nodes}  # As in `def` and `import`.
        kept |= arguments & keywords if is_internal else arguments
        old = local_names(function) - kept
        taken = kept | {node.id for node in nodes if isinstance(node, ast.Name)} - old
        rename(function, dict(zip(sorted(old), [c for c in ascii_letters if c not in taken])))


def short_globals(names: list[str], code: list[ast.Module]) -> dict[str, str]:
    """Short names for those globals of a file that no function or class of it uses otherwise."""
    taken: set[str] = set()
    for tree in code:
        taken.update(*map(local_names, functions(tree)))
        for cls in [statement for statement in tree.body if isinstance(statement, ast.ClassDef)]:
            taken.update(*map(bound_names, cls.body))
    free = (f"f{i}" for i in range(1000) if f"f{i}" not in taken)
    return dict(zip([name for name in names if name not in taken], free))


def rename(tree: ast.AST, names: dict[str, str]) -> None:
    """Change these names, wherever they are variables or arguments, or top-level functions."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = names.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = names.get(node.arg, node.arg)
    for node in tree.body if isinstance(tree, ast.Module) else []:
        if isinstance(node, ast.FunctionDef):
            node.name = names.get(node.name, node.name)
