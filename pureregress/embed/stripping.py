"""Typed Python 3.9 as source that MicroPython can import, in less memory."""

from __future__ import annotations

import ast
from typing import Any

TYPING_MODULES = ("__future__", "typing", "collections.abc")
DESKTOP_HOOKS: tuple[str, ...] = ("__sklearn_tags__", "__array__", "_repr_latex_", "__dir__")
DESKTOP_HOOKS += ("__reduce__", "__getstate__", "__setstate__")
# What each condition comes to on a board.
KNOWN = {"TYPE_CHECKING": False, "TYPE_CHECKING or not MICROPYTHON": False, "MICROPYTHON": True}


def stripped(source: str) -> str:
    """The source without annotations, typing imports, docstrings and comments.

    >>> print(stripped("def twice(x: int) -> str:\\n    'Doc.'\\n    return f'{2 * x:3d}'"))
    def twice(x):
        return '{:3d}'.format(2 * x)
    """
    tree = _Stripper().visit(ast.parse(source))
    # A name that only annotations used is not imported, and nor is a module that gave no other.
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for node in list(tree.body):
        if isinstance(node, ast.ImportFrom) and node.level:
            node.names = [alias for alias in node.names if (alias.asname or alias.name) in used]
            if not node.names:
                tree.body.remove(node)
    for node in ast.walk(tree):
        if isinstance(node, (ast.ClassDef, ast.FunctionDef)) and not node.body:
            node.body = [ast.Pass()]
    return ast.unparse(ast.fix_missing_locations(tree))


class _Stripper(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> Any:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> Any:
        return None if node.module in TYPING_MODULES and not node.level else node

    def visit_If(self, node: ast.If) -> Any:
        self.generic_visit(node)
        known = KNOWN.get(ast.unparse(node.test))
        return node if known is None else node.body if known else node.orelse

    def visit_FunctionDef(self, node: ast.FunctionDef) -> Any:
        is_stub = any(ast.unparse(decorator) == "overload" for decorator in node.decorator_list)
        node.returns = None
        return None if is_stub or node.name in DESKTOP_HOOKS else self.generic_visit(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> Any:
        bases = [base.value if isinstance(base, ast.Subscript) else base for base in node.bases]
        node.bases = [base for base in bases if ast.unparse(base) != "Generic"]
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> Any:
        return ast.arg(node.arg)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        return node.value and ast.Assign([node.target], self.visit(node.value))

    def visit_JoinedStr(self, node: ast.JoinedStr) -> Any:
        """An f-string as `format`, since MicroPython's own reading of f-strings is partial."""
        template, arguments = "", []
        parts: list[Any] = node.values
        for part in parts:
            if isinstance(part, ast.FormattedValue):
                spec = ":" + ast.unparse(part.format_spec)[2:-1] if part.format_spec else ""
                template += "{" + ("!r" if part.conversion == ord("r") else "") + spec + "}"
                arguments.append(self.visit(part.value))
            else:
                template += part.value.replace("{", "{{").replace("}", "}}")
        return ast.Call(ast.Attribute(ast.Constant(template), "format", ast.Load()), arguments, [])
