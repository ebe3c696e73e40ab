"""Stands in a private course's pack for a comparer whose Python could give an answer away."""
