"""What to try after an error or a warning, in Python's terms.

cli/advice.py says each of these again in the terms of the command line.
"""

DROP_COLUMN = "Drop a column, or use a ridge penalty (alpha)."
ADD_ROWS = "add more, or use a ridge penalty (alpha)."
LOWER_DEGREE = "Lower the degree, or use a ridge penalty (alpha)."
FEWER_FEATURES = "Use fewer or narrower basis functions, or a larger ridge penalty (alpha)."
DEFAULT_SOLVER = "The default solver, solvers.Exact(), has no such trouble."
MINIMUM_NORM = "The default solver, solvers.Exact(), gives the minimum-norm slopes."
MORE_EPOCHS = "Raise epochs, or change learning_rate. " + DEFAULT_SOLVER
LOWER_TOL = "Lower tol, or change learning_rate. " + DEFAULT_SOLVER
RAISE_ALPHA = "Raise alpha or, if y is far from 0, fit an intercept."
FIT_AGAIN = "Fit it again with the default solver, which keeps its weights unrounded."
