"""Turn typed Python 3.9 into shorter source that MicroPython can run."""

from __future__ import annotations

import ast
import re
from typing import Any

from ..errors import PureRegressError

TYPING_MODULES = ("__future__", "typing", "collections.abc")
DESKTOP_HOOKS: tuple[str, ...] = ("__sklearn_tags__", "__array__", "_repr_latex_", "__dir__")
DESKTOP_HOOKS += ("__reduce__", "__getstate__", "__setstate__")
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
    before, after = (
        [n for n in ast.walk(t) if isinstance(n, ast.stmt)] for t in (code, ast.parse(text))
    )
    wanted = {new.lineno: old.lineno for old, new in zip(before, after)}
    lines = [first_line]
    for number, line in enumerate(text.splitlines(), 1):
        lines += [""] * (wanted.get(number, 0) - 1 - len(lines)) + [line]
    return "\n".join(lines) + "\n"


def functions(tree: ast.Module) -> list[ast.FunctionDef]:
    """The functions and methods, but not those inside them."""
    inner = [s for top in tree.body for s in (top.body if isinstance(top, ast.ClassDef) else [top])]
    return [statement for statement in inner if isinstance(statement, ast.FunctionDef)]


def parameters(node: ast.AST) -> set[str]:
    """The names of all the parameters inside a node."""
    return {each.arg for each in ast.walk(node) if isinstance(each, ast.arg)}


def bound_names(node: ast.AST) -> set[str]:
    """The names to which a statement gives values, in the scope where it stands."""
    if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        return {node.name}
    if isinstance(node, ast.alias):
        return {node.asname or node.name}
    if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
        return {node.id}
    if isinstance(node, ast.comprehension):  # Its target is a variable of the comprehension alone.
        return set().union(*map(bound_names, node.ifs))
    own = {node.name} if isinstance(node, ast.ExceptHandler) and node.name else set()
    return own.union(*map(bound_names, ast.iter_child_nodes(node)))


def require_supported(module: str, code: ast.AST) -> None:
    """Refuse stripped code that MicroPython cannot run, or that the bundler cannot rearrange."""
    for node in ast.walk(code):
        if isinstance(node, (ast.List, ast.Tuple, ast.Set)):
            starred = [each for each in node.elts if isinstance(each, ast.Starred)]
            if any(isinstance(each.ctx, ast.Load) for each in starred):
                raise refusal(module, node, "it has no [*a] or (*a, b), so join lists with +")
        elif isinstance(node, ast.Dict) and None in node.keys:
            raise refusal(module, node, "it has no {**a}, so write dict(a)")
        elif isinstance(node, ast.Global):
            raise refusal(module, node, "a global variable would be lost when its file is unloaded")
        elif isinstance(node, ast.ImportFrom) and node.level:
            raise refusal(module, node, "a relative import must be at the top of its file")


def refusal(module: str, node: ast.AST, reason: str) -> PureRegressError:
    """The error for a line that cannot go into the MicroPython package."""
    place = f"{module.replace('.', '/')}.py, line {vars(node)['lineno']}"
    return PureRegressError(f"cannot bundle {place}, for MicroPython: {reason}")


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
            vars(inner)["micropython_only"] = True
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

    def visit_Call(self, node: ast.Call) -> Any:
        if ast.unparse(node.func) == "learned":  # Its second argument is a docstring.
            node.args[1] = ast.copy_location(ast.Constant(None), node)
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
