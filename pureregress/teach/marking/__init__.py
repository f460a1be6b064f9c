"""The marking of what was read: answers, and the steps of an elimination."""
