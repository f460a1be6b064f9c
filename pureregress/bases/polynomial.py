"""The polynomial basis: every product of up to `degree` inputs, each as (x − center) / scale."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Callable, TypeVar

from ..errors import PureRegressError
from ..scalars.argument_checks import flag, numbers, positive, whole
from ..scalars.arithmetic import WHOLE_FLOATS
from ..scalars.integer_ratios import Integers, as_integers, lcm
from ..scalars.number_types import INT_OR_FLOAT, Column, alike, is_sequence, number, plain, widest
from ..scalars.portability import as_ratio, divide, mul
from ..scalars.type_aliases import Derivatives, Number, Scalar
from .basis import Basis, RowMap

Term = TypeVar("Term")


class Polynomial(Basis):
    """The powers of the inputs and their products, up to a degree, in scikit-learn's order.

    Each input is first replaced by (x − center) / scale. That changes what the coefficients mean,
    and what a penalty does to them. Least squares predicts the same with any centre and scale.

    Args:
        degree: The most inputs that one feature multiplies together, a whole number up to
            `limits.MAX_DEGREE`.
        include_bias: Whether the first feature is the constant 1. A model has its own
            intercept, so use this with `fit_intercept=False`.
        center: What to subtract from the inputs: one number, or one for each input.
        scale: What to divide them by, above 0: one number, or one for each input.

    >>> Polynomial(2)([2, 3])
    Vector([2, 3, 4, 6, 9])
    >>> Polynomial(2, include_bias=True, center=2000)(2003)
    Vector([1, 3, 9])
    """

    _parameters = ("degree", "include_bias", "center", "scale")

    def __init__(
        self,
        degree: int,
        *,
        include_bias: bool = False,
        center: Number | Iterable[Number] = 0,
        scale: Number | Iterable[Number] = 1,
    ) -> None:
        self.degree = degree
        self.include_bias = include_bias
        self.center = center
        self.scale = scale

    def monomials(
        self, one: Term, variables: list[Term], times: Callable[[Term, Term], Term]
    ) -> list[Term]:
        """Form every product of up to `degree` variables.

        Args:
            one: What stands for the constant 1.
            variables: What stands for each input: a column, a name, or source code.
            times: The function that multiplies two of those.

        Returns:
            The products, in the order of the features.
        """
        found = [one] if flag(self.include_bias, "include_bias") else []
        # Multiplying only by the last variable and later ones makes each product once.
        level = list(enumerate(variables))
        for power in range(whole(self.degree, "degree")):
            if power:
                level = [
                    (j, times(term, variables[j]))
                    for last, term in level
                    for j in range(last, len(variables))
                ]
            found += [term for _, term in level]
        return found

    def size(self, width: int) -> int:
        degree = whole(self.degree, "degree")
        count = 1
        for k in range(1, min(degree, width) + 1):  # (width + degree) choose degree
            count = count * (max(degree, width) + k) // k
            if count > 10**19:  # Past every limit already.
                break
        return count - 1 + int(flag(self.include_bias, "include_bias"))

    def formula(self, inputs: Sequence[Column]) -> list[Sequence[Scalar]]:
        given, scales = zip(*self.shifts(len(inputs)))
        *columns, centers, scales = alike(list(inputs) + [Column(given), Column(scales)])
        variables: list[Sequence[Scalar]] = []
        for j, (values, center, scale) in enumerate(zip(columns, centers, scales)):
            moved = [x - center for x in values]
            if type(moved[0]) is float and not _is_short(given[j]):
                moved = [_difference(x, given[j]) for x in inputs[j].values]
            variables.append(moved if scale == 1 else [x / scale for x in moved])
        ones = [1] * len(inputs[0].values)
        return self.monomials(ones, variables, lambda a, b: list(map(mul, a, b)))

    def unrounded(self, inputs: Sequence[Column]) -> list[Integers]:
        # With rounded powers, no solver gets more than about 8 digits of NIST's Filip data.
        shifts = self.shifts(len(inputs))
        variables = [_shift(as_integers(x), *shift) for x, shift in zip(inputs, shifts)]
        return self.monomials(Integers([1] * len(inputs[0].values), 1), variables, _product)

    def inherited_noise(self, inputs: Sequence[Column]) -> dict[int, int]:
        # Centring makes a float smaller, but keeps its rounding error. That matters only when the
        # test for dependent columns compares it with another input.
        shifts = self.shifts(len(inputs)) if len(inputs) > 1 and self.degree else []
        sizes = [x.floats * int(abs(float(c) / float(s))) for x, (c, s) in zip(inputs, shifts)]
        return dict(enumerate(sizes, int(self.include_bias)))

    def derivatives(self, width: int) -> Derivatives:
        # With u = (x − c) / s, x ∂uᵖ/∂x = p uᵖ + p (c / s) uᵖ⁻¹.
        terms: list[list[int]] = [[]] + self.factors(width)
        found = []
        for i, (center, scale) in enumerate(self.shifts(width) if len(terms) > 2 else []):
            (a, b), (c, d) = as_ratio(center), as_ratio(scale)
            triples = []
            for j, term in enumerate(terms):
                if i in term:
                    place = term.index(i)
                    triples.append(
                        (j, terms.index(term[:place] + term[place + 1 :]), term.count(i))
                    )
            found.append(((a * d, b * c), triples))
        return found

    def roundings(self) -> float:
        return 2 * self.degree

    def names(self, inputs: list[str], size: int) -> list[str]:
        labels = [_label(name, *shift) for name, shift in zip(inputs, self.shifts(len(inputs)))]
        return [
            "*".join(
                labels[j] + (f"^{term.count(j)}" if term.count(j) > 1 else "")
                for j in sorted(set(term))
            )
            or "1"
            for term in self.factors(len(inputs))
        ]

    def factors(self, width: int) -> list[list[int]]:
        """List the inputs that each feature multiplies together.

        Args:
            width: The number of inputs in a row.

        Returns:
            For each feature, the positions of its inputs, such as [0, 0, 1] for x₀² x₁.
        """
        empty: list[int] = []
        return self.monomials(empty, [[j] for j in range(width)], lambda a, b: a + b)

    def for_rows(self, width: int) -> RowMap:
        plain_numbers = {type(n) for shift in self.shifts(width) for n in shift} <= INT_OR_FLOAT
        return Monomials(self, width) if plain_numbers else RowMap(self)

    def shifts(self, width: int) -> list[tuple[Scalar, Scalar]]:
        """Give each input its centre and scale, checked.

        Args:
            width: The number of inputs in a row.

        Returns:
            A pair (center, scale) for each input.
        """
        scales = [positive(scale, "scale") for scale in _each(self.scale, "scale", width)]
        return list(zip(_each(self.center, "center", width), scales))


class Monomials(RowMap):
    """The polynomial of one row of ints and floats, with its settings checked beforehand."""

    def __init__(self, basis: Polynomial, width: int) -> None:
        shifts = basis.shifts(width)
        self.factors = basis.factors(width)
        self.centers, self.scales = [list(map(widest(map(type, s)), s)) for s in zip(*shifts)]
        self.long_centers = [None if _is_short(center) else center for center, _ in shifts]
        self.ratios = [as_ratio(center) + as_ratio(scale) for center, scale in shifts]
        self.noise: dict[int, int] = {}  # That of each feature, if its input is a float.
        if width > 1:
            self.noise = basis.inherited_noise([Column([0.0])] * width)

    def features(self, row: Sequence[Scalar]) -> Sequence[Scalar]:
        variables = []
        found = []
        for j in range(len(row)):
            moved = row[j] - self.centers[j]
            scale = self.scales[j]
            if self.long_centers[j] and type(moved) is float:
                moved = _difference(row[j], self.long_centers[j] or 0)
            variables.append(moved if scale == 1 else moved / scale)
        for factors in self.factors:
            product: Scalar = 1
            for j in factors:
                product *= variables[j]
            found.append(product)
        return found

    def integers(self, row: Sequence[Scalar], features: Sequence[Scalar]) -> list[Integers]:
        variables = []
        found = []
        for j in range(len(row)):
            top, bottom = as_ratio(row[j])
            center, under, scale, over = self.ratios[j]
            top, bottom = (top * under - center * bottom) * over, bottom * under * scale
            variables.append((top, bottom, type(row[j]) is float))
        for factors in self.factors:
            top = 1
            bottom = 1
            floats = 0
            for j in factors:
                times, over, is_float = variables[j]
                top *= times
                bottom *= over
                floats += is_float
            found.append(Integers([top], bottom, floats))
        for j in self.noise:
            found[j].inherited_noise = self.noise[j] * found[j].floats
        return found


def _each(value: object, name: str, width: int) -> list[Scalar]:
    values = numbers(value, name) if is_sequence(plain(value)) else [number(value, name)] * width
    if len(values) != width:
        raise PureRegressError(f"{name} has {len(values)} numbers, but X has {width} columns")
    return values


def _is_short(center: Scalar) -> bool:
    """Whether a float holds the centre, and every int near it. If not, x − center may be out."""
    return abs(center) < WHOLE_FLOATS / 2 and float(center) == center


def _difference(x: Scalar, center: Scalar) -> float:
    """x − center, rounded only after the subtraction."""
    (a, b), (c, d) = as_ratio(x), as_ratio(center)
    difference: float = divide(a * d - c * b, b * d)
    return difference


def _shift(x: Integers, center: Scalar, scale: Scalar) -> Integers:
    """(x − center) / scale, exactly."""
    (top, bottom), (times, over) = as_ratio(center), as_ratio(scale)
    common = lcm(x.denominator, bottom)
    factor = common // x.denominator * over
    offset = common // bottom * top * over
    return Integers([n * factor - offset for n in x.numerators], common * times, x.floats)


def _product(a: Integers, b: Integers) -> Integers:
    numerators = list(map(mul, a.numerators, b.numerators))
    return Integers(numerators, a.denominator * b.denominator, a.floats + b.floats)


def _label(name: str, center: Scalar, scale: Scalar) -> str:
    if center:
        name = f"({name}{'-' if center > 0 else '+'}{abs(center)})"
    return name if scale == 1 else f"({name}/{scale})"
