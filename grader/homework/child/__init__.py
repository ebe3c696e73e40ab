"""The parts that run in a child, beside the notebook's own names."""
