"""Numbers: their kinds, the checks on them, and the fast operations that the rest is made of."""
