"""The file that a student starts from: textbook.py, with the bodies of the steps left out."""

import ast
import pkgutil

from .. import textbook
from .steps import STEPS

GAP = "raise NotImplementedError  # Replace this line with your code."


def package_file(path: str) -> bytes:
    """One of the package's files, whether it runs from a folder, a zip file or a bundle."""
    return pkgutil.get_data(textbook.__name__, path) or b""


def starting_file() -> str:
    """The text of the file. Signatures, docstrings and all the other functions stay as they are."""
    source = package_file("textbook.py").decode()
    lines, names = source.splitlines(), {name.split(".")[-1] for name, _ in STEPS.values()}
    functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
    for function in sorted(functions, key=lambda node: -node.lineno):  # From the bottom up.
        if function.name in names:
            docstring = function.body[0]
            lines[docstring.end_lineno : function.end_lineno] = [" " * docstring.col_offset + GAP]
    return "\n".join(lines) + "\n"
