"""A ridge fit of 8 rows and 3 columns, with textbook.py alone."""

import textbook

Phi = textbook.Matrix([[1, x, x * x] for x in range(-4, 4)])
print(*textbook.ridge(Phi, textbook.Vector([1 + 2 * x + 3 * x * x for x in range(-4, 4)]), 1e-6))
