"""The reference's result, but that each row, each column or the whole may be negated."""
