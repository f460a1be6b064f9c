"""A fitted model as a standalone `predict(x)`, in Python or in C."""

from .c_source import to_c as to_c
from .python_source import to_python as to_python
