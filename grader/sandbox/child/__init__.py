"""The side that runs student code."""
