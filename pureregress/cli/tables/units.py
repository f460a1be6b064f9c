"""Whether a row of words is units. If it is not, it may be names, below a title as wide."""

from __future__ import annotations

import re

# The only numbers that a row of units may hold: a scale, which proves nothing, and $000.
THOUSANDS = ("$000", "€000", "£000")
SCALE = re.compile(r"(?i)1(000)*|0\.0*1|1(\.0)?e[-+]?\d+")
_ALSO_A_NAME = re.compile(
    r"(?i)[acdfghjklmnsvw]|(sec|second|min|minute|hour|day|week|month|year|count|unit|point|mile)s?"
    r"|people|persons|number|ratio|fraction|index"
)
_UNIT = re.compile(
    r"(?i)[(\[].*[)\]]|\w{0,3}[°%‰µμΩ$€£].{0,8}|[^(\[_]{0,8}[/²³^].{0,8}|deg.*|.{0,2}000s?"
    r"|[kmcnhudg]?([mgslvawjnk]|pa|hz|wh|bar|mol|ohm|cal|ev)(-?[123]|[ .*]\w+-\d)?|pp[mbt]v?"
    r"|[rb]pm|[mk]ph|mpg|mmhg|atm|db[am]?|ft|in|oz|hp|lux|ntu|pct|utc|usd|eur|gbp|feet|celsius"
    r"|(kilo|centi|milli|micro|nano)?(met(er|re)|lit(er|re)|gram|volt|amp|ampere|watt|joule|mole)s?"
    r"|(inch|lb|hr|yr|(m|milli|micro)sec(ond)?|newton|pascal|kelvin|ohm|knot|ton|tonne|pound|acre"
    r"|hectare|gallon|dollar|euro|thousand|million|percent|rad|radian|fahrenheit|hertz)e?s?"
    r"|ts|rn|avg|smp|tot|ps[iu]|permil|unitless|dimensionless"
)


def are_known(words: list[str]) -> bool:
    """Whether one is a unit for sure, or all are units that may name a column too.

    >>> are_known(["mg/l", "furlongs"]), are_known(["s", "m"]), are_known(["year", "rain"])
    (True, True, False)
    """
    others = [word for word in words if not _ALSO_A_NAME.fullmatch(word)]
    return not others or any(map(_UNIT.fullmatch, others))
