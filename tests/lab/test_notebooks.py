"""The lab in a notebook."""

import json
from pathlib import Path

import pytest

from tests.lab.students import STEPS, TEXTBOOK, edited
from tests.support import ROOT


def notebook(*sources):
    cells = [{"cell_type": "markdown", "source": "ridge = None"}]
    cells += [{"cell_type": "code", "source": source} for source in sources]
    return json.dumps({"cells": cells})


def test_a_started_notebook_is_filled_in_and_checked_in_jupyter(lab, monkeypatch, tmp_path):
    nbclient = pytest.importorskip("nbclient")
    nbformat = pytest.importorskip("nbformat")
    pytest.importorskip("ipykernel")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    Path("mine.py").write_text("my work")
    lab("start", "mine.ipynb")
    book = nbformat.read("mine.ipynb", as_version=4)
    nbformat.validate(book)
    cell = book.cells[1]
    cell.source = cell.source.splitlines()[0] + "\n" + TEXTBOOK
    nbclient.NotebookClient(book, timeout=300).execute()
    printed = "".join(output.text for output in book.cells[-1].outputs)
    assert "12 of 12" in printed and "1712.1583" in printed
    assert Path("mine.py").read_text() == "my work"
    nbformat.write(book, "mine.ipynb")
    report = json.loads(lab("check", "mine.ipynb", "--json")[1])
    assert report["score"] == 12 and "output" not in report


def test_a_fresh_notebook_has_nothing_written_and_is_not_overwritten(lab):
    assert [lab("start", "mine.ipynb")[0] for _ in range(2)] == [0, 2]
    out = lab("check", "mine.ipynb")[1]
    assert out.count("not yet written") == 12 and "skipped" not in out


def test_the_code_cells_of_any_notebook_are_marked(failures):
    first, _, rest = edited({"dual": "return 1 / 0"}).partition("def pivot_row")
    cells = ["!pip install numpy\n%matplotlib inline", first.splitlines(True), "ridge?", "f("]
    cells += ["%%time\ndef pivot_row" + rest, "%%bash\nridge=1", "%%writefile a.txt\nridge = 1"]
    failed = failures(notebook(*cells), "mine.ipynb")
    line = cells[4].splitlines().index("    return 1 / 0") + 1
    assert list(failed) == ["dual"]
    assert failed["dual"].endswith(f"See cell 6, line {line}: return 1 / 0")


@pytest.mark.parametrize(
    "text, cause",
    [(text, "not a notebook") for text in ('{"cells": [', "[]", '{"cells": [1]}', notebook(None))]
    + [("", "empty"), (notebook(), "empty")],
)
def test_a_damaged_notebook_gets_its_cause(text, cause, failures):
    failed = failures(text, "mine.ipynb")
    assert list(failed) == STEPS and cause in failed["dual"]
