"""The commands and their flags. Each command runs from the module of its name."""

from __future__ import annotations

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
    "predict": ["predict model.json new.csv > predictions.csv"],
    "explain": ['explain inverse "2 1; 1 3"', 'explain solve "2 1 | 4; 1 3 | 7" --format latex'],
    "worksheet": [
        "worksheet lu det eigen --variants 30 --format latex > papers.tex",
        "worksheet lu det eigen --variants 30 --format latex --key > key.tex",
    ],
    "playground": ["playground", "playground --out site"],
    "export": ["export model.json --to c --name celsius --dtype float > celsius.c"],
    "bundle": ["bundle pureregress.py", "bundle --micropython board"],
}
FORMATS = ["text", "markdown", "latex"]
# For the help alone: to load teach/topics.py here would slow the start of every command.
WORKED = (
    "solve, back-substitution, rref, inverse, lu, det, cofactors, subspaces, projection, "
    "gram-schmidt, eigen"
)
EXERCISES = (
    "solve, no-solution, many-solutions, inverse, lu, det, subspaces, projection, line-fit, "
    "gram-schmidt, eigen, system"
)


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

    demo = command("demo", "run two classic experiments")
    demo.add_argument("--out", metavar="DIR", help="also draw the six bases, into this folder")

    _fit_flags(command("fit", "fit a model to a table"))

    predict = command("predict", "write a table as CSV, with a column of predictions added")
    predict.add_argument("model", metavar="MODEL", help="a saved model")
    _table_flags(predict)

    _explain_flags(command("explain", "work a problem in linear algebra, step by step"))
    _worksheet_flags(command("worksheet", "set a different paper for each of a class"))
    _playground_flags(command("playground", "practise, solve and fit in a browser"))

    export = command("export", "write a saved model as a standalone predict(x)")
    export.add_argument("model", metavar="MODEL", help="a saved model")
    export.add_argument("--to", choices=["python", "c"], required=True)
    export.add_argument("--name", help="the name of the C function (default: predict)")
    export.add_argument(
        "--dtype", choices=["double", "float"], help="the type of the C numbers (default: double)"
    )

    bundle = command("bundle", "write the library as one file, or as a package for a board")
    bundle.add_argument("out", metavar="OUT", help="a .py file, or with --micropython a folder")
    bundle.add_argument("--micropython", action="store_true", help="write OUT/pureregress/")
    return top


def _examples(lines: list[str]) -> dict[str, Any]:
    epilog = "examples:\n" + "\n".join(f"  pureregress {line}" for line in lines)
    return {"epilog": epilog, "formatter_class": RawDescriptionHelpFormatter, "allow_abbrev": False}


def _explain_flags(explain: ArgumentParser) -> None:
    explain._negative_number_matcher = re.compile(r"-[\d.]")  # "-1,2;3,4" is no flag.
    add = explain.add_argument
    add("task", metavar="TOPIC", help=WORKED)
    add("matrix", help="rows parted by ';'. To solve or project, the last column is b")
    add("b", nargs="?", help="or b on its own")
    add("--format", choices=FORMATS, default="text")
    add(
        "--pivoting",
        choices=["hand", "largest", "partial", "none"],
        help="the first entry that is not 0 (the default), the largest, "
        "the largest for its row's scale, or the top one",
    )


def _worksheet_flags(worksheet: ArgumentParser) -> None:
    add = worksheet.add_argument
    add("topics", metavar="TOPIC", nargs="+", help=EXERCISES)
    add("--variants", metavar="N", type=int, default=30, help="how many papers (default: 30)")
    add("--seed", metavar="N", type=int, default=0, help="the same seed gives the same papers")
    add("--key", action="store_true", help="print the answers in place of the papers")
    add("--format", choices=FORMATS, default="text")


def _playground_flags(playground: ArgumentParser) -> None:
    add = playground.add_argument_group("served on this machine").add_argument
    add("--port", metavar="N", type=int, help="0 takes a free one (default: 8765, if it is free)")
    add("--no-browser", action="store_true", help="print the address, and open nothing")
    add = playground.add_argument_group("as a static site").add_argument
    add("--out", metavar="DIR", help="write the site into this folder, for any web host")
    add("--pyodide", metavar="DIR", help="copy Pyodide from this folder (default: use its CDN)")


def _table_flags(command: ArgumentParser) -> None:
    command.add_argument("file", metavar="FILE", help="a table as text, or - for standard input")
    add = command.add_argument_group("reading the table").add_argument
    add("--no-header", action="store_true", help="the first row is data; the columns are c1, c2...")
    add("--encoding", metavar="NAME", default="utf-8", help="such as cp1252 (default: utf-8)")
    add("--delimiter", metavar="CHAR", help="a character, tab or space (default: detected)")
    add("--decimal", choices=[".", ","], metavar="MARK", help="'.' or ',' (default: detected)")
    add(
        "--missing",
        metavar="A,B",
        help="the marks and codes for a missing value, as in --missing=-999,NA "
        "(default: the saved model's, or NA, N/A, null and the like)",
    )


def _fit_flags(fit: ArgumentParser) -> None:
    add = fit.add_argument_group("the model").add_argument
    add("--target", metavar="NAME", help="the column to predict (default: the last with data)")
    add("--features", metavar="A,B", help="default: the other columns, less row labels")
    add("--categorical", metavar="A,B", help="columns to treat as text, though they hold numbers")
    add("--alpha", metavar="X|auto", help="the ridge penalty (default: 0, or 1 with a kernel)")
    add(
        "--basis",
        metavar="SPEC",
        help="poly:DEGREE[:CENTER[:SCALE]], fourier:F,F..., gaussian:C,C...[:WIDTH], "
        "sigmoid:C,C...[:SCALE] or heaviside:C,C...",
    )
    add(
        "--kernel",
        metavar="SPEC",
        help="rbf[:GAMMA], linear, poly:DEGREE[:GAMMA[:COEF0]] or tanh[:GAMMA[:COEF0]]",
    )
    add("--solver", metavar="NAME", help="exact (the default), normal, qr, dual or gd")
    add("--no-intercept", action="store_true", help="fit no constant term")
    add("--exact", action="store_true", help="read the decimals as fractions")
    add("--max-features", metavar="N", type=int, help="raise the limit on features")
    add("--max-kernel-rows", metavar="N", type=int, help="raise the limit on a kernel's rows")
    _table_flags(fit)
    add = fit.add_argument_group("results").add_argument
    add("--json", action="store_true", help="print one JSON object")
    add("--save", metavar="FILE", help="save the model, for predict and export")
    add("--plot", metavar="FILE", help="draw the fit as SVG")
