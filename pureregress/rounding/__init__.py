"""The guards of elimination: is this pivot a crumb, and how many digits are left?"""
