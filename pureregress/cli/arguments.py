"""The commands and their flags. Each command runs from the module of its name."""

from __future__ import annotations

import re
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from typing import Any, Callable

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
FORMATS = ["text", "markdown", "latex"]
# These lists are for the help alone. Loading teach/topics.py would slow the start of every command.
WORKED = (
    "solve, back-substitution, rref, inverse, lu, det, cofactors, subspaces, projection, "
    "gram-schmidt, eigen"
)
EXERCISES = (
    "solve, no-solution, many-solutions, inverse, lu, det, subspaces, projection, line-fit, "
    "gram-schmidt, eigen, system"
)
SAVED_MODEL = "a model that was saved by `fit --save` or by pureregress.save"


def parser() -> ArgumentParser:
    """The parser of the whole command line."""
    top = ArgumentParser(
        prog="pureregress",
        description="Linear and kernel regression in pure Python.",
        **_examples([lines[0] for lines in EXAMPLES.values()]),
    )
    top.add_argument("--version", action="version", version=f"pureregress {__version__}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str) -> ArgumentParser:
        return commands.add_parser(
            name, help=purpose, description=purpose, **_examples(EXAMPLES[name])
        )

    demo = command("demo", "fit two example data sets, and print the results")
    demo.add_argument("--out", metavar="DIR", help="also draw the fitted curves, into this folder")

    _fit_flags(command("fit", "fit a model to a table, such as a CSV file"))

    predict = command("predict", "print a table as CSV, with a column of predictions added")
    predict.add_argument("model", metavar="MODEL", help=SAVED_MODEL)
    _table_flags(predict)
    _out_flag(predict)

    _explain_flags(command("explain", "solve a problem in linear algebra, and show every step"))
    _worksheet_flags(
        command("worksheet", "make a worksheet, with different numbers for each student")
    )
    _mark_flags(command("mark", "mark the answers that a class gave to a worksheet"))
    _lab_flags(command("lab", "write the library yourself, and have each step checked"))
    _playground_flags(command("playground", "practise, solve and fit in a web browser"))
    _export_flags(command("export", "print a saved model as Python or C that needs no library"))
    _bundle_flags(command("bundle", "pack the library into one file, or for MicroPython"))
    return top


def _examples(lines: list[str]) -> dict[str, Any]:
    epilog = "examples:\n" + "\n".join(f"  pureregress {line}" for line in lines)
    return {"epilog": epilog, "formatter_class": RawDescriptionHelpFormatter, "allow_abbrev": False}


def _out_flag(command: ArgumentParser) -> None:
    command.add_argument(
        "--out",
        dest="out_file",
        metavar="FILE",
        help="write the result to this file, as UTF-8. If the command fails, an old file is kept",
    )


def _format_flags(command: ArgumentParser) -> None:
    command.add_argument(
        "--format", choices=FORMATS, default="text", help="how to write it (default: text)"
    )
    _out_flag(command)


def _explain_flags(explain: ArgumentParser) -> None:
    explain._negative_number_matcher = re.compile(r"-[\d.]")  # "-1,2;3,4" is not a flag.
    add = explain.add_argument
    add("task", metavar="TOPIC", help="one of " + WORKED)
    add("matrix", help="the rows, separated by ';'. To solve or project, the last column is b")
    add("b", nargs="?", help="the right side b, if it is not the last column of the matrix")
    add(
        "--pivoting",
        choices=["hand", "largest", "partial", "none"],
        help="which entry of a column is the pivot. hand (the default): the first that is not 0. "
        "largest: the largest. partial: the largest compared with the rest of its row. "
        "none: the top one, with no swaps",
    )
    _format_flags(explain)


def _paper_flags(command: ArgumentParser) -> None:
    add = command.add_argument
    add("topics", metavar="TOPIC", nargs="+", help="the topic of each question: " + EXERCISES)
    add("--variants", metavar="N", type=int, default=30, help="how many papers (default: 30)")
    add("--seed", metavar="N", type=int, default=0, help="the same seed gives the same papers")


def _worksheet_flags(worksheet: ArgumentParser) -> None:
    _paper_flags(worksheet)
    worksheet.add_argument("--key", action="store_true", help="print the answers, not the papers")
    _format_flags(worksheet)


def _mark_flags(mark: ArgumentParser) -> None:
    mark.add_argument(
        "file",
        metavar="ANSWERS",
        help="a table with a column named paper, and a column for each question, named 1, 2, ...",
    )
    _paper_flags(mark)
    _text_flags(mark)
    _out_flag(mark)


def _lab_flags(lab: ArgumentParser) -> None:
    actions = lab.add_subparsers(dest="action", required=True, metavar="ACTION")
    start = actions.add_parser("start", help="write a file with twelve functions for you to finish")
    start.add_argument("file", metavar="FILE", help="the new file, such as mine.py")
    check = actions.add_parser("check", help="run a student's file, and mark each step")
    check.add_argument(
        "files", metavar="FILE", nargs="+", help="with several files, the marks are printed as CSV"
    )
    check.add_argument("--json", action="store_true", help="print the marks as JSON for Gradescope")


def _playground_flags(playground: ArgumentParser) -> None:
    add = playground.add_argument_group("to use it on this computer").add_argument
    add("--port", metavar="N", type=int, help="0 takes any free port (default: 8765, if free)")
    add("--no-browser", action="store_true", help="print the address, and do not open it")
    add = playground.add_argument_group("to put it on a web site").add_argument
    add("--out", metavar="DIR", help="write the site's files into this folder")
    add(
        "--pyodide",
        metavar="DIR",
        help="copy Pyodide, which runs Python in the browser, from this folder "
        "(default: the page downloads it)",
    )


def _export_flags(export: ArgumentParser) -> None:
    add = export.add_argument
    add("model", metavar="MODEL", help=SAVED_MODEL)
    add("--to", choices=["python", "c"], required=True, help="the language to write")
    add("--name", help="the name of the C function (default: predict)")
    add("--dtype", choices=["double", "float"], help="the type of the C numbers (default: double)")
    _out_flag(export)


def _bundle_flags(bundle: ArgumentParser) -> None:
    add = bundle.add_argument
    add("out", metavar="OUT", help="the .py file to write or, with --micropython, the folder")
    add(
        "--micropython",
        action="store_true",
        help="write OUT/pureregress/, a package that is small enough for a microcontroller",
    )
    add(
        "--keep-names",
        action="store_true",
        help="with --micropython, keep the names of modules and functions, and the line numbers, "
        "so that a traceback can be read. This needs more memory",
    )


def _text_flags(command: ArgumentParser) -> Callable[..., object]:
    """Add the flags that say how a file's text becomes cells. Return a way to add more to them."""
    add = command.add_argument_group("reading the table").add_argument
    add("--encoding", metavar="NAME", default="utf-8", help="such as cp1252 (default: utf-8)")
    add(
        "--delimiter",
        metavar="CHAR",
        help="what separates the cells: a character, tab or space (default: detected)",
    )
    return add


def _table_flags(command: ArgumentParser) -> None:
    command.add_argument("file", metavar="FILE", help="a table as text, or - for standard input")
    add = _text_flags(command)
    add("--no-header", action="store_true", help="the first row is data; the columns are c1, c2...")
    add(
        "--lines",
        metavar="A-B",
        help="read only lines A to B, counted from 1. 61- reads from line 61 to the end, "
        "and -124 reads up to line 124",
    )
    add("--comment", metavar="CHAR", help="the mark that starts a comment line (default: #)")
    add("--strip", metavar="CHARS", help="footnote marks to remove from numbers, as in 12.1*")
    add(
        "--decimal",
        choices=[".", ","],
        metavar="MARK",
        help="the decimal mark, '.' or ',' (default: detected)",
    )
    add(
        "--missing",
        metavar="A,B",
        help="the marks and codes for a missing value, as in --missing=-999,NA "
        "(default: the saved model's, or NA, N/A, null and the like)",
    )


def _fit_flags(fit: ArgumentParser) -> None:
    add = fit.add_argument_group("the model").add_argument
    add("--target", metavar="NAME", help="the column to predict (default: the last with data)")
    add(
        "--features",
        metavar="A,B",
        help="the columns to predict from (default: all the others, except row labels)",
    )
    add("--categorical", metavar="A,B", help="columns whose numbers are only names of categories")
    add(
        "--alpha",
        metavar="X|auto",
        help="the strength of the ridge penalty; auto chooses it by cross-validation "
        "(default: 0, or 1 with a kernel)",
    )
    add(
        "--basis",
        metavar="SPEC",
        help="fit a curve with these basis functions: poly:DEGREE[:CENTER[:SCALE]], "
        "fourier:F,F..., gaussian:C,C...[:WIDTH], sigmoid:C,C...[:SCALE] or heaviside:C,C... "
        "Each F is a frequency, and each C a centre",
    )
    add(
        "--kernel",
        metavar="SPEC",
        help="fit a curve with this kernel: rbf[:GAMMA], linear, poly:DEGREE[:GAMMA[:COEF0]] "
        "or tanh[:GAMMA[:COEF0]]",
    )
    add(
        "--solver",
        metavar="NAME",
        help="exact (the default), normal (the normal equation), qr, dual or gd (gradient descent)",
    )
    add("--no-intercept", action="store_true", help="fit no constant term")
    add("--exact", action="store_true", help="read the decimals as fractions, and round nothing")
    add("--max-features", metavar="N", type=int, help="raise the limit on the number of features")
    add("--max-kernel-rows", metavar="N", type=int, help="raise the limit on rows for a kernel")
    _table_flags(fit)
    add = fit.add_argument_group("results").add_argument
    add("--json", action="store_true", help="print the results as one JSON object")
    add("--save", metavar="FILE", help="save the model, for the predict and export commands")
    add("--plot", metavar="FILE", help="draw the fit as an SVG picture")
