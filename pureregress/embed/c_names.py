"""Which names an exported C function may have."""

from __future__ import annotations

import re

from ..errors import PureRegressError

PREFIX = "pureregress_"  # Of all else that an exported file defines.
KEYWORDS = """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
    constinit continue decltype default delete do double dynamic_cast else enum explicit export
    extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq
    nullptr operator or or_eq private protected public register reinterpret_cast requires restrict
    return short signed sizeof static static_assert static_cast struct switch template this
    thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned using
    virtual void volatile wchar_t while xor xor_eq
"""
# Each of these also comes with an f and with an l after it.
MATH = """
    acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh drem erf erfc exp exp2 exp10
    expm1 fabs fdim finite floor fma fmax fmin fmod fpclassify frexp gamma hypot ilogb infinity
    isfinite isinf isnan isnormal j0 j1 jn ldexp lgamma llrint llround log log10 log1p log2 logb
    lrint lround modf nan nearbyint nextafter nexttoward pow pow10 remainder remquo rint round scalb
    scalbln scalbn signbit significand sin sincos sinh sqrt square tan tanh tgamma trunc y0 y1 yn
"""
# What else a compiler knows with no header, or learns from math.h.
OTHERS = """
    abort abs atof atoi atol calloc conj div double_t errno exit float_t fprintf free index isalpha
    isdigit labs linux main malloc memcmp memcpy memmove memset printf putchar puts qsort rand
    random realloc scanf select signgam size_t snprintf sprintf std strcmp strcpy strlen system time
    tolower toupper unix AVR INFINITY NAN NULL
"""
RESERVED_START = rf"_|(?i:{PREFIX})|(M|FP|DBL|FLT|LDBL|HUGE|MATH)_[A-Z0-9]"


def require_c_name(name: object) -> None:
    """Refuse a name that would not compile, as C or as C++, or would replace a library function."""
    if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
        raise PureRegressError(
            f"name must be a C identifier, not {name!r}: "
            "use ASCII letters, digits and underscores, and start with a letter"
        )
    functions = [function + suffix for function in MATH.split() for suffix in ("", "f", "l")]
    if name in KEYWORDS.split() + OTHERS.split() + functions or re.match(RESERVED_START, name):
        raise PureRegressError(
            f"the name {name!r} is a reserved identifier in C, C++ or their libraries: "
            f"choose another, such as 'predict_{name.strip('_')}'"
        )
