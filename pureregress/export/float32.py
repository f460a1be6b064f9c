"""The 32-bit floats of C and of microcontrollers, which have about 7 digits."""

import struct
from math import inf

EPSILON = 2.0**-23  # The gap between 1 and the next float32.
SMALLEST = 2.0**-126
LARGEST = (2 - EPSILON) * 2.0**127
LAST_WHOLE = 2**24  # Every whole number up to here is a float32.
LAST_PHASE = 2.0**14  # If f·x is larger, float32 gives sin(πfx) to fewer than 3 digits.


def nearest(value: float) -> float:
    """The nearest float32, or 0 below their normal range, where some chips have no numbers."""
    if not SMALLEST <= abs(value) <= LARGEST:
        return 0.0 if abs(value) < SMALLEST else value * inf
    return float(struct.unpack("f", struct.pack("f", value))[0])


def shortest(value: float) -> str:
    """The nearest float32, in as few digits as give it back.

    >>> shortest(0.1), shortest(1 / 3), shortest(1e-60)
    ('0.1', '0.33333334', '0.0')
    """
    single = nearest(value)
    tried = (float(f"{single:.{digits}g}") for digits in range(1, 10))
    return repr(next((short for short in tried if nearest(short) == single), single))
