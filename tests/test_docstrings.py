"""Every public function, class and method explains itself and each of its arguments."""

import inspect
import re

import pytest

import pureregress
from pureregress import LinearRegression, Ridge, plot, posterior, summarize, teach
from tests.support import ROOT


def exported():
    """The public functions and classes, by their names below `pureregress`."""
    for name in pureregress.__all__:
        value = getattr(pureregress, name)
        if not inspect.ismodule(value):
            yield name, value
        for inner in getattr(value, "__all__", []):
            yield f"{name}.{inner}", getattr(value, inner)


def returned():
    """The classes that users meet only as results."""
    x, y = [1, 2, 3], [2, 4, 7]
    exercise, sheet = teach.det_exercise(), teach.worksheet(["det"], variants=1)
    results = [summarize(LinearRegression().fit(x, y), x, y), posterior(Ridge().fit(x, y), x, y)]
    results += [plot.fit(Ridge().fit(x, y), x, y), exercise, exercise.check(1), exercise.solution]
    results += [teach.explain_inverse([[2]]).steps[0], sheet, sheet.key()]
    return [type(result) for result in results]


def methods(cls):
    for name, method in inspect.getmembers(cls, inspect.isfunction):
        if not name.startswith("_"):
            yield f"{cls.__name__}.{name}", method


PUBLIC = dict(exported())
for cls in [*filter(inspect.isclass, PUBLIC.values()), *returned()]:
    PUBLIC.update(methods(cls))


def arguments(value):
    if inspect.isclass(value):
        value = value.__init__
    names = inspect.signature(value).parameters if inspect.isfunction(value) else []
    return [name for name in names if name not in ("self", "cls")]


@pytest.mark.parametrize("name", PUBLIC)
def test_a_docstring_has_a_sentence_and_every_argument(name):
    text = inspect.getdoc(PUBLIC[name]) or ""
    assert text.split("\n")[0].endswith("."), "the first line must be a whole sentence"
    listed = re.findall(r"(?m)^    \**(\w+):", text.partition("\nArgs:\n")[2].split("\n\n")[0])
    assert sorted(listed) == sorted(arguments(PUBLIC[name]))


@pytest.mark.parametrize("name", [name for name in PUBLIC if hasattr(PUBLIC[name], "fit")])
def test_a_model_lists_what_it_learns(name):
    assert "n_features_in_" in inspect.getdoc(PUBLIC[name]).partition("\nAttributes:\n")[2]


def test_the_site_has_a_page_for_every_public_name():
    pages = "".join(page.read_text("utf-8") for page in (ROOT / "docs" / "api").glob("*.rst"))
    documented = re.findall(r"(?m)^\.\. auto\w+:: pureregress\.(\w+)$", pages)
    assert set(pureregress.__all__) - set(documented) == {"limits"}  # reference.md lists those.
