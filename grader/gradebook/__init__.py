"""The stored results and marks of a class, and the rule for which mark counts."""
