"""Advice for the commonest misuses of the package, which Python's own errors do not give."""

import re
from traceback import walk_tb

PRODUCT = "`*` only scales by a number. For a product of matrices or vectors, write `A @ B`."
SLICE = (
    "A slice of a Vector, such as `x[2:]`, is a tuple. To calculate with it, write `Vector(x[2:])`."
)
LIST = "A list is not a Vector or a Matrix. To calculate with it, wrap it, as in `Vector([1, 2])`."
ADVICE = {  # A pattern in Python's message, and the advice. The first that matches is given.
    r"'Matrix' object is not subscriptable": "A Matrix has no `A[i][j]`. Write `A.rows[i][j]`.",
    r"'Matrix' has no len": "A Matrix has no `len(A)`. Write `len(A.rows)`, or `n, m = A.shape`.",
    r"'Matrix' object is not iterable": "To loop over a Matrix, write `for row in A.rows`.",
    r"'Matrix' object is not callable": "`T` is a property. Write `Phi.T`, with no parentheses.",
    r"for \*=?: '(Matrix|Vector)' and '(Matrix|Vector)'": PRODUCT,
    r"for \*=?: '(Matrix|Vector)' and": "Put the number first: `alpha * I`, and not `I * alpha`.",
    r"unary -: '(Matrix|Vector)'": "A Vector or a Matrix has no `-v`. Write `-1 * v`.",
    r"for -=?: 'Matrix' and 'Matrix'": "A Matrix has no `A - B`. Write `A + -1 * B`.",
    r"for /=?: 'Matrix' and": "A Matrix has no `A / c`. Write `(1 / c) * A`, or use `A.inverse()`.",
    r"pow\(\): 'Matrix' and": "A Matrix has no powers. For the inverse, write `A.inverse()`.",
    r"for @: 'method' and": "`inverse` is a method. Write `A.inverse()`, with parentheses.",
    r"for //=?: '(Matrix|Vector)'": "`//` divides and rounds down. To divide, write `/`.",
    r"'(int|float)' object has no attribute 'shape'|for \+=?: '(int|float)' and 'Matrix'": (
        "A number is not a Matrix. To add it to the diagonal, add `alpha * Matrix.identity(n)`."
    ),
    r"'Vector' object (does not support item assignment|has no attribute 'append')": (
        "A Vector cannot be changed. Fill a list, and then make a new Vector from it."
    ),
    r"a matrix cannot be empty": (
        "A Matrix was given no entries. If you meant to join two Vectors end to end, write "
        "`Vector(x.entries + z.entries)`, because `x + z` adds them."
    ),
    r"name 'I' is not defined": "Make the identity matrix first, with `I = Matrix.identity(n)`.",
    r"operand.*'tuple'|concatenate tuple|'tuple' object has no attribute 'entries'": SLICE,
    r"operand.*'list'|concatenate list|'list' object has no attribute '(T|rows|shape)'": LIST,
    r"'pureregress[.']": "Marked code can import only `pureregress.textbook` from this package.",
    r"multiply sequence": f"{SLICE} Wrap a list in the same way.",
}


def advice(error: BaseException) -> str:
    """A line that names the misuse behind an error, or "" if it is not a known one."""
    # Some misuses pass unnoticed into a method of the class, and fail there for another reason.
    for frame, _ in walk_tb(error.__traceback__):
        method = frame.f_code.co_name
        if method == "__rmul__" and type(frame.f_locals.get("c")).__name__ in ("Matrix", "Vector"):
            return f"{PRODUCT}\n"
        if method in ("__add__", "__sub__") and isinstance(frame.f_locals.get("other"), tuple):
            return f"{SLICE}\n"
        if method in ("__add__", "__sub__") and isinstance(frame.f_locals.get("other"), list):
            return f"{LIST}\n"
    found = [text for pattern, text in ADVICE.items() if re.search(pattern, str(error))]
    return f"{found[0]}\n" if found else ""
