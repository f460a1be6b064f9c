"""Saving a fitted model as a JSON file, and loading it again."""
