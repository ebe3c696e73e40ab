"""Marking by hand: on a page, on the command line or in a spreadsheet."""
