"""The list of commands. The module of each one's name has its `add_arguments` and its `run`."""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module

from .. import __version__

COMMANDS = {
    "demo": "fit two example data sets, and print the results",
    "fit": "fit a model to a table, such as a CSV file",
    "predict": "print a table as CSV, with a column of predictions added",
    "explain": "solve a problem in linear algebra, and show every step",
    "worksheet": "make a worksheet, with different numbers for each student",
    "mark": "mark the answers that a class gave to a worksheet",
    "lab": "write the library yourself, and have each step checked",
    "playground": "practise, solve and fit in a web browser",
    "export": "print a saved model as Python or C that needs no library",
    "bundle": "pack the library into one file, or for MicroPython",
}


def parse(arguments: Sequence[str]) -> Namespace:
    """Read the command line. A command that is named is the only one imported, to save time."""
    top = ArgumentParser(
        "pureregress",
        description="Linear and kernel regression in pure Python.",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    top.add_argument("--version", action="version", version=f"pureregress {__version__}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")
    named = [name for name in arguments[:1] if name in COMMANDS]
    first_examples = []
    for name in named or COMMANDS:
        module = import_module(f".{name}", __package__)
        command = commands.add_parser(
            name,
            help=COMMANDS[name],
            description=COMMANDS[name],
            epilog=_examples(module.EXAMPLES),
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        module.add_arguments(command)
        first_examples.append(module.EXAMPLES[0])
    top.epilog = _examples(first_examples)
    return top.parse_args(arguments)


def _examples(lines: list[str]) -> str:
    return "examples:\n" + "\n".join(f"  pureregress {line}" for line in lines)
