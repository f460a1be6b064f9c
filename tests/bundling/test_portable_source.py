"""The code that goes into the MicroPython package uses only what MicroPython can run."""

import ast
import builtins
import re
from inspect import ismodule

import pytest

import pureregress
from pureregress.bundling.code_splitting import reachable
from pureregress.bundling.dependency_graph import Package
from pureregress.bundling.micropython_package import _exports
from pureregress.bundling.scopes import global_names
from pureregress.bundling.write_bundles import sources

IMPORTABLE = re.compile(
    r"(import|from) (array|collections|gc|io|json|math|os|re|struct|sys)\b"
    r"|from \.+ import (errors|limits)$"
)


def faults(package, definition):
    """Yield each node that would fail on MicroPython, and the reason."""
    references = package.references(definition)
    for node, _, target, _ in references:
        if isinstance(target, ast.stmt) and not IMPORTABLE.match(ast.unparse(target)):
            yield node, f"`{ast.unparse(target)}` cannot work there"
    known = {use.node for use in references}
    for node, _ in global_names(definition.code, set(), set(), False):
        if node not in known and not hasattr(builtins, node.id):
            yield node, f"{node.id} is not defined there"
    for node in ast.walk(definition.code):
        if isinstance(node, (ast.List, ast.Tuple, ast.Set)):
            starred = [each for each in node.elts if isinstance(each, ast.Starred)]
            if any(isinstance(each.ctx, ast.Load) for each in starred):
                yield node, "it has no [*a] or (*a, b), so join lists with +"
        elif isinstance(node, ast.Dict) and None in node.keys:
            yield node, "it has no {**a}, so write dict(a)"
        elif isinstance(node, ast.Global):
            yield node, "a global variable would be lost when its file is unloaded"
        elif isinstance(node, ast.ImportFrom) and node.level:
            yield node, "a relative import must be at the top of its file"


def test_all_that_a_public_name_can_reach_is_portable():
    package, values = Package(sources()), list(_exports(pureregress).values())
    modules = [value for value in values if ismodule(value) and hasattr(value, "__all__")]
    values += [value for module in modules for value in _exports(module).values()]
    shipped = reachable(package, [package.definition_of(v) for v in values if callable(v)])
    assert len(shipped) > 200
    found = [(d.module, node.lineno, why) for d in shipped for node, why in faults(package, d)]
    assert found == []


@pytest.mark.parametrize(
    "source, words",
    [
        ("from typing import cast\ndef f(): return cast(int, 1)", "cast is not defined"),
        ("import copy\ndef f(): return copy.copy(1)", "`import copy` cannot work"),
        ("def f():\n    from .other import g", "top of its file"),
        ("def f(a):\n    return [*a, 1]", "join lists with +"),
        ("def f(a):\n    return {**a}", "write dict(a)"),
        ("def f():\n    global count", "global variable"),
    ],
)
def test_source_that_would_fail_on_micropython_is_found_with_its_line(source, words):
    package = Package({"core/new.py": source})
    ((node, reason),) = faults(package, *package.definitions("core.new"))
    assert node.lineno == 2 and words in reason


def test_a_name_imported_from_a_module_that_lacks_it_stops_the_bundler():
    package = Package({"core/new.py": "from .absent import g\ndef f(): return g()"})
    with pytest.raises(KeyError, match="g"):
        package.references(*package.definitions("core.new"))
