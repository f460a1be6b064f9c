"""The examples in the README and in docs/ run, and give what the pages say that they give.

A `pycon` block is a doctest, a `python` block must run, and a `py` block quotes the package. In a
`console` block, `cat` makes a file from the lines below it, and `pureregress` must print them.
"""

import doctest
import re
import shlex
import textwrap
from pathlib import Path

import pytest

from docs.draw_figures import figures
from pureregress.cli.main import main
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def run_session(text, space, name):
    text = re.sub(r"(?m)^\n(?!>>>)", "<BLANKLINE>\n", text)
    test = doctest.DocTestParser().get_doctest(text, space, name, name, 0)
    runner, report = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS), []
    assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(report)
    space.update(test.globs)


def run_console(text, capsys):
    for command, want in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", text):
        program, *arguments = shlex.split(command)
        if program == "cat":
            Path(arguments[0]).write_text(want, encoding="utf-8")
            continue
        main(arguments)
        printed = capsys.readouterr()
        got = printed.err + printed.out
        assert doctest.OutputChecker().check_output(want, got, doctest.ELLIPSIS), got


@every_page
def test_examples(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    space = {"__name__": "example"}
    for kind, text in re.findall(r"(?ms)^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8")):
        if "import dask" in text:
            pytest.importorskip("dask.bag")
        if "from sklearn" in text:
            pytest.importorskip("sklearn")
        if kind == "pycon":
            run_session(text, space, page.name)
        elif kind == "python":
            exec(text, space)
        elif kind == "console":
            run_console(text, capsys)


@every_page
def test_links_lead_somewhere(page):
    text = re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))
    for label, target in re.findall(r"\[([^\]\n]*)\]\(([^)#\s]+)[^)\s]*\)", text):
        assert (page.parent / target).exists(), target
        if target.endswith(".py") and re.fullmatch(r"`\w+`", label):
            source = (page.parent / target).read_text(encoding="utf-8")
            assert re.search(rf"(def|class) {label[1:-1]}\b", source), label


@every_page
def test_excerpts_are_the_source(page):
    sources = [path.read_text(encoding="utf-8") for path in (ROOT / "pureregress").rglob("*.py")]
    for excerpt in re.findall(r"(?ms)^```py\n(.*?)^```", page.read_text(encoding="utf-8")):
        method = textwrap.indent(excerpt, "    ")
        assert any(f"\n{excerpt}" in s or f"\n{method}" in s for s in sources), excerpt


def test_the_figures_are_current():
    for name, figure in figures():
        saved = (ROOT / "docs" / "figures" / f"{name}.svg").read_text(encoding="utf-8")
        # Coordinates may differ in their last digit from one machine to another.
        assert re.findall(r">([^<\n]+)<", saved) == re.findall(r">([^<\n]+)<", str(figure))
