"""Turn typed Python 3.9 into source that MicroPython can run, with no more text than it needs."""

from __future__ import annotations

import ast
import re
from typing import Any

TYPING_MODULES = ("__future__", "typing", "collections.abc")
# Methods that only scikit-learn, numpy, notebooks, editors and pickle call.
DESKTOP_HOOKS = re.compile(r"__(sklearn_tags|array|dir|reduce|getstate|setstate)__|_repr_latex_")
# The conditions that never hold on MicroPython, which has no Fractions and no Decimals.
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


def on_original_lines(code: ast.Module, first_line: str) -> str:
    """Source with blank lines added, so that each statement has the line number that it had."""
    text = as_text(code)
    before = [node for node in ast.walk(code) if isinstance(node, ast.stmt)]
    after = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.stmt)]
    wanted = {new.lineno: old.lineno for old, new in zip(before, after)}
    lines = [first_line]
    for number, line in enumerate(text.splitlines(), 1):
        lines += [""] * (wanted.get(number, 0) - 1 - len(lines)) + [line]
    return "\n".join(lines) + "\n"


class _Stripper(ast.NodeTransformer):
    """Each method returns what takes the place of a node, or None to remove it."""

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
            vars(inner)["micropython_only"] = True
        return node.body

    visit_IfExp = visit_If

    def visit_FunctionDef(self, node: ast.FunctionDef) -> Any:
        is_stub = any(ast.unparse(decorator) == "overload" for decorator in node.decorator_list)
        if is_stub or DESKTOP_HOOKS.fullmatch(node.name):
            return None
        node.returns = None
        self.function = node
        self.generic_visit(node)
        ends = [i + 1 for i, statement in enumerate(node.body) if isinstance(statement, ast.Return)]
        del node.body[min(ends, default=len(node.body)) :]  # What follows `if MICROPYTHON: return`.
        return node

    def visit_ClassDef(self, node: ast.ClassDef) -> Any:
        bases = [base.value if isinstance(base, ast.Subscript) else base for base in node.bases]
        node.bases = [base for base in bases if ast.unparse(base) != "Generic"]
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> Any:
        if ast.unparse(node.func) == "learned":  # Its second argument is a docstring.
            node.args[1] = ast.copy_location(ast.Constant(None), node)
        return self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> Any:
        """In place of `NotImplemented`, which an ESP8266 lacks, an operator calls `declined`."""
        if node.id != "NotImplemented":
            return node
        operands = ", ".join(argument.arg for argument in self.function.args.args)
        return ast.parse(f"declined({self.function.name!r}, {operands})", mode="eval").body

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
        template = ""
        arguments = []
        for part in node.values:
            if isinstance(part, ast.FormattedValue):
                spec = ":" + ast.unparse(part.format_spec)[2:-1] if part.format_spec else ""
                template += "{" + ("!r" if part.conversion == ord("r") else "") + spec + "}"
                arguments.append(self.visit(part.value))
            elif isinstance(part, ast.Constant):
                template += str(part.value).replace("{", "{{").replace("}", "}}")
        return ast.Call(ast.Attribute(ast.Constant(template), "format", ast.Load()), arguments, [])
