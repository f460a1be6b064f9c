"""Taking models, and the library itself, to other places."""
