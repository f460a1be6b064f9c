"""The commands and their flags. Each command runs from the module of its name.

An argument is written as it is used, beside its help. `--json` takes no value, `--seed N` takes a
whole number, `--dtype {double|float}` takes one of those words, and any other flag takes text.
`FILE` becomes `options.file`, and `FILE...` becomes the list `options.files`.
"""

import re
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from typing import Any

from .. import __version__

EXAMPLES = {
    "demo": ["demo", "demo --out figures"],
    "fit": [
        "fit data.csv",
        "fit cars.csv --target mpg --features wt,hp --save model.json",
        "fit co2.csv --features year --basis poly:2:2000 --plot fit.svg",
        "fit data.csv --kernel rbf:0.5 --alpha auto",
    ],
    "predict": ["predict model.json new.csv --out predictions.csv"],
    "explain": ['explain inverse "2 1; 1 3"', 'explain solve "2 1 | 4; 1 3 | 7" --format latex'],
    "worksheet": [
        "worksheet lu det eigen --variants 30 --format latex --out papers.tex",
        "worksheet lu det eigen --variants 30 --format latex --key --out key.tex",
    ],
    "mark": ["mark answers.csv lu det eigen --variants 30 --out marks.csv"],
    "lab": ["lab start mine.py", "lab check mine.py", "lab check ada.py ben.py"],
    "playground": ["playground", "playground --out site"],
    "export": ["export model.json --to c --name celsius --dtype float --out celsius.c"],
    "bundle": ["bundle pureregress.py", "bundle --micropython board"],
}
# These lists are for the help alone. Loading teach/topics.py would slow the start of every command.
WORKED = (
    "solve, back-substitution, rref, inverse, lu, det, cofactors, subspaces, projection, "
    "gram-schmidt, eigen"
)
EXERCISES = (
    "solve, no-solution, many-solutions, any-system, inverse, lu, det, subspaces, projection, "
    "line-fit, gram-schmidt, eigen, system"
)
DEFAULTS = {"--encoding": "utf-8", "--format": "text", "--variants": 30, "--seed": 0}

SAVED_MODEL = {"MODEL": "a model that was saved by `fit --save` or by pureregress.save"}
TEXT_FLAGS = {
    "--encoding NAME": "such as cp1252 (default: utf-8)",
    "--delimiter CHAR": "what separates the cells: a character, tab or space (default: detected)",
}
TABLE = {
    "FILE": "a table as text, or - for standard input",
    **TEXT_FLAGS,
    "--no-header": "the first row is data; the columns are c1, c2...",
    "--lines A-B": "read only lines A to B, counted from 1. 61- reads from line 61 to the end, "
    "and -124 reads up to line 124",
    "--comment CHAR": "the mark that starts a comment line (default: #)",
    "--strip CHARS": "footnote marks to remove from numbers, as in 12.1*",
    "--decimal {.|,}": "the decimal mark, '.' or ',' (default: detected)",
    "--missing A,B": "the marks and codes for a missing value, as in --missing=-999,NA "
    "(default: the saved model's, or NA, N/A, null and the like)",
}
MODEL_FLAGS = {
    "--target NAME": "the column to predict (default: the last with data)",
    "--features A,B": "the columns to predict from (default: all the others, except row labels)",
    "--categorical A,B": "columns whose numbers are only names of categories",
    "--alpha X|auto": "the strength of the ridge penalty; auto chooses it by cross-validation "
    "(default: 0, or 1 with a kernel)",
    "--basis SPEC": "fit a curve with these basis functions: poly:DEGREE[:CENTER[:SCALE]], "
    "fourier:F,F..., gaussian:C,C...[:WIDTH], sigmoid:C,C...[:SCALE] or heaviside:C,C... "
    "Each F is a frequency, and each C a centre",
    "--kernel SPEC": "fit a curve with this kernel: rbf[:GAMMA], linear, "
    "poly:DEGREE[:GAMMA[:COEF0]] or tanh[:GAMMA[:COEF0]]",
    "--solver NAME": "exact (the default), normal (the normal equation), qr, dual or "
    "gd (gradient descent)",
    "--no-intercept": "fit no constant term",
    "--exact": "read the decimals as fractions, and round nothing",
    "--max-features N": "raise the limit on the number of features",
    "--max-kernel-rows N": "raise the limit on rows for a kernel",
}
RESULT_FLAGS = {
    "--json": "print the results as one JSON object",
    "--save FILE": "save the model, for the predict and export commands",
    "--plot FILE": "draw the fit as an SVG picture",
}
PIVOTING_FLAG = {
    "--pivoting {hand|largest|partial|none}": "which entry of a column is the pivot. "
    "hand (the default): the first that is not 0. largest: the largest (partial pivoting). "
    "partial: the largest for its row's size (scaled partial pivoting). none: the top one",
}
PAPERS = {
    "TOPIC...": f"the topic of each question: {EXERCISES} (the same as solve)",
    "--variants N": "how many papers (default: 30)",
    "--seed N": "the same seed gives the same papers",
}
SERVER_FLAGS = {
    "--port N": "0 takes any free port (default: 8765, if free)",
    "--no-browser": "print the address, and do not open it",
}
SITE_FLAGS = {
    "--out DIR": "write the site's files into this folder",
    "--pyodide DIR": "copy Pyodide, which runs Python in the browser, from this folder "
    "(default: the page downloads it)",
}
C_FLAGS = {
    "--name NAME": "the name of the C function (default: predict)",
    "--dtype {double|float}": "the type of the C numbers (default: double)",
}
BUNDLE = {
    "OUT": "the .py file to write or, with --micropython, the folder",
    "--micropython": "write OUT/pureregress/, a package that is small enough for a microcontroller",
    "--keep-names": "with --micropython, keep the names of modules and functions, and the line "
    "numbers, so that a traceback can be read. This needs more memory",
}
FORMAT_FLAG = {"--format {text|markdown|latex}": "how to write it (default: text)"}
OUT_FILE = "write the result to this file, as UTF-8. If the command fails, an old file is kept"


def parser() -> ArgumentParser:
    """The parser of the whole command line."""
    first_examples = [lines[0] for lines in EXAMPLES.values()]
    about = "Linear and kernel regression in pure Python."
    top = ArgumentParser("pureregress", description=about, **_examples(first_examples))
    top.add_argument("--version", action="version", version=f"pureregress {__version__}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, about: str) -> ArgumentParser:
        return commands.add_parser(name, help=about, description=about, **_examples(EXAMPLES[name]))

    demo = command("demo", "fit two example data sets, and print the results")
    _add(demo, {"--out DIR": "also draw the fitted curves, into this folder"})

    fit = command("fit", "fit a model to a table, such as a CSV file")
    _add(fit, MODEL_FLAGS, "the model")
    _add(fit, TABLE, "reading the table")
    _add(fit, RESULT_FLAGS, "results")

    predict = command("predict", "print a table as CSV, with a column of predictions added")
    _add(predict, SAVED_MODEL)
    _add(predict, TABLE, "reading the table")

    explain = command("explain", "solve a problem in linear algebra, and show every step")
    explain._negative_number_matcher = re.compile(r"-[\d.]")  # "-1,2;3,4" is not a flag.
    add = explain.add_argument
    add("task", metavar="TOPIC", help="one of " + WORKED)
    add("matrix", help="the rows, separated by ';'. To solve or project, the last column is b")
    add("b", nargs="?", help="the right side b, if it is not the last column of the matrix")
    _add(explain, PIVOTING_FLAG | FORMAT_FLAG)

    worksheet = command("worksheet", "make a worksheet, with different numbers for each student")
    _add(worksheet, PAPERS | {"--key": "print the answers, not the papers"} | FORMAT_FLAG)

    mark = command("mark", "mark the answers that a class gave to a worksheet")
    answers = "a table with a column named paper, and a column for each question, named 1, 2, ..."
    mark.add_argument("file", metavar="ANSWERS", help=answers)
    _add(mark, PAPERS | TEXT_FLAGS)

    lab = command("lab", "write the library yourself, and have each step checked")
    actions = lab.add_subparsers(dest="action", required=True, metavar="ACTION")
    start = actions.add_parser("start", help="write a file with twelve functions for you to finish")
    _add(start, {"FILE": "the new file, such as mine.py"})
    check = actions.add_parser("check", help="run a student's file, and mark each step")
    _add(check, {"FILE...": "with several files, the marks are printed as CSV"})
    _add(check, {"--json": "print the marks as JSON for Gradescope"})

    playground = command("playground", "practise, solve and fit in a web browser")
    _add(playground, SERVER_FLAGS, "to use it on this computer")
    _add(playground, SITE_FLAGS, "to put it on a web site")

    export = command("export", "print a saved model as Python or C that needs no library")
    export.add_argument("--to", choices=["python", "c"], required=True, help="the language")
    _add(export, SAVED_MODEL | C_FLAGS)

    _add(command("bundle", "pack the library into one file, or for MicroPython"), BUNDLE)

    for each in predict, explain, worksheet, mark, export:
        each.add_argument("--out", dest="out_file", metavar="FILE", help=OUT_FILE)
    return top


def _examples(lines: list[str]) -> dict[str, Any]:
    """The settings of a parser whose help ends with these examples."""
    epilog = "examples:\n" + "\n".join(f"  pureregress {line}" for line in lines)
    return {"epilog": epilog, "formatter_class": RawDescriptionHelpFormatter, "allow_abbrev": False}


def _add(command: ArgumentParser, arguments: dict[str, str], heading: str = "") -> None:
    """Add the arguments to a command, under their own heading in its help if one is given."""
    add = (command.add_argument_group(heading) if heading else command).add_argument
    for usage, text in arguments.items():
        name, _, value = usage.partition(" ")
        default = DEFAULTS.get(name)
        if name.endswith("..."):
            add(name[:-3].lower() + "s", metavar=name[:-3], nargs="+", help=text)
        elif not name.startswith("--"):
            add(name.lower(), metavar=name, help=text)
        elif not value:
            add(name, action="store_true", help=text)
        elif value.startswith("{"):
            add(name, metavar=value, choices=value[1:-1].split("|"), default=default, help=text)
        else:
            add(name, metavar=value, type=int if value == "N" else str, default=default, help=text)
