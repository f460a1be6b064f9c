"""Read a student's file or notebook, and set aside the parts of it that are not valid Python."""

import ast
import json
import os
import re
import textwrap
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Optional

NOT_UTF8 = "The file is not UTF-8 text. Save it again, and choose UTF-8 as its encoding."
EMPTY = "The file is empty. Was it saved? `pureregress lab start` writes a new one."
NOT_NOTEBOOK = "The file is not a notebook that can be read. Save it again from Jupyter or Colab."
# A notebook's own commands, as in `!pip`, `%matplotlib`, `files = !ls`, `pip install` and `len?`
MAGIC = re.compile(r"(?m)^([ \t]*)(?:(?:\w+ *= *)?(?:! ?|%%?)[A-Za-z{\"].*|pip \w.*|[\w.]+\?+$)")
OTHER_LANGUAGE = re.compile(r"\s*%%(?!time|capture|prun|(write)?file\b.*\.py\b)")
CONTINUATION = re.compile(r"[\s#)\]}]|(else|elif|except|finally)\b")  # It starts no statement.
METHOD = re.compile(r"([ \t]*)def \w+\(\s*self\b")
MOST_PARTS = 50  # How many lines of one statement may look like the start of another.


class Problem(NamedTuple):
    """A statement that was left out."""

    line: int
    cause: str
    code: str  # Its first line, which holds the name that it would have defined.


class Submission(NamedTuple):
    """A student's code, ready to run."""

    path: str = ""  # The full path of the file.
    source: str = ""  # Valid Python, with each line where it was.
    lines: tuple[
        tuple[str, str], ...
    ] = ()  # The place of each line, such as "line 3", and its text.
    problems: tuple[Problem, ...] = ()  # The syntax errors.
    unreadable: str = ""  # The cause, if there is nothing to mark.


def read(path: str) -> Submission:
    """The code in the file at `path`. Of a notebook, that is its code cells in order."""
    try:
        text = Path(path).read_text(encoding="utf-8-sig")
    except OSError as error:
        return Submission(unreadable=f"The file cannot be opened: {error.strerror}.")
    except UnicodeError:
        return Submission(unreadable=NOT_UTF8)
    if "\0" in text:  # UTF-16 is full of zero bytes.
        return Submission(unreadable=NOT_UTF8)
    # No Python program starts with a brace, so a notebook is known under any name.
    is_notebook = path.lower().endswith(".ipynb") or text.lstrip().startswith("{")
    try:
        cells = dict(_code_cells(text)) if is_notebook and text.strip() else {"": text}
    except (ValueError, LookupError, TypeError, RecursionError):
        return Submission(unreadable=NOT_NOTEBOOK)
    if not "".join(cells.values()).strip():
        return Submission(unreadable=EMPTY)
    code: list[str] = []
    lines: list[tuple[str, str]] = []
    problems: list[Problem] = []
    for name, cell in cells.items():
        start = len(code)
        lines += [(f"{name}line {n}", line) for n, line in enumerate(cell.split("\n"), 1)]
        code += (MAGIC.sub(r"\1pass", cell) if _syntax_error([cell]) else cell).split("\n")
        if _syntax_error(code[start:]):
            problems += _remove_invalid(code, start, len(code), "")
    return Submission(os.path.realpath(path), "\n".join(code), tuple(lines), tuple(problems))


def _code_cells(text: str) -> Iterator[tuple[str, str]]:
    """The name and the text of each cell of a notebook that holds Python."""
    for n, cell in enumerate(json.loads(text)["cells"], 1):
        if cell["cell_type"] == "code":
            source = re.sub(r"\r\n?", "\n", "".join(cell["source"]))
            if not OTHER_LANGUAGE.match(source):
                yield f"cell {n}, ", textwrap.dedent(source)


def _syntax_error(lines: list[str], indent: str = "") -> Optional[SyntaxError]:
    """What keeps these lines from compiling, if anything. With an `indent`, they are in a class."""
    heading = "class Any:" if indent else ""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            source = "\n".join([heading, *lines, ""])
            compile(source, "<code>", "exec")
            if indent and (outside := ast.parse(source).body[1:]):
                raise SyntaxError("it is not indented", ("<code>", outside[0].lineno, 1, ""))
    except SyntaxError as error:
        error.lineno = min(max((error.lineno or 0) - 1, 1), len(lines))
        return error
    except (ValueError, RecursionError, MemoryError) as error:
        return SyntaxError(str(error) or "it is nested too deeply", ("<code>", 1, 1, ""))
    return None


def _remove_invalid(code: list[str], start: int, stop: int, indent: str) -> Iterator[Problem]:
    """Blank each statement in `code[start:stop]` that has a syntax error, and describe it.

    In a class, only the method that has the error is blanked.
    """
    in_classes = set() if indent else set(_lines_in_classes(code, start, stop))
    ends = [i for i in range(start + 1, stop) if _starts_statement(code, i, indent)]
    ends = [i for i in ends if i not in in_classes] + [stop]
    for n, end in enumerate(ends):
        if end <= start:
            continue
        error = _syntax_error(code[start:end], indent)
        if error:  # It may go on, in a string or in brackets, with lines that are not indented.
            later = ends[n + 1 : n + MOST_PARTS]
            whole = next((i for i in later if not _syntax_error(code[start:i], indent)), None)
            if whole:
                start = whole
                continue
        if error and code[start].startswith("class "):
            body = re.search(r"(?m)^[ \t]+(?=\S)", "\n".join(code[start:end]))
            if body:
                yield from _remove_invalid(code, start + 1, end, body[0])
                error = _syntax_error(code[start:end])
        if error:
            first = next((line for line in code[start:end] if line.strip()[:1] not in "@#"), "")
            cause = re.sub(r" (on|at) line \d+| \(detected at line \d+\)", "", error.msg)
            yield Problem(start + (error.lineno or 1), f"It has a syntax error: {cause}", first)
            code[start:end] = [f"{indent}pass"] + [""] * (end - start - 1)
        start = end


def _lines_in_classes(code: list[str], start: int, stop: int) -> Iterator[int]:
    """Each line between `class` and its last method. One that lost its indent is among them."""
    after = None  # The first line of the class that has not been given yet.
    for i in range(start, stop):
        if method := METHOD.match(code[i]):
            if method[1] and after is not None:
                yield from range(after, i)
                after = i
        elif code[i].startswith("class "):
            after = i + 1
        elif re.match(r"def |\s+class \w+ *[(:]", code[i]):
            after = None


def _starts_statement(code: list[str], i: int, indent: str) -> bool:
    rest = code[i][len(indent) :] if code[i].startswith(indent) else ""
    if not rest and METHOD.match(code[i]):  # Its `def` has lost some of its indent.
        rest = code[i].lstrip()
    is_decorated = code[i - 1].startswith(f"{indent}@")
    return bool(rest) and not CONTINUATION.match(rest) and not is_decorated
