"""Find the functions in a piece of code, and tell its local names from its global ones."""

import ast
from collections.abc import Iterator

FUNCTIONS = (ast.FunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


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


def global_names(
    node: ast.AST, local: set[str], members: set[str], in_function: bool
) -> Iterator[tuple[ast.Name, bool]]:
    """Yield each name that is neither local nor a class member, and whether a function holds it."""
    if isinstance(node, ast.Name) and node.id not in local | members:
        yield node, in_function
    children = list(ast.iter_child_nodes(node))
    for child in children:
        is_body = isinstance(child, ast.stmt) or child is getattr(node, "body", None)
        if isinstance(node, FUNCTIONS) and is_body:
            variables = local.union(parameters(node.args), *map(bound_names, children))
            yield from global_names(child, variables, set(), True)
        elif isinstance(node, COMPREHENSIONS):
            targets = {name for each in node.generators for name in bound_names(each.target)}
            yield from global_names(child, local | targets, members, in_function)
        elif isinstance(node, ast.ClassDef) and is_body:
            own = {name for statement in node.body for name in bound_names(statement)}
            yield from global_names(child, local, own, in_function)
        else:
            yield from global_names(child, local, members, in_function)
