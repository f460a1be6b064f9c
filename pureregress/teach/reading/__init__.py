"""The reading of what people type or paste: answers, and the matrices of problems."""
