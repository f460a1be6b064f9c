"""`pureregress export`: a saved model as source code."""

from argparse import ArgumentParser, Namespace

from ..errors import PureRegressError
from ..export import to_c, to_python
from ..saving.save_and_load import load
from .output_files import add_out_file

EXAMPLES = ["export model.json --to c --name celsius --dtype float --out celsius.c"]


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("--to", choices=["python", "c"], required=True, help="the language")
    parser.add_argument(
        "model",
        metavar="MODEL",
        help="a model that was saved by `fit --save` or by pureregress.save",
    )
    parser.add_argument(
        "--name", metavar="NAME", help="the name of the C function (default: predict)"
    )
    parser.add_argument(
        "--dtype",
        metavar="{double|float}",
        choices=["double", "float"],
        help="the type of the C numbers (default: double)",
    )
    add_out_file(parser)


def run(options: Namespace) -> None:
    """Print the source."""
    flags = {k: v for k, v in vars(options).items() if k in ("name", "dtype") and v is not None}
    if flags and options.to != "c":
        raise PureRegressError("--name and --dtype are for --to c")
    model = load(options.model)
    print(to_c(model, **flags) if options.to == "c" else to_python(model), end="")
