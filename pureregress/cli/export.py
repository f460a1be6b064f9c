"""`pureregress export`: a saved model as source code."""

from argparse import Namespace

from ..errors import PureRegressError
from ..export import to_c, to_python
from ..saving.save_and_load import load


def run(options: Namespace) -> None:
    """Print the source."""
    flags = {k: v for k, v in vars(options).items() if k in ("name", "dtype") and v is not None}
    if flags and options.to != "c":
        raise PureRegressError("--name and --dtype are for --to c")
    model = load(options.model)
    print(to_c(model, **flags) if options.to == "c" else to_python(model), end="")
