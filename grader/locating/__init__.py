"""Finding the line that is wrong. It adds notes to a verdict, and never changes a mark."""
