"""Standard errors, tests and intervals for least squares."""
