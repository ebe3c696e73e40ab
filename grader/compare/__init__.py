"""Whether a student's value is the right one, and why not."""
