"""The package's definitions, dealt into the files of a board.

A board spends heap on all that a file holds, and a block of flash on each file. So definitions are
first sorted by which of the usual programs need them, and no program loads another's. Then each
entry point in turn takes the definitions that it needs and that have no file yet. What nothing
needs stays behind.
"""

from __future__ import annotations

import ast
from math import inf
from typing import Callable

from .dependencies import NOWHERE, Definition, File, Linker, unplaced
from .sample_programs import PROGRAMS, Program, lines_run
from .strip_source import BOARD_ONLY, functions

# Compiling a file takes four times its size in heap, so those that are loaded last must be short.
BLOCK = 4100  # The size of definitions that about fills a 4 KB block of flash.
LAST = 2250
WHOLE = ("errors", "limits")  # These hold state, so they stay modules. They are always loaded.
UNREHEARSED = ("scalars.portability", "saving.micropython_files")  # Only a board runs these.


def deal(linker: Linker, public: list[Definition]) -> list[File]:
    """Give a file to all that the public definitions need."""
    files = [File(module) for module in WHOLE]
    for file in files:
        file.add(unplaced(linker.definitions(file.name)))
    node, stream, batch, matrix, kernel = [_needed_by(each, linker, public) for each in PROGRAMS]
    # First what two programs share, which is loaded early.
    for some, others in (node, matrix), (node, stream), (stream + batch, matrix):
        _cut(unplaced(each for each in some if each in others), files, BLOCK)
    _cut(unplaced(reversed(stream)), files, LAST)  # So what it calls last is loaded with the rest.
    _serve(lambda: node, files, LAST, BLOCK)  # A program may well use only some of these.
    for wanted in (batch, matrix, kernel):
        _cut(unplaced(wanted), files, BLOCK)
    # A message must be cheap to load, so what needs nothing is kept apart from what does.
    _cut(unplaced(each for each in _used_late(files) if len(each.meanings) == 1), files, BLOCK)
    _serve(lambda: public + _used_late(files), files, BLOCK, 3 * BLOCK)
    return files


def _used_late(files: list[File]) -> list[Definition]:
    return [used for file in files for user in file.definitions for used in user.late.values()]


def _needed_by(program: Program, linker: Linker, public: list[Definition]) -> list[Definition]:
    """All that a program loads. From now on, these load late whatever it does not run."""
    lines = lines_run(program, linker.sources)

    def runs(module: str, node: ast.AST) -> bool:
        line = vars(node)["lineno"]
        return module in UNREHEARSED or line == BOARD_ONLY or (module, line) in lines

    wanted = [d for d in public if any(runs(d.module, f.body[0]) for f in functions(d.code))]
    while True:
        found = unplaced(wanted, runs)
        late = [d for user in found for use, d in user.late.items() if runs(user.module, use)]
        if all(each in found or each.file is not NOWHERE for each in late):
            return found
        wanted = found + late


def _serve(
    wanted: Callable[[], list[Definition]], files: list[File], limit: int, waste: int
) -> None:
    """Give a file to all that is wanted, a module's worth at a time."""
    start = len(files)
    while True:
        entries: dict[str, list[Definition]] = {}
        for each in wanted():
            entries.setdefault(each.module, []).append(each)
        # The smallest first, so that what two share is not filed with the bulk of the larger.
        definitions = min(filter(None, map(unplaced, entries.values())), key=len, default=None)
        if not definitions:
            return
        costs = {file: _waste(definitions, file, limit) for file in files[start:]}
        if min(costs.values(), default=inf) <= waste:
            min(costs, key=costs.__getitem__).add(definitions)
        else:
            _cut(definitions, files, limit)


def _cut(definitions: list[Definition], files: list[File], limit: int) -> None:
    """Put definitions, in order, into new files. Functions that call each other stay together."""
    for i, each in enumerate(definitions):
        if not i or not (files[-1].has_room([each], limit) or NOWHERE in files[-1].uses()):
            files.append(File(f"_{len(files)}"))
        files[-1].add([each])


def _waste(definitions: list[Definition], file: File, limit: int) -> float:
    """How much code the users of one would load for the other's sake, if these joined the file."""
    trial = File("")
    for each in definitions:
        if not (file.has_room(definitions, limit) and trial.has_room([each], limit)):
            return inf
        trial.meanings.update(each.meanings)
    needs = trial.needs() - {file}
    if any(file in other.needs() for other in needs):  # They would import each other.
        return inf
    return sum(each.size for other in needs ^ file.needs() for each in other.definitions)
