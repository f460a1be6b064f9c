"""The default solver: the normal equations, summed exactly and solved in long floats.

Start at least_squares.py, which lists the steps and the file for each. The other files put the
same sums and factors to further use:

- forgetting.py lets old rows count for less, for data that arrive one row at a time.
- prediction_variance.py tells how uncertain a prediction is.
- leave_one_out.py gives the residuals of cross-validation without fitting again.
- dual.py and wide_ridge.py solve for one unknown for each row, in place of one for each feature.

Throughout, Φ is the design matrix, with N rows and M columns, y is the target, and the diagonal
matrix S holds the sample weights s. The table [1 | Φ | y] has a column of ones for the intercept.
"""
