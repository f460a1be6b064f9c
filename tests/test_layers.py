"""A module imports only the standard library, lower layers and its own layer, with no cycles."""

import ast
import graphlib
import importlib.util
import subprocess
import sys
import sysconfig

import pytest

import pureregress
from tests.support import ROOT

LAYERS = {"core": 1, "linalg": 2, "bases": 2, "metrics": 2, "kernels": 2.5}
LAYERS |= {"exact": 3, "solvers": 4, "models": 5}
LAYERS |= dict.fromkeys(["teach", "lab", "plot", "inference", "tables", "datasets"], 6)
LAYERS |= dict.fromkeys(["saving", "export", "bundling"], 6)
LAYERS |= {"playground": 7, "cli": 8, "__main__": 9, "__init__": 9}
PACKAGE = ROOT / "pureregress"
MODULES = {path.relative_to(PACKAGE).with_suffix("").parts: path for path in PACKAGE.rglob("*.py")}


def imports(node):
    """The import statements, for annotations too. scikit-learn itself calls `__sklearn_tags__`."""
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        yield node
    elif isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        ours = [line for line in node.body if getattr(line, "level", 0)]
        yield from imports(ast.Module(ours + node.orelse, []))
    elif getattr(node, "name", "") != "__sklearn_tags__":
        for child in ast.iter_child_nodes(node):
            yield from imports(child)


def dependencies(module):
    """Our modules that it imports, and the top-level names of any others."""
    ours, others = set(), set()
    for node in imports(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            others |= {alias.name.split(".")[0] for alias in node.names}
        elif not node.level:
            others.add(node.module.split(".")[0])
        else:
            base = module[: -node.level] + tuple(filter(None, (node.module or "").split(".")))
            for name in (alias.name for alias in node.names if alias.name != "__version__"):
                tried = [(*base, name), (*base, name, "__init__"), base, (*base, "__init__")]
                ours.add(next(path for path in tried if path in MODULES))
    return ours, others


@pytest.mark.parametrize("module", MODULES, ids=".".join)
def test_imports_go_down_and_stay_in_the_standard_library(module):
    ours, others = dependencies(module)
    layer = LAYERS.get(module[0], 0)
    for other in ours:
        beside = LAYERS.get(other[0], 0) == layer and (other[0] == module[0] or layer == 0)
        assert beside or LAYERS.get(other[0], 0) < layer, other
    for name in others:
        origin = importlib.util.find_spec(name).origin
        inside = origin.startswith(sysconfig.get_path("stdlib")) and "site-packages" not in origin
        assert inside or origin in ("built-in", "frozen"), name


@pytest.mark.parametrize("module", MODULES, ids=".".join)
def test_code_that_runs_on_micropython_imports_our_modules_at_the_top(module):
    if LAYERS.get(module[0], 0) <= 5 or module[0] == "saving":
        tree = ast.parse(MODULES[module].read_text(encoding="utf-8"))
        functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
        assert not [line for f in functions for line in imports(f) if getattr(line, "level", 0)]


def test_there_are_no_cycles():
    graph = {module: dependencies(module)[0] for module in MODULES}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(MODULES)


@pytest.mark.parametrize("module", MODULES, ids=".".join)
def test_no_private_name_is_used_across_folders(module):
    def nodes(path):
        return list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))

    def is_private(name):
        return name.startswith("_") and not name.endswith("__")

    used = set()
    for node in nodes(MODULES[module]):
        if isinstance(node, ast.Attribute) and is_private(node.attr):
            used.add(node.attr)
        elif isinstance(node, ast.ImportFrom):
            used |= {alias.name for alias in node.names if is_private(alias.name)}
    for path in MODULES[module].parent.glob("*.py") if used else ():
        for node in nodes(path):
            if isinstance(node, ast.FunctionDef):
                used.discard(node.name)
            elif isinstance(getattr(node, "ctx", None), ast.Store):
                used.discard(getattr(node, "attr", getattr(node, "id", None)))
    assert used <= {"_getframe", "_current_frames", "_exit"}  # Python's own.


def test_every_public_name_is_there_and_in_the_reference():
    reference = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    for name in pureregress.__all__:
        for inner in [name, *getattr(getattr(pureregress, name), "__all__", [])]:
            assert inner in reference


def test_a_plain_fit_loads_only_what_it_needs():
    script = "import sys, pureregress as p; p.Ridge().fit([1, 2], [1, 2]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-S", "-c", script], cwd=ROOT, text=True)
    assert not {"fractions", "json", "pureregress.teach", "pureregress.kernels"} & set(
        loaded.split()
    )
