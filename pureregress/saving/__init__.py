"""Saving a fitted model as JSON, and loading it again."""
