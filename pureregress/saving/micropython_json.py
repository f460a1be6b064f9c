"""JSON on MicroPython, whose own `json` does not read or write every float exactly."""

import gc
import io
import json
from collections.abc import Iterator
from typing import BinaryIO

from ..errors import PrecisionWarning, warn
from ..scalars.portability import PRECISION, as_ratio, divide

DIGITS = 17  # These identify any double, so a desktop reads exactly the number that was saved.


def read_json(file: BinaryIO) -> object:
    """Read a document, with each float as {"float": its text}, since `json` would misread some."""
    document = json.load(_ByteStream(_with_floats_quoted(file)))  # type: ignore[arg-type]
    gc.collect()  # Otherwise the model would be built among garbage, and fragment the heap.
    return document


class _ByteStream(io.IOBase):
    """A stream that `json` can read. A small heap may have no room for even one whole line."""

    def __init__(self, source: Iterator[int]) -> None:
        self.source = source

    def readinto(self, buffer: bytearray) -> int:
        for byte in self.source:
            buffer[0] = byte
            return 1
        return 0


def _with_floats_quoted(file: BinaryIO) -> Iterator[int]:
    """Yield the bytes of a JSON file, with 1.5 written as {"float":"1.5"}."""
    in_string = is_escaped = False
    number = b""
    while byte := file.read(1):
        if not in_string and byte in (b"0123456789+-.eE" if number else b"0123456789-"):
            number += byte
            continue
        is_float = number.strip(b"0123456789-")
        yield from (b'{"float":"' + number + b'"}' if is_float else number) + byte
        number = b""
        in_string ^= byte == b'"' and not is_escaped
        is_escaped = byte == b"\\" and not is_escaped


def float_text(value: float) -> str:
    """Write a float in decimal, by integer arithmetic.

    >>> float_text(-2048.0), float_text(0.1)
    ('-2.048e3', '1.0000000000000001e-1')
    """
    top, bottom = as_ratio(abs(value))
    places = DIGITS + 1 + max(len(str(bottom)) - len(str(top)), 0)
    digits = str(top * 10**places // bottom)
    exponent = len(digits) - 1 - places if top else 0
    rounded = str((int(digits[: DIGITS + 1]) + 5) // 10)
    sign = "-" if str(value).startswith("-") else ""
    exponent += len(rounded) > DIGITS
    # Not `rounded[0]`: MicroPython would add that character to its table of names.
    return f"{sign}{rounded[:1]}.{rounded[1:].rstrip('0') or '0'}e{exponent}"


def text_float(text: str, is_setting: bool) -> float:
    """Read the float nearest to a decimal. A large setting, such as a centre, becomes an int.

    >>> text_float("1.5e-3", False), text_float("9007199254740993.0", True)
    (0.0015, 9007199254740993)
    """
    if "n" in text:  # nan or inf
        return float(text)
    mantissa, power = (text.lower().split("e") + ["0"])[:2]
    whole, decimals = (mantissa.split(".") + [""])[:2]
    exponent = max(min(int(power), 999), -999) - len(decimals)
    top, bottom = int(whole + decimals) * 10 ** max(exponent, 0), 10 ** max(-exponent, 0)
    if is_setting and abs(top) > bottom << PRECISION:
        if top % bottom:
            warn(text + " was cut to a whole number", PrecisionWarning)
        return top // bottom  # type: ignore[no-any-return]
    return divide(top, bottom) if top else float(text)
