from decimal import Decimal
from fractions import Fraction

import pytest

from pureregress.scalars.integer_ratios import Integers, as_integers, log2, weighted_sum
from pureregress.scalars.number_types import Column


@pytest.mark.parametrize(
    "values",
    [[0.1, -2.5, 1e-300], [1e308, 5e-324], [10**30, 0.5], [Fraction(1, 3), Decimal("0.1"), 7]],
)
def test_a_column_becomes_integers_with_no_rounding(values):
    assert as_integers(Column(values)).to(Fraction) == list(map(Fraction, values))


def test_trimming_changes_only_entries_far_below_the_largest():
    found = as_integers(Column([1.1, 1e-9, 1e-300]), 100)
    assert found.trimmed and found.to(float) == [1.1, 1e-9, 0]


def test_a_weighted_sum_does_not_round_its_terms():
    columns = [Integers([10**40 + 1], 3), Integers([10**40], 6)]
    assert weighted_sum(Integers([1, -2], 5), columns).to(Fraction) == [Fraction(1, 15)]


def test_log2_is_exact_beside_a_power_of_two():
    assert [log2(2**200 + d, 8) for d in (-1, 0, 1)] == [196, 197, 197]
