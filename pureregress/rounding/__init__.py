"""Checks on elimination: is this pivot only rounding error, and how many digits are left?"""
