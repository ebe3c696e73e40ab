"""From a formula to its values."""
