"""A new basis or kernel is found by itself, and each failure says what is still to be written."""

import importlib
import inspect
import pkgutil

import pytest

from pureregress import (
    KernelRidge,
    PureRegressError,
    Ridge,
    bases,
    kernels,
    load,
    save,
    to_c,
    to_python,
)
from pureregress.bases.basis import Basis
from pureregress.cli.model_flags import BASES, KERNELS
from tests.export.test_right_or_refused import in_c
from tests.support import DATA, ROOT

X, y, ROWS = DATA["X"], DATA["y"], DATA["X_new"]
# A value for each argument that has no default.
REQUIRED = {"degree": 2, "centers": [-1, 0.5], "frequencies": [0.3], "basis": bases.Polynomial(2)}
NOT_FOR_USERS = {"Basis", "AtCenters", "Kernel", "Function"}

for module in pkgutil.iter_modules(bases.__path__):
    importlib.import_module(f"pureregress.bases.{module.name}")


def family(cls):
    """The package's subclasses of this class, however deep."""
    ours = [sub for sub in cls.__subclasses__() if sub.__module__.startswith("pureregress.")]
    return ours + [deeper for sub in ours for deeper in family(sub)]


def group(cls):
    return bases if issubclass(cls, Basis) else kernels


def full_name(cls):
    return f"{group(cls).__name__.rpartition('.')[2]}.{cls.__name__}"


CLASSES = [c for c in family(Basis) + family(kernels.Kernel) if c.__name__ not in NOT_FOR_USERS]
each_class = pytest.mark.parametrize("cls", CLASSES, ids=full_name)


def fitted(cls):
    arguments = inspect.signature(cls).parameters
    assert set(cls._parameters) == set(arguments), "list the arguments in the class's _parameters"
    needed = [name for name, argument in arguments.items() if argument.default is argument.empty]
    assert set(needed) <= set(REQUIRED), f"give REQUIRED, in this file, a value for {needed}"
    made = cls(**{name: REQUIRED[name] for name in needed})
    return (Ridge(30, basis=made) if group(cls) is bases else KernelRidge(30, kernel=made)).fit(
        X, y
    )


def test_the_search_finds_every_public_class():
    assert len(CLASSES) >= len(bases.__all__) + len(kernels.__all__)


@each_class
def test_it_is_public_and_so_can_be_saved(cls, tmp_path):
    is_public = cls.__name__ in group(cls).__all__ and hasattr(group(cls), cls.__name__)
    assert is_public, f"export {cls.__name__} from {group(cls).__file__}, and add it to __all__"
    save(fitted(cls), tmp_path / "model.json")
    assert load(tmp_path / "model.json").predict(ROWS) == fitted(cls).predict(ROWS)


@each_class
def test_it_is_exported_to_python_and_to_c(cls, tmp_path):
    model, space = fitted(cls), {}
    try:
        exec(to_python(model), space)
        to_c(model)
    except PureRegressError:
        method = "_features" if group(cls) is bases else "_kernel"
        pytest.fail(f"write {full_name(cls)} in Formulas.{method}, in export/expressions.py")
    fault = f"the formula of {full_name(cls)} in export/expressions.py differs from the class's"
    assert list(map(space["predict"], ROWS)) == pytest.approx(list(model.predict(ROWS))), fault
    (found,) = in_c([(model, ROWS)], "float", tmp_path)
    assert found == pytest.approx(list(model.predict(ROWS)), abs=1e-4), fault


@each_class
def test_it_is_in_the_reference_and_on_the_command_line(cls):
    reference = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    assert cls.__name__ in reference, f"list {full_name(cls)} in docs/reference.md"
    offered = [choice[0] for choice in [*BASES.values(), *KERNELS.values()]] + [kernels.FromBasis]
    assert cls in offered, (
        f"add {full_name(cls)} to BASES or KERNELS in cli/model_flags.py, "
        "and to the help of its flag in cli/fit.py"
    )
