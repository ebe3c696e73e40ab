"""Running numpy code on symbols, reading the formula that it computes, and proving two formulas equal.

`arrays` and `running` work in the child. The rest works in the parent, and trusts nothing in a trace.
"""
