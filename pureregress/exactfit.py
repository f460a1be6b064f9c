"""Least squares with no rounding error, in one file that needs only `math`."""

# A float is a whole number over a power of two, and Python's ints have no limit. So we can add up
# the normal equations (ΦᵀΦ + αI) w = Φᵀy in ints, solve them in ints, and round only the answer.
from math import isinf, ldexp

TYPE_CHECKING = False  # So Python skips the next block. It only names types for a type checker.
if TYPE_CHECKING:
    Floats = list[float]
    Row = Floats | float
    Ratios = list[tuple[int, int]]
    Scaled = tuple[list[int], int]  # Ints, and one denominator for them all

BITS = 1  # The bits in a float: 53 on most computers, and 24 on many microcontrollers.
while 1 + 0.5**BITS > 1:
    BITS += 1
# A float may have been rounded by NOISE / 2**53 of its size. The last three types are numpy's.
NOISE = {"float": 2 ** (53 - BITS), "float64": 1, "float32": 2**29, "float16": 2**42}


def ratio(value: "Row") -> "tuple[int, int]":
    """The `value` as a fraction: (top, bottom)."""
    try:
        if hasattr(value, "as_integer_ratio"):
            return value.as_integer_ratio()
        bottom = 1
        while isinstance(value, float) and value % 1 > 0:  # MicroPython lacks that method.
            value, bottom = 2 * value, 2 * bottom
        if not isinstance(value, list) and value == int(value):  # By now a number is whole.
            return int(value), bottom
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(repr(value) + " is not a finite number")


def whole(ratios: "Ratios", scale: int) -> "Scaled":
    """Put the `ratios` over one denominator, a multiple of `scale`.

    >>> whole([ratio(0.5), ratio(1.25), ratio(3)], 1)
    ([2, 5, 12], 4)
    """
    for _, bottom in ratios:
        if scale % bottom:
            scale = scale * bottom if bottom % scale else bottom
    return [top * scale // bottom for top, bottom in ratios], scale


def rounded(top: int, bottom: int) -> float:
    """The float nearest to `top` / `bottom`, or OverflowError."""
    if hasattr(top, "as_integer_ratio"):  # Python's own `/` does this. MicroPython's does not.
        return top / bottom if top else 0.0
    exponent = 4 * (len(hex(top)) - len(hex(bottom))) - 8 - BITS  # A hex digit is 4 bits.
    exponent = max(exponent, -1074 if BITS == 53 else -149)  # That of the smallest float above 0
    a, b = abs(top) << max(-exponent, 0), abs(bottom) << max(exponent, 0)
    while a >= b << BITS:  # Raise the exponent until a / b has only BITS bits.
        b, exponent = 2 * b, exponent + 1
    quotient = (2 * a + b - 1 + a // b % 2) // (2 * b)  # a / b + ½, rounded down. Ties go to even.
    if isinf(ldexp(quotient, exponent)):
        raise OverflowError
    return ldexp(quotient if top * bottom > 0 else -quotient, exponent)


def _clear(rows: "list[list[int]]", top: "list[int]", k: int, d: int) -> int:
    # Clear column k with the row `top`. The pivot before, d, divides exactly, as Bareiss showed.
    pivot = top[k]
    for row in rows:
        if row is not top:
            factor = row[k]
            for j, b in enumerate(top):
                row[j] = (pivot * row[j] - factor * b) // d
    return pivot


def eliminate(rows: "list[list[int]]", width: int) -> "Scaled":
    """Gauss-Jordan in ints, in place, on `width` columns of the `rows`.

    >>> rows = [[2, 1, 4], [1, 3, 7]]
    >>> eliminate(rows, 2), rows
    (([0, 1], 5), [[5, 0, 5], [0, 5, 10]])
    """
    # It returns the pivot columns and an int d, and leaves d times the reduced row echelon form.
    # So [A | b] becomes [d·I | d·x] if A has an inverse, and d is then the determinant of A.
    pivots: list[int] = []
    d = 1
    for k in range(width):
        r = len(pivots)
        for p in range(r, len(rows)):
            if rows[p][k]:
                if p != r:  # A swap changes the determinant's sign. A minus changes it back.
                    rows[r], rows[p] = rows[p], [-a for a in rows[r]]
                d = _clear(rows, rows[r], k, d)
                pivots.append(k)
                break
    return pivots, d


class Fit:
    """Least squares on rows of `width` features, with the penalty `alpha`."""

    def __init__(self, width: int, alpha: float = 0) -> None:
        _require(width in range(1, 41), "width must be 1 to 40; past 40, use pureregress")
        top, bottom = ratio(alpha)
        _require(top >= 0, "alpha must be 0 or more")
        self.width = n = int(width)
        self.count = 0
        self.scale = bottom  # [Φ | y] times this is ints. `sums` gets its columns' inner products.
        self.sums = ([top * bottom] + [0] * (n + 1)) * n + [0]  # αI for now, row after row
        self.noise = [0] * n  # The largest NOISE in each column. Ints and Fractions have none.
        self.solution: Scaled | None = None  # The exact weights, kept until the next row comes

    def add(self, row: "Row", y: float, count: int = 1) -> None:
        """Learn a `row` and its target `y`, `count` times. −1 takes it back."""
        _require(ratio(count)[1] == 1, "count must be a whole number")
        self._learn([row], [y], int(count))

    def weights(self) -> "Floats":
        """The w with the least ‖Φw − y‖² + α‖w‖²."""
        return _floats(*self._solved())

    def predict(self, row: "Row") -> float:
        """w·`row`, with w not rounded."""
        features, scale = whole(self._features(row, self.noise[:]), 1)  # A copy, so ours stays.
        w, d = self._solved()
        return _floats([_dot(w, features)], d * scale)[0]

    def state(self) -> "list[int]":
        """The fit as ints, for JSON."""
        ints = [int(isinstance(self, PolynomialFit)), self.width, self.count, self.scale]
        return _with_checksum(ints + self.noise + self.sums)

    @staticmethod
    def from_state(state: "list[int]") -> "Fit":
        """The fit that gave this `state`."""
        valid = type(state) is list and set(map(type, state)) == {int}
        _require(valid and state == _with_checksum(state[:-1]), "the state is damaged")
        fit = PolynomialFit(state[1] - 1) if state[0] else Fit(state[1])
        fit.count, fit.scale = state[2:4]
        fit.noise, fit.sums = state[4 : 4 + fit.width], state[4 + fit.width : -1]
        return fit

    def _features(self, row: "Row", noise: "list[int]") -> "Ratios":
        row = _listed(row)
        _require(len(row) == self.width, "a row has the wrong width")
        for k, value in enumerate(row):  # We take 0.0 and 1.0, as in an intercept, to be exact.
            noise[k] = max(noise[k], 0 if value in (0, 1) else NOISE.get(type(value).__name__, 0))
        return list(map(ratio, row))

    def _learn(self, rows: "list[Row]", y: "Floats", count: int) -> None:
        _require(len(rows) == len(y), "y has the wrong length")
        noise = self.noise[:]
        ratios = []
        for row, target in zip(rows, y):
            ratios += self._features(row, noise) + [ratio(target)]
        ints, scale = whole(ratios, self.scale)
        n = self.width + 1  # So ints[i::n] is column i of the new rows of [Φ | y].
        sums = self.sums[:]  # We work on copies, so that an error leaves the fit as it was.
        for i in range(n):
            for j in range(i + 1):
                old = sums[i * n + j] * (scale // self.scale) ** 2  # Put on the new scale
                sums[i * n + j] = sums[j * n + i] = old + count * _dot(ints[i::n], ints[j::n])
        _require(self.count + count >= 0 and min(sums[:: n + 1]) >= 0, "that row was never added")
        self.sums, self.scale, self.noise, self.solution = sums, scale, noise, None
        self.count += count * len(rows)

    def _solved(self) -> "Scaled":
        if not self.solution:
            n = self.width
            cause = "too few rows" if self.count < n else "column {} is a combination of others"
            rows = [self.sums[k :: n + 1] for k in range(n + 1)]  # [ΦᵀΦ + αI | Φᵀy], and y's row
            squares = self.sums[:: n + 2]  # The diagonal: each column's squared length
            d = 1  # The pivot before. No rows need swapping, since each pivot is a squared length.
            for k in range(n):
                # The earlier columns, times rows[i][k] / d, come nearest to column k. They miss it
                # by √(rows[k][k] / d). That must be over 16 times their noise: (2⁵³ / 16)² is 2⁹⁸.
                doubt = (d * self.noise[k]) ** 2 * squares[k]
                for i in range(k):
                    doubt += (rows[i][k] * self.noise[i]) ** 2 * squares[i]
                _require(d * rows[k][k] << 98 > doubt, cause.format(k))
                d = _clear(rows, rows[k], k, d)
            _require(rows[n][n] >= 0, "a row taken back was never added")  # d·(the squared error)
            self.solution = [row[n] for row in rows[:n]], d
        return self.solution


class PolynomialFit(Fit):
    """A Fit of 1, x, x² … up to `degree`, whose row is the number x."""

    def __init__(self, degree: int, alpha: float = 0) -> None:
        _require(degree in range(21), "degree must be 0 to 20")
        super().__init__(degree + 1, alpha)

    def weights(self, center: float = 0) -> "Floats":
        """The weights of the powers of x − `center`, lowest first."""
        p, q = ratio(center)  # The center is p / q.
        w, d = self._solved()
        w = [top * q**self.width for top in w]  # This makes each division by q exact.
        for low in range(len(w)):  # Each division by x − center leaves one weight as its remainder.
            for k in range(len(w) - 1, low, -1):
                w[k - 1] += w[k] * p // q
        return _floats(w, d * q**self.width)

    def _features(self, row: "Row", noise: "list[int]") -> "Ratios":
        top, bottom = ratio(row)
        return [(top**k, bottom**k) for k in range(self.width)]


def polyfit(x: "Floats", y: "Floats", degree: int) -> PolynomialFit:
    """Fit a polynomial of this `degree` to the points `x`, `y`.

    >>> polyfit([9, 10, 11], [2, 1, 2], 2).weights(center=10)
    [1.0, 0.0, 1.0]
    """
    fit = PolynomialFit(degree)
    fit._learn(list(_listed(x)), _listed(y), 1)
    return fit


def lstsq(A: "list[Floats]", b: "Floats", alpha: float = 0) -> "Floats":
    """The weights for rows `A`, targets `b` and a penalty `alpha`."""
    A = list(map(_listed, A))
    _require(A != [], "too few rows")
    fit = Fit(len(A[0]), alpha)
    fit._learn(list(A), _listed(b), 1)
    return fit.weights()


def solve(A: "list[Floats]", b: "Floats") -> "Floats":
    """The x with `A` x = `b`, for a square A."""
    A = list(map(_listed, A))
    _require(set(map(len, A)) == {len(A)}, "A must be square")
    return lstsq(A, b)


def _dot(u: "list[int]", v: "list[int] | range") -> int:
    return sum([a * b for a, b in zip(u, v)])


def _listed(values: "Row") -> "Floats":
    try:
        if not isinstance(values, (float, dict, set)):  # These hold no numbers in a fixed order.
            return list(values)
    except TypeError:
        pass
    raise ValueError(repr(values) + " is not a list")


def _with_checksum(ints: "list[int]") -> "list[int]":
    return ints + [(7 + _dot(ints, range(1, 2000))) % 1000003]  # Σ int × its place, mod a prime


def _floats(tops: "list[int]", bottom: int) -> "Floats":
    try:
        return [rounded(top, bottom) for top in tops]
    except OverflowError:
        raise ValueError("the answer overflows a float")


def _require(condition: bool, message: str) -> None:
    if not condition:
        raise ValueError(message)
