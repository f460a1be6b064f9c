"""Packing the library into one file, or into a small package for MicroPython."""
