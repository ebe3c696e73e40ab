"""A function of the course's `comparers.py`. Its source travels in the question's key."""
