"""The default route: the normal equations without their rounding. Start at solve.py."""
