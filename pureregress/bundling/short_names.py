"""Shorten and reuse names, because MicroPython keeps in memory every name that it has read."""

import ast
import builtins
import re
from string import ascii_letters

from .scopes import bound_names, functions, parameters


def shorten_variables(code: ast.Module, keywords: set[str], global_names: list[ast.Name]) -> None:
    """Rename the variables of each function to a, b, c and so on.

    Args:
        code: A definition, which is changed in place.
        keywords: Names by which an argument may be passed. Such arguments keep their names, as do
            all those of public methods, even of one that was moved out of its class.
        global_names: The uses of global names in the code, which are left alone.
    """
    for function in functions(code):
        nodes = list(ast.walk(function))
        variables = [n for n in nodes if isinstance(n, ast.Name) and n not in global_names]
        arguments = parameters(function)
        is_private = function in code.body or function.name[0] == "_" != function.name[1]
        is_internal = is_private and not function.name.startswith("_method_")
        kept = set(dir(builtins)) | (arguments & keywords if is_internal else arguments)
        for node in nodes:  # These statements spell out names in other ways.
            if isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)):
                kept |= bound_names(node)
            elif isinstance(node, ast.Nonlocal):
                kept |= set(node.names)
            elif isinstance(node, ast.ExceptHandler) and node.name:
                kept.add(node.name)
        assigned = {node.id for node in variables if isinstance(node.ctx, ast.Store)}
        old = (assigned | arguments) - kept
        taken = kept | {node.id for node in nodes if isinstance(node, ast.Name)} - old
        new = dict(zip(sorted(old), [letter for letter in ascii_letters if letter not in taken]))
        for node in nodes:
            if isinstance(node, ast.arg):
                node.arg = new.get(node.arg, node.arg)
        for variable in variables:
            variable.id = new.get(variable.id, variable.id)


def shorten_private_attributes(definitions: list[ast.Module]) -> None:
    """Rename private methods and attributes to _0, _1 and so on, which the files use anyway.

    Args:
        definitions: All the code, which is changed in place. The earliest gets the lowest numbers.
    """
    nodes = [node for code in definitions for node in ast.walk(code)]
    ours = [n.attr for n in nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store)]
    members = (each for node in nodes if isinstance(node, ast.ClassDef) for each in node.body)
    methods = [each for each in members if isinstance(each, ast.FunctionDef)]
    # A name must stay if the code also spells it in another way, as `getattr(x, "_name")` does.
    kept = {node.value for node in nodes if isinstance(node, ast.Constant)}
    kept |= {node.id for node in nodes if isinstance(node, ast.Name)}
    private = {name for name in ours + [f.name for f in methods] if re.match("_[a-z]", name)} - kept
    new: dict[str, str] = {}
    for node in nodes:
        if isinstance(node, ast.Attribute) and node.attr in private:
            node.attr = new.setdefault(node.attr, f"_{len(new)}")
        elif isinstance(node, ast.FunctionDef) and node.name in private and node in methods:
            node.name = new.setdefault(node.name, f"_{len(new)}")
