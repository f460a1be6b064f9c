"""Typed Python 3.9 as source that MicroPython can import, in less memory."""

from __future__ import annotations

import ast
import re
from typing import Any

TYPING_MODULES = ("__future__", "typing", "collections.abc")
DESKTOP_HOOKS: tuple[str, ...] = ("__sklearn_tags__", "__array__", "_repr_latex_", "__dir__")
DESKTOP_HOOKS += ("__reduce__", "__getstate__", "__setstate__")
BOARD_ONLY = 0  # The line number of what stood under `if MICROPYTHON`.
# The conditions that never hold on a board, which has no Fractions and no Decimals.
FALSE = re.compile(
    r"TYPE_CHECKING( or not MICROPYTHON)?|not MICROPYTHON|sys\.version_info >= \(3, \d+\)"
    r"|(is_fraction|_is_a)\([\w, ']*\)|kind\.__name__ == 'Decimal'"
)
SPACE = re.compile(
    r"""(?P<text>'(\\.|[^'\\])*'|"(\\.|[^"\\])*")|(?P<indent>^ +)|(?<=[^\w'".]) | (?=[^\w'".])"""
)


def stripped(source: str) -> ast.Module:
    """The source without annotations, docstrings, and what only a desktop runs."""
    tree: ast.Module = _Stripper().visit(ast.parse(source))
    for node in ast.walk(tree):
        if getattr(node, "body", None) == [] and node is not tree:
            vars(node)["body"] = [ast.Pass()]
    return ast.fix_missing_locations(tree)


def as_text(node: ast.AST) -> str:
    r"""Source with no more white space than it needs.

    >>> as_text(stripped("def twice(x: int) -> str:\n  'Doc.'\n  return f'{2 * x:3}'"))
    "def twice(x):\n\treturn '{:3}'.format(2*x)\n"
    """
    lines = filter(None, ast.unparse(node).split("\n"))
    return "".join(SPACE.sub(_least_space, line) + "\n" for line in lines)


def _least_space(found: re.Match[str]) -> str:
    return found["text"] or "\t" * (len(found["indent"] or "") // 4)


def functions(tree: ast.Module) -> list[ast.FunctionDef]:
    """The functions and methods, but not those inside them."""
    inner = [s for top in tree.body for s in (top.body if isinstance(top, ast.ClassDef) else [top])]
    return [statement for statement in inner if isinstance(statement, ast.FunctionDef)]


def local_names(function: ast.FunctionDef) -> set[str]:
    """The names that a function, or anything inside it, binds."""
    nodes = [node for node in ast.walk(function) if node is not function]
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    arguments = {node.arg for node in nodes if isinstance(node, ast.arg)}
    return stored | arguments | {vars(node)["name"] for node in nodes if vars(node).get("name")}


def bound_names(statement: ast.stmt) -> set[str]:
    """The names to which a statement at the top of a module gives values."""
    if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
        return {statement.name}
    if isinstance(statement, (ast.Import, ast.ImportFrom)):
        return {alias.asname or alias.name for alias in statement.names}
    names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
    return {name.id for name in names if not isinstance(name.ctx, ast.Load)}


class _Stripper(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> Any:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> Any:
        return None if node.module in TYPING_MODULES and not node.level else node

    def visit_If(self, node: ast.If | ast.IfExp) -> Any:
        self.generic_visit(node)
        test = ast.unparse(node.test)
        if test != "MICROPYTHON":
            return node.orelse if FALSE.fullmatch(test) else node
        for inner in ast.walk(node):
            vars(inner)["lineno"] = BOARD_ONLY
        return node.body

    def visit_IfExp(self, node: ast.IfExp) -> Any:
        return self.visit_If(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> Any:
        is_stub = any(ast.unparse(decorator) == "overload" for decorator in node.decorator_list)
        if is_stub or node.name in DESKTOP_HOOKS:
            return None
        node.returns = None
        self.generic_visit(node)
        ends = [i + 1 for i, statement in enumerate(node.body) if isinstance(statement, ast.Return)]
        del node.body[min(ends, default=len(node.body)) :]  # What follows `if MICROPYTHON: return`.
        return _Declining(node).visit(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> Any:
        bases = [base.value if isinstance(base, ast.Subscript) else base for base in node.bases]
        node.bases = [base for base in bases if ast.unparse(base) != "Generic"]
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> Any:
        return ast.arg(node.arg)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        assign = node.value and ast.Assign([node.target], self.visit(node.value))
        return assign and ast.copy_location(assign, node)

    def visit_Raise(self, node: ast.Raise) -> Any:
        node.cause = None  # MicroPython would print a warning of its own.
        return self.generic_visit(node)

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


class _Declining(ast.NodeTransformer):
    """In place of `NotImplemented`, which an ESP8266 lacks, an operator calls `declined`."""

    def __init__(self, method: ast.FunctionDef) -> None:
        self.method = method

    def visit_Name(self, node: ast.Name) -> Any:
        if node.id != "NotImplemented":
            return node
        operands = [ast.Name(argument.arg, ast.Load()) for argument in self.method.args.args]
        return ast.Call(
            ast.Name("declined", ast.Load()), [ast.Constant(self.method.name), *operands], []
        )
