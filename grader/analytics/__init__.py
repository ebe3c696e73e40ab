"""Reports on a class: statistics and similar submissions."""
