"""A program for the first release, which takes methods from classes before they have instances."""

from pureregress import LinearRegression, Matrix, Ridge, StreamingRegression, Vector, bases

inverse, merge, add = Matrix.inverse, StreamingRegression.merge, Vector.__add__
ridge_fit, original_det = Ridge.fit, Matrix.det
Matrix.det = lambda self: -original_det(self)


class Square(Matrix):
    undo, transposed = Matrix.inverse, Matrix.T


class Doubling(Ridge):
    def fit(self, X, y):
        return ridge_fit(self, X, [2 * target for target in y])


assert (Matrix.ndim, Vector.ndim) == (2, 1) and hasattr(LinearRegression, "coef_")
assert Square.solve and Doubling.get_params and bases.Gaussian.__call__
A = Square([[1, 2], [0, 4]])
assert inverse(A).tolist() == A.undo().tolist() == [[1, -0.5], [0, 0.25]]
assert A.transposed.tolist() == [[1, 0], [2, 4]] and A.det() == -4
assert add(Vector([1]), Vector([2])).tolist() == [3]
assert Doubling(0).fit([1, 2], [3, 5]).predict([3])[0] == 14
shards = [StreamingRegression().partial_fit([x], [2 * x + 1]) for x in (1, 2)]
assert merge(*shards).predict([3])[0] == 7
print("passed")
