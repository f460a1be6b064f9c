"""Numbers: their types, the checks on them, and the basic operations that the rest is made of."""
