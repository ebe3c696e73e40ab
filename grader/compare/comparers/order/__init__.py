"""The reference's entries, rows, columns or items, in any order."""
