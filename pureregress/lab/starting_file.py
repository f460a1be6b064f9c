"""The file that a student starts from: textbook.py, with the bodies of the steps left out."""

import ast
import json
import pkgutil

from .. import textbook
from .steps import FUNCTIONS

GAP = "raise NotImplementedError  # Replace this line with your code."
CELL_FILE = (
    "from_notebook.py"  # Each run overwrites it, so it has no name that a student would use.
)
INSTRUCTIONS = f"""# The lab: write the library yourself

1. In the next cell, replace each line that says `raise NotImplementedError` with your code.
2. Run that cell. It saves your code as `{CELL_FILE}`.
3. Run the last cell. It marks each step, and explains the first that is not right.

The last cell needs pureregress to be installed where this notebook runs."""
CHECK = f'import sys\n\n!"{{sys.executable}}" -m pureregress lab check {CELL_FILE}'


def package_file(path: str) -> bytes:
    """One of the package's files, whether it runs from a folder, a zip file or a bundle."""
    return pkgutil.get_data(textbook.__name__, path) or b""


def starting_file() -> str:
    """The text of the file. Signatures, docstrings and all the other functions stay as they are."""
    source = package_file("textbook.py").decode()
    lines = source.splitlines()
    functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
    for function in sorted(functions, key=lambda node: -node.lineno):  # From the bottom up.
        if function.name in FUNCTIONS:
            docstring = function.body[0]
            lines[docstring.end_lineno : function.end_lineno] = [" " * docstring.col_offset + GAP]
    return "\n".join(lines) + "\n"


def starting_notebook() -> str:
    """The text of a notebook, with the starting file in one cell and its check in the next."""
    code: dict[str, object] = {
        "cell_type": "code",
        "metadata": {},
        "execution_count": None,
        "outputs": [],
    }
    cells = [
        {"cell_type": "markdown", "metadata": {}, "source": INSTRUCTIONS.splitlines(True)},
        {**code, "source": [f"%%writefile {CELL_FILE}\n", *starting_file().splitlines(True)]},
        {**code, "source": CHECK.splitlines(True)},
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4}
    return json.dumps({**notebook, "nbformat_minor": 4}, indent=1, ensure_ascii=False) + "\n"
