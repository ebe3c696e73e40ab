"""Running numpy code on symbols, and reading the formula that it computes.

`arrays` and `running` work in the child. The rest works in the parent, and trusts nothing in a trace.
"""
