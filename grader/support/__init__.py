"""Plumbing that knows nothing about grading."""
