"""The default route: the normal equations without their rounding. Start at solving.py."""
