"""A result for a terminal or for another program."""
