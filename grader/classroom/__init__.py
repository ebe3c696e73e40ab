"""Grading a class: where the work comes from, the gradebook, and where the grades go."""
